import subprocess
import sys

import pytest
from allauth.socialaccount.models import SocialAccount, SocialApp
from allauth.socialaccount.providers.discord.views import DiscordOAuth2Adapter
from django.contrib.auth import get_user
from django.test import Client

from accounts.models import Person, Server
from tests.accounts.people import add_app
from tests.accounts.provider import CLIENT, SECRET
from tests.harness.party import Party, browser_of, new_person

pytestmark = pytest.mark.django_db

KEYS = {"client_id": CLIENT, "secret": SECRET}
DETAILS = {"name": "Pat", "email": "pat@example.org", "time_zone": "UTC"}


@pytest.fixture
def owner(provider):
    client = browser_of(new_person("Olga", is_superuser=True))
    sent = KEYS | {"kind": "other", "name": "Club", "issuer": f" {provider.url}/.well-known/openid-configuration"}
    assert "/account/with/club/back/" in client.post("/server/signing-in/", sent, follow=True).text
    return client


def connected(provider, name="Ann", key="club"):
    person = new_person(name)
    provider.vouch_for(name, "elsewhere@example.org")
    assert "You can now sign in with" in provider.trip(browser_of(person), f"/account/with/{key}/connect/").text
    return person


def test_a_connected_account_signs_in_and_is_led_on_but_never_to_another_site(owner, provider, mail):
    ann = connected(provider)
    assert "A Club account was connected" in mail[-1].body
    for wanted, reached in [("/games/", "/games/"), ("//example.org/", "/")]:
        client = Client()
        assert provider.trip(client, next=wanted).redirect_chain == [(reached, 302)]
        assert get_user(client) == ann
    assert SocialAccount.objects.get().extra_data == {"name": "Pat"}


def test_discord_signs_in_by_its_own_protocol(owner, provider, monkeypatch):
    for name, end in [("authorize_url", "authorization"), ("access_token_url", "token"), ("profile_url", "userinfo")]:
        monkeypatch.setattr(DiscordOAuth2Adapter, name, f"{provider.url}/{end}")
    owner.post("/server/signing-in/", KEYS | {"kind": "discord"})
    ann, client = connected(provider, key="discord"), Client()
    provider.trip(client, "/account/with/discord/")
    assert get_user(client) == ann


@pytest.mark.parametrize("verified", [False, True])
@pytest.mark.parametrize("is_open", [False, True])
def test_a_providers_word_for_an_address_opens_no_account(owner, provider, verified, is_open):
    ann, client = new_person("Ann"), Client()
    Server.objects.update_or_create(pk=1, defaults={"open": is_open})
    provider.vouch_for("stranger", ann.email, verified)
    page = provider.trip(client)
    assert (page.status_code, ann.email in page.text) == (200 if is_open else 403, is_open and verified)
    client.post("/account/signup/", DETAILS | {"email": ann.email})
    assert not get_user(client).is_authenticated
    assert not SocialAccount.objects.exists()


def test_an_invitation_only_server_takes_a_newcomer_only_by_an_invitation(owner, provider):
    provider.vouch_for("pat", "pat@example.org")
    client, join = Client(), Party("wager").campaign.invitations.get(plays=False).get_absolute_url()
    for page in ("/account/signup/", "/join/withdrawn/", "/welcome/withdrawn/"):
        assert provider.trip(client, next=page).status_code in (403, 404)
        client.post(page, DETAILS)
    assert not Person.objects.filter(name="Pat").exists()

    assert 'value="pat@example.org"' in provider.trip(client, next=join).text
    client.post(join, DETAILS)
    later = Client()
    provider.trip(later)
    assert (get_user(later).name, get_user(later).has_usable_password()) == ("Pat", False)
    assert "your only way in" in later.post("/account/with/club/disconnect/", follow=True).text


def test_a_provider_gets_round_neither_a_second_factor_nor_a_suspension(owner, provider):
    ann, client = connected(provider), Client()
    add_app(browser_of(ann))
    assert provider.trip(client).redirect_chain == [("/account/second-factor/", 302)]
    owner.post(f"/server/people/{ann.pk}/", {"do": "suspend"})
    assert "is suspended" in provider.trip(client).text
    assert not get_user(client).is_authenticated


def test_an_identity_that_is_anothers_is_not_connected(owner, provider):
    ann = connected(provider)
    assert "another account here" in provider.trip(browser_of(new_person("Bob")), "/account/with/club/connect/").text
    assert SocialAccount.objects.get().user == ann


def test_a_trip_that_goes_wrong_signs_nobody_in(owner, provider):
    connected(provider)
    client = Client()
    back = provider.way_back(Client().post("/account/with/club/"))
    assert "begun in another browser" in client.get(back).text
    provider.issuer = "https://another.example.org"
    assert "can’t be used" in provider.trip(client).text
    provider.issuer = provider.url
    owner.post("/server/signing-in/club/", KEYS | {"secret": "mistyped"})
    assert "client ID and secret" in provider.trip(client).text
    assert not get_user(client).is_authenticated


def test_a_provider_that_is_set_up_again_has_nobody_connected(owner, provider):
    connected(provider)
    owner.post("/server/signing-in/club/", {"remove": "1"})
    assert "Go on with" not in Client().get("/account/login/").text
    owner.post("/server/signing-in/", KEYS | {"kind": "other", "name": "Club", "issuer": provider.url})
    assert provider.trip(Client()).status_code == 403


def test_a_provider_that_cant_work_is_refused_by_name(owner, provider):
    for name, issuer, fault in [
        ("Ours", "id.example.org", "must start with https://"),
        ("Ours", f"{provider.url}/wrong", "No provider describes itself"),
        ("", provider.url, "needs a name"),
        ("club", provider.url, "already set up"),
    ]:
        assert fault in owner.post("/server/signing-in/", KEYS | {"kind": "other", "name": name, "issuer": issuer}).text
    assert SocialApp.objects.count() == 1


@pytest.mark.slow
def test_starting_up_loads_no_library_for_providers_passkeys_or_pushes():
    slow = ["fido2", "qrcode", "jwt", "oauthlib", "accounts.oauth", "httpx", "cryptography"]
    script = f"import django, sys; django.setup(); import regnal.urls; print([m for m in {slow} if m in sys.modules])"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n"
