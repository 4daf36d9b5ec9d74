from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.change import revise
from campaigns.clock import pulse
from campaigns.models import Campaign, Job, Outage, Prompt, Pulse
from regnal.celery import sweep
from tests.clock.scenes import after, deadline, hours, manage, story
from tests.harness.party import Party
from tests.harness.programs import eventually


def beat():
    pulse.beat("web", "jobs")


def test_deadlines_move_out_by_the_time_lost_and_only_once(time):
    party = Party("wager")
    beat()
    time.wait(72)
    beat()
    party.run_jobs()
    beat()
    time.wait(0.01, party)
    assert deadline(party, "p1") == after(48 + 72)
    assert story(party, "p1").count("The server was down for 3 days") == 1


def test_a_server_that_stays_up_moves_nothing(time):
    party = Party("wager", turn_hours=1)
    for _ in range(73):
        pulse.beat("web")
        time.go_to(timezone.now() + timedelta(seconds=25))
        pulse.beat("jobs")
        time.go_to(timezone.now() + timedelta(seconds=25), party)
    assert (Outage.objects.count(), party.campaign.phase) == (0, "Round 2")


@pytest.mark.parametrize(("alive", "dead"), [("jobs", "web"), ("web", "jobs")])
def test_no_deadline_is_enforced_while_either_half_of_the_server_is_silent(time, alive, dead):
    party = Party("wager")
    beat()
    for _ in range(3):
        time.wait(24)
        pulse.beat(alive)
        party.run_jobs()
    assert "has been silent" in party.browser("gm").get(f"{party.url}manage/").text
    pulse.beat(dead)
    party.run_jobs()
    assert (party.campaign.phase, deadline(party, "p1")) == ("Round 1", after(48 + 72))


def test_a_celery_worker_notices_the_outage_before_it_keeps_any_deadline(time, monkeypatch):
    monkeypatch.setattr(pulse, "_next_beat", {})
    party = Party("wager")
    beat()
    time.wait(72)
    pulse.beat("web")
    sweep("game")
    assert (party.campaign.phase, deadline(party, "p1")) == ("Round 1", after(48 + 72))


def test_time_lost_is_not_given_twice_for_a_pause_nor_to_a_later_decision(time):
    paused, paused_after = Party("wager"), Party("wager")
    beat()
    manage(paused, "pause")
    time.wait(24)
    pulse.beat("web")
    later = Party("wager")
    time.wait(24)
    beat()
    manage(paused_after, "pause")
    for party in (paused, paused_after):
        manage(party, "resume")
    later.run_jobs()
    assert [deadline(party, "p1") for party in (paused, paused_after, later)] == [after(96)] * 3


def test_whoever_had_only_minutes_left_gets_a_waking_hour(time):
    party = Party("wager")
    time.wait(47.95)
    beat()
    time.go_to(after(62))
    beat()
    party.run_jobs()
    assert deadline(party, "p1") == after(69)


def test_the_embedded_server_makes_up_for_the_days_it_was_stopped(live):
    party, lost = Party("wager", waking_hours=0), hours(72)
    eventually(Pulse.objects.exists)
    live.stop()
    due, long_ago = deadline(party, "p1"), timezone.now() - lost
    Pulse.objects.update(web=long_ago, jobs=long_ago, whole=long_ago)
    Prompt.objects.update(opened=long_ago, deadline=due - lost)
    Campaign.objects.update(made_up_to=long_ago)
    revise(Campaign.objects.all())
    Job.objects.update(due=due - lost)
    live.start()
    eventually(lambda: "The server was down" in story(party, "p1"))
    assert deadline(party, "p1") == (due - lost + (Outage.objects.get().ends - long_ago)).replace(microsecond=0)
    assert party.campaign.phase == "Round 1"
