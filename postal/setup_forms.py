"""The owner's settings for mail. Each form stands for one column of `Server`, and one variable that wins over it."""

import re
from typing import Any
from urllib.parse import urlsplit

from django import forms

from postal.hosts import PORTS, Host, Protocol

SECURITIES = [("tls", "TLS from the start"), ("starttls", "STARTTLS"), ("none", "None")]


class AddressForm(forms.Form):
    url = forms.CharField(
        label="Public address",
        max_length=200,
        required=False,
        help_text="Where players reach this server, such as https://games.example.org. Every link starts with it.",
    )

    def __init__(self, stored: str, data: Any, prefix: str) -> None:
        super().__init__(data, prefix=prefix, initial={"url": stored})

    def clean_url(self) -> str:
        url: str = self.cleaned_data["url"].rstrip("/")
        try:
            parts = urlsplit(url)
            if not url or (re.fullmatch(r"https?://[\w.:\[\]-]+", url) and parts.hostname and parts.port != 0):
                return url
        except ValueError:
            pass
        raise forms.ValidationError("Give https:// or http://, then a host, with no path.")

    @property
    def value(self) -> str:
        return str(self.cleaned_data["url"])


class ReplyForm(forms.Form):
    address = forms.EmailField(
        label="Address for replies",
        max_length=200,
        required=False,
        help_text="It must also get the mail for name+anything@…, as most mailboxes do. Letters come from it too.",
    )

    def __init__(self, stored: str, data: Any, prefix: str) -> None:
        super().__init__(data, prefix=prefix, initial={"address": stored})

    @property
    def value(self) -> str:
        return str(self.cleaned_data["address"]).lower()


class HostForm(forms.Form):
    name = forms.RegexField(
        r"^[\w.:-]+$",
        label="Host",
        max_length=120,
        required=False,
        strip=True,
        error_messages={"invalid": "Give only the host's name, such as mail.example.org."},
    )
    security = forms.ChoiceField(choices=SECURITIES)
    port = forms.IntegerField(min_value=1, max_value=65535, required=False, help_text="Empty for the usual one.")
    user = forms.CharField(max_length=120, required=False, widget=forms.TextInput({"autocomplete": "off"}))
    password = forms.CharField(
        max_length=200, required=False, strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )

    def __init__(self, stored: str, data: Any, prefix: Protocol) -> None:
        self.protocol, self.stored = prefix, Host.at(stored) if stored else None
        shown = {name: getattr(self.stored, name) for name in ("name", "security", "port", "user") if self.stored}
        super().__init__(data, prefix=prefix, initial=shown)
        if self.stored and self.stored.password:
            self.fields["password"].help_text = "One is saved. Leave this empty to keep it."

    def clean(self) -> None:
        given, stored = self.cleaned_data, self.stored
        if self.errors or not given["name"]:
            return
        if given["user"] and not given["password"]:
            # A saved password is never sent to another host than the one that it was typed for.
            if stored is None or (stored.name, stored.user) != (given["name"].lower(), given["user"]):
                return self.add_error("password", "Type the password for this host and user.")
            given["password"] = stored.password
        if self.protocol == "imap" and not given["user"]:
            return self.add_error("user", "A mailbox needs a user.")
        try:
            Host.at(self.value)
        except ValueError:
            return self.add_error("name", "Give only the host's name. The port has its own field.")
        if len(self.value) > 500:
            self.add_error("password", "The user and the password are too long to keep.")

    @property
    def value(self) -> str:
        given = self.cleaned_data
        port = given["port"] or PORTS[self.protocol][given["security"]]
        host = Host(self.protocol, given["name"], port, given["security"], given["user"], given["password"])
        return host.url if given["name"] else ""
