"""The war for the throne: sealed orders in prose, and a GM who judges them."""

from collections.abc import Mapping, Sequence
from typing import Any

from auctions.rules.sheets import character_sheets, on_paper
from auctions.rules.state import AT_WAR, AuctionTable, Draft
from auctions.rules.view import View
from tabletop.actions import FreeAction
from tabletop.fields import Choice, Field, Option, Rows, Text
from tabletop.news import minor, notable
from tabletop.offers import Move, Offer
from tabletop.seats import GM
from tabletop.steps import Decision, Flow, Window, call
from tabletop.wording import listed, ordinal


class WarOrders(Window[AuctionTable, View], name="war-orders"):
    turn: int
    markdown: bool = False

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
        help = "What your character does. Only the GM reads this."
        orders = Text("text", "Orders", prose=True, markdown=self.markdown, for_gm=True, help=help)
        return [Offer("orders", "Seal my orders", [orders], rule="TH7"), Offer("pass", "Wait and watch", rule="TH7")]

    def default(self, view: View) -> Move | None:
        return Move(verb="pass")

    def resolve(self, table: AuctionTable, orders: Mapping[str, Move]) -> Flow:
        for seat, order in orders.items():
            character, text = table.state.characters[seat], order.args.get("text", "")
            character.orders, character.orders_markdown = text, self.markdown
            lead = f"{table.name(seat)}'s orders: " if text else f"{table.name(seat)} waits and watches."
            plain, prose = ("", text) if self.markdown else (text, "")
            table.tell(lead + plain, prose=prose, rule="TH7", to=[seat], seat=seat)
        news = minor(topic=f"turn-{self.turn}")
        table.tell(f"The orders for turn {self.turn} are with the GM.", rule="TH7", news=news)
        return call(Judgement(seat=GM, turn=self.turn))


class Reports(Rows):
    """A form has a row for every player. Those with no text are left out."""

    def clean(self, value: Any) -> list[dict[str, Any]]:
        return [row for row in super().clean(value) if row["text"]]


def report_fields(view: View, optional: bool) -> list[Field]:
    """A character who is out of the war can still be written to, and so be told how they fell."""
    everyone = [Option(*each) for each in view.names.items()]
    private = [Choice("to", "To", everyone), Text("text", "Report", prose=True, markdown=True, optional=True)]
    drafted = [{"to": seat, "text": text} for seat, text in view.draft.private.items()]
    return [
        Text("text", "Public report", prose=True, markdown=True, optional=optional, initial=view.draft.text),
        Reports("private", "Private reports", private, most=len(everyone), initial=drafted),
    ]


class SaveDraft(FreeAction[AuctionTable, View]):
    def offer(self, view: View) -> Offer | None:
        if view.stage not in AT_WAR:
            return None
        help = "Only you see it. It fills in the form when you judge the turn, and replaces any earlier draft."
        return Offer("draft", "Save as a draft", report_fields(view, optional=True), help=help, rule="TH7")

    def take(self, table: AuctionTable, seat: str, move: Move) -> None:
        draft = table.state.draft = Draft(text=move["text"])
        for row in move["private"]:
            draft.private[row["to"]] = "\n\n".join(filter(None, [draft.private.get(row["to"]), row["text"]]))
        table.tell(f"The GM saves a draft of the reports of turn {table.state.turn}.", rule="TH7", to=[])


class Judgement(Decision[AuctionTable, View], name="judgement"):
    turn: int

    def start(self, table: AuctionTable) -> Flow:
        table.state.stage = "judgement"
        return self.ask()

    def title(self) -> str:
        return f"Judge turn {self.turn}"

    def offers(self, view: View) -> Sequence[Offer]:
        living = [Option(seat, view.names[seat]) for seat in view.living]
        reports = report_fields(view, optional=False)
        ending = Text("text", "How the war ends", prose=True, markdown=True, optional=True)
        crowning = [Choice("who", "Who", living), ending]
        return [
            Offer("report", "Send the reports", reports, help="This opens the next turn.", rule="TH7"),
            Offer("crown", "Crown a monarch", crowning, help="This ends the game.", rule="TH7"),
        ]

    def default(self, view: View) -> Move | None:
        return None

    def answer(self, table: AuctionTable, move: Move) -> Flow:
        table.state.report, table.state.report_markdown, table.state.draft = move["text"], True, Draft()
        for character in table.state.characters.values():
            character.reports = []
        if move.verb == "report":
            news = notable(f"The GM's report of turn {self.turn}", f"turn-{self.turn}")
            table.tell(f"The report of turn {self.turn}: ", prose=move["text"], rule="TH7", news=news)
            for seat, text in ((row["to"], row["text"]) for row in move["private"]):
                news = notable(f"A report of turn {self.turn}, for you alone")
                table.tell(f"For {table.name(seat)} alone: ", prose=text, rule="TH7", to=[seat], seat=seat, news=news)
                table.state.characters[seat].reports.append(text)
            return call(WarOrders(turn=self.turn + 1, markdown=True))
        if move["text"]:
            table.tell("How the war ends: ", prose=move["text"], rule="TH7")
        crown(table, move["who"], "and the war is over", "TH7")


def crown(table: AuctionTable, seat: str, how: str, rule: str) -> None:
    table.state.stage, table.state.monarch, table.phase = "crowned", seat, "The crowning"
    table.finish([seat], f"{table.name(seat)} is crowned, {how}.", rule=rule)


def weigh_sheets(table: AuctionTable) -> None:
    """In place of a war that nobody can judge."""
    table.state.stage, table.phase = "weighed", "Character sheets"
    order = on_paper(character_sheets(table, table.players, rank_stuff=True))
    working = [f"{ordinal(place)}: {table.name(seat)}, {worth}" for place, seat, worth in order]
    table.tell("With no GM to judge a war, the sheets are shown and weighed.", rule="TH7", working=working)
    first = listed(table.name(seat) for place, seat, _ in order if place == 1)
    table.finish([], f"The auction is done. Strongest on paper: {first}.", rule="TH7")
