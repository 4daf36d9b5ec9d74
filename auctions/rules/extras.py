"""Spending what is left, in secret, and the GM's approval of the sheets."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from auctions.rules.bid_offers import power_faults
from auctions.rules.casting import HISTORY_HELP, LONGEST_HISTORY, NAME_HELP, check_name, name_character
from auctions.rules.catalogue import LONGEST_NAME, Catalogue, Extra, Lot, slug
from auctions.rules.sheets import character_sheets
from auctions.rules.state import AuctionTable, Bought, Character, Purchases
from auctions.rules.view import View
from tabletop.errors import Fault, Illegal
from tabletop.fields import Allocation, Choice, Field, Number, Option, Rows, Share, Subset, Text
from tabletop.news import bad, minor, notable
from tabletop.offers import Move, Offer
from tabletop.seats import GM
from tabletop.steps import Decision, Flow, Window, call
from tabletop.wording import listed, ordinal

MOST_EXTRAS = 30
SENT_BACK = "The GM sends back "  # Stored journals are read by this, so it can never change.


def to_spend(character: Character) -> int:
    """A sheet that was sent back is bought afresh."""
    return character.free + character.purchases.cost


def purse(character: Character, catalogue: Catalogue) -> int:
    """The most that a sheet may cost. The GM's fines may have left a player deeper in debt than they could go."""
    return max(0, to_spend(character) + catalogue.most_debt)


def price_words(extra: Extra) -> str:
    return " or ".join(map(str, extra.prices)) or "any price"


def rungs_above(view: View, lot: Lot) -> dict[int, int]:
    """The rank of each total that a buy-up could land on, the cheapest first."""
    rungs = reversed(view.ladders[lot.key].rungs)
    return {rung.effective: rung.rank for rung in rungs if rung.rank and rung.effective > view.own.held(lot.key)}


def extras_field(catalogue: Catalogue, reach: int, before: Sequence[Bought] = ()) -> Rows:
    options = [Option(extra.key, extra.name, price_words(extra)) for extra in catalogue.extras]
    columns = [
        Choice("extra", "Extra", options),
        Number("points", "Points", 1, reach, optional=True),
        Text("name", "Who or what", longest=120, optional=True),
    ]
    rows = [{"extra": slug(each.extra), "points": each.points, "name": each.name} for each in before]
    help = "With the points left out, an extra is bought at its lowest price."
    return Rows("extras", "Extras", columns, most=MOST_EXTRAS, help=help, rule="TH6", initial=rows)


def extras_bought(args: Mapping[str, Any], catalogue: Catalogue) -> list[Bought]:
    extras = {extra.key: extra for extra in catalogue.extras}
    return [
        Bought(extra=extra.name, points=row["points"] or min(extra.prices, default=1), name=row["name"])
        for row in args.get("extras", [])
        for extra in [extras[row["extra"]]]
    ]


def price_faults(args: Mapping[str, Any], catalogue: Catalogue) -> Iterator[Fault]:
    extras = {extra.key: extra for extra in catalogue.extras}
    for index, row in enumerate(args.get("extras", [])):
        extra = extras[row["extra"]]
        if extra.prices and row["points"] not in (None, *extra.prices):
            message = f"{extra.name} costs {price_words(extra)}, not {row['points']}."
            yield Fault(message, "TH6", ("extras", index, "points"))


def purchases_of(args: Mapping[str, Any], character: Character, catalogue: Catalogue) -> Purchases:
    bought = extras_bought(args, catalogue)
    buy_ups, powers = args.get("buy-up", {}), args.get("powers", {})
    sold = {row["attribute"]: row["to"] for row in args.get("sell", [])}
    gains = {each.key: each.points for each in catalogue.sell_downs}
    cost = sum(each.points for each in bought) + sum(powers.values()) - sum(gains[rank] for rank in sold.values())
    cost += sum(total - character.held(lot) for lot, total in buy_ups.items())
    most, story = purse(character, catalogue), args["story"]
    return Purchases(extras=bought, buy_ups=buy_ups, powers=powers, sold=sold, story=story, cost=cost, purse=most)


