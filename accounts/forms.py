from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.db import IntegrityError, transaction
from django.forms.renderers import TemplatesSetting
from django.http import QueryDict

from accounts import server
from accounts.identities import Identity
from accounts.models import LONGEST_NAME, Person
from tabletop.fields import tidy_text

TAKEN = "This address already has an account. Sign in instead."
CONNECT_IT = "This address already has an account. Sign in to it as before, and connect {} on its Account page."


class Renderer(TemplatesSetting):
    form_template_name = "components/form.html"
    field_template_name = "components/form_field.html"


class NameField(forms.CharField):
    """One line with no control characters, so that it is safe in a mail header too."""

    def to_python(self, value: Any) -> str:
        return tidy_text(super().to_python(value) or "")


@cache
def zone_choices() -> list[tuple[str, str]]:
    places = (zone for zone in available_timezones() if "/" in zone and not zone.startswith(("Etc/", "SystemV/")))
    return [(zone, zone.replace("_", " ")) for zone in ["UTC", *sorted(places)]]


class DetailsForm(forms.Form):
    name = NameField(label="Your name", max_length=LONGEST_NAME, help_text="As the other players will see it.")
    time_zone = forms.ChoiceField(choices=zone_choices, initial="UTC", help_text="Deadlines are shown in it.")


class NewAccountForm(DetailsForm):
    email = forms.EmailField(
        label="Email address", max_length=254, help_text="You sign in with it. Other players never see it."
    )
    password = forms.CharField(strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"}))

    field_order = ["name", "email", "password", "time_zone"]

    def __init__(self, *args: Any, identity: Identity | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.identity = identity
        if not self.is_bound:
            self.fields["time_zone"].widget.attrs["data-guess-zone"] = True
        self.fields["password"].help_text = "At least 8 characters."
        if server.sends_mail():
            self.fields["password"].required = False
            self.fields["password"].help_text = "Optional: you can also sign in by a mailed link."
        if identity:
            self.initial.update(name=identity.name, email=identity.email or self.initial.get("email", ""))
            self.fields["password"].required = False
            self.fields["password"].help_text = f"Optional: you can sign in with {identity.provider_name}."

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if Person.objects.filter(email=email).exists():
            if self.identity:
                raise forms.ValidationError(CONNECT_IT.format(self.identity.provider_name))
            raise forms.ValidationError(TAKEN)
        return email

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if password:
            validate_password(password)
        # Hashed here because it is slow, and `save` may be called under SQLite's lock.
        return make_password(password or None)

    def save(self, owner: bool = False) -> Person | None:
        """None, with an error on the form, if the same request got there first."""
        try:
            with transaction.atomic():
                person = Person.objects.create(**self.cleaned_data, is_superuser=owner)
                if self.identity:
                    self.identity.tie_to(person)
                return person
        except IntegrityError:
            self.add_error("email", TAKEN)
            return None


class MailedLinkForm(forms.Form):
    email = forms.EmailField(label="Email address")


class NewAddressForm(forms.Form):
    email = forms.EmailField(label="New address", max_length=254)

    def __init__(self, person: Person, posted: QueryDict | None) -> None:
        super().__init__(posted)
        self.person = person

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if email == self.person.email:
            raise forms.ValidationError("That is already your address.")
        return email


class TokenForm(forms.Form):
    prefix = "token"

    name = NameField(label="What the token is for", max_length=60)

    def __init__(self, person: Person, posted: QueryDict | None = None) -> None:
        super().__init__(posted)
        self.person = person

    def clean_name(self) -> str:
        """So a form that is sent twice makes one token."""
        name: str = self.cleaned_data["name"]
        if self.person.tokens.filter(name=name).exists():
            raise forms.ValidationError("You already have a token of that name. Revoke it, or choose another name.")
        return name
