"""The exchange with a provider, which allauth makes. Its libraries are slow to load, so import this only to use it."""

import logging
from typing import Any, NoReturn
from urllib.parse import urlencode, urlsplit

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.providers.discord.provider import DiscordProvider
from allauth.socialaccount.providers.discord.views import DiscordOAuth2Adapter
from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from allauth.socialaccount.providers.openid_connect.views import OpenIDConnectOAuth2Adapter
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve, reverse
from requests import RequestException

from accounts import identities, second_factor, server
from accounts.identities import Identity
from accounts.models import LONGEST_NAME, Person
from accounts.sessions import begin_sign_in
from tabletop.fields import tidy_text

log = logging.getLogger(__name__)

# A provider that is down, or whose answer lacks a part or has the wrong shape.
BAD_ANSWERS = (RequestException, KeyError, TypeError, ValueError, AttributeError)


class Exchange:
    """allauth would look the provider up in its registry, and build the way back from the Host header."""

    provider: Any

    def get_provider(self) -> Any:
        return self.provider

    def get_callback_url(self, request: HttpRequest, app: Any) -> str:
        return identities.return_address(app.provider_id)


class DiscordExchange(Exchange, DiscordOAuth2Adapter):  # type: ignore[misc]
    pass


class OpenIdExchange(Exchange, OpenIDConnectOAuth2Adapter):  # type: ignore[misc]
    pass


class Provider:
    app: Any

    def get_oauth2_adapter(self, request: HttpRequest) -> Any:
        is_discord = self.app.provider == "discord"
        exchange = DiscordExchange(request) if is_discord else OpenIdExchange(request, self.app.provider_id)
        exchange.provider = self
        return exchange

    def extract_extra_data(self, data: Any) -> dict[str, str]:
        """Of all that a provider says of someone, only their name is kept."""
        fields = self.extract_common_fields(data)  # type: ignore[attr-defined]
        return {"name": tidy_text(str(fields.get("name") or fields.get("username") or ""))[:LONGEST_NAME]}


class Discord(Provider, DiscordProvider):  # type: ignore[misc]
    pass


class OpenId(Provider, OpenIDConnectProvider):  # type: ignore[misc]
    pass


def _provider(request: HttpRequest, app: Any) -> Any:
    return (Discord if app.provider == "discord" else OpenId)(request, app=app)


def why_unusable(address: str) -> str:
    """Asks an OpenID Connect provider to describe itself."""
    try:
        with Adapter().get_requests_session() as session:
            answer = session.get(f"{address}/.well-known/openid-configuration")
        answer.raise_for_status()
        parts = ("issuer", "authorization_endpoint", "token_endpoint", "userinfo_endpoint", "jwks_uri")
        missing = [part for part in parts if part not in answer.json()]
    except BAD_ANSWERS:
        return f"No provider describes itself at {address}/.well-known/openid-configuration."
    return f"The provider’s description lacks {', '.join(missing)}." if missing else ""


def leave(request: HttpRequest, app: Any, leads_to: str, connects: Person | None) -> HttpResponse:
    """By a page that moves on at once: our CSP stops a form that is answered with a redirect to another site."""
    try:
        data = {"connects": str(connects.pk) if connects else ""}
        address = _provider(request, app).redirect(request, "login", leads_to, data)["Location"]
    except BAD_ANSWERS as error:
        return _failed(request, app, error)
    response = render(request, "accounts/to_provider.html", {"provider": app, "address": address})
    response["Refresh"] = f"0; url={address}"
    return response


def come_back(request: HttpRequest, app: Any) -> HttpResponse:
    view = OAuth2CallbackView.adapter_view(_provider(request, app).get_oauth2_adapter(request))
    try:
        response: HttpResponse = view(request)
    except BAD_ANSWERS as error:
        return _failed(request, app, error)
    return response


def _failed(request: HttpRequest, app: Any, error: Exception | None) -> HttpResponse:
    if error:
        # The error's own words could hold a code or a token.
        log.warning("Signing in with %s failed: %s", app.name, type(error).__name__)
    return render(request, "accounts/provider_failed.html", {"provider": app, "broken": bool(error)})


class Adapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    """Takes over once the provider has answered, so allauth never makes an account or matches one by its address."""

    def populate_user(self, request: HttpRequest, sociallogin: Any, data: Any) -> Any:
        return sociallogin.user

    def authenticate_by_email(self, sociallogin: Any) -> None:
        return None

    def on_authentication_error(self, request: HttpRequest, provider: Any, **details: Any) -> NoReturn:
        raise ImmediateHttpResponse(_failed(request, provider.app, details.get("exception")))

    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> NoReturn:
        app, account, state = sociallogin.provider.app, sociallogin.account, sociallogin.state
        email = next((each.email for each in sociallogin.email_addresses if each.verified), "")
        identity = Identity(
            provider=app.provider_id,
            provider_name=app.name,
            uid=account.uid,
            name=account.extra_data["name"],
            email=email,
        )
        holder = account.user if account.pk else None
        if state["data"]["connects"]:
            response = _connect(request, identity, holder, state["data"]["connects"])
        elif holder:
            response = begin_sign_in(request, holder, state["next"])
        else:
            response = _meet_stranger(request, identity, state["next"])
        raise ImmediateHttpResponse(response)


def _connect(request: HttpRequest, identity: Identity, holder: Person | None, asker: str) -> HttpResponse:
    person, name = request.user, identity.provider_name
    if not isinstance(person, Person) or str(person.pk) != asker:
        return redirect("account_login")
    if holder and holder != person:
        messages.error(request, f"That {name} account already signs in to another account here.")
    else:
        if holder is None:
            identity.tie_to(person)
            second_factor.tell_of_change(person, f"A {name} account was connected to")
        messages.success(request, f"You can now sign in with {name}.")
    return redirect("mfa_index")


def _meet_stranger(request: HttpRequest, identity: Identity, leads_to: str) -> HttpResponse:
    if _is_a_way_in(leads_to):
        page = leads_to
    elif server.is_open():
        page = f"{reverse('sign-up')}?{urlencode({'next': leads_to})}"
    else:
        return render(request, "accounts/unknown_identity.html", {"identity": identity}, status=403)
    identities.keep(request, identity, urlsplit(page).path)
    return redirect(page)


def _is_a_way_in(path: str) -> bool:
    try:
        return hasattr(resolve(urlsplit(path).path).func, "is_a_way_in")
    except Resolver404:
        return False
