"""Bids that arrive together, late or twice."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from django.db import connections

from campaigns import advance
from campaigns.models import Job
from tabletop.errors import PromptClosed
from tabletop.offers import Move
from tests.harness.party import Party

pytestmark = pytest.mark.django_db(transaction=True)


def bid(psyche):
    return Move(verb="bid", args={"bids": {"psyche": psyche, "pattern": 50}})


def at_once(*tasks):
    """Whether each was taken, rather than refused as too late."""
    barrier = Barrier(len(tasks))

    def run(task):
        barrier.wait()
        try:
            task()
        except PromptClosed:
            return False
        finally:
            connections.close_all()
        return True

    with ThreadPoolExecutor(len(tasks)) as pool:
        return list(pool.map(run, tasks))


def resolver(party):
    return partial(advance.advance, Job(campaign_id=party.id))


def times_resolved(party):
    passages, _ = party.visit("p1").journal(after=0)
    return sum(event.rule == "T7" for passage in passages for event in passage.events)


def test_twelve_bids_at_once_are_all_kept_and_the_round_resolves_once():
    party = Party("throne-war", 12)
    prompts = party.game.prompts()
    assert all(at_once(*(partial(party.submit, each.seat, each.id, bid(n)) for n, each in enumerate(prompts, 1))))
    at_once(resolver(party), resolver(party))
    assert [each.held("psyche") for each in party.game.table.state.characters.values()] == list(range(1, 13))
    assert times_resolved(party) == 1


def test_an_edit_racing_two_resolvers_is_wholly_in_or_refused():
    first = None
    for _ in range(5):
        first = party = Party("throne-war", 2, like=first)
        prompt = party.ask("p1").prompt
        party.submit("p1", prompt, bid(30))
        party.submit("p2", party.ask("p2").prompt, bid(5))
        taken, *_ = at_once(partial(party.submit, "p1", prompt, bid(90)), resolver(party), resolver(party))
        ann = party.game.table.state.characters["p1"]
        assert (ann.free, ann.modifiers["rebma"]) == ((360, 30) if taken else (420, 10))
        assert times_resolved(party) == 1


def test_a_second_click_never_becomes_the_next_rounds_bid():
    party = Party("throne-war", 2)
    party.play_on(lambda: party.campaign.phase == "Attributes, round 2")
    browser, total = party.browser("p1"), party.visit("p1").view.own.held("psyche") + 5
    click = {"_prompt": party.ask("p1").prompt, "_verb": "bid", "_key": "once", "bids.psyche": total}
    browser.post(party.url, click)
    party.play("p2", "pass")
    party.run_jobs()
    seq = party.campaign.seq
    assert browser.post(party.url, click).status_code == 302
    assert (party.campaign.seq, party.campaign.phase, party.ask("p1").order) == (seq, "Attributes, round 3", None)
    assert party.visit("p1").view.own.held("psyche") == total
