from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from campaigns import clock
from campaigns.change import locked
from campaigns.draft import Actor
from tests.clock.scenes import after, deadline, hours, manage, story
from tests.harness.forms import form_values
from tests.harness.party import Party


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_random_pauses_resumes_and_extensions_match_a_plain_calculation(time, seed):
    rng, pace = Random(seed), {"due_hour": 12, "due_days": "2"} if seed % 2 else {}
    party = Party("wager", 2, waking_hours=0, **pace)
    gm, left, paused = Actor("gm", party.gm), hours(48), False
    for _ in range(40):
        passing = timedelta(seconds=rng.randrange(400_000 if paused else int(left.total_seconds())))
        left -= timedelta() if paused else passing
        time.go_to(timezone.now() + passing, party)
        with locked(party.id) as draft:
            match rng.choice(["pause", "resume", "extend"]):
                case "pause":
                    clock.pause(draft, gm, "Paused.")
                    paused = True
                case "resume":
                    clock.resume(draft, gm, "Resumed.")
                    paused = False
                case "extend":
                    clock.extend(draft, gm, more := rng.choice([1, 5, 24]))
                    left += hours(more)
        assert party.visit("p1").deadline == (None if paused else timezone.now() + left)
    assert "missed" not in story(party, "gm")


def test_pausing_and_resuming_at_once_changes_nothing_at_any_hour(time):
    party = Party("wager")
    for _ in range(4):
        time.wait(11)
        manage(party, "pause")
        manage(party, "resume")
        assert deadline(party, "p1") == after(48)


def test_hours_of_the_day_are_not_given_back_in_the_night(time):
    party = Party("wager")
    time.wait(46)
    manage(party, "pause")
    time.go_to(after(60))
    manage(party, "resume")
    assert deadline(party, "p1") == after(60 + 8 + 2)


def test_a_paused_campaign_takes_orders_but_resolves_nothing(time):
    party = Party("wager", 2)
    manage(party, "pause")
    party.play("p1", "stake")
    party.play("p2", "stake")
    time.wait(500, party)
    assert (party.campaign.status, party.campaign.phase) == ("paused", "Round 1")
    manage(party, "resume")
    party.run_jobs()
    assert party.campaign.phase == "Round 2"


def test_a_double_click_extends_once(time):
    party = Party("wager")
    gm = party.browser("gm")
    for _ in range(2):
        form = form_values(gm.get(f"{party.url}manage/").text, "extend")
        for _ in range(2):
            gm.post(f"{party.url}manage/extend/", form)
    assert deadline(party, "p1") == after(48 + 2 * 24)


@pytest.mark.parametrize("given", ["", "0", "-3", "1441", "soon", "9" * 5000])
def test_a_senseless_extension_is_refused(time, given):
    party = Party("wager")
    assert "can’t be extended" in manage(party, "extend", follow=True, hours=given).text
    assert deadline(party, "p1") == after(48)


@pytest.mark.parametrize("action", ["pause", "extend", "bot-decides", "invite-substitute", "seat-bot"])
def test_only_the_gm_works_the_clock_and_the_seats(time, action):
    party = Party("wager")
    assert party.browser("p1").post(f"{party.url}manage/{action}/", {"hours": 5, "seat": "p2"}).status_code == 403


def test_a_finished_campaign_has_no_clock_to_set_but_can_be_renamed(time):
    party = Party("wager", 2, turn_hours=30)
    pages = [("gm", f"{party.url}manage/", "turn_hours"), ("p1", f"{party.url}preferences/", "30 hours")]
    assert all(words in party.browser(seat).get(url).text for seat, url, words in pages)
    party.play_on()
    assert not any(words in party.browser(seat).get(url).text for seat, url, words in pages)
    party.browser("gm").post(f"{party.url}manage/", {"name": "The old war"})
    assert (party.campaign.name, party.campaign.turn_hours) == ("The old war", 30)
