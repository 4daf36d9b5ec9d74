"""What the GM can do in the war besides reporting. None of it closes the prompt on which a report is being written."""

from auctions.rules.npcs import NAMELESS, give, holder_name, npc_sheets
from auctions.rules.sheets import STUFF, Sheet, character_sheets
from auctions.rules.state import AT_WAR, AuctionTable, Contest, Holding
from auctions.rules.view import View
from tabletop.actions import FreeAction
from tabletop.fields import Choice, Option, Subset, Text
from tabletop.news import bad, good, grave, notable
from tabletop.offers import Move, Offer
from tabletop.seats import PUBLIC
from tabletop.wording import listed

CONTESTS_KEPT = 6


def living(view: View) -> list[Option]:
    return [Option(seat, view.names[seat]) for seat in view.living]


def _npcs(view: View) -> list[Option]:
    return [Option(key, name, "NPC") for key, name in view.npcs.items()]


def holding_field(view: View) -> Choice:
    things = [Option(each.key, each.name, view.holder(each)) for each in view.holdings]
    return Choice("what", "Position or item", things)


def holder_field(view: View) -> Choice:
    return Choice("to", "To", [*living(view), *_npcs(view), Option(NAMELESS, "An NPC")])


def contest_options(view: View) -> list[Option]:
    sheets = [*view.sheets.values(), *view.npc_sheets.values()]
    held = {key for sheet in sheets for key in (*sheet.attributes, *sheet.powers)}
    lots = [Option(lot.key, lot.name) for lot in view.catalogue.lots if lot.key in held]
    return lots if STUFF in held else [*lots, Option(STUFF, "Stuff")]


class Compare(FreeAction[AuctionTable, View]):
    def offer(self, view: View) -> Offer | None:
        if view.stage not in AT_WAR:
            return None
        options = [*living(view), *_npcs(view)]
        ticked = [option.key for option in options if option.key in view.ticked]
        between = Subset("between", "Between", options, help="Left out, every player is compared.", initial=ticked)
        fields = [Choice("in", "Contest", contest_options(view)), between]
        return Offer("contest", "Compare true ranks", fields, help="Only you see the answer.", rule="TH7")

    def take(self, table: AuctionTable, seat: str, move: Move) -> None:
        sheets: dict[str, Sheet] = {**character_sheets(table, table.players, rank_stuff=False), **npc_sheets(table)}
        names = {key: table.name(key) if key in table.seats else sheet.name for key, sheet in sheets.items()}
        table.state.ticked = move["between"]
        traits = {key: sheets[key].trait(move["in"]) for key in move["between"] or table.players}
        order = sorted(traits, key=lambda seat: traits[seat].standing)
        best = [names[seat] for seat in order if traits[seat].standing == traits[order[0]].standing]
        name = next((lot.name for lot in table.tables.of("attribute", "power") if lot.key == move["in"]), "Stuff")
        title = f"{name}: {listed(best)} {'prevails' if len(best) == 1 else 'are evenly matched'}."
        lines = [f"{names[seat]}: {traits[seat].words}" for seat in order]
        table.state.contests = [Contest(title=title, lines=lines), *table.state.contests][:CONTESTS_KEPT]
        table.tell(title, rule="TH7", to=[], working=lines)


class MoveHolding(FreeAction[AuctionTable, View]):
    def offer(self, view: View) -> Offer | None:
        if view.stage not in AT_WAR or not view.holdings:
            return None
        return Offer("move", "Move a position or item", [holding_field(view), holder_field(view)], rule="TH7")

    def take(self, table: AuctionTable, seat: str, move: Move) -> None:
        holding = next(each for each in table.state.holdings if each.key == move["what"])
        _hand_over(table, holding, move["to"])


class Remove(FreeAction[AuctionTable, View]):
    """Not while orders are open, for the window would still wait for the character."""

    def offer(self, view: View) -> Offer | None:
        if view.stage != "judgement" or len(view.living) < 2:
            return None
        told = Text("text", "What everyone is told", prose=True, markdown=True, optional=True)
        fields = [Choice("who", "Who", living(view)), told]
        return Offer("remove", "Remove a character", fields, help="What they hold falls to NPCs.", rule="TH7")

    def take(self, table: AuctionTable, seat: str, move: Move) -> None:
        who = move["who"]
        table.retire(who)
        text = f"{table.name(who)} is out of the war."
        news = {who: grave("Your character is out of the war"), PUBLIC: notable(text.removesuffix("."))}
        table.tell(f"{text} " if move["text"] else text, prose=move["text"], rule="TH7", seat=who, news=news)
        for holding in table.state.holdings:
            if holding.seat == who:
                _hand_over(table, holding, NAMELESS)


def _hand_over(table: AuctionTable, holding: Holding, holder: str) -> None:
    before, loser = holder_name(table, holding), holding.seat
    stays = holder == (holding.seat or holding.npc or NAMELESS)
    give(table, holding, holder)
    change = f"stays with {before}" if stays else f"passes from {before} to {holder_name(table, holding)}"
    news = {PUBLIC: notable(), loser: bad(f"You lost {holding.name}"), holding.seat: good(f"You gained {holding.name}")}
    table.tell(f"{holding.name} {change}.", rule="TH7", seat=holding.seat, news=None if stays else news)
