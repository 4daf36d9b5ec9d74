"""Each house is told what came of its orders, and what was done to it."""

import pytest

from courts.rules import RULES
from courts.rules.options import Options
from courts.rules.state import StandingBribe
from tabletop.selfplay import Playout
from tests.courts.salon import Salon, faces


@pytest.fixture
def salon():
    return Salon()


def marks(salon, seat):
    return [(event.news[seat].weight, event.news[seat].headline) for event in salon.told(seat) if seat in event.news]


def test_a_banishment_and_the_office_that_it_costs_are_grave_and_the_sentence_opens_to_its_dice(salon):
    salon.appoint("ann", "war")
    salon.befall("ann", "trial", *faces(9), 1)
    assert marks(salon, "p1") == [
        ("grave", "You were tried, and sentenced to banishment for 2 turns"),
        ("grave", "You lost the post of Minister of War on being banished"),
    ]
    assert salon.told("p1")[0].dice
    assert marks(salon, "p2") == []


def test_a_pardon_bought_in_the_dock_is_as_weighty_as_the_sentence(salon):
    salon.appoint("dan", "war")
    salon.secrets.bribe = StandingBribe(to="pardon", ip=4)
    salon.befall("ann", "trial", *faces(12), 1, 6, 6)
    assert [weight for weight, _ in marks(salon, "p1")] == ["grave", "good", "triumph"]
    assert ("triumph", "You were pardoned for a bribe, and the sentence was set aside") in marks(salon, "p1")


def test_both_sides_of_a_scheme_hear_of_it(salon):
    salon.do("treachery-ike", 6, 6)
    assert marks(salon, "p1") == [("triumph", "You turned Ike, henchman")]
    assert marks(salon, "p2") == [("grave", "Ann turned your ally Ike, henchman")]


def test_only_the_two_houses_hear_which_card_was_stolen(salon):
    salon.state.secrets["p2"].hand = ["alibi"]
    salon.do("intrigue-bob", 6, 6)
    assert marks(salon, "p2") == [("bad", "Ann stole an Alibi card from you")]
    assert "Alibi" not in repr(salon.told("p3"))


@pytest.mark.parametrize("face", [1, 6])
def test_every_kind_of_activity_has_a_headline_whichever_way_it_goes(face):
    keys = "music privateering recruit-eve court-heir propose-dan travel-tarsia intrigue-bob expose-bob duel-bob"
    for key in [*keys.split(), "treachery-ike", "assassinate-bob", "recruit-king"]:
        salon = Salon()
        salon.court.problems, salon.secrets.hand, salon.state.secrets["p2"].hand = ["pirates"], ["scandal"], ["alibi"]
        salon.do(key, face, face)
        assert any(weight != "minor" for weight, _ in marks(salon, "p1")), key


@pytest.mark.slow
def test_no_house_loses_an_office_an_ally_or_its_freedom_without_grave_news():
    held, losses = {}, []

    def watch(game):
        court, events = game.table.state.court, playout.events[len(held.get("events", ())) :]
        for key, (seat, office, plight) in held.get("people", {}).items():
            now = court.people.get(key)
            lost = now is None or now.house != seat or (office and not now.office) or (now.plight and not plight)
            if lost and court.turn and not any("no further use" in event.text for event in events):
                losses.append(key)
                assert any(event.news[seat].weight == "grave" for event in events if seat in event.news), (key, events)
        people = {key: (each.house, each.office, each.plight) for key, each in court.people.items() if each.house}
        held.update(people=people if court.turn else {}, events=list(playout.events))

    for seed in range(4):
        held.clear()
        playout = Playout(RULES, seed, 4, random=seed % 2, options=Options(turns=8), checks=False, watch=watch)
        playout.play()
    assert len(losses) > 25


def test_the_standings_break_a_tie_as_the_ending_does(salon):
    salon.court.houses["p2"].ip += 1
    salon.court.houses["p3"].pp += 1
    salon["fay"].house = "p3"
    standings = RULES.standings(salon.view("public"))
    assert [(place, score.name) for place, score in standings.placed()] == [(1, "Cid"), (2, "Bob"), (3, "Ann")]
