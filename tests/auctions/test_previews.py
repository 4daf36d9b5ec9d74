"""With rivals passive, what a form's preview said is what happens."""

from random import Random

import pytest

from auctions.bill import advancement_bill, bid_bill, extras_bill
from auctions.rules import RULES
from auctions.rules.ranking import ranks
from auctions.rules.wording import stuff_words
from tabletop.errors import Illegal
from tabletop.offers import Move
from tests.auctions.saleroom import Saleroom


def some_move(room, seat, verb, rng):
    ask = room.ask(seat, verb)
    for attempt in range(40):
        try:
            return room.game.check(ask.prompt, ask.offer(verb).sample(rng, max(0, 1 - attempt / 30)))
        except Illegal:
            continue
    raise AssertionError(f"No legal {verb}.")


def small_bids(room, seat, rng):
    """Close together, so that ties are common."""
    shares = room.ask(seat, "bid").offer("bid")["bids"].shares
    wanted = [share for share in shares if share.key in ("psyche", "warfare", "sorcery", "command", "rebma", "jewel")]
    return {share.key: share.least + rng.randint(0, 3) for share in wanted if rng.random() < 0.8}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(24))
def test_bids_limits_extras_and_advancement_come_out_as_previewed(seed):
    rng = Random(seed)
    room = Saleroom(4, disclosure=rng.choice(["names", "amounts"]), preset="classic" if seed % 6 == 0 else "throne-war")
    while room.state.stage in ("initial", "prizes"):
        room.round(**{seat: small_bids(room, seat, rng) for seat in room.table.players})
    foretold = 0
    while room.state.stage == "raises":
        if "p1" not in room.awaited():
            room.close()
            continue
        move, view = some_move(room, "p1", "bid", rng), room.view("p1")
        move.args["settled"] = False
        preview = bid_bill(view, move)
        room.play("p1", "bid", **move.args)
        room.close()
        own = room["p1"]
        assert own.points - own.free <= preview["worst"]
        if not preview["after"].limits and room.state.category == view.category:
            assert own.points - own.free == preview["bill"]
        for each in preview["prospects"]:
            if each.sure:
                assert (own.held(each.lot.key), ranks(each.lot, room.state).get("p1")) == (each.total, each.rank)
                foretold += 1
    assert foretold

    move = some_move(room, "p1", "buy", rng)
    preview = extras_bill(room.view("p1"), move)
    room.play("p1", "buy", **move.args)
    room.until("war")
    assert (room["p1"].purchases.cost, stuff_words(room["p1"].free)) == (preview["cost"], preview["stuff"])

    for _ in range(3):
        room.play("gm", "award", who=["p1"], points=rng.randint(1, 100))
        move = some_move(room, "p1", "advance", rng)
        preview = advancement_bill(room.view("p1"), move)
        room.play("p1", "advance", **move.args)
        assert room["p1"].advancement.unspent == preview["left"]
        for key, gain in zip(move.args.get("ranks", {}), preview["gains"], strict=False):
            assert gain.words.endswith(f" to {room.words('p1', key)}")
        assert not list(RULES.broken(room.table))


def previewed(room, **args):
    ask = room.ask("p1", "bid")
    return bid_bill(room.view("p1"), ask.offer("bid").clean(Move(verb="bid", args=args)))


def test_a_preview_says_what_a_limit_will_bid_and_warns_of_a_raise_that_gains_nothing():
    room = Saleroom(2).round(p1={"psyche": 20, "warfare": 5}, p2={"psyche": 30, "warfare": 90}).until("attribute")
    preview = previewed(room, bids={"warfare": 15}, limits=[{"lot": "psyche", "up-to": 60}])
    assert [(each.lot.key, each.total, each.rank) for each in preview["prospects"]] == [
        ("psyche", 31, 1),
        ("warfare", 15, 2),
    ]
    assert [each.text for each in preview["warnings"]] == [
        "Warfare costs you 10 more for good, and your rank stays as it is."
    ]


def test_a_preview_promises_nothing_that_turns_on_a_rivals_actual_bid():
    room = Saleroom(2).round(p1={"psyche": 30}).round(p1={"rebma": 1}, p2={"rebma": 20}).until("position")
    assert [each.sure for each in previewed(room, bids={"rebma": 10})["prospects"]] == [False]
    assert [(each.sure, each.rank) for each in previewed(room, bids={"rebma": 11})["prospects"]] == [(True, 1)]
