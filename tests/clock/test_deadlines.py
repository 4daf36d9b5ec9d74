from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st

from accounts.models import Person
from campaigns import hooks
from campaigns.hours import Waking, next_fixed_hour
from campaigns.moves import submit
from tabletop.offers import Move
from tests.clock.scenes import after, deadline, hours, manage, prefer, reach_a_discreet_prompt, story
from tests.harness.forms import form_values
from tests.harness.party import Party
from tests.tabletop.wager import Options

LONDON = ZoneInfo("Europe/London")
LONG = Options(rounds=50)
zones = st.sampled_from(["UTC", "Europe/London", "America/New_York", "Australia/Lord_Howe", "America/Santiago"])
near_a_change = st.builds(
    lambda day, quarters: datetime(2027, *day, tzinfo=UTC) + timedelta(minutes=15 * quarters),
    st.sampled_from([(3, 12), (3, 26), (4, 2), (9, 3), (10, 1), (10, 29), (11, 5)]),
    st.integers(0, 4 * 72),
)


def next_round(party):
    for seat in ("p1", "p2"):
        party.play(seat, "stake")
    party.run_jobs()


def test_a_turn_lasts_two_days_unless_the_gm_says_otherwise(time):
    assert Party("wager").visit("p1").deadline == after(48)
    assert Party("wager", turn_hours=3).visit("p1").deadline == after(3)
    assert Party("wager", turn_hours=None).visit("p1").deadline is None


@pytest.mark.parametrize("first", [datetime(2027, 3, 25, 9, tzinfo=UTC), datetime(2027, 10, 28, 9, tzinfo=UTC)])
def test_six_in_the_evening_stays_six_across_a_change_of_the_clocks(time, first):
    time.go_to(first)
    party, seen = Party("wager", 2, options=LONG, due_hour=18, time_zone="Europe/London"), []
    for _ in range(6):
        seen.append(deadline(party, "p1"))
        party.play("p1", "stake")
        party.play("p2", "stake")
        time.go_to(seen[-1], party)
    assert [f"{each.astimezone(LONDON):%d %H:%M}" for each in seen] == [
        f"{first + timedelta(days=day):%d} 18:00" for day in range(6)
    ]
    assert {each.hour for each in seen} == {17, 18}


@pytest.mark.parametrize("saturday", [datetime(2027, 3, 27, 9, tzinfo=UTC), datetime(2027, 10, 30, 9, tzinfo=UTC)])
def test_a_day_more_across_a_change_of_the_clocks_keeps_the_fixed_hour(time, saturday):
    time.go_to(saturday)
    party = Party("wager", due_hour=18, time_zone="Europe/London")
    manage(party, "extend", hours=24)
    assert f"{deadline(party, 'p1').astimezone(LONDON):%a %H:%M}" == "Sun 18:00"


def test_a_fixed_hour_falls_only_on_the_chosen_days_and_never_too_soon(time):
    assert deadline(Party("wager", due_hour=18, due_days="03"), "p1") == after(6)
    time.wait(1)
    assert deadline(Party("wager", due_hour=18, due_days="03"), "p1") == after(3 * 24 + 6)
    assert deadline(Party("wager", due_hour=18, due_days="0"), "p1") == after(7 * 24 + 6)


def test_a_window_waits_until_the_last_sleeper_has_had_their_waking_hours(time):
    party = Party("wager", 2, options=LONG, turn_hours=8)
    assert deadline(party, "p1") == after(8)
    Person.objects.filter(pk=party.people["p2"].pk).update(time_zone="Asia/Tokyo")
    next_round(party)
    # It is 21:00 in Tokyo: one hour tonight, and five from 08:00.
    assert deadline(party, "p1") == deadline(party, "p2") == after(16)
    prefer(party, "p2", "waking", wakes=20, sleeps=4)
    next_round(party)
    assert deadline(party, "p1") == after(8)


def test_too_short_a_waking_day_is_refused(time):
    party = Party("wager")
    assert "at least 8 hours" in prefer(party, "p1", "waking", wakes=23, sleeps=1).text
    assert party.visit("p1").member.wakes == 8


@given(zones, st.integers(0, 23), st.integers(0, 23), near_a_change, st.integers(1, 12))
def test_waking_time_agrees_with_counting_it_by_quarter_hours(zone, wakes, sleeps, start, wanted):
    # Hours that a change of the clocks skips or repeats are in doubt, and all of these zones change before 03:00.
    wakes, sleeps, zone = min(max(wakes, 4), 22), min(max(sleeps, 4), 22), ZoneInfo(zone)
    moment, awake, quarter = start, timedelta(), timedelta(minutes=15)
    while awake < hours(wanted):
        awake += quarter * ((moment.astimezone(zone).hour - wakes) % 24 < ((sleeps - wakes) % 24 or 24))
        moment += quarter
    waking = Waking(zone, wakes, sleeps)
    assert (waking.after(start, hours(wanted)), waking.between(start, moment)) == (moment, hours(wanted))


