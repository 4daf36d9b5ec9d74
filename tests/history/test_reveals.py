"""Which real moves can be taken back."""

from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest
from django.db.models import F

from campaigns.lobby import Refused
from campaigns.models import Prompt
from history.undo import undo
from realms.models import Annal, Country
from realms.rules.marching import Marching
from realms.rules.options import Options
from realms.rules.state import Foreseen, Scholar, War
from tabletop.going_back import may_have_revealed
from tabletop.offers import Move
from tabletop.selfplay import random_move
from tests.harness.party import Party
from tests.history.scenes import play_on
from tests.realms.setting import lay_out

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("ruleset", "verb"),
    [
        ("throne-war", "bid"),
        ("fandonia", "answers"),
        ("fandonia", "standing-bribe"),
        ("fandonia", "plan"),
        ("blood-royale", "ask-kneeling"),
        ("blood-royale", "build"),
        ("civilized", "write"),
        ("civilized", "govern"),
        ("regalia-raid", "wake"),
        ("regalia-raid", "order"),
    ],
)
def test_an_ordinary_slip_can_be_undone(ruleset, verb):
    party = Party(ruleset, 2 if ruleset in ("civilized", "regalia-raid") else 3)

    def offered(game):
        asks = (ask for seat in game.table.players for ask in game.asks(seat))
        return next((ask for ask in asks if any(offer.verb == verb for offer in ask.offers)), None)

    play_on(party, until=offered)
    ask = offered(game := party.game)
    party.submit(ask.seat, ask.prompt, random_move(game, replace(ask, offers=[ask.offer(verb)]), Random(1)))
    undo(party.id, party.people[ask.seat])
    assert party.game.dump() == game.dump()


def test_a_write_up_that_is_undone_leaves_the_chronicle():
    party = Party("civilized", 1)
    party.play("p1", "write", title="Oops", text="Too soon.")
    assert Annal.objects.filter(text__contains="Oops").exists()
    undo(party.id, party.people["p1"])
    assert not Annal.objects.filter(text__contains="Oops").exists()


@pytest.mark.parametrize("already_drawn", [False, True])
def test_a_look_at_a_card_stands_even_if_a_rival_has_drawn_it(already_drawn):
    party = Party("civilized", 2, options=Options(countries=2))

    def rig(game):
        state = game.table.state
        own, rival = state.world.countries.values()
        own.scholars["seer"] = Scholar(name="Seer", speciality="astrologer", city=state.world.cities_of(own.key)[0].key)
        if already_drawn:
            state.foreseen[own.key] = Foreseen(face=state.deck.hold(game.table.dice, "").face, seen_by=[rival.key])

    party.edit(rig)
    before, after = party.game, party.game
    prompt = party.ask("p1", "consult").prompt
    party.play("p1", "consult")
    with pytest.raises(Refused):
        undo(party.id, party.people["p1"])
    if already_drawn:
        after.play(prompt, Move(verb="consult"))
        after.take_events()
        assert may_have_revealed(before, after, "p1", prompt), "The views alone must show it."


def test_a_battle_report_can_be_taken_back_until_it_is_confirmed_and_is_due_when_it_was():
    party = Party("civilized", 2, options=Options(countries=3))
    names = dict(zip(party.game.table.state.world.countries, ("aria", "boria", "caria"), strict=True))

    def rename_in_the_record():
        for old, new in names.items():
            Country.objects.filter(key=old).update(key=new)

    def rig(game):
        lay_out(game.table.state, game.table.players)
        world = game.table.state.world
        world.season, world.battle_ways = "summer", {"p1": "table", "p2": "table"}
        world.wars.append(War(attacker="aria", defender="boria", since=1, last_fought=1))
        game.snapshot.stacks.clear()
        game.run(Marching(season="summer"))

    rename_in_the_record()
    party.edit(rig)
    party.play("p1", "campaign", march="B6")
    party.play("p2", "campaign")
    party.run_jobs()
    Prompt.objects.update(deadline=F("deadline") - timedelta(hours=40))
    asked = Prompt.objects.get()
    party.play("p1", "battles", by="table")
    party.play("p1", "result", winner="boria")
    assert Prompt.objects.get().seat == "p2"
    for _ in range(2):
        undo(party.id, party.people["p1"])
        again = Prompt.objects.get()
        assert (again.seat, again.title, again.deadline) == ("p1", asked.title, asked.deadline)
        assert again.key != asked.key
    assert [each.text for each in party.visit("p2").journal()[0][-2:]] == ["Ann took back a move."] * 2
    rename_in_the_record()
    party.play("p1", "result", winner="aria")
    party.play("p2", "confirm")
    for seat in ("p1", "p2"):
        with pytest.raises(Refused):
            undo(party.id, party.people[seat])
