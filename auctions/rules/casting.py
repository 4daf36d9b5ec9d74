"""Writing a sheet: a player's name and history (TH6), and the GM's NPCs (TH10)."""

from dataclasses import dataclass
from random import Random
from typing import Any

from auctions.rules.catalogue import LONGEST_NAME
from auctions.rules.decrees import FORMS, decree_options, npc_ranks, unranked
from auctions.rules.state import AT_WAR, AuctionTable, Npc
from auctions.rules.view import View
from tabletop.actions import FreeAction
from tabletop.errors import Illegal
from tabletop.fields import Choice, Field, Group, Number, Option, Text
from tabletop.fields.base import Schema
from tabletop.news import minor
from tabletop.offers import Move, Offer
from tabletop.seats import GM

LONGEST_HISTORY = 10_000
MOST_NPCS = 100
NAME_HELP = "Everyone sees this, and you can write under it in talk."
HISTORY_HELP = "Only the GM reads this until the sheets are shown at the end. Then everyone can."
STATUSES = [
    Option("secret", "Secret", "the players don't know of them"),
    Option("known", "Known", "the players see the name, the portrait and what they hold"),
    Option("gone", "Gone", "dead or departed, and off your lists"),
]


@dataclass(frozen=True)
class KeptText(Text):
    """Left out it is None, and the text stays as it was. Given as nothing, it is cleared."""

    def clean(self, value: Any) -> Any:
        return None if value is None else super().clean(value)

    def schema(self) -> Schema:
        return {**super().schema(), "type": ["string", "null"]}

    def sample(self, rng: Random, zeal: float) -> Any:
        return super().sample(rng, zeal) or None


def _history(help: str, initial: str = "") -> KeptText:
    return KeptText(
        "history",
        "History",
        longest=LONGEST_HISTORY,
        prose=True,
        markdown=True,
        optional=True,
        help=help,
        initial=initial,
    )


def check_name(view: View, name: str | None, field: str) -> None:
    """No player may pass for someone else in talk."""
    names = [*view.names.items(), *view.called.items(), *view.npcs.items(), (GM, "GM"), (GM, "The GM")]
    taken = {other.casefold() for key, other in names if key != view.me}
    if name and name != view.own.called and name.casefold() in taken:
        raise Illegal.by("TH6", f"Someone else is called {name}.", field)


def name_character(table: AuctionTable, seat: str, name: str) -> None:
    character = table.state.characters[seat]
    if name != character.called:
        character.called = name
        table.tell(f"{table.name(seat)} plays {name or 'under their own name'}.", rule="TH6", seat=seat)


class WriteSheet(FreeAction[AuctionTable, View]):
    """Before the war, the name and the history are sealed with the extras."""

    def offer(self, view: View) -> Offer | None:
        if view.stage not in AT_WAR:
            return None
        own = view.own
        name = KeptText("name", "Name", longest=LONGEST_NAME, optional=True, help=NAME_HELP, initial=own.called)
        fields = [name, _history(HISTORY_HELP, own.purchases.story)]
        return Offer("sheet", "Save my name and history", fields, rule="TH6")

    def check(self, view: View, move: Move) -> None:
        check_name(view, move["name"], "name")

    def take(self, table: AuctionTable, seat: str, move: Move) -> None:
        purchases = table.state.characters[seat].purchases
        if move["name"] is not None:
            name_character(table, seat, move["name"])
        if move["history"] not in (None, purchases.story):
            purchases.story, purchases.markdown = move["history"], True
        table.whisper(f"{table.name(seat)}'s sheet is saved.", seat, rule="TH6")


class WriteNpc(FreeAction[AuctionTable, View]):
    def offer(self, view: View) -> Offer | None:
        if view.me != GM:
            return None
        existing = [Option(key, sheet.name) for key, sheet in view.npc_sheets.items()]
        fields: list[Field] = [Text("name", "Name", longest=LONGEST_NAME)]
        if existing:
            fields.append(Choice("change", "NPC to change", existing, optional=True, help="Left out, one is made."))
        fields += [
            Choice("status", "To the players", STATUSES, optional=True, initial="secret", emptied="secret"),
            *_rank_fields(view),
            Number("stuff", "Stuff", -view.points, view.points, optional=True, emptied=0, help="Bad Stuff is below 0."),
            _history("Only you read this and the ranks, even after the game."),
        ]
        return Offer("npc", "Save the NPC", fields, help="What you leave out stays as it was.", rule="TH10")

    def check(self, view: View, move: Move) -> None:
        sheet = view.npc_sheets.get(move.args.get("change") or "")
        if sheet is None and len(view.npc_sheets) >= MOST_NPCS:
            raise Illegal.by("TH10", f"A war has at most {MOST_NPCS} NPCs. Change one who has gone.", "name")
        if sheet and sheet.holdings and move["status"] in ("secret", "gone"):
            message = f"Everyone knows that {sheet.name} holds {sheet.holdings[0]}. Move it to someone else first."
            raise Illegal.by("TH10", message, "status")

    def take(self, table: AuctionTable, seat: str, move: Move) -> None:
        npcs = table.state.npcs
        # Players see the key, so it tells neither the first name nor how many NPCs are still secret.
        key = move.args.get("change") or "npc-" + table.dice.derive(f"npc:{len(npcs)}:{move['name']}")[:8]
        npc = npcs.setdefault(key, Npc(name=move["name"]))
        known_as = npc.name if npc.status == "known" else None
        npc.name, npc.status = move["name"], move["status"] or npc.status
        npc.ranks |= {lot: rank for lot, rank in move.args.get("ranks", {}).items() if rank}
        if move["stuff"] is not None:
            npc.stuff = move["stuff"]
        if move["history"] is not None:
            npc.story = move["history"]
        table.tell(f"The GM saves the sheet of {npc.name}.", rule="TH10", to=[])
        if npc.status == "known" and known_as != npc.name:
            text = f"{known_as} is now known as {npc.name}." if known_as else f"{npc.name} enters the story."
            table.tell(text, rule="TH10", news=minor())
        elif npc.status != "known" and known_as:
            table.tell(f"{known_as} leaves the story.", rule="TH10")


def _rank_fields(view: View) -> list[Field]:
    options = {"attribute": decree_options(npc_ranks(view.catalogue, len(view.names))), "power": decree_options(FORMS)}
    ranks = [
        Choice(lot.key, lot.name, options[lot.category], optional=True, initial=unranked(lot), emptied=unranked(lot))
        for lot in view.catalogue.of("attribute", "power")
    ]
    return [Group("ranks", "Ranks", ranks)] if ranks else []
