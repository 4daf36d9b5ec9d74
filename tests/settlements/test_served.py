import re
from contextlib import suppress
from random import Random

import pytest
from django.http import QueryDict
from django.test import Client

from campaigns import record
from campaigns.models import Invitation
from campaigns.moveforms.reading import read_fields
from rulings.ruling import make_ruling
from settlements.models import Annal, CampaignTurn, Census, Character, Settlement
from settlements.rules import RULES
from settlements.rules.facts import likeness, survey
from settlements.rules.options import Options
from settlements.rules.people import tie
from tabletop.errors import Illegal
from tabletop.fields import Choice, Option, Route
from tabletop.overruling import ruling_offers
from tests.harness.party import Party, new_person
from tests.harness.secrecy import assert_same_sight, everything_seen

pytestmark = pytest.mark.django_db


def twins(phase):
    one = Party("blood-royale", 3)
    pair = one, Party("blood-royale", 3, like=one)
    for party in pair:
        party.play_on(until=lambda party=party: phase in party.campaign.phase)
    return pair


def assert_hidden(pair, ignorant, knowing):
    assert_same_sight(*(everything_seen(party, ignorant, most=12) for party in pair), ignorant)
    for seat in knowing:
        assert pair[0].visit(seat).view != pair[1].visit(seat).view


@pytest.mark.slow
def test_the_campaigns_length_and_a_rivals_unmarched_route_stay_secret():
    pair = twins("Campaign")
    for party, length, stance in zip(pair, (7, 12), ("hold", "gather"), strict=True):
        party.play_on(until=lambda party=party: party.game.table.state.realm.turns == 4)

        def rig(game, length=length, stance=stance):
            state = game.table.state
            march = state.marches[state.realm.courts_of("p2")[0].key]
            state.length, march.stance, march.route = length, stance, list(state.realm.map.land)[:length]

        party.edit(rig)
    assert_hidden(pair, "p1", knowing=("p2", "gm"))


def test_what_two_rivals_offer_each_other_stays_between_them():
    pair = twins("Dynasty")
    for party, price in zip(pair, (2, 5), strict=True):

        def capture(game):
            realm = game.table.state.realm
            realm.people_of("p3")[0].captor = realm.courts_of("p2")[0].key

        party.edit(capture)
        party.play("p2", "ransom", who=party.game.table.state.realm.people_of("p3")[0].key, price=price)
    assert_hidden(pair, "p1", knowing=("p2", "p3"))


def assert_record_agrees(party):
    table = party.game.table
    realm = table.state.realm
    rows = {who.key: who for who in Character.objects.all()}
    for who in realm.characters.values():
        expected = likeness(table, who, dying=False).model_dump(exclude={"spouse"})
        assert {name: getattr(rows[who.key], name) for name in expected} == expected
    assert {key for key, who in rows.items() if who.died} == set(realm.dead)
    for town in Settlement.objects.all():
        expected = survey(table, realm.settlements[town.key]).model_dump()
        assert {name: getattr(town, name) or None for name in expected} == expected
    assert Settlement.objects.count() == len(realm.settlements)


@pytest.mark.slow
@pytest.mark.parametrize("phase", ["Festivals", "Campaign"])
def test_the_record_and_the_pages_follow_every_ruling(phase):
    party, rng = Party("blood-royale", 2), Random(phase)
    party.play_on(until=lambda: phase in party.campaign.phase)
    for verb in [each.verb for each in RULES.rulings if each.verb != "end"]:
        for offer in [offer for offer in ruling_offers(party.game) if offer.verb == verb]:
            with suppress(Illegal):
                make_ruling(party.id, party.gm, [offer.sample(rng)], "So be it.")
    assert_record_agrees(party)
    record.rebuild(party.campaign)
    assert_record_agrees(party)
    assert sum("ruling is written in the annals" in each.event.text for each in Annal.objects.all()) > 15
    paths = ["", "settlements/", "families/p1/", "families/p2/"]
    paths += [f"settlements/{town.key}/" for town in Settlement.objects.all()]
    paths += [f"characters/{who.key}/" for who in Character.objects.all()[::3]]
    assert {party.browser("p1").get(party.url + path).status_code for path in paths} == {200}


@pytest.mark.slow
def test_the_record_agrees_with_the_game_and_keeps_its_dead_and_its_past():
    party = Party("blood-royale", 3, bots=3, options=Options(rounds=5))
    party.play_on()
    assert_record_agrees(party)
    realm = party.game.table.state.realm
    assert realm.dead
    first = Census.objects.filter(settlement=next(iter(realm.settlements))).order_by("round")
    assert ([each.round for each in first], first[0].growth, first[1].income > 0) == ([0, 1, 2, 3, 4, 5], 22, True)
    assert CampaignTurn.objects.filter(round=5).count() == realm.turns + 1


def test_an_unknown_settlement_character_house_or_campaign_is_not_found():
    party = Party("blood-royale", 2)
    for path in ("settlements/nowhere/", "characters/nobody/", "families/p9/", "replays/7/"):
        assert party.browser("p1").get(party.url + path).status_code == 404


