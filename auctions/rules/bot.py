"""A player who builds on one strength and shops for the rest, and a GM who keeps the war short."""

from collections.abc import Sequence
from random import Random
from typing import Any

from auctions.rules.catalogue import Lot
from auctions.rules.extras import rungs_above, to_spend
from auctions.rules.limits import least_limit
from auctions.rules.ranking import least_bid, may_raise
from auctions.rules.sheets import might
from auctions.rules.state import INITIAL
from auctions.rules.view import View
from tabletop.fields import Allocation
from tabletop.offers import Ask, Move
from tabletop.seats import GM
from tabletop.wording import listed

WAR_TURNS = 2
PLANS = (
    "Gather allies at court, and watch {rival} closely. If it comes to blows, rely on {best}.",
    "Move on the palace before {rival} can, and force a contest of {best}.",
    "Offer {rival} a truce, and prepare to break it where {best} will decide.",
)


def choose(view: View, ask: Ask, rng: Random) -> Move | None:
    if ask.step == "initial-bids":
        return Move(verb="bid", args=_prize_bids(view, rng) if view.stage == "prizes" else _first_bids(view, rng))
    if ask.step == "raises":
        return _raises(view, rng) if view.round == INITIAL + 1 else Move(verb="pass")
    if ask.step == "picks":
        return Move(verb="pick")
    if ask.step == "extras":
        return Move(verb="buy", args=_extras(view, ask, rng))
    if ask.step == "war-orders":
        return _orders(view, rng)
    if ask.step == "approval":
        return Move(verb="approve")
    if ask.step == "judgement":
        return _judge(view)
    if ask.seat != GM:
        return _advance(view, ask)
    if view.stage == "judgement" and not view.contests and (attributes := view.live("attribute")):
        return Move(verb="contest", args={"in": rng.choice(attributes).key, "between": _leaders(view)})
    return None


def _limits(limits: dict[str, int], view: View) -> dict[str, Any]:
    least = {lot: least_limit(view, view.catalogue.lot(lot), view.own.held(lot)) for lot in limits}
    rows = [{"lot": lot, "up-to": amount} for lot, amount in limits.items() if amount >= least[lot]]
    return {"limits": rows} if rows else {}


def _powers(powers: Sequence[Lot], purse: int, rng: Random) -> dict[str, int]:
    """The compulsory powers, and then whichever others fit the purse."""
    bought = {lot.key: lot.basic for lot in powers if lot.compulsory}
    for lot in rng.sample(list(powers), len(powers)):
        if lot.needs in (None, *bought) and sum(bought.values()) + lot.basic <= purse:
            bought[lot.key] = lot.basic
    return bought


def _first_bids(view: View, rng: Random) -> dict[str, Any]:
    attributes, points = view.live("attribute"), view.own.free
    bids = _powers(view.live("power"), int(points * rng.uniform(0.14, 0.28)), rng)
    purse = (points - sum(bids.values())) * rng.uniform(0.4, 0.55)
    weights = [rng.uniform(0.7, 1.3) / (place + 1) ** 1.3 for place in range(len(attributes))]
    for lot, weight in zip(rng.sample(attributes, len(attributes)), weights, strict=True):
        if (amount := int(purse * weight / sum(weights))) >= lot.least:
            bids[lot.key] = amount
    return {"bids": bids}


