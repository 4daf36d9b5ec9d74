"""Setting up Discord, Google or an OpenID Connect provider."""

from typing import Any
from urllib.parse import urlsplit

from allauth.socialaccount.models import SocialAccount, SocialApp
from django import forms
from django.db import transaction
from django.utils.text import slugify

from accounts import identities
from accounts.forms import NameField

# By key: the name, the kind in allauth, and the issuer.
KNOWN = {"discord": ("Discord", "discord", ""), "google": ("Google", "openid_connect", "https://accounts.google.com")}
OTHER = "other"


class KeysForm(forms.Form):
    """All that can be changed later. Under a new issuer, strangers' ids would sign in to the old one's accounts."""

    client_id = NameField(label="Client ID", max_length=191)
    secret = NameField(
        label="Client secret", max_length=191, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )


class ProviderForm(KeysForm):
    kind = forms.ChoiceField(
        label="Provider",
        choices=[("discord", "Discord"), ("google", "Google"), (OTHER, "Another, by OpenID Connect")],
        widget=forms.RadioSelect,
    )
    name = NameField(label="Its name", max_length=40, required=False, help_text="For another provider only.")
    issuer = NameField(
        label="Its issuer’s address",
        max_length=200,
        required=False,
        help_text="For another provider only, such as https://id.example.org/realms/club.",
    )

    field_order = ["kind", "name", "issuer"]

    def clean_issuer(self) -> str:
        issuer: str = self.cleaned_data["issuer"].removesuffix("/.well-known/openid-configuration").rstrip("/")
        try:
            parts = urlsplit(issuer)
        except ValueError:
            raise forms.ValidationError("That isn’t an address.") from None
        is_local = parts.scheme == "http" and parts.hostname in ("127.0.0.1", "localhost", "::1")
        if issuer and not (parts.scheme == "https" or is_local):
            raise forms.ValidationError("It must start with https://.")
        return issuer

    def clean(self) -> dict[str, Any]:
        sent = self.cleaned_data
        if self.errors:
            return sent
        is_other = sent["kind"] == OTHER
        if not is_other and sent["issuer"]:
            raise forms.ValidationError("An issuer’s address is only for another provider. Empty it, or choose that.")
        if is_other and not (sent["name"] and sent["issuer"]):
            raise forms.ValidationError("Another provider needs a name and an issuer’s address.")
        name, kind, issuer = (sent["name"], "openid_connect", sent["issuer"]) if is_other else KNOWN[sent["kind"]]
        key = slugify(name) or "openid"
        if identities.providers().filter(provider_id=key).exists():
            raise forms.ValidationError(f"{name} is already set up. Open it above to change its keys.")
        if is_other:
            from accounts import oauth

            if reason := oauth.why_unusable(issuer):
                self.add_error("issuer", reason)
        settings = {"server_url": issuer, "oauth_pkce_enabled": True} if issuer else {}
        keys = {"client_id": sent["client_id"], "secret": sent["secret"]}
        self.app = SocialApp(provider=kind, provider_id=key, name=name, settings=settings, **keys)
        return sent


@transaction.atomic
def add(app: SocialApp) -> None:
    """Nobody starts out connected to it."""
    remove(app.provider_id)
    app.save()


@transaction.atomic
def remove(key: str) -> None:
    SocialAccount.objects.filter(provider=key).delete()
    identities.providers().filter(provider_id=key).delete()
