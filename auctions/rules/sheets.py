"""Character sheets: the true ranks, with all that was bought in secret."""

from collections.abc import Mapping, Sequence

from auctions.rules.catalogue import Catalogue, Lot
from auctions.rules.decrees import UNRANKED
from auctions.rules.ranking import ranks
from auctions.rules.state import AuctionTable, Bought, Character
from auctions.rules.wording import stuff_words
from tabletop.model import Model
from tabletop.wording import ordinal

STUFF = "stuff"
Rungs = Sequence[tuple[int, int]]  # Each public bid on a lot, with its rank.


class Trait(Model):
    """An attribute or a power. In a contest, the lower `standing` wins."""

    name: str
    points: int
    words: str
    standing: float


class Sheet(Model):
    """`stuff_rank` depends on the rivals' secrets, so a player learns it only when the game is over."""

    name: str
    attributes: dict[str, Trait]
    powers: dict[str, Trait]
    holdings: list[str]
    attuned: list[str]
    extras: list[Bought]
    story: str
    markdown: bool
    stuff: int
    stuff_rank: int | None

    @property
    def stuff_words(self) -> str:
        return stuff_words(self.stuff)

    def trait(self, key: str) -> Trait:
        if found := self.attributes.get(key) or self.powers.get(key):
            return found
        if key == STUFF:
            return Trait(name="Stuff", points=self.stuff, words=self.stuff_words, standing=-self.stuff)
        return Trait(name="", points=0, words="none", standing=2 * UNRANKED)


def character_sheets(table: AuctionTable, seats: list[str], rank_stuff: bool) -> dict[str, Sheet]:
    auction, catalogue = table.state, table.tables
    ranked = {lot.key: ranks(lot, auction) for lot in catalogue.of("attribute", "power")}
    stuffs = sorted({character.free for character in auction.characters.values()}, reverse=True)

    def sheet(seat: str, character: Character) -> Sheet:
        attributes = [(lot, _attribute(table, lot, seat, ranked[lot.key])) for lot in catalogue.of("attribute")]
        powers = [(lot, _power(table, lot, seat, ranked[lot.key])) for lot in catalogue.of("power")]
        attuned = {lot.key: bool(lot.attunement) and lot.key in character.bids for lot in catalogue.lots}
        return Sheet(
            name=character.called or table.name(seat),
            attributes=_as_ruled(attributes, character),
            powers=_as_ruled(powers, character),
            holdings=[holding.name for holding in auction.holdings if holding.seat == seat],
            attuned=[lot.name for lot in catalogue.lots if character.attunements.get(lot.key, attuned[lot.key])],
            extras=[*character.purchases.extras, *character.gifts],
            story=character.purchases.story,
            markdown=character.purchases.markdown,
            stuff=character.free,
            stuff_rank=stuffs.index(character.free) + 1 if rank_stuff else None,
        )

    return {seat: sheet(seat, auction.characters[seat]) for seat in seats}


def worth_of(sheet: Sheet) -> dict[str, float]:
    """What each part of a sheet is worth on paper (TH7)."""
    return {
        "Attributes": sum(4 / trait.standing for trait in sheet.attributes.values()),
        "Powers": sum(0.5 + 2 / trait.standing for trait in sheet.powers.values()),
        "Positions and items": 1.5 * len(sheet.holdings),
        "Extras and Stuff": (sheet.stuff + 2 * sum(each.points for each in sheet.extras)) / 100,
    }


def might(sheet: Sheet) -> float:
    return sum(worth_of(sheet).values())


def on_paper(sheets: Mapping[str, Sheet]) -> list[tuple[int, str, float]]:
    """Each seat with its place and its worth, the strongest first."""
    worth = {seat: round(might(sheet), 1) for seat, sheet in sheets.items()}
    order = sorted(worth.values(), reverse=True)
    return sorted((order.index(each) + 1, seat, each) for seat, each in worth.items())


def _as_ruled(bought: Sequence[tuple[Lot, Trait | None]], character: Character) -> dict[str, Trait]:
    traits: dict[str, Trait] = {}
    for lot, trait in bought:
        if (decree := character.decrees.get(lot.key)) is None:
            traits |= {lot.key: trait} if trait else {}
        elif decree.standing is not None:
            points = trait.points if trait else 0
            traits[lot.key] = Trait(name=lot.name, points=points, words=decree.words, standing=decree.standing)
    return traits


def _attribute(table: AuctionTable, lot: Lot, seat: str, ranked: dict[str, int]) -> Trait:
    character = table.state.characters[seat]
    purchases = character.purchases
    total = max(purchases.buy_ups.get(lot.key, 0), character.advancement.totals.get(lot.key, 0))
    if total > character.held(lot.key):
        return bought_attribute(lot, total, _rungs(table, lot, ranked), ranked.get(seat) == 1)
    if seat in ranked:
        points = character.held(lot.key)
        return Trait(name=lot.name, points=points, words=f"{ordinal(ranked[seat])} rank", standing=ranked[seat])
    for sold in table.tables.sell_downs:
        if purchases.sold.get(lot.key) == sold.key:
            return Trait(name=lot.name, points=-sold.points, words=f"{sold.name} rank", standing=UNRANKED + sold.points)
    return Trait(name=lot.name, points=0, words="Amber rank", standing=UNRANKED)


def _rungs(table: AuctionTable, lot: Lot, ranked: dict[str, int]) -> Rungs:
    return [(table.state.characters[seat].held(lot.key), rank) for seat, rank in ranked.items()]


def bought_attribute(lot: Lot, total: int, rungs: Rungs, was_first: bool) -> Trait:
    """A total that was bought in secret. It is placed by the public rungs alone, so it tells nothing of a rival's.

    Above the top rung the higher total stands first, and of two equal ones that of the auction's winner.
    """
    if reached := [rank for amount, rank in rungs if amount >= total]:
        rank = max(reached) + 0.5
        return Trait(name=lot.name, points=total, words=f"rank {rank:g}", standing=rank)
    lead = 2 * (total - max((amount for amount, _ in rungs), default=0)) + was_first
    words = f"above {'1st' if rungs else 'Amber'} rank, at {total}"
    return Trait(name=lot.name, points=total, words=words, standing=0.5 + 0.5 / lead)


def bought_power(lot: Lot, total: int, rungs: Rungs, catalogue: Catalogue) -> Trait:
    """A power that advancement has bought. Where powers are auctioned, only the winner has the whole of one (T9)."""
    if total == lot.basic:
        return Trait(name=lot.name, points=total, words="basic", standing=UNRANKED)
    if catalogue.fixed_powers:
        return Trait(name=lot.name, points=total, words="advanced", standing=1)
    rank = max((rank for amount, rank in rungs if amount >= total), default=1) + 0.5
    return Trait(name=lot.name, points=total, words=f"partial, rank {rank:g}", standing=rank)


def _power(table: AuctionTable, lot: Lot, seat: str, ranked: dict[str, int]) -> Trait | None:
    character, rank = table.state.characters[seat], ranked.get(seat)
    if total := character.advancement.totals.get(lot.key):
        return bought_power(lot, total, _rungs(table, lot, ranked), table.tables)
    points = character.purchases.powers.get(lot.key) or character.held(lot.key)
    if not points:
        return None
    if points == lot.basic:
        return Trait(name=lot.name, points=points, words="basic", standing=UNRANKED)
    words = f"partial, {ordinal(rank)} rank" if rank and rank > 1 else "advanced"
    return Trait(name=lot.name, points=points, words=words, standing=rank or 1)