def test_the_screens_of_a_conquest_and_of_the_outlaws_that_it_makes():
    party = Party("blood-royale", 2, options=Options(campaigns="entered"))
    party.play_on(but=["gm"])
    home, rival = party.game.table.state.realm.courts
    assert 'name="held.0.settlement"' in party.browser("gm").get(party.url).text
    party.play("gm", "results", turns=8, held=[{"settlement": rival, "by": home}])
    assert "becomes an outlaw" in party.browser("p1").get(party.url).text
    party.play("p1", "spoils", **{rival: "occupy"})
    party.run_jobs()
    party.play("gm", "play-campaigns")
    assert f"spend.garrison-{rival}" in party.browser("p1").get(party.url).text
    assert "Your band rules it at once" in party.browser("p2").get(party.url).text
    assert "makes no income" in party.browser("p2").get(f"{party.url}settlements/{rival}/").text
    party.play_on(until=lambda: "Dynasty" in party.campaign.phase)
    assert 'value="coronation" checked' in party.browser("p1").get(party.url).text
    party.play_on(until=lambda: "Campaign" in party.campaign.phase)
    assert "Outlaws get no resources" in party.browser("p2").get(party.url).text


def test_the_previews_give_the_odds_of_an_assault_and_of_a_slot():
    party = Party("blood-royale", 2)
    party.play_on(until=lambda: "Campaign" in party.campaign.phase)
    home, _, free, _ = party.game.table.state.realm.settlements.values()

    def preview(verb, **values):
        form = {f"{home.key}.{name}": value for name, value in values.items()}
        form |= {"_prompt": party.ask("p1", verb).prompt, "_verb": verb, "_preview": "1"}
        return party.browser("p1").post(party.url, form).text

    assert "% to win" in preview("march", stance="sack", route=free.hex.lower())
    assert f"storms {free.name}" in preview("march", stance="sack", route=f"{home.hex} {free.name.upper()}")
    assert "must end at a hostile settlement" in preview("march", stance="sack")
    party.play_on(until=lambda: "Settlement" in party.campaign.phase)

    def rig(game):
        realm = game.table.state.realm
        town = realm.settlements[home.key]
        realm.turns, town.growth, town.lost, town.upgrades = 10, 22, 0, {"keep": 8, "forge": 4, "sawpit": 4}
        realm.courts[home.key].stores = {}

    party.edit(rig)
    assert f"shows 3 or more: {home.name} has no room for the Mill" in preview("build", **{"spend.mill": 1})
    assert "must be a whole number" in preview("build", **{"spend.mill": "lots"})


def test_the_route_box_takes_names_of_several_words_among_hexes():
    places = Choice("hex", "Hex", [Option("A1", "A1"), Option("B2", "Ash"), Option("C3", "Ash on Sea")])
    typed = QueryDict("route=a1 ash  ON sea Ash, nowhere")
    assert read_fields([Route("route", "Route", places)], typed) == {"route": ["A1", "C3", "B2", "nowhere"]}


def test_the_gm_previews_a_campaigns_results_and_can_undo_them():
    party = Party("blood-royale", 2, options=Options(campaigns="entered"))
    party.play_on(until=lambda: "Campaign" in party.campaign.phase)
    home, gm = next(iter(party.game.table.state.realm.settlements.values())), party.browser("gm")
    form = {"_prompt": party.ask("gm", "results").prompt, "_verb": "results", "turns": 8}
    form |= {"losses.0.settlement": home.key, "losses.0.troops": 2}
    assert f"{home.name} lost 2 troops." in gm.post(party.url, form | {"_preview": "1"}).text
    page = gm.post(party.url, form, follow=True).text
    assert party.game.table.state.realm.settlements[home.key].lost == 2
    undo = re.search(r'href="([^"]+)">Undo them', page)[1]
    gm.post(undo, {"seen": party.campaign.seq, "reason": "A slip."})
    assert party.game.table.state.realm.settlements[home.key].lost == 0
    assert party.ask("gm", "results").step == "results"


def test_a_newcomer_in_the_dynasty_phase_is_waited_for_like_the_others():
    party = Party("blood-royale", 2, options=Options())
    party.play_on(until=lambda: "Dynasty" in party.campaign.phase)

    def feud(game):
        realm = game.table.state.realm
        ruler, *_, marshal = realm.people_of("p1")
        tie(marshal, ruler, friends=False)

    party.edit(feud)
    cleo = Client()
    party.people["p3"] = new_person("Cleo")
    cleo.force_login(party.people["p3"])
    cleo.post(Invitation.objects.get(campaign=party.id, plays=True, seat=None).get_absolute_url())
    who = party.game.table.state.realm.people_of("p1")[-1].key
    cleo.post(party.url, {"_prompt": party.ask("p3", "take-over").prompt, "_verb": "take-over", "who": who})
    party.play("gm", "admit")
    party.play("p1", "announce")
    party.play("p2", "announce")
    party.run_jobs()
    assert "Dynasty" in party.campaign.phase
    cleo.post(party.url, {"_prompt": party.ask("p3", "band").prompt, "_verb": "band", "chief": who})
    party.run_jobs()
    assert "Festivals" in party.campaign.phase
    assert [court.ruler for court in party.game.table.state.realm.courts_of("p3")] == [who]
