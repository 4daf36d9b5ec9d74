from dataclasses import replace

import pytest

from auctions.rules.collected import Collected
from campaigns import games, lobby, storage
from campaigns.change import locked
from campaigns.models import Campaign
from campaigns.visit import Visit
from club import blocking, inviting, worlds
from houserules.models import OwnTable
from scenarios import briefings, campaign_world, illustrations, lobbies
from tabletop.setup import Setup
from tests.club.scenes import finish, listed, new_lobby, party_of, sit, sitters
from tests.harness.party import Party, new_person
from tests.pictures.files import drawn
from tests.tabletop.wager import Options, Tables

pytestmark = pytest.mark.django_db


def again(party, seat):
    return party.api(seat).post(f"{party.api_url}/rematch")


def test_the_same_table_options_house_rules_and_clock_come_again_in_one_press():
    party = Party("wager", 5, bots=1, options=Options(rounds=7), turn_hours=9, blind=True)
    party.add_spectator()
    assert again(party, "p1").status_code == 409
    finish(party, "p1")
    house_rules = storage.store_setup(replace(party.visit("gm").setup, tables=Tables(purse=99)))
    Campaign.objects.update(setup=house_rules)
    OwnTable.objects.create(campaign=party.campaign, name="Weather", dice="1d6", rows="[]")
    bob, cleo = party.browser("p2"), party.browser("p3")
    assert again(party, "public").status_code == 403
    made = again(party, "p1").json()
    new = Campaign.objects.get(pk=made["id"])
    assert again(party, "p1").json() == made
    assert (new.name, new.status, new.gm, new.setup) == ("The trial (2)", "lobby", party.people["p1"], house_rules)
    assert (new.turn_hours, new.blind, new.own_tables.get().name) == (9, True, "Weather")
    assert new.secret != party.campaign.secret
    # Dai has never signed in, so has no page on which to accept.
    assert sitters(new) == ["Ann", None, None, "Dai", None]
    assert "Ann has set up a rematch" in bob.get(party.url).text
    bob.post(f"/invitations/{new.pk}/", {"answer": "accept"})
    cleo.post(f"/invitations/{new.pk}/", {"answer": "decline"})
    assert [(seat.name, seat.empty) for seat in new.seats.all()] == [
        (name, False) for name in ("Ann", "Bob", "Dai", "Bot 1")
    ]
    assert inviting.open_to(party.gm).get().to_do == "watch"


def test_someone_who_has_blocked_the_caller_is_left_out_and_named():
    party = Party("wager")
    finish(party, "p1")
    blocking.block(party.people["p2"], party.gm)
    page = party.browser("gm").post(f"{party.url}rematch/", follow=True)
    assert "No seat could be kept for Bob." in page.text
    assert sitters(page.context["campaign"]) == ["Ann", "Cleo"]


def test_bids_from_a_sheet_are_not_played_again():
    usual = Setup.new(games.hosted("throne-war").rules)
    tables = usual.tables.model_copy(update={"collected": Collected.model_construct(), "most_debt": 5})
    carried = worlds.for_another_campaign(replace(usual, tables=tables)).tables
    assert (carried.collected, carried.most_debt) == (None, 5)


@pytest.mark.slow
@pytest.mark.parametrize(("caller", "stands_up"), [("gm", False), ("p1", False), ("p1", True)])
def test_a_scenario_comes_with_its_pictures_and_secrets_and_its_new_gm_learns_none(caller, stands_up):
    reads_secrets = caller == "gm"
    campaign, ann = listed(new_lobby(ruleset="fandonia")), new_person("Ann")
    stored = lobbies.begin_editing(campaign.pk, campaign.gm)
    shown, secret = (illustrations.upload(stored, campaign.gm, drawn(colour)) for colour in ("red", "blue"))
    sides = [
        side.model_copy(update={"secret_briefing": f"Plotted {secret.markdown}"}) for side in stored.scenario.sides
    ]
    stored.hold(stored.scenario.model_copy(update={"name": "Elsinore", "briefing": shown.markdown, "sides": sides}))
    stored.save()
    sit(ann, campaign)
    assert (campaign.listing.world, campaign.listing.free_seats) == ("Elsinore", len(sides) - 1)
    with locked(campaign.pk) as draft:
        lobby.start(draft, campaign.gm)
    party = party_of(campaign)
    finish(party, "p1")
    made = again(party, caller).json()
    new = Campaign.objects.get(pk=made["id"])
    carried = campaign_world.stored_for(new)
    assert (carried.name, "Plotted" in carried.data, made["left_out"]) == ("Elsinore", reads_secrets, [])
    assert {each.key for each in new.pictures.all()} == ({shown.key, secret.key} if reads_secrets else {shown.key})
    assert list(new.seats.values_list("name", "side")) == [("Ann", party.visit("p1").seat.side)]
    with locked(new.pk) as draft:
        if stands_up:
            lobby.remove_seat(draft, draft.seats[0])
            lobby.add_bot(draft)
    with locked(new.pk) as draft:
        lobby.start(draft, new.gm)
    visit = Visit.of(new.pk, new.gm)
    read = [text for text in briefings.secrets_for(visit).values() if text]
    assert read == ([] if stands_up else [f"Plotted {secret.markdown}"] * (len(sides) if reads_secrets else 1))
    assert new.pictures.filter(key=secret.key).exists() != stands_up
    assert new.jobs.filter(details__subject="The secret briefings are left out").exists() == stands_up
