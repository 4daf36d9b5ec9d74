from pydantic import Field, SkipValidation

from auctions.rules.catalogue import Catalogue, Category, Lot
from auctions.rules.ladders import Ladder, ladder, rung_words
from auctions.rules.npcs import NpcSheet, npc_sheets
from auctions.rules.sheets import Sheet, character_sheets
from auctions.rules.state import (
    BEFORE_RESULTS,
    SHEETS_SHOWN,
    AuctionTable,
    Character,
    Contest,
    Draft,
    Holding,
    Stage,
    budget,
    places_of,
)
from tabletop.model import Model
from tabletop.seats import GM
from tabletop.wording import always_signed, counted, listed


class Account(Model):
    """A player's part in the results, which everyone may know."""

    modifiers: dict[str, int]
    granted: int
    spent: int
    left: int


class View(Model):
    """`characters` and `sheets` hold the viewer's own, or everyone's for a GM who doesn't play.

    Only that GM has the NPCs' sheets, and the names of those who are secret.
    """

    me: str
    names: dict[str, str]
    called: dict[str, str]
    npcs: dict[str, str]
    npc_sheets: dict[str, NpcSheet]
    removed: list[str]
    points: int
    disclosure: str
    stage: Stage
    category: Category | None
    round: int
    last_round: int
    closed: list[Category]
    places: dict[str, int]
    characters: dict[str, Character]
    ladders: dict[str, Ladder]
    holdings: list[Holding]
    accounts: dict[str, Account]
    sheets: dict[str, Sheet]
    turn: int
    report: str
    report_markdown: bool
    draft: Draft
    contests: list[Contest]
    ticked: list[str]
    monarch: str | None
    moderated: bool = Field(exclude=True)
    catalogue: SkipValidation[Catalogue] = Field(exclude=True)

    @property
    def own(self) -> Character:
        return self.characters[self.me]

    @property
    def living(self) -> list[str]:
        return [seat for seat in self.names if seat not in self.removed]

    def holder(self, holding: Holding) -> str:
        return self.names.get(holding.seat or "") or self.npcs.get(holding.npc or "", "an NPC")

    def live(self, *categories: str | None) -> list[Lot]:
        return [lot for lot in self.catalogue.lots if lot.category in categories and self.places.get(lot.key)]


def view_of(table: AuctionTable, viewer: str) -> View:
    auction = table.state
    known = [seat for seat in auction.characters if viewer in (seat, GM)]
    opened = [*auction.closed, auction.category]
    places = {lot.key: places_of(table, lot) for lot in table.tables.auctioned(len(table.seats))}
    lots = [lot for lot in table.tables.lots if places.get(lot.key)]
    over, ended = auction.stage not in BEFORE_RESULTS, auction.stage in ("ended", *SHEETS_SHOWN)
    on_show = list(auction.characters) if auction.stage in SHEETS_SHOWN else known
    statuses = ("known", "secret") if viewer == GM else ("known",)
    return View(
        me=viewer,
        names={key: seat.name for key, seat in table.seats.items()},
        called={seat: each.called or table.name(seat) for seat, each in auction.characters.items()},
        npcs={key: npc.name for key, npc in auction.npcs.items() if npc.status in statuses},
        npc_sheets=npc_sheets(table) if viewer == GM else {},
        removed=[key for key, seat in table.seats.items() if seat.retired],
        points=budget(table),
        disclosure=table.options.disclosure,
        stage=auction.stage,
        category=auction.category,
        round=auction.round,
        last_round=auction.last_round,
        closed=auction.closed,
        places=places,
        characters={seat: Character.model_validate(auction.characters[seat].model_dump()) for seat in known},
        ladders={lot.key: ladder(table, lot, viewer) for lot in lots if viewer == GM or lot.category in opened},
        holdings=[holding.model_copy() for holding in auction.holdings],
        accounts={seat: _account(each) for seat, each in auction.characters.items()} if over else {},
        sheets=character_sheets(table, on_show, rank_stuff=ended or viewer == GM) if over else {},
        turn=auction.turn,
        report=auction.report,
        report_markdown=auction.report_markdown,
        draft=auction.draft if viewer == GM else Draft(),
        contests=auction.contests if viewer == GM else [],
        ticked=auction.ticked if viewer == GM else [],
        monarch=auction.monarch,
        moderated=table.moderated,
        catalogue=table.tables,
    )


def _account(character: Character) -> Account:
    spent = character.paid - character.purchases.cost
    left = character.points - character.granted_later - spent
    return Account(modifiers=dict(character.modifiers), granted=character.granted, spent=spent, left=left)


def summary(view: View) -> list[str]:
    lines = []
    if sheet := view.sheets.get(view.me):
        lines += [f"{trait.name}: {trait.words}" for trait in (sheet.attributes | sheet.powers).values()]
        lines += [f"You hold {listed(sheet.holdings)}."] if sheet.holdings else []
        extras = [f"{each.extra} ({each.name})" if each.name else each.extra for each in sheet.extras]
        lines += [f"Your extras: {listed(extras)}."] if extras else []
        lines.append(f"You have {sheet.stuff} points left." if view.stage == "extras" else f"{sheet.stuff_words}.")
        if unspent := view.own.advancement.unspent:
            lines.append(f"You have {counted(unspent, 'point')} to spend on advancement.")
    elif own := view.characters.get(view.me):
        lines.append(f"Of your {own.points} points, {own.free} are free, {own.committed} bid and {own.paid} paid.")
        if view.stage == "initial" and (powers := view.live("power")):
            lines.append("A power that you leave out of your initial bids can't be bought afterwards.")
            lines += [f"{lot.name} needs {view.catalogue.lot(lot.needs).name} too." for lot in powers if lot.needs]
        if prizes := [lot for lot in view.live("position", "item") if lot.key in own.modifiers]:
            lines.append(
                f"Your modifiers: {listed(f'{lot.name} {always_signed(own.modifiers[lot.key])}' for lot in prizes)}."
            )
    elif view.sheets and view.stage not in SHEETS_SHOWN:
        for seat, sheet in view.sheets.items():
            traits = [f"{trait.name} {trait.words}" for trait in (sheet.attributes | sheet.powers).values()]
            extras = [f"{bought.extra} {bought.points}" for bought in sheet.extras]
            lines.append(f"{view.names[seat]}: {'; '.join([*traits, *sheet.holdings, *extras, sheet.stuff_words])}.")
    for lot in view.live(view.category):
        rungs = [rung_words(lot, rung, view.names.get(rung.seat or "", "")) for rung in view.ladders[lot.key].rungs]
        lines += [f"{lot.name}: {', '.join(rungs)}"] if rungs else []
    return lines or [f"{len(view.names)} players have {view.points} points each."]
