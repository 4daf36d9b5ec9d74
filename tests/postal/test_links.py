import pytest
from django.apps import apps
from django.test import Client

from accounts.models import Person
from campaigns.models import Seat
from tests.harness.party import Party, new_person


def whole_database():
    return {model: list(model.objects.order_by("pk").values()) for model in apps.get_models()}


@pytest.fixture
def linked(office):
    party = Party("wager", 2)
    ann, bob, _ = party.people
    return party, ann, bob, office.letters(party)[ann].decision


def stake(party, seat, **amounts):
    return {"_prompt": party.ask(seat).prompt, "_verb": "stake", **{f"on.{on}": n for on, n in amounts.items()}}


def test_get_and_head_on_any_mailed_link_change_nothing_and_do_not_use_it_up(office):
    party = Party("wager", 2)
    ann, bob, _ = party.people
    letters = office.collect()
    party.play(bob, "stake")
    Client().post("/account/link/", {"email": party.people[ann].email})
    paths = {path for letter in letters + office.collect() for path in letter.paths}
    assert {path.split("/")[2] for path in paths} == {"decide", "settings", "link", "wager"}  # How to play it.
    before = whole_database()
    for path in paths:
        for scan in (Client().head, Client().get, Client().get):
            assert scan(path, {**stake(party, ann, odd=1), "List-Unsubscribe": "One-Click"}).status_code == 200
    assert whole_database() == before


def test_the_link_plays_its_one_prompt_and_signs_nobody_in(linked):
    party, ann, _, link = linked
    browser = Client()
    page = browser.get(link).text
    assert f'action="{link}"' in page
    assert 'data-verb="give"' not in page
    refused = browser.post(link, stake(party, ann, odd=7))
    assert (refused.status_code, "Seven on odd is unlucky." in refused.text) == (422, True)
    assert "Your order is sealed" in browser.post(link, stake(party, ann, odd=4), follow=True).text
    assert party.ask(ann).order.move.args == {"on": {"odd": 4}}
    assert browser.get(party.url).status_code == 302


def test_the_link_plays_no_other_prompt(linked):
    party, ann, bob, link = linked
    seq = party.campaign.seq
    gift = {"_prompt": party.ask(ann, "give").prompt, "_verb": "give", "to": bob, "coins": 1}
    assert [Client().post(link, form).status_code for form in (gift, stake(party, bob))] == [409, 409]
    assert Client().get(link.replace(party.ask(ann).prompt, party.ask(ann, "give").prompt)).status_code == 410
    assert party.campaign.seq == seq


def test_the_link_dies_with_its_prompt(linked):
    party, ann, bob, link = linked
    late = stake(party, ann, odd=5)
    for seat in (ann, bob):
        party.play(seat, "stake")
    party.run_jobs()
    assert (Client().get(link).status_code, Client().post(link, late).status_code) == (410, 409)
    assert party.ask(ann).order is None


@pytest.mark.parametrize("change", ["seat", "address"])
def test_the_link_dies_when_the_seat_or_the_address_changes_hands(linked, change):
    party, ann, _, link = linked
    if change == "seat":
        Seat.objects.filter(key=ann).update(person=new_person("Sub"))
    else:
        Person.objects.filter(pk=party.people[ann].pk).update(email="new@example.org")
    assert Client().get(link).status_code == 410


def test_someone_already_signed_in_goes_to_the_whole_page(linked):
    party, ann, _, link = linked
    assert party.browser(ann).get(link).url == f"{party.url}#{party.ask(ann).prompt}"
