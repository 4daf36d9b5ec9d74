"""All of the GM's powers together, in every game."""

from contextlib import suppress
from random import Random

import pytest
from django.db import transaction
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from campaigns import games, record
from campaigns.lobby import Refused
from history.rewind import rewind
from history.undo import undo
from houserules.changing import rewrite_tables
from rulings.ruling import make_ruling
from tabletop.errors import Illegal
from tabletop.selfplay import random_move
from tests.archives.files import Arrived, exported, regnal, short_options
from tests.harness.live import look, press
from tests.harness.meddling import random_change, random_tables
from tests.harness.party import Party
from tests.harness.programs import eventually
from tests.history.scenes import play_on, record_of

TRIES = 8


def rules(party, rng):
    for _ in range(TRIES):
        with suppress(Illegal):
            return make_ruling(party.id, party.gm, [random_change(party.game, rng)], "So be it.")


def edits(party, rng):
    for _ in range(TRIES):
        if tables := random_tables(party.game.setup, rng):
            with suppress(Refused):
                return rewrite_tables(
                    party.id, party.gm, lambda _, new=tables: new.model_dump(mode="json", by_alias=True)
                )


def undoes(party, rng):
    game = party.game
    if asks := [ask for seat in game.table.players if seat in party.people for ask in game.asks(seat)]:
        ask = rng.choice(asks)
        party.submit(ask.seat, ask.prompt, random_move(game, ask, rng))
        with suppress(Refused):
            return undo(party.id, party.people[ask.seat])


def rewinds(party, rng):
    return rewind(party.id, party.gm, rng.randrange(1, party.campaign.seq), "Again.")


def plays(party, rng):
    play_on(party, rng.randint(2, 8))
    return True


def sight(party, seat):
    visit = party.visit(seat)
    return visit.view, [(ask.title, ask.offers, ask.order) for ask in visit.asks], visit.waiting_on, visit.outcome


@pytest.mark.slow
@pytest.mark.django_db
@pytest.mark.parametrize("game", games.all_games(), ids=lambda game: game.key)
def test_any_mix_of_moves_rulings_edits_undo_and_rewind_ends_rebuilds_and_travels(game, tmp_path):
    done = set()

    @settings(max_examples=3, phases=[Phase.generate])
    @given(st.permutations([plays, plays, rules, rules, rules, edits, undoes, undoes, rewinds]), st.integers(0, 999))
    def mix(deeds, seed):
        with transaction.atomic():
            party, rng = Party(game.key, 2, options=short_options(game)), Random(seed)
            party.add_spectator()
            for deed in [plays, *deeds]:
                if party.game.outcome:  # A ruling can end it.
                    rewind(party.id, party.gm, party.campaign.seq - 1, "Not yet.")
                if deed(party, rng):
                    done.add(deed)
                assert list(game.rules.broken(party.game.table)) == []
            written, copy = record_of(party), Arrived(exported(party, tmp_path))
            record.rebuild(party.campaign)
            assert record_of(party) == written == record_of(copy)
            copy.add_spectator()
            for seat in party.people:
                assert sight(copy, seat) == sight(party, seat)
            play_on(party, 20_000)
            assert party.campaign.status == "finished"
            (tmp_path / f"{party.id}.zip").unlink()
            assert regnal("verify", exported(party, tmp_path), "--json")["ok"]
            transaction.set_rollback(True)

    mix()
    assert done >= {plays, rules, undoes, rewinds}


def is_planning(party):
    """If not, it makes a move. One look at the game decides both, since the server is resolving windows meanwhile."""
    game = party.game
    asks = [game.ask(prompt.id) for prompt in game.prompts() if prompt.awaited]
    there = bool(asks) and asks[0].offers[0].verb == "plan" and game.view("gm").court.turn == 2
    if asks and not there:
        party.submit(asks[0].seat, asks[0].prompt, game.suggest(asks[0]))
    return there


def test_players_see_a_petition_a_ruling_an_edited_table_at_work_and_a_rewind(browser):
    party = Party("fandonia", 2)
    eventually(lambda: is_planning(party), "the second turn’s plans")
    ann, bob = (browser.open(party.people[seat], f"{party.url}rulings/", width=360) for seat in ("p1", "p2"))
    gm, purse = browser.open(party.gm, f"{party.url}rulings/"), party.visit("p1").view.house.pp
    start = party.campaign.seq

    ann.get_by_label("Your petition").fill("My uncle’s legacy was forgotten.")
    ann.locator("[name=readers][value=everyone]").check()
    press(ann, ann.get_by_role("button", name="Send the petition"))
    expect(bob.get_by_text("My uncle’s legacy was forgotten.")).to_be_visible()
    for page in (ann, bob):
        page.get_by_role("link", name="Play", exact=True).click()

    gm.get_by_role("link", name="Answer it").click()
    gm.get_by_role("button", name="Give or take PP and IP").click()
    gm.get_by_label("House", exact=True).select_option("p1")
    gm.get_by_label("Your reason").fill("The will is good.")
    gm.get_by_role("textbox", name="PP to add").fill("7")
    gm.get_by_role("textbox", name="PP to add").press("Enter")
    expect(gm.locator("#ruling-preview")).to_contain_text(f"{purse} → {purse + 7}")
    gm.get_by_role("button", name="Grant the petition").click()
    for page in (ann, bob):
        expect(page.locator("#latest")).to_contain_text("The GM made a ruling: The will is good.")
    expect(ann.locator(".purse")).to_contain_text(f"{purse + 7} PP")

    gm.goto(f"{party.url}rules/edit/pastimes/socialise/")
    for story in gm.get_by_label("How the journal tells it").all():
        story.fill("{name} dances the new galliard")
    gm.get_by_role("button", name="Save").click()
    for page in (ann, bob):
        expect(page.locator("#latest")).to_contain_text("The GM changed the house rules.")
    for page in (ann, bob):
        page.get_by_text("Every other activity").click()
        page.locator("input[name=first][value=socialise]").check(force=True)
        press(page, page.locator("form[data-verb=plan] [data-plays]"))
    for page in (ann, bob):
        expect(page.locator("#latest")).to_contain_text("dances the new galliard")
    look(ann, "overruled")

    gm.goto(f"{party.url}journal/{start}/")
    gm.get_by_role("link", name="Rewind to here").click()
    gm.get_by_label("Reason").fill("The will was forged.")
    gm.get_by_role("button", name=f"Rewind to entry {start}").click()
    for page in (ann, bob):
        expect(page.locator("#latest")).to_contain_text(f"rewound the game to entry {start}: The will was forged.")
        expect(page.locator("#latest")).not_to_contain_text("galliard")
    expect(ann.locator(".purse")).to_contain_text(f"{purse} PP")
    assert "galliard" not in str(party.game.setup.dump())
