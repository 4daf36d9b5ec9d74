from urllib.parse import urlsplit

import pytest
from django.contrib.auth import get_user
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts import owners
from accounts.models import OwnerAct, Person
from owner import people
from tests.accounts.people import add_app, link_in, who_signs_in
from tests.harness.party import PASSWORD, Party, browser_of, new_person

NEWCOMER = {"name": "Pat", "email": "pat@example.org", "password": PASSWORD, "time_zone": "UTC"}


def act(owner, person, do, **more):
    return browser_of(owner).post(f"/server/people/{person.pk}/", {"do": do, **more}, follow=True)


def test_people_are_found_by_name_or_address_a_page_at_a_time_with_no_count(owner):
    Person.objects.bulk_create(Person(name=f"Member {n}", email=f"m{n}@example.com") for n in range(60))
    client = browser_of(owner)

    def found(**asked):
        return [each.name for each in client.get("/server/people/", asked).context["rows"]]

    with CaptureQueriesContext(connection) as queries:
        assert len(found()) == 25
    assert not [each for each in queries if "COUNT" in each["sql"] and 'FROM "accounts_person"' in each["sql"]]
    assert len({*found(), *found(page=2), *found(page=3)}) == 61
    assert (found(q=" OLG "), found(q="m7@"), found(q="%\0"), found(only="owners")) == (
        ["Olga"],
        ["Member 7"],
        [],
        ["Olga"],
    )


def test_an_invitation_makes_one_account_on_an_invitation_only_server(owner, mail):
    browser_of(owner).post("/server/people/", {"email": "Pat@example.org"})
    link, client = link_in(mail[-1]), Client()
    assert 'value="pat@example.org"' in client.get(link).text
    assert "already has an account" in client.post(link, NEWCOMER | {"email": owner.email}).text
    client.post(link, NEWCOMER)
    assert (get_user(client).name, get_user(client).is_superuser) == ("Pat", False)
    assert Client().post(link, NEWCOMER | {"email": "second@example.org"}).status_code == 404


def test_invitations_to_one_address_are_limited(owner, mail):
    answers = [browser_of(owner).post("/server/people/", {"email": "pat@example.org"}).status_code for _ in range(6)]
    assert (answers, len(mail)) == ([302] * 5 + [429], 5)


def test_a_sign_in_link_is_told_to_its_account_and_whoever_uses_it_cant_hide_that(owner, mail):
    party = Party("wager")
    ann, client = party.people["p1"], Client()
    page = act(owner, ann, "link")
    link, news = urlsplit(page.context["new_link"]).path, "Olga made a sign-in link for your account."
    assert "The trial" not in page.text
    assert (mail[-1].to, news in mail[-1].body, link in mail[-1].body) == ([ann.email], True, False)
    client.post(link)
    assert get_user(client) == ann
    assert all(news in client.get(page).text for page in ("/", "/", "/account/"))
    assert "Olga made a sign-in link for Ann." in browser_of(owner).get("/server/log/").text


def test_an_owner_removes_a_lost_second_factor_and_its_account_is_told(owner, mail):
    ann = new_person("Ann")
    add_app(browser_of(ann))
    act(owner, ann, "remove-second-factor")
    assert (who_signs_in(ann.email), mail[-1].subject) == ("Ann", "Regnal: Your second factor was removed")


def test_the_last_owner_cant_be_locked_out(owner):
    assert "only owner" in act(owner, owner, "unmake-owner").text
    for do in ("suspend", "link", "remove-second-factor"):
        assert "your own account" in act(owner, owner, do).text
    second = new_person("Sam")
    act(owner, second, "make-owner")
    second.refresh_from_db()
    act(second, owner, "suspend")
    with pytest.raises(PermissionDenied):
        people.suspend(owner, second, free_seats=True)  # A request that was already under way.
    assert list(owners.everyone()) == [second]


def test_what_a_former_owner_gave_out_stops_working(owner):
    second = new_person("Sam", is_superuser=True)
    link = urlsplit(act(second, owner, "link").context["new_link"]).path
    invitation = browser_of(second).post("/server/people/", follow=True).context["invitations"][0].link
    assert act(second, second, "unmake-owner").redirect_chain == [("/account/", 302)]
    assert (Client().post(link).status_code, Client().get(urlsplit(invitation).path).status_code) == (410, 404)


def test_every_setting_that_an_owner_changes_is_logged(owner):
    client = browser_of(owner)
    for page, sent in [
        ("/account/open/", {"open": "yes"}),
        ("/account/picture-quota/", {"megabytes": 50}),
        ("/account/webhook-hosts/", {"defaults": 1}),
        ("/mail/setup/", {"smtp-security": "starttls", "imap-security": "starttls"}),
        ("/server/", {"keep": 3}),
        ("/server/signing-in/", {"kind": "google", "client_id": "id", "secret": "secret"}),
    ]:
        before = OwnerAct.objects.count()
        client.post(page, sent)
        assert OwnerAct.objects.count() == before + 1, page
