"""The war for the throne: sealed orders in prose, and a GM who judges them."""

from collections.abc import Mapping, Sequence

from auctions.rules.sheets import STUFF, character_sheets
from auctions.rules.state import AuctionTable, Contest
from auctions.rules.view import View
from auctions.rules.wording import listed
from tabletop.fields import Choice, Option, Rows, Subset, Text
from tabletop.offers import Move, Offer
from tabletop.seats import GM
from tabletop.steps import Decision, Flow, Window, call

NPC = "npc"


class WarOrders(Window[AuctionTable, View], name="war-orders"):
    turn: int

    def start(self, table: AuctionTable) -> Flow:
        auction = table.state
        auction.stage, auction.turn, auction.contests, table.phase = "war", self.turn, [], f"The war, turn {self.turn}"
        for character in auction.characters.values():
            character.orders = ""
        return self.ask()

    def title(self) -> str:
        return f"Orders for turn {self.turn}"

    def awaited(self, table: AuctionTable) -> Sequence[str]:
        return table.players

    def offers(self, view: View) -> Sequence[Offer]:
        orders = Text("text", "Orders", prose=True, help="What your character does. Only the GM reads this.")
        return [Offer("orders", "Seal my orders", [orders], rule="TH7"), Offer("pass", "Wait and watch", rule="TH7")]

    def default(self, view: View) -> Move | None:
        return Move(verb="pass")

    def resolve(self, table: AuctionTable, orders: Mapping[str, Move]) -> Flow:
        for seat, order in orders.items():
            text = table.state.characters[seat].orders = order.args.get("text", "")
            told = f"{table.name(seat)}'s orders: {text}" if text else f"{table.name(seat)} waits and watches."
            table.tell(told, rule="TH7", to=[seat], seat=seat)
        table.tell(f"The orders for turn {self.turn} are with the GM.", rule="TH7")
        return call(Judgement(seat=GM, turn=self.turn))


def contest_options(view: View) -> list[Option]:
    held = {key for sheet in view.sheets.values() for key in (*sheet.attributes, *sheet.powers)}
    lots = [Option(lot.key, lot.name) for lot in view.catalogue.lots if lot.key in held]
    return lots if STUFF in held else [*lots, Option(STUFF, "Stuff")]


class Judgement(Decision[AuctionTable, View], name="judgement"):
    """The GM keeps the prompt until a report opens the next turn, or a crowning ends the game."""

    turn: int

    def title(self) -> str:
        return f"Judge turn {self.turn}"

    def offers(self, view: View) -> Sequence[Offer]:
        living = [Option(seat, view.names[seat]) for seat in view.living]
        private = [Choice("to", "To", living), Text("text", "Report", prose=True, optional=True)]
        reports = [
            Text("text", "Public report", prose=True),
            Rows("private", "Private reports", private, most=len(living)),
        ]
        between = Subset("between", "Between", living, help="Left out, everyone is compared.")
        contest = [Choice("in", "Contest", contest_options(view)), between]
        why = Text("text", "What everyone is told", prose=True, optional=True)
        offers = [
            Offer("report", "Send the reports", reports, help="This opens the next turn.", rule="TH7"),
            Offer("contest", "Compare true ranks", contest, help="Only you see the answer.", rule="TH7"),
        ]
        if view.holdings:
            things = [Option(each.key, each.name, view.names.get(each.seat or NPC, "an NPC")) for each in view.holdings]
            fields = [Choice("what", "Position or item", things), Choice("to", "To", [*living, Option(NPC, "An NPC")])]
            offers.append(Offer("move", "Move a position or item", fields, rule="TH7"))
        if len(living) > 1:
            offers.append(Offer("remove", "Remove a character", [Choice("who", "Who", living), why], rule="TH7"))
        crown = [Choice("who", "Who", living), why]
        return [*offers, Offer("crown", "Crown a monarch", crown, help="This ends the game.", rule="TH7")]

    def default(self, view: View) -> Move | None:
        return None

    def answer(self, table: AuctionTable, move: Move) -> Flow:
        if move.verb == "report":
            return self._report(table, move)
        if move.verb == "crown":
            _crown(table, move["who"], move["text"])
            return None
        if move.verb == "contest":
            _contest(table, move["in"], move["between"] or table.players)
        elif move.verb == "move":
            _move_holding(table, move["what"], None if move["to"] == NPC else move["to"])
        else:
            _remove(table, move["who"], move["text"])
        return self.ask()

    def _report(self, table: AuctionTable, move: Move) -> Flow:
        table.state.report = move["text"]
        table.tell(f"The report of turn {self.turn}: {move['text']}", rule="TH7")
        for row in move["private"]:
            if row["text"]:
                table.tell(
                    f"For {table.name(row['to'])} alone: {row['text']}", rule="TH7", to=[row["to"]], seat=row["to"]
                )
        return call(WarOrders(turn=self.turn + 1))


def _contest(table: AuctionTable, key: str, seats: list[str]) -> None:
    traits = {seat: sheet.trait(key) for seat, sheet in character_sheets(table, seats, rank_stuff=False).items()}
    order = sorted(traits, key=lambda seat: traits[seat].standing)
    best = [table.name(seat) for seat in order if traits[seat].standing == traits[order[0]].standing]
    name = next((lot.name for lot in table.tables.of("attribute", "power") if lot.key == key), "Stuff")
    title = f"{name}: {listed(best)} {'prevails' if len(best) == 1 else 'are evenly matched'}."
    lines = [f"{table.name(seat)}: {traits[seat].words}" for seat in order]
    table.state.contests = [Contest(title=title, lines=lines), *table.state.contests[:5]]
    table.tell(title, rule="TH7", to=[], working=lines)


def _move_holding(table: AuctionTable, key: str, seat: str | None) -> None:
    holding = next(each for each in table.state.holdings if each.key == key)
    before, after = (table.name(each) if each else "an NPC" for each in (holding.seat, seat))
    change = f"stays with {after}" if holding.seat == seat else f"passes from {before} to {after}"
    holding.seat = seat
    table.tell(f"{holding.name} {change}.", rule="TH7", seat=seat)


def _remove(table: AuctionTable, seat: str, text: str) -> None:
    table.retire(seat)
    table.tell(f"{table.name(seat)} is out of the war. {text}".strip(), rule="TH7", seat=seat)
    for holding in table.state.holdings:
        if holding.seat == seat:
            _move_holding(table, holding.key, None)


def _crown(table: AuctionTable, seat: str, text: str) -> None:
    table.state.stage, table.phase = "crowned", "The crowning"
    if text:
        table.state.report = text
        table.tell(text, rule="TH7")
    table.finish([seat], f"{table.name(seat)} is crowned, and the war is over.", rule="TH7")
