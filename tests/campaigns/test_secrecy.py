import pytest
from django.contrib import admin
from django.urls import reverse

from accounts.models import Person
from campaigns.models import Campaign, Record
from tests.harness.party import Party, browser_of, new_person
from tests.harness.secrecy import assert_looks_the_same, comparable

pytestmark = pytest.mark.django_db


def twins(**details):
    """Two campaigns in which Bob has staked differently, and has given Cleo different gifts."""
    one = Party("wager", **details)
    other = Party("wager", like=one)
    for party, amount in ((one, 1), (other, 2)):
        party.play("p2", "give", to="p3", coins=amount)
        party.play("p2", "stake", on={"odd": amount})
    return one, other


def test_a_rivals_secrets_change_nothing_that_a_player_gets():
    assert_looks_the_same(*twins(), "p1")


@pytest.mark.slow
def test_a_gm_who_plays_sees_only_their_seat():
    one, other = twins(gm_plays=True)
    assert_looks_the_same(one, other, "gm")


@pytest.mark.slow
@pytest.mark.parametrize("seat", ["p2", "p3", "gm"])
def test_the_comparison_does_notice_those_who_are_in_the_secret(seat):
    with pytest.raises(AssertionError, match=f"tells {seat} something"):
        assert_looks_the_same(*twins(), seat)


def test_a_superuser_in_a_seat_sees_only_that_seat_in_the_admin_too():
    one, other = twins()
    Person.objects.filter(pk=one.people["p1"].pk).update(is_superuser=True)
    assert_looks_the_same(one, other, "p1")
    owner = one.browser("p1")
    Campaign.objects.filter(pk=other.id).update(created=one.campaign.created, secret="77" * 32)
    pages = [owner.get(reverse("admin:campaigns_campaign_change", args=[party.id])) for party in (one, other)]
    assert [page.status_code for page in pages] == [200, 200]
    assert comparable(one, pages[0].text) == comparable(other, pages[1].text)
    assert owner.get(reverse("admin:campaigns_campaign_changelist"), {"secret__startswith": "5"}).status_code == 400
    assert [model for model in admin.site._registry if not issubclass(model, Record | Campaign | Person)] == []


def test_the_admin_gives_no_way_into_a_campaign_or_an_account():
    party, owner = Party("wager"), browser_of(new_person("Owner", is_superuser=True))
    assert "The trial" not in owner.get(reverse("admin:campaigns_campaign_changelist")).text
    bob = party.people["p2"]
    sent = {"name": "Bob", "is_active": "on", "email": "mine@example.org", "password": "x"}
    assert owner.post(reverse("admin:accounts_person_change", args=[bob.pk]), sent).status_code == 403
    assert Person.objects.filter(email=bob.email, password=bob.password).exists()


def test_where_being_awaited_is_a_secret_a_player_learns_only_of_themself():
    party = Party("wager")
    party.play("p1", "stake", on={"odd": 1})
    party.play("p2", "stake", on={"even": 1})
    party.play("p3", "stake")
    party.run_jobs()
    (winner,) = party.visit("gm").waiting_on
    for seat in ("p1", "p2", "p3"):
        visit = party.visit(seat)
        assert (visit.waiting_on, bool(visit.deadline)) == (([seat], True) if seat == winner else ([], False))