@given(zones, near_a_change, st.integers(0, 23), st.sets(st.sampled_from("0123456"), min_size=1))
def test_a_fixed_hour_is_always_found_within_a_week(zone, earliest, hour, days):
    found = next_fixed_hour(earliest, hour, "".join(days), ZoneInfo(zone))
    local = found.astimezone(ZoneInfo(zone))
    assert earliest <= found <= earliest + hours(7 * 24 + 1)
    assert str(local.weekday()) in days
    assert local.hour == hour or (hour < 3 and local.hour == hour + 1)


@pytest.mark.slow
def test_the_gm_changes_the_clock_in_public_and_deadlines_come_and_go(time):
    party = Party("wager", 2, options=LONG)

    def save(**changes):
        gm, url = party.browser("gm"), f"{party.url}manage/"
        return gm.post(url, form_values(gm.get(url).text, "settings") | changes)

    save()
    assert "changed the clock" not in story(party, "p1")
    save(turn_hours="")
    assert deadline(party, "p1") is None
    assert "Choose at least one day" in save(pace="fixed", due_days=[]).text
    save(pace="fixed", due_hour=20, due_days=[4, 1], time_zone="Europe/Paris")
    assert deadline(party, "p1") == after(31)
    assert "Until 20:00 (Europe/Paris) on Tuesday and Friday" in story(party, "p1")
    save(pace="duration", turn_hours=2)
    assert deadline(party, "p1") == after(31)
    next_round(party)
    assert deadline(party, "p1") == after(2)


def test_a_review_releases_itself_on_time_whatever_the_grace_and_the_hour(time):
    time.wait(10)
    party = Party("wager", 2, options=Options(review=True), late_hours=12, waking_hours=48)
    next_round(party)
    time.wait(23.9, party)
    assert party.campaign.phase == "Round 1"
    time.wait(0.1, party)
    assert party.campaign.phase == "Round 2"


def test_a_sealed_order_costs_the_clock_no_query(time):
    party = Party("wager")
    party.campaign.seats.update(practised=["stakes"])  # A seat's first order of a kind also ends its hint.
    prompt = party.ask("p1").prompt
    with CaptureQueriesContext(connection) as queries:
        submit(party.id, party.people["p1"], [(prompt, Move(verb="stake"))], key="k", route="api")
    tables = ("campaigns_holiday", "campaigns_outage", "campaigns_pulse", 'UPDATE "campaigns_seat"', '"wakes"')
    assert [query["sql"] for query in queries if any(table in query["sql"] for table in tables)] == []


@pytest.fixture
def mailbox():
    """Each reading of the mail plays whatever has been put in the list."""

    class Mailbox(list):
        readings = 0

    def read(campaign_id):
        box.readings += 1
        while box:
            box.pop()()

    box = Mailbox()
    hooks.REPLIES_UNREAD.append(read)
    yield box
    hooks.REPLIES_UNREAD.remove(read)


def test_a_reply_in_the_mailbox_is_played_before_its_deadline_is_enforced(time, mailbox):
    party = Party("wager", 2, grace_minutes=10)
    party.play("p1", "stake")
    time.wait(47, party)
    mailbox.append(lambda: party.play("p2", "stake"))
    assert mailbox.readings == 0
    time.wait(1, party)
    assert (party.campaign.phase, mailbox.readings) == ("Round 2", 1)
    assert "missed" not in story(party, "gm")


def test_a_changed_order_in_the_mailbox_is_played_before_the_window_locks(time, mailbox):
    party = Party("wager", 2, grace_minutes=10)
    next_round(party)
    mailbox.append(lambda: party.play("p2", "stake", on={"odd": 2, "even": 2}))
    time.wait(0.2, party)
    assert (party.campaign.phase, party.ask("p2").order.move["on"]) == ("Round 1", {"odd": 2, "even": 2})


def test_the_mail_is_read_before_a_lone_decision_runs_out(time, mailbox):
    party = Party("wager", 2, options=LONG)
    reach_a_discreet_prompt(party, "p1")
    mailbox.append(lambda: party.play("p1", "tip", coins=0))
    time.wait(48, party)
    assert (party.campaign.status, mailbox) == ("running", [])


def test_bots_and_final_orders_never_wait_for_the_mail(time, mailbox):
    bots, people = Party("wager", 3, bots=3), Party("wager", 2, grace_minutes=10)
    for seat in ("p1", "p2"):
        people.submit(seat, people.ask(seat).prompt, Move(verb="stake", final=True))
    people.run_jobs()
    assert (bots.campaign.status, people.campaign.phase, mailbox.readings) == ("finished", "Round 2", 0)


def test_a_fault_in_reading_the_mailbox_holds_the_deadline_until_an_hour_after_it_is_read(time, mailbox):
    party = Party("wager", 2)
    mailbox.append(lambda: 1 / 0)
    time.wait(48, party)
    assert (party.campaign.phase, deadline(party, "p1")) == ("Round 1", after(49))