class Extras(Window[AuctionTable, View], name="extras"):
    seats: list[str]
    markdown: bool = False

    def start(self, table: AuctionTable) -> Flow:
        table.state.stage, table.phase = "extras", self.title()
        return self.ask()

    def title(self) -> str:
        return "Extras"

    def awaited(self, table: AuctionTable) -> Sequence[str]:
        return self.seats

    def discreet(self, table: AuctionTable) -> bool:
        """A sheet is sent back in private."""
        return len(self.seats) < len(table.players)

    def offers(self, view: View) -> Sequence[Offer]:
        story = Text(
            "story",
            "History",
            longest=LONGEST_HISTORY,
            prose=True,
            markdown=self.markdown,
            optional=True,
            help=HISTORY_HELP,
            initial=view.own.purchases.story,
        )
        called = Text(
            "called", "Character's name", longest=LONGEST_NAME, optional=True, help=NAME_HELP, initial=view.own.called
        )
        help = f"You have {to_spend(view.own)} points. What you don't spend is Good Stuff."
        return [Offer("buy", "Seal my sheet", [*self._fields(view), story, called], help=help, rule="TH6")]

    def _fields(self, view: View) -> Iterator[Field]:
        catalogue, own, before = view.catalogue, view.own, view.own.purchases
        unbid = [Option(lot.key, lot.name) for lot in view.live("attribute") if lot.key not in own.bids]
        most_gain = len(unbid) * max((each.points for each in catalogue.sell_downs), default=0)
        reach = purse(own, catalogue) + most_gain
        if catalogue.extras and reach:
            yield extras_field(catalogue, reach, before.extras)
        buy_ups = [
            Share(lot.key, lot.name, most=0, exactly=list(rungs), held=own.held(lot.key))
            for lot in view.live("attribute")
            if catalogue.buy_ups and (rungs := rungs_above(view, lot))
        ]
        if buy_ups:
            help = "A new total, which must be a rung of the ladder. It ranks half a step below that rung."
            yield Allocation("buy-up", "Buy-ups", buy_ups, reach, help=help, rule="TH5", initial=before.buy_ups)
        if catalogue.fixed_powers and catalogue.of("power"):
            powers = [
                Share(lot.key, lot.name, most=0, exactly=[lot.basic, lot.advanced] if lot.advanced else [lot.basic])
                for lot in catalogue.of("power")
            ]
            yield Allocation(
                "powers",
                "Powers",
                powers,
                reach,
                help="The basic or the advanced price.",
                rule="TH1",
                initial=before.powers,
            )
        if unbid and catalogue.sell_downs:
            ranks = [Option(each.key, each.name, f"gains {each.points}") for each in catalogue.sell_downs]
            columns = [Choice("attribute", "Attribute", unbid), Choice("to", "Down to", ranks)]
            sold = [{"attribute": lot, "to": rank} for lot, rank in before.sold.items()]
            yield Rows("sell", "Sell down", columns, most=len(unbid), rule="TH1", initial=sold)

    def check(self, view: View, move: Move) -> None:
        if faults := list(self._faults(view, move.args)):
            raise Illegal(faults)
        check_name(view, move["called"], "called")

    def _faults(self, view: View, args: Mapping[str, Any]) -> Iterator[Fault]:
        catalogue = view.catalogue
        yield from price_faults(args, catalogue)
        changed = list(args.get("buy-up", {}))
        for index, row in enumerate(args.get("sell", [])):
            if row["attribute"] in changed:
                message = f"{catalogue.lot(row['attribute']).name} can be bought up or sold down only once."
                yield Fault(message, "TH1", ("sell", index, "attribute"))
            changed.append(row["attribute"])
        yield from power_faults(catalogue.of("power"), args.get("powers", {}), "powers")
        cost, points = purchases_of(args, view.own, catalogue).cost, to_spend(view.own)
        if cost > purse(view.own, catalogue):
            debt = f", and can take at most {catalogue.most_debt} Bad Stuff" if catalogue.most_debt else ""
            yield Fault(f"That comes to {cost} points. You have {points}{debt}.", "T16")

    def default(self, view: View) -> Move | None:
        return Move(verb="buy")

    def resolve(self, table: AuctionTable, orders: Mapping[str, Move]) -> Flow:
        table.state.extras_bought = True
        for seat, order in orders.items():
            character = table.state.characters[seat]
            purchases = purchases_of(order.args, character, table.tables)
            more = purchases.cost - character.purchases.cost
            character.free, character.paid = character.free - more, character.paid + more
            character.purchases, character.sent_back = purchases, ""
            purchases.markdown = self.markdown
            name_character(table, seat, order["called"])
        for seat, sheet in character_sheets(table, list(orders), rank_stuff=False).items():
            purchases = table.state.characters[seat].purchases
            changed = [sheet.trait(key) for key in (*purchases.buy_ups, *purchases.sold, *purchases.powers)]
            working = [f"{trait.name}: {trait.words}, at {trait.points}" for trait in changed]
            working += [f"{each.extra}{each.name and f' ({each.name})'}: {each.points}" for each in purchases.extras]
            spent = f"spends {purchases.cost}" if purchases.cost >= 0 else f"gains {-purchases.cost}"
            text = f"{table.name(seat)} {spent} in secret, and is left with {sheet.stuff_words}."
            table.whisper(text, seat, rule="TH6", working=working, news=minor(f"You are left with {sheet.stuff_words}"))
        if table.moderated:
            return call(Approval(seat=GM))


class Approval(Decision[AuctionTable, View], name="approval"):
    def start(self, table: AuctionTable) -> Flow:
        table.phase = "Character sheets"
        return self.ask()

    def title(self) -> str:
        return "Approve the character sheets"

    def offers(self, view: View) -> Sequence[Offer]:
        whose = Subset("seats", "Whose sheets", [Option(*each) for each in view.names.items()], least=1)
        reason = Text("reason", "Reason", longest=2000, prose=True)
        return [
            Offer("approve", "Approve every sheet", rule="TH6"),
            Offer("send-back", "Send back", [whose, reason], help="They buy their extras again.", rule="TH6"),
        ]

    def default(self, view: View) -> Move | None:
        return Move(verb="approve")

    def answer(self, table: AuctionTable, move: Move) -> Flow:
        if move.verb == "approve":
            sheets = character_sheets(table, table.players, rank_stuff=True)
            luck = sorted(
                (sheet.stuff_rank or 0, table.name(seat), sheet.stuff_words) for seat, sheet in sheets.items()
            )
            approved = dict.fromkeys(table.players, notable("The GM approved your sheet", "sheet"))
            table.tell("The GM approves the character sheets.", rule="TH6", news=approved)
            working = [f"{ordinal(rank)}: {name}, {stuff}" for rank, name, stuff in luck]
            luckiest = listed(name for rank, name, _ in luck if rank == 1)
            table.tell(f"First in Stuff: {luckiest}.", rule="TH6", to=[], working=working)
            return None
        for seat in move["seats"]:
            table.state.characters[seat].sent_back = move["reason"]
            text = f"{SENT_BACK}{table.name(seat)}'s sheet: {move['reason']}"
            table.whisper(text, seat, rule="TH6", news=bad("The GM sent your sheet back", "sheet"))
        return call(Extras(seats=move["seats"], markdown=True))
