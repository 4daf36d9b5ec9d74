import pytest

from accounts.models import Person
from campaigns.models import Holiday
from tests.clock.scenes import after, deadline, manage, moves_of, prefer, story
from tests.harness.party import Party
from tests.tabletop.wager import Options

END_OF_MONDAY = 12


def book(party, seat, first, last):
    return prefer(party, seat, "holiday", first=f"2027-01-{first:02}", last=f"2027-01-{last:02}")


def call_off(party, seat):
    return prefer(party, seat, "call-off", holiday=Holiday.objects.latest("pk").pk)


def test_a_holiday_puts_a_deadline_off_until_the_end_of_the_first_day_back(time):
    party = Party("wager", 2)
    assert "10 days left" in book(party, "p2", 5, 8).text
    assert (deadline(party, "p1"), deadline(party, "p2")) == (after(48), after(END_OF_MONDAY + 5 * 24))
    assert "Bob is on holiday from 5 January to 8 January." in story(party, "p1")
    party.play("p1", "stake")
    time.wait(60, party)
    assert party.visit("p1").deadline == deadline(party, "p2")
    assert "On holiday" in party.browser("p1").get(party.url).text
    time.go_to(deadline(party, "p2"), party)
    assert party.campaign.phase == "Round 2"


def test_a_decision_that_opens_during_a_holiday_waits_for_its_end_in_the_players_zone(time):
    party = Party("wager", 2, due_hour=18)
    Person.objects.filter(pk=party.people["p2"].pk).update(time_zone="America/New_York")
    book(party, "p2", 4, 6)
    party.play("p1", "stake")
    party.play("p2", "stake")
    party.run_jobs()
    # Thursday's 18:00 comes only five hours after Bob wakes.
    assert (party.campaign.phase, deadline(party, "p2")) == ("Round 2", after(4 * 24 + 6))


def test_nobody_misses_a_turn_while_the_window_waits_for_someone_on_holiday(time):
    party = Party("wager", 2)
    book(party, "p2", 5, 8)
    time.wait(60, party)
    assert moves_of(party, "p1") == []
    party.play("p2", "stake")
    party.run_jobs()
    assert [route for route, _ in moves_of(party, "p1")] == ["clock"]


@pytest.mark.parametrize("pace", [{}, {"due_hour": 12, "due_days": "2"}])
def test_booking_and_calling_off_gains_nothing(time, pace):
    party = Party("wager", **pace)
    for _ in range(2):
        book(party, "p1", 5, 8)
        assert deadline(party, "p1") > after(48)
        assert "14 days left" in call_off(party, "p1").text
        assert deadline(party, "p1") == after(48)


def test_coming_back_early_returns_the_days_not_begun(time):
    party = Party("wager")
    book(party, "p1", 4, 13)
    time.wait(72)
    assert "10 days left" in call_off(party, "p1").text
    assert deadline(party, "p1") == after(96)


def test_a_pause_that_swallows_the_first_day_back_gives_it_again(time):
    party = Party("wager", 2, options=Options(rounds=9))
    book(party, "p1", 4, 13)
    party.play("p2", "stake")
    time.wait(5 * 24, party)
    manage(party, "pause")
    time.wait(20 * 24)
    manage(party, "resume")
    assert deadline(party, "p1") == after(26 * 24)


@pytest.mark.parametrize(
    ("first", "last", "refusal"),
    [
        ("2027-01-10", "2027-01-21", "That is 12 days, and you have 11 left"),
        ("2027-01-03", "2027-01-04", "from today"),
        ("9999-12-31", "9999-12-31", "from today"),
        ("2027-01-10", "9999-12-31", "you have 11 left"),
        ("2027-01-12", "2027-01-10", "before the first"),
        ("2027-01-07", "2027-01-09", "already have a holiday"),
        ("next week", "", "Enter a valid date"),
    ],
)
def test_a_holiday_that_cannot_be_had_is_refused_with_the_reason(time, first, last, refusal):
    party = Party("wager")
    book(party, "p1", 5, 7)
    page = prefer(party, "p1", "holiday", first=first, last=last)
    assert (page.status_code, refusal in page.text, f'value="{first}"' in page.text) == (422, True, True)
    assert Holiday.objects.count() == 1


def test_nobody_calls_off_anothers_holiday_and_a_spectator_has_none(time):
    party = Party("wager")
    party.add_spectator()
    book(party, "p1", 5, 7)
    call_off(party, "p2")
    assert "only for someone with a seat" in book(party, "public", 5, 7).text
    assert Holiday.objects.get().member.person == party.people["p1"]
