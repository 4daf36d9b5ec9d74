"""What the GM can do in the war besides reporting. None of it closes the prompt on which a report is being written."""

from auctions.rules.sheets import STUFF, character_sheets
from auctions.rules.state import AuctionTable, Contest, Holding
from auctions.rules.view import View
from tabletop.actions import FreeAction
from tabletop.fields import Choice, Option, Subset, Text
from tabletop.offers import Move, Offer
from tabletop.wording import listed

NPC = "npc"
AT_WAR = ("war", "judgement")
CONTESTS_KEPT = 6


def living(view: View) -> list[Option]:
    return [Option(seat, view.names[seat]) for seat in view.living]


def holding_field(view: View) -> Choice:
    things = [Option(each.key, each.name, view.names.get(each.seat or NPC, "an NPC")) for each in view.holdings]
    return Choice("what", "Position or item", things)


def holder_field(view: View) -> Choice:
    return Choice("to", "To", [*living(view), Option(NPC, "An NPC")])


def contest_options(view: View) -> list[Option]:
    held = {key for sheet in view.sheets.values() for key in (*sheet.attributes, *sheet.powers)}
    lots = [Option(lot.key, lot.name) for lot in view.catalogue.lots if lot.key in held]
    return lots if STUFF in held else [*lots, Option(STUFF, "Stuff")]


class Compare(FreeAction[AuctionTable, View]):
    def offer(self, view: View) -> Offer | None:
        if view.stage not in AT_WAR:
            return None
        between = Subset("between", "Between", living(view), help="Left out, everyone is compared.")
        fields = [Choice("in", "Contest", contest_options(view)), between]
        return Offer("contest", "Compare true ranks", fields, help="Only you see the answer.", rule="TH7")

    def take(self, table: AuctionTable, seat: str, move: Move) -> None:
        sheets = character_sheets(table, move["between"] or table.players, rank_stuff=False)
        traits = {seat: sheet.trait(move["in"]) for seat, sheet in sheets.items()}
        order = sorted(traits, key=lambda seat: traits[seat].standing)
        best = [table.name(seat) for seat in order if traits[seat].standing == traits[order[0]].standing]
        name = next((lot.name for lot in table.tables.of("attribute", "power") if lot.key == move["in"]), "Stuff")
        title = f"{name}: {listed(best)} {'prevails' if len(best) == 1 else 'are evenly matched'}."
        lines = [f"{table.name(seat)}: {traits[seat].words}" for seat in order]
        table.state.contests = [Contest(title=title, lines=lines), *table.state.contests][:CONTESTS_KEPT]
        table.tell(title, rule="TH7", to=[], working=lines)


class MoveHolding(FreeAction[AuctionTable, View]):
    def offer(self, view: View) -> Offer | None:
        if view.stage not in AT_WAR or not view.holdings:
            return None
        return Offer("move", "Move a position or item", [holding_field(view), holder_field(view)], rule="TH7")

    def take(self, table: AuctionTable, seat: str, move: Move) -> None:
        holding = next(each for each in table.state.holdings if each.key == move["what"])
        _hand_over(table, holding, None if move["to"] == NPC else move["to"])


class Remove(FreeAction[AuctionTable, View]):
    """Not while orders are open, for the window would still wait for the character."""

    def offer(self, view: View) -> Offer | None:
        if view.stage != "judgement" or len(view.living) < 2:
            return None
        fields = [Choice("who", "Who", living(view)), Text("text", "What everyone is told", prose=True, optional=True)]
        return Offer("remove", "Remove a character", fields, help="What they hold falls to NPCs.", rule="TH7")

    def take(self, table: AuctionTable, seat: str, move: Move) -> None:
        who = move["who"]
        table.retire(who)
        table.tell(f"{table.name(who)} is out of the war. {move['text']}".strip(), rule="TH7", seat=who)
        for holding in table.state.holdings:
            if holding.seat == who:
                _hand_over(table, holding, None)


def _hand_over(table: AuctionTable, holding: Holding, seat: str | None) -> None:
    before, after = (table.name(each) if each else "an NPC" for each in (holding.seat, seat))
    change = f"stays with {after}" if holding.seat == seat else f"passes from {before} to {after}"
    holding.seat = seat
    table.tell(f"{holding.name} {change}.", rule="TH7", seat=seat)
