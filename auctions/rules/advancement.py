"""Points that the GM awards in the war, and what players buy with them in secret (TH11)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from auctions.rules.catalogue import Lot
from auctions.rules.extras import extras_bought, extras_field, price_faults
from auctions.rules.judging import living
from auctions.rules.sheets import Rungs, Trait, bought_attribute, bought_power
from auctions.rules.state import AT_WAR, AuctionTable
from auctions.rules.view import View, view_of
from tabletop.actions import FreeAction
from tabletop.errors import Fault, Illegal
from tabletop.fields import Allocation, Field, Number, Option, Share, Subset, Text
from tabletop.news import good
from tabletop.offers import Move, Offer
from tabletop.wording import counted

RULE = "TH11"


class AwardPoints(FreeAction[AuctionTable, View]):
    def offer(self, view: View) -> Offer | None:
        if view.stage not in AT_WAR:
            return None
        fields = [
            Subset("who", "Who", living(view), least=1),
            Number("points", "Points", 1, view.points, help="For each of them."),
            Text("for", "For", longest=200, optional=True, help="A deed in play, or a diary, a poem or a drawing."),
        ]
        help = "Each is told alone, and spends the points in secret."
        return Offer("award", "Award points", fields, help=help, rule=RULE)

    def take(self, table: AuctionTable, seat: str, move: Move) -> None:
        why = f" for {move['for'].removesuffix('.')}" if move["for"] else ""
        points = counted(move["points"], "point")
        for who in move["who"]:
            table.state.characters[who].advancement.awarded += move["points"]
            text = f"The GM awards {table.name(who)} {points}{why}."
            table.whisper(text, who, rule=RULE, news=good(f"The GM awarded you {points} to spend"))


def _rungs(view: View, lot: Lot) -> Rungs:
    ladder = view.ladders.get(lot.key)
    return [(rung.effective, rung.rank) for rung in ladder.rungs if rung.rank] if ladder else []


def trait_at(view: View, lot: Lot, total: int) -> Trait:
    """What the player's sheet would say at a new total."""
    if lot.category == "power":
        return bought_power(lot, total, _rungs(view, lot), view.catalogue)
    ladder = view.ladders.get(lot.key)
    was_first = ladder is not None and any((rung.seat, rung.rank) == (view.me, 1) for rung in ladder.rungs)
    return bought_attribute(lot, total, _rungs(view, lot), was_first)


def _share(view: View, lot: Lot) -> Share | None:
    """The totals that would better the player's standing, if there are any."""
    now, rungs = view.sheets[view.me].trait(lot.key), sorted({total for total, _ in _rungs(view, lot)})
    if lot.key in _sold_down(view):
        return None
    held = max(now.points, lot.basic if now.name else 0)
    totals = sorted({lot.basic, lot.advanced or lot.basic, *rungs}) if lot.category == "power" else rungs
    better = [total for total in totals if total > held and trait_at(view, lot, total).standing < now.standing]
    if lot.category == "power":
        return Share(lot.key, lot.name, most=0, exactly=better, held=held) if better else None
    above_all = max(held, *rungs, lot.least - 1) + 1
    return Share(lot.key, lot.name, least=above_all, exactly=better, held=held)


def _shares(view: View) -> list[Share]:
    lots = view.catalogue.of("attribute", "power")
    return [share for lot in lots if (share := _share(view, lot))]


def _sold_down(view: View) -> dict[str, int]:
    """What it would cost to bring each such attribute back to Amber rank."""
    sheet = view.sheets[view.me]
    return {
        key: -trait.points
        for key, trait in sheet.attributes.items()
        if trait.points < 0 and key not in view.own.decrees
    }


@dataclass(frozen=True)
class Gain:
    words: str
    cost: int


