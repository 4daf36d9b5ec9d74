from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from campaigns import entry_columns, joining, storage, story
from campaigns.change import locked
from campaigns.draft import Actor
from campaigns.lobby import Refused
from campaigns.models import Prompt, Seat
from history.rewind import MovedOn, rewind
from tabletop.dice import Committed
from tabletop.errors import PromptClosed
from tabletop.offers import Move
from tabletop.overruling import with_tables
from tabletop.sealing import receipt
from tests.harness.party import Party, new_person
from tests.history.scenes import bodies, pause, play_on, play_round, stake, story_of, wager
from tests.tabletop.wager import Tables

pytestmark = pytest.mark.django_db


def go_back(party, seq, **more):
    return rewind(party.id, party.gm, seq, "A slip.", **more)


def test_a_rewind_is_a_new_entry_that_restores_the_game_and_erases_nothing():
    party = wager()
    party.play("p1", "give", to="p2", coins=4)
    play_round(party)
    before = list(party.campaign.entries.order_by("seq").values_list("hash", flat=True))
    assert go_back(party, 1) == len(before) + 1
    assert party.game.table.state.coins == {"p1": 10, "p2": 10, "p3": 10}
    assert party.campaign.phase == "Round 1"
    entries = list(party.campaign.entries.order_by("seq"))
    assert [entry.hash for entry in entries[:-1]] == before
    assert entries[-1].hash == entry_columns.chain(before[-1], entries[-1].body, entry_columns.state_of(entries[-1]))
    assert story_of(party, "p1")[1:] == ["The GM rewound the game to entry 1: A slip."]


def test_every_old_prompt_is_closed_and_the_dice_go_on():
    party = wager()
    old = [ask.prompt for ask in party.visit("p1").asks]
    play_round(party)
    go_back(party, 1)
    for prompt in old:
        with pytest.raises(PromptClosed):
            party.submit("p1", prompt, Move(verb="stake"))
    play_round(party)
    assert [draw.number for body in bodies(party) for draw in body.draws] == [0, 1]


def test_a_sealed_order_comes_back_with_its_receipt_and_the_window_has_its_grace():
    party = wager(2)
    stake(party, "p1", odd=3)
    given, full = party.ask("p1", "stake"), stake(party, "p2", even=1)
    play_round(party)
    go_back(party, full)
    party.run_jobs()
    again = party.ask("p1", "stake")
    assert (again.order, again.title) == (given.order, "Stakes")
    assert again.prompt != given.prompt
    assert again.order.receipt == receipt(again.order.salt, again.order.move)


def test_the_story_follows_a_rewind_of_a_rewind():
    party = wager(rounds=5)
    play_round(party)
    first, told = party.campaign.seq, story_of(party, "p1")
    away = go_back(party, 1)
    play_round(party)
    play_round(party)
    back = go_back(party, first)
    assert story.undone(party.campaign) == set(range(away, back))
    assert story_of(party, "p1")[:-1] == told


def test_the_story_is_paged_as_if_undone_entries_were_not_there():
    party = wager()
    gifts = [party.play(giver, "give", to=taker, coins=1) for giver, taker in [("p1", "p2"), ("p2", "p1")] * 8]
    back = go_back(party, gifts[1])
    visit = party.visit("p1")
    pages = [visit.journal(most=2), visit.journal(after=gifts[0], most=2), visit.journal(before=back, most=3)]
    assert [([each.seq for each in passages], more) for passages, more in pages] == [
        ([gifts[1], back], True),
        ([gifts[1], back], False),
        ([1, *gifts[:2]], False),
    ]


def test_the_tables_of_that_time_come_back():
    party = wager()
    with locked(party.id) as draft:
        draft.game.table.state.bank = 30
        draft.game = with_tables(draft.game, Tables(purse=20))
        draft.campaign.setup = storage.store_setup(draft.game.setup)
        draft.write(Actor("gm", party.gm))
    go_back(party, 1)
    assert party.game.table.tables.purse == 10


def test_a_finished_game_goes_on_under_a_new_secret():
    party = wager(rounds=1)
    play_round(party)
    shown = party.campaign
    assert shown.status == "finished"
    go_back(party, 1)
    campaign = party.campaign
    assert (campaign.status, campaign.earlier_secrets) == ("running", [shown.secret])
    assert Committed.of(bodies(party)[-1].events[0]).sha256 == campaign.commitment != shown.commitment
    go_back(party, shown.seq)
    assert (party.campaign.status, party.campaign.prompts.count()) == ("finished", 0)


def test_everyone_gets_a_whole_turn_and_nobody_is_away():
    party = wager(waking_hours=0)
    stake(party, "p1")
    Prompt.objects.update(deadline=timezone.now(), late=True)
    Seat.objects.filter(key="p2").update(away=True, misses=2)
    go_back(party, 1)
    party.run_jobs()
    rows = party.campaign.prompts.all()
    assert [(row.awaited, row.late) for row in rows] == [(True, False)] * 3
    assert all(row.deadline > timezone.now() + timedelta(hours=47) for row in rows)


def test_the_gms_pause_lasts_and_one_can_be_asked_for():
    paused, running = wager(), wager()
    for party in (paused, running):
        stake(party, "p1")
    pause(paused)
    go_back(paused, 1)
    go_back(running, 1, pause=True)
    assert (paused.campaign.status, running.campaign.status) == ("paused", "paused")


def test_someone_who_joined_later_keeps_their_seat_and_joins_afresh():
    party = wager(2)
    party.people["p3"] = new_person("Zed")
    joining.accept(party.campaign.invitations.get(plays=True), party.people["p3"])
    party.play("p1", "give", to="p3", coins=5)
    old = party.ask("p3", "give").prompt
    go_back(party, 1)
    assert party.visit("p3").view.coins == {"p3": 10}
    assert party.ask("p3", "give").prompt != old
    assert list(party.game.rules.broken(party.game.table)) == []


def test_a_double_click_acts_once_and_a_game_that_has_moved_on_is_left_alone():
    party = wager()
    seen = stake(party, "p1")
    assert go_back(party, 1, seen=seen) == go_back(party, 1, seen=seen) == party.campaign.seq == seen + 1
    with pytest.raises(MovedOn):
        go_back(party, seen, seen=seen)


def test_a_rewind_needs_a_gm_an_earlier_entry_and_a_reason():
    party = wager()
    stake(party, "p1")
    for seq, reason in [(0, "Why"), (2, "Why"), (9, "Why"), (1, " "), (1, "x" * 2001)]:
        with pytest.raises(Refused):
            rewind(party.id, party.gm, seq, reason)
    with pytest.raises(PermissionDenied):
        rewind(party.id, party.people["p1"], 1, "Mine.")
    assert party.campaign.seq == 2


def test_a_blood_royale_newcomer_is_asked_to_enter_again_even_from_before_the_houses_were_named():
    party = Party("blood-royale", 2)
    play_on(party, 4)
    party.people["p3"] = new_person("Zed")
    joining.accept(party.campaign.invitations.get(plays=True), party.people["p3"])
    go_back(party, 1)
    assert party.browser("p3").get(party.url).status_code == 200
    assert party.browser("p3").get(f"{party.url}journal/1/").context["visit"].viewer == "public"
    ask = party.visit("p3").asks[0]
    assert party.game.table.state.realm.houses["p3"].standing != "playing"
    party.submit("p3", ask.prompt, party.game.suggest(ask))
    play_on(party, until=lambda game: game.table.state.realm.houses["p3"].standing == "playing")
    assert party.game.table.state.realm.houses["p3"].standing == "playing"
    assert list(party.game.rules.broken(party.game.table)) == []
