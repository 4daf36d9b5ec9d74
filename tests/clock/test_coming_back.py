"""A substitute, or a player who comes back, is waited for. A late or away player's pages say that it concerns them."""

import pytest

from campaigns.models import Seat
from tabletop.offers import Move
from tests.archives.test_moving import exported, regnal
from tests.clock.scenes import (
    after,
    deadline,
    manage,
    moves_of,
    prefer,
    reach_a_discreet_prompt,
    seat_of,
    story,
    substitute,
    take_notices,
)
from tests.desk.scenes import desk_of
from tests.harness.party import Party
from tests.tabletop.wager import Options

LONG = Options(rounds=9)


def final_stake(party, seat, **on):
    party.submit(seat, party.ask(seat).prompt, Move(verb="stake", args={"on": on}, final=True))
    party.run_jobs()


def with_bob_away(time, **clock):
    """Round 3 is open, and the clock has sealed Bob's order for it."""
    party = Party("wager", 2, options=LONG, waking_hours=0, **clock)
    for _ in range(2):
        party.play("p1", "stake")
        time.wait(48, party)
    assert (party.campaign.phase, party.visit("p1").waiting_on) == ("Round 3", ["p1"])
    return party


def page(party, seat, path=None):
    return " ".join(party.browser(seat).get(path or party.url).text.split())


@pytest.mark.parametrize("sealed_by", ["the clock", "a bot", "the old player"])
def test_a_substitute_is_waited_for_whatever_was_sealed_for_the_seat(time, sealed_by):
    if sealed_by == "the clock":
        party = with_bob_away(time)
    else:
        party = Party("wager", 3, options=LONG, waking_hours=0)
        manage(party, "seat-bot", seat="p2") if sealed_by == "a bot" else final_stake(party, "p2", odd=2)
        final_stake(party, "p3")
    phase = party.campaign.phase
    time.wait(47.9, party)
    substitute(party, "p2")
    final_stake(party, "p1")
    time.wait(47, party)
    seen = party.api("p2").get(party.api_url).json()
    assert (seen["phase"], seen["waiting_on"], seen["suggested"]["verb"]) == (phase, ["p2"], "stake")
    final_stake(party, "p2", even=1)
    assert (party.campaign.phase != phase, ("api", {"on": {"even": 1}}) in moves_of(party, "p2")) == (True, True)


@pytest.mark.parametrize("kept", ["by the button", "by doing nothing"])
def test_an_inherited_order_is_shown_and_can_be_kept_without_a_miss(time, kept):
    party = Party("wager", 2, options=LONG)
    final_stake(party, "p2", odd=2)
    substitute(party, "p2")
    final_stake(party, "p1")
    assert "Keep this order" in page(party, "p2")
    if kept == "by the button":
        party.browser("p2").post(party.url, {"_prompt": party.ask("p2").prompt, "_make_final": "1"})
    time.wait(0 if kept == "by the button" else 48, party)
    assert (party.visit("p2").view.coins["p2"] in (8, 12), seat_of(party, "p2").misses) == (True, 0)
    assert [args for _, args in moves_of(party, "p2")] == [{"on": {"odd": 2}}] * 2


@pytest.mark.parametrize("way_back", ["the button", "the API", "a free action"])
def test_a_player_who_comes_back_has_a_whole_turn_for_the_open_round(time, way_back):
    party = with_bob_away(time)
    time.wait(47.9, party)
    take_notices()
    {
        "the button": lambda: prefer(party, "p2", "back"),
        "the API": lambda: party.api("p2").post(f"{party.api_url}/back"),
        "a free action": lambda: party.play("p2", "give", to="p1", coins=1),
    }[way_back]()
    assert ("Bob", "turn") in take_notices()
    final_stake(party, "p1")
    assert (party.campaign.phase, party.visit("p1").waiting_on) == ("Round 3", ["p2"])
    assert deadline(party, "p2") == after(96 + 47.9 + 48)


def test_saying_so_again_or_without_having_been_away_gains_no_time(time):
    party = with_bob_away(time)
    prefer(party, "p2", "back")
    time.wait(40, party)
    for seat in ("p1", "p2"):
        prefer(party, seat, "back")
    assert deadline(party, "p2") == after(96 + 48)


def test_coming_back_from_missing_secret_decisions_shows_a_rival_nothing(time):
    party = Party("wager", 2, options=LONG)
    Seat.objects.filter(key="p2").update(secret_misses=2)
    before = (story(party, "p1"), party.visit("p1").deadline)
    time.wait(24, party)
    prefer(party, "p2", "back")
    assert (story(party, "p1"), party.visit("p1").deadline) == before


def test_a_game_with_a_substitute_who_was_waited_for_verifies(db, tmp_path):
    party = Party("wager", 2)
    final_stake(party, "p2", odd=2)
    substitute(party, "p2")
    party.play_on()
    answer = regnal("verify", exported(party, tmp_path), "--json")
    assert (answer["ok"], answer["replayed"], answer["decreed"]) == (True, True, [])


def test_an_away_players_pages_say_so(time):
    party = with_bob_away(time)
    home = page(party, "p2", "/")
    assert ("You are marked away" in home, "No decision is waiting for you" in home) == (True, False)
    time.wait(48, party)
    time.wait(48, party)
    assert "everyone is away, you too" in page(party, "p2")
    assert "the game has stopped" in page(party, "p2", "/")


def test_someone_who_is_away_is_led_to_the_way_back(time):
    party = with_bob_away(time)
    bob = party.browser("p2")
    assert bob.get("/next/").url == party.url
    assert party.ask("p2").order
    play = bob.get(party.url).text
    assert play.index("I’m back") < play.index("An order is sealed for you while you are away")
    assert f'<form method="post" action="{party.url}preferences/">' in bob.get("/").text
    assert bob.post(f"{party.url}preferences/", {"action": "back"}).url == party.url
    assert "I’m back" not in bob.get("/").text


def test_a_late_players_pages_say_so_and_after_the_miss_what_comes_next(time):
    party = Party("wager", 2, options=LONG, late_hours=6)
    party.play("p1", "stake")
    time.wait(48, party)
    told = ["You are late." in page(party, seat, path) for seat in ("p2", "p1") for path in ("/", party.url)]
    assert told == [True, True, False, False]
    time.wait(6, party)
    assert ["You missed your last deadline" in page(party, seat) for seat in ("p2", "p1")] == [True, False]


def test_the_player_for_whom_the_clock_has_stopped_is_told_so_and_a_rival_learns_no_secret(time):
    party = Party("wager", 2, options=LONG)
    reach_a_discreet_prompt(party, "p2")
    time.wait(48, party)
    assert ["The game has stopped for you" in page(party, "p2", path) for path in ("/", party.url)] == [True, True]
    assert "The clock is stopped. Orders" in page(party, "p1")


def test_nobody_is_late_while_the_round_waits_for_a_holiday_and_manage_shows_it(time):
    party = Party("wager", 2)
    prefer(party, "p2", "holiday", first="2027-01-05", last="2027-01-08")
    managing = page(party, "gm", f"{party.url}manage/")
    assert all(words in managing for words in ("Holiday from", "Tue 5 Jan", "waits for the holiday of"))
    for moment in (60, 120):
        time.go_to(after(moment), party)
        assert ([place.late for place in party.visit("gm").places], desk_of(party.gm)) == ([False, False], [])
        assert "waits for the holiday of" in page(party, "gm", f"{party.url}manage/")
        assert "the round waits for the holiday of" in page(party, "p1")
        assert "another player’s holiday" in page(party, "p1", "/")