def gains(view: View, args: Mapping[str, Any]) -> list[Gain]:
    """All that an order buys. The form's preview, the refusal, the charge and the journal share this."""
    sheet, held = view.sheets[view.me], {share.key: share.held for share in _shares(view)}
    found = []
    for key, total in args.get("ranks", {}).items():
        trait = trait_at(view, view.catalogue.lot(key), total)
        found.append(Gain(f"{trait.name}: from {sheet.trait(key).words} to {trait.words}", total - held[key]))
    for key in args.get("buy-back", []):
        trait = sheet.trait(key)
        found.append(Gain(f"{trait.name}: from {trait.words} to Amber rank", _sold_down(view)[key]))
    for each in extras_bought(args, view.catalogue):
        found.append(Gain(f"{each.extra} ({each.name})" if each.name else each.extra, each.points))
    if args.get("stuff"):
        found.append(Gain("Good Stuff", args["stuff"]))
    return found


class Advance(FreeAction[AuctionTable, View]):
    def offer(self, view: View) -> Offer | None:
        if view.stage not in AT_WAR or not (points := view.own.advancement.unspent):
            return None
        help = f"You have {counted(points, 'point')}. Only the GM is told, until the sheets are shown at the end."
        return Offer("advance", "Spend my points", list(self._fields(view, points)), help=help, rule=RULE)

    def _fields(self, view: View, points: int) -> Iterator[Field]:
        shares, barred = [], []
        for share in _shares(view):
            if (cost := (share.cheapest() or 0) - share.held) <= points:
                shares.append(share)
            else:
                barred.append(Option(share.key, share.label, barred=f"its next step costs {cost}."))
        if shares or barred:
            help = "Each is a new total: a rung of the ladder, or on an attribute anything above the top one."
            yield Allocation("ranks", "Ranks", shares, points, help=help, barred=barred)
        if sold := _sold_down(view):
            options = [Option(key, view.catalogue.lot(key).name, f"costs {cost}") for key, cost in sold.items()]
            yield Subset("buy-back", "Buy back to Amber rank", options)
        if view.catalogue.extras:
            yield extras_field(view.catalogue, points)
        yield Number("stuff", "Turn into Good Stuff", 0, points, optional=True)

    def check(self, view: View, move: Move) -> None:
        if faults := list(advancement_faults(view, move.args)):
            raise Illegal(faults)

    def take(self, table: AuctionTable, seat: str, move: Move) -> None:
        character, bought = table.state.characters[seat], gains(view_of(table, seat), move.args)
        advancement, cost, stuff = character.advancement, sum(gain.cost for gain in bought), move["stuff"] or 0
        advancement.spent += cost
        advancement.totals |= move.args.get("ranks", {})
        for key in [*move.args.get("ranks", {}), *move.args.get("buy-back", [])]:
            character.decrees.pop(key, None)
            character.purchases.sold.pop(key, None)
        character.gifts += extras_bought(move.args, table.tables)
        character.free += stuff
        character.granted_later += stuff
        text = f"{table.name(seat)} spends {counted(cost, 'point')} on advancement, and has {advancement.unspent} left."
        working = [f"{gain.words}, for {gain.cost}" for gain in bought]
        news = good(f"You spent {counted(cost, 'point')} on advancement") if cost else None
        table.whisper(text, seat, rule=RULE, working=working, news=news)


def advancement_faults(view: View, args: Mapping[str, Any]) -> Iterator[Fault]:
    yield from price_faults(args, view.catalogue)
    totals, sheet = args.get("ranks", {}), view.sheets[view.me]
    for lot in map(view.catalogue.lot, totals):
        if lot.needs and lot.needs not in (*sheet.powers, *totals):
            yield Fault(f"{lot.name} needs {view.catalogue.lot(lot.needs).name} too.", "TH1", ("ranks", lot.key))
    cost, points = sum(gain.cost for gain in gains(view, args)), view.own.advancement.unspent
    if cost > points:
        yield Fault(f"That comes to {cost} points, and you have {points}.", RULE)
