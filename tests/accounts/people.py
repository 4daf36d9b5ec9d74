"""People who make their accounts, and come and go, by the pages."""

import re
import time

from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from django.contrib.auth import get_user
from django.test import Client

from accounts.models import Server
from tests.harness.party import PASSWORD


def signed_up(name):
    Server.objects.update_or_create(pk=1, defaults={"open": True})
    client = Client()
    details = {"name": name, "email": f"{name.lower()}@example.org", "password": PASSWORD, "time_zone": "UTC"}
    assert client.post("/account/signup/", details).status_code == 302
    return client


def who_signs_in(address, password=PASSWORD):
    client = Client()
    client.post("/account/login/", {"login": address, "password": password})
    return getattr(get_user(client), "name", None)


def link_in(letter):
    return re.search(r"http://127.0.0.1:\d+(\S+)", letter.body)[1]


def ask_for_address(client, address):
    client.get("/account/email/")
    return client.post("/account/email/", {"email": address, "action_add": ""}, follow=True)


def code_for(secret, periods_on=0):
    return format_hotp_value(hotp_value(secret, int(time.time()) // 30 + periods_on))


def add_app(client):
    """Returns the authenticator app's key."""
    secret = client.get("/account/signing-in/app/").context["form"].secret
    assert client.post("/account/signing-in/app/", {"code": code_for(secret)}).status_code == 302
    return secret
