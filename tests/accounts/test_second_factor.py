from io import StringIO
from urllib.parse import urlsplit

import pytest
from django.contrib.auth import get_user
from django.core.cache import cache
from django.core.management import call_command
from django.test import Client

from accounts import links, second_factor
from accounts.sessions import SINCE
from postal.links import decision_path
from postal.models import Subscription
from tests.accounts.passkeys import give_passkey
from tests.accounts.people import add_app, code_for, link_in, who_signs_in
from tests.harness.party import PASSWORD, Party, browser_of, new_person

pytestmark = pytest.mark.django_db

ASKS = "/account/second-factor/"


def at_the_second_step(person):
    client = Client()
    assert client.post("/account/login/", {"login": person.email, "password": PASSWORD}).url == ASKS
    return client


def long_signed_in(person):
    client = browser_of(person)
    session = client.session
    session[SINCE] -= 3600
    session.save()
    return client


def test_no_link_signs_in_without_the_second_factor(mail):
    ann, owner = new_person("Ann"), new_person("Olga", is_superuser=True)
    secret = add_app(browser_of(ann))
    Client().post("/account/link/?next=/games/", {"email": ann.email})
    for link in [link_in(mail[-1]), *(urlsplit(links.link_from_owner(ann, by)).path for by in (owner, None))][::-1]:
        client = browser_of(owner)
        assert client.post(link).url == ASKS
        assert not get_user(client).is_authenticated
    assert client.post(ASKS, {"code": code_for(secret)}).url == "/games/"
    assert get_user(client) == ann
    assert "old_password" not in client.get("/account/password/change/").context["form"].fields


def test_a_new_password_does_not_take_the_second_factor_away(mail):
    ann, client = new_person("Ann"), Client()
    add_app(browser_of(ann))
    client.post("/account/password/reset/", {"email": ann.email})
    client.post(client.get(link_in(mail[-1])).url, dict.fromkeys(["password1", "password2"], "another long one"))
    assert Client().post("/account/login/", {"login": ann.email, "password": "another long one"}).url == ASKS
    assert not get_user(client).is_authenticated


def test_the_link_in_a_turn_letter_shows_no_seat_without_the_second_factor():
    party = Party("wager")
    ann = party.people["p1"]
    link = decision_path(Subscription.of(party.id, ann), party.ask("p1", "stake").prompt)
    assert Client().get(link).status_code == 200
    add_app(browser_of(ann))
    assert {Client().get(link).url[:21], Client().post(link).url[:21]} == {"/account/login/?next="}


def test_a_code_works_once_in_any_process_and_guesses_are_limited():
    ann = new_person("Ann")
    code = code_for(add_app(browser_of(ann)))
    assert at_the_second_step(ann).post(ASKS, {"code": f" {code[:3]} {code[3:]}"}).url == "/"
    cache.clear()  # Another process has its own.
    client = at_the_second_step(ann)
    assert "has been used" in client.post(ASKS, {"code": code}).text
    assert [client.post(ASKS, {"code": "wrong"}).status_code for _ in range(5)] == [200] * 4 + [429]


def test_a_recovery_code_works_once():
    ann = new_person("Ann")
    add_app(own := browser_of(ann))
    code = own.get("/account/signing-in/codes/").context["unused_codes"][0]
    assert [at_the_second_step(ann).post(ASKS, {"code": code}).status_code for _ in range(2)] == [302, 200]


def test_a_browser_left_signed_in_can_neither_add_a_second_factor_nor_remove_one():
    ann = new_person("Ann")
    client = long_signed_in(ann)
    asked = client.get("/account/signing-in/app/").url
    assert client.post(asked, {"password": PASSWORD}).url == "/account/signing-in/app/"
    add_app(client)
    for page in ("app/remove", "codes", "codes/new", "passkeys/new"):
        assert "Sign in again first" in client.post(f"/account/signing-in/{page}/").text
    assert second_factor.is_on(ann)


def test_the_shell_lets_in_an_owner_who_has_lost_theirs_and_says_so(mail):
    owner = new_person("Olga", is_superuser=True)
    add_app(browser_of(owner))
    call_command("link", owner.email, "--drop-second-factor", stdout=StringIO())
    assert who_signs_in(owner.email) == "Olga"
    assert "shell removed the second factor of your account" in mail[-2].body


@pytest.mark.parametrize("credential", ["", "{", "1", "[]", '"x"', "{}", '{"id": 1, "rawId": "", "response": {}}'])
def test_a_browsers_answer_that_is_no_passkey_is_refused(credential):
    ann = new_person("Ann")
    own = browser_of(ann)
    own.get("/account/signing-in/passkeys/new/")
    assert "wasn’t accepted" in own.post("/account/signing-in/passkeys/new/", {"credential": credential}).text
    give_passkey(ann)
    client = at_the_second_step(ann)
    client.get(ASKS)
    assert client.post(ASKS, {"credential": credential}).status_code == 200
    assert not get_user(client).is_authenticated
