"""Trying a scenario with bots."""

import pytest
from django.utils import timezone
from django.utils.html import escape

from campaigns import jobs
from campaigns.models import Job
from scenarios import trials
from scenarios.models import Trial
from scenarios.working import Work
from skirmish.rules.shipped import standard
from tabletop.selfplay import Playout
from tests.harness.party import browser_of, new_person
from tests.scenarios.worlds import saved, world


@pytest.fixture
def work(db):
    scenario, gm = world(sides=2), new_person("Gwen")
    scenario.options = {"years": "2"}
    return Work(saved(gm, scenario), gm)


def test_bots_play_a_little_at_a_time_and_the_page_shows_the_winners_and_a_replay(work, monkeypatch):
    monkeypatch.setattr(trials, "SECONDS_AT_ONCE", 0)
    browser, url = browser_of(work.person), f"{work.stored.get_absolute_url()}check/"
    assert "played 0 of 5 games" in browser.post(url, {"games": "5"}, follow=True).text
    assert jobs.run_next("post")
    assert Trial.objects.get().played == 0
    jobs.sweep("post")
    trial, setup = Trial.objects.get(), work.setup
    wins = {}
    for seed in range(trial.seed, trial.seed + 5):
        game = Playout(setup.rules, seed, 2, options=setup.options, scenario=setup.scenario, checks=False).play().game
        for seat in game.outcome.winners:
            wins[game.table.seats[seat].side] = wins.get(game.table.seats[seat].side, 0) + 1
    assert (trial.played, trial.wins, Job.objects.filter(kind=trials.TRY).count()) == (5, wins, 0)
    assert "has changed since" not in browser.get(url).text
    last = browser.get(f"{url}replay/?page=999").text
    assert "<svg" in last
    assert "See who tends to win" in last
    work.save({"name": work.scenario.name}, {"name": "Another"})
    assert "has changed since" in browser.get(url).text


def test_a_skirmish_reports_each_sides_wins_and_how_the_games_were_decided(db):
    gm = new_person("Gwen")
    work = Work(saved(gm, standard("toll-bell"), "regalia-raid"), gm)
    trials.begin(work, 3)
    jobs.sweep("post")
    trial, page = Trial.objects.get(), browser_of(gm).get(f"{work.stored.get_absolute_url()}check/").text
    assert set(trial.wins) <= {"attackers", "defenders"}
    assert sum(trial.wins.values()) == sum(trial.endings.values()) == 3
    for text, games in trial.endings.items():
        assert f'<td>{escape(text)}</td><td class="number">{games}</td>' in page


def test_a_game_that_breaks_ends_the_trial_and_says_so(work, monkeypatch):
    monkeypatch.setattr(type(work.setup.rules), "bot", lambda *given: None)
    trials.begin(work, 5)
    jobs.sweep("post")
    page = browser_of(work.person).get(f"{work.stored.get_absolute_url()}check/").text
    assert "couldn’t finish game 1" in page
    assert not Job.objects.filter(kind=trials.TRY).exists()


def test_mail_goes_before_a_trial_that_has_waited_longer(work, monkeypatch):
    done = []
    monkeypatch.setitem(jobs.KINDS, "letter", jobs.Kind("post", lambda job: done.append("letter")))
    monkeypatch.setattr(trials, "_play_a_while", lambda *given: done.append("trial"))
    trials.begin(work, 5)
    jobs.schedule([jobs.job("letter", None, "", timezone.now())])
    for _ in range(3):
        jobs.run_next("post")
    assert done == ["letter", "trial"]