def _prize_bids(view: View, rng: Random) -> dict[str, Any]:
    """Cheap bids keep a lot in the auction and come back if they lose, so it enters wherever its modifier helps."""
    own, bids = view.own, dict[str, int]()
    lots = sorted(view.live("position", "item"), key=lambda lot: -own.modifiers.get(lot.key, 0) - rng.random())
    for lot in lots:
        amount = least_bid(lot, own) + rng.randint(0, view.points // 60)
        if amount <= max(1, view.points // 16) and sum(bids.values()) + amount <= (own.free + 2) // 3:
            bids[lot.key] = amount
    return {"bids": bids}


def _raises(view: View, rng: Random) -> Move:
    """Having seen the ladders, it sets limits where first place is nearest, and leaves the rest to them."""
    own = view.own
    later = [kind for kind in ("power", "position", "item") if kind not in (*view.closed, view.category)]
    share = 1 / (1 + sum(bool(view.live(kind)) for kind in later) + 2 * view.catalogue.fixed_powers)
    purse = int(own.free * min(0.9, share * rng.uniform(0.9, 1.5)))
    lots = [lot for lot in view.live(view.category) if may_raise(lot, own)]
    lots.sort(key=lambda lot: _gap(view, lot))
    wanted = [lot for lot in lots if _gap(view, lot) <= purse][: 1 if view.category == "position" else 2]
    limits = {lot.key: own.held(lot.key) + purse // place for place, lot in enumerate(wanted, 1)}
    bids: dict[str, int] = {}
    for lot in lots if view.category == "attribute" else ():
        step = min(rungs_above(view, lot), default=view.points) + 1
        if lot.key not in limits and step >= lot.least and 0 < step - own.held(lot.key) <= purse // (2 * len(lots)):
            bids[lot.key] = step
    args = {"bids": bids, **_limits(limits, view), "reserve": own.free - purse}
    if view.category == "position" and len(lots) > 1:
        args["keep"] = [lot.key for lot in sorted(lots, key=lambda lot: own.held(lot.key) + _gap(view, lot))]
    return Move(verb="bid", args=args | {"settled": share == 1})


def _gap(view: View, lot: Lot) -> int:
    """About how many more points would win the lot. With no rivals in sight, it goes by its own rank."""
    own, ladder = view.own, view.ladders[lot.key]
    held = own.held(lot.key)
    rivals = [rung.effective for rung in ladder.rungs if rung.seat != view.me and rung.rank]
    total = rivals[ladder.places - 1] + 1 - own.modifiers.get(lot.key, 0) if len(rivals) >= ladder.places else 0
    if not ladder.whole:
        rank = next((rung.rank for rung in ladder.rungs if rung.rank), len(view.names))
        total = held + (rank - ladder.places) * view.points // 40
    return max(0, max(total, least_bid(lot, own)) - held)


def _extras(view: View, ask: Ask, rng: Random) -> dict[str, Any]:
    own, catalogue = view.own, view.catalogue
    fields, left = {field.name for field in ask.offers[0].fields}, to_spend(own)
    args: dict[str, Any] = {}
    if "powers" in fields:
        args["powers"] = _powers(catalogue.of("power"), left, rng)
        left -= sum(args["powers"].values())
    for lot in sorted(view.live("attribute"), key=lambda lot: _gap(view, lot)) if "buy-up" in fields else ():
        totals = [total for total in rungs_above(view, lot) if total - own.held(lot.key) <= left * 0.7]
        if totals:
            args.setdefault("buy-up", {})[lot.key] = totals[-1]
            left -= totals[-1] - own.held(lot.key)
    for extra in rng.sample(catalogue.extras, min(3, len(catalogue.extras))) if "extras" in fields else ():
        if (points := max(extra.prices, default=max(1, left // 4))) <= left // 2:
            args.setdefault("extras", []).append({"extra": extra.key, "points": points})
            left -= points
    return args


def _orders(view: View, rng: Random) -> Move:
    sheet = view.sheets[view.me]
    best = min((sheet.attributes | sheet.powers).values(), key=lambda trait: trait.standing, default=None)
    rival = rng.choice([view.names[seat] for seat in view.living if seat != view.me] or ["the court"])
    return Move(verb="orders", args={"text": rng.choice(PLANS).format(rival=rival, best=best.name if best else "luck")})


def _advance(view: View, ask: Ask) -> Move | None:
    """The cheapest step up in an attribute, or else nothing yet."""
    offer = next((offer for offer in ask.offers if offer.verb == "advance"), None)
    if offer is None or not (attributes := {lot.key for lot in view.catalogue.of("attribute")}):
        return None
    shares = [share for field in offer.fields if isinstance(field, Allocation) for share in field.shares]
    steps = [(total - share.held, share.key, total) for share in shares if (total := share.cheapest())]
    within = [step for step in steps if step[1] in attributes and step[0] <= view.own.advancement.unspent]
    if not within:
        return None
    cost, key, total = min(within)
    if total > max((rung.effective for rung in view.ladders[key].rungs), default=0):
        total += view.own.advancement.unspent - cost
    return Move(verb="advance", args={"ranks": {key: total}})


def _leaders(view: View) -> list[str]:
    return sorted(view.living, key=lambda seat: -might(view.sheets[seat]))[:2]


def _judge(view: View) -> Move:
    leaders = _leaders(view)
    names = [view.names[seat] for seat in leaders]
    if view.turn < WAR_TURNS:
        watched = listed(sorted(names)) or "nobody"
        return Move(verb="report", args={"text": f"The court takes sides, and all eyes are on {watched}."})
    return Move(verb="crown", args={"who": leaders[0], "text": f"No rival is left who can stand against {names[0]}."})
