"""Two campaigns that differ only in Ann's secret must look the same to Bob, and to a spectator."""

import pytest

from auctions.rules.options import Options
from campaigns.models import Member
from tests.harness.party import Party, new_person
from tests.harness.secrecy import assert_looks_the_same, everything_seen

pytestmark = pytest.mark.django_db


def twins(**settings):
    one = Party("throne-war", 2, **settings)
    return one, Party("throne-war", 2, like=one, **settings)


def both_bid(party, anns, bobs, **more):
    party.play("p1", "bid", bids=anns, **more)
    party.play("p2", "bid", bids=bobs)
    party.run_jobs()


@pytest.mark.slow
def test_unopened_bids_modifiers_limits_and_picks_stay_secret():
    pair, sam = twins(), new_person("Sam")
    for party, power, prize, limit in zip(pair, ("trump", "logrus"), (20, 200), (60, 99), strict=True):
        party.people["public"] = sam
        Member.objects.create(campaign=party.campaign, person=sam)
        powers = {"trump": 60} if power == "trump" else {"logrus": 45, "shape-shifting": 35}
        limits = [{"lot": "psyche", "up-to": limit}]
        both_bid(party, {"psyche": 20, "pattern": 50, **powers}, {"psyche": 30, "pattern": 50}, limits=limits)
        picks = ["werewindle"] * (prize == 20)
        both_bid(party, {"pattern-sword": prize}, {"pattern-sword": 1}, picks=picks, reserve=limit - 50)
        both_bid(party, {}, {}, settled=limit == 60)
    assert pair[0].campaign.phase == "Attributes, round 3"
    assert_looks_the_same(*pair, "p2")
    assert_looks_the_same(*pair, "public")
    assert everything_seen(pair[0], "gm") != everything_seen(pair[1], "gm")


@pytest.mark.slow
def test_with_ranks_alone_a_rivals_amounts_stay_secret_even_from_a_gm_who_plays():
    pair = twins(options=Options(disclosure="rank"), gm_plays=True)
    for party, amount in zip(pair, (31, 200), strict=True):
        both_bid(party, {"psyche": 30, "pattern": 50}, {"psyche": amount, "warfare": amount, "pattern": 50})
        both_bid(party, {}, {})
    assert pair[0].campaign.phase == "Attributes, round 2"
    assert_looks_the_same(*pair, "p1")


@pytest.mark.slow
def test_extras_war_orders_npcs_advancement_drafts_contests_and_private_reports_stay_secret():
    pair = twins()
    for party, points in zip(pair, (1, 2), strict=True):
        party.play_on(lambda party=party: party.campaign.phase == "Extras")
        party.play("p1", "buy", extras=[{"extra": "artifact", "points": points}], story=f"Born in year {points}.")
        party.play_on(lambda party=party: party.campaign.phase.startswith("The war"))
        party.play("p1", "orders", text=f"Hire {points} assassins.")
        party.play("p2", "pass")
        party.run_jobs()
        party.play("gm", "npc", name=f"Spy {points}", ranks={"psyche": f"{points}.5"})
        party.play("gm", "award", who=["p1"], points=5 * points)
        party.play("p1", "advance", stuff=points)
        party.play("p1", "sheet", history=f"Exiled {points} times.")
        party.play("gm", "draft", text=f"{points} fall.")
        party.play("gm", "contest", **{"in": "stuff"})
        party.play("gm", "report", text="All is quiet.", private=[{"to": "p1", "text": f"{points} came."}])
    assert_looks_the_same(*pair, "p2")
    assert everything_seen(pair[0], "p1") != everything_seen(pair[1], "p1")
