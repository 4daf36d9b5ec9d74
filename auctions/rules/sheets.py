"""Character sheets: the true ranks, with all that was bought in secret."""

from collections.abc import Mapping, Sequence

from auctions.rules.catalogue import Lot
from auctions.rules.ranking import ranks
from auctions.rules.state import AuctionTable, Bought, Character
from auctions.rules.wording import stuff_words
from tabletop.model import Model
from tabletop.wording import ordinal

STUFF = "stuff"
UNRANKED = 1000


class Trait(Model):
    """An attribute or a power. In a contest, the lower `standing` wins."""

    name: str
    points: int
    words: str
    standing: float


class Sheet(Model):
    """`stuff_rank` depends on the rivals' secrets, so a player learns it only when the game is over."""

    attributes: dict[str, Trait]
    powers: dict[str, Trait]
    holdings: list[str]
    attuned: list[str]
    extras: list[Bought]
    story: str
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
        powers = [(lot, _power(lot, character, ranked[lot.key].get(seat))) for lot in catalogue.of("power")]
        attuned = {lot.key: bool(lot.attunement) and lot.key in character.bids for lot in catalogue.lots}
        return Sheet(
            attributes=_as_ruled(attributes, character),
            powers=_as_ruled(powers, character),
            holdings=[holding.name for holding in auction.holdings if holding.seat == seat],
            attuned=[lot.name for lot in catalogue.lots if character.attunements.get(lot.key, attuned[lot.key])],
            extras=[*character.purchases.extras, *character.gifts],
            story=character.purchases.story,
            stuff=character.free,
            stuff_rank=stuffs.index(character.free) + 1 if rank_stuff else None,
        )

    return {seat: sheet(seat, auction.characters[seat]) for seat in seats}


def might(sheet: Sheet) -> float:
    """What a sheet is worth on paper (TH7)."""
    ranks = sum(4 / trait.standing for trait in sheet.attributes.values())
    powers = sum(0.5 + 2 / trait.standing for trait in sheet.powers.values())
    luck = (sheet.stuff + 2 * sum(each.points for each in sheet.extras)) / 100
    return ranks + powers + 1.5 * len(sheet.holdings) + luck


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
    characters = table.state.characters
    purchases = characters[seat].purchases
    if (total := purchases.buy_ups.get(lot.key, 0)) > characters[seat].held(lot.key):
        # A ruling may since have moved the rung that was bought up to.
        rank = (
            max((rank for other, rank in ranked.items() if characters[other].held(lot.key) >= total), default=0) + 0.5
        )
        return Trait(name=lot.name, points=total, words=f"rank {rank:g}", standing=rank)
    if seat in ranked:
        points = characters[seat].held(lot.key)
        return Trait(name=lot.name, points=points, words=f"{ordinal(ranked[seat])} rank", standing=ranked[seat])
    for sold in table.tables.sell_downs:
        if purchases.sold.get(lot.key) == sold.key:
            return Trait(name=lot.name, points=-sold.points, words=f"{sold.name} rank", standing=UNRANKED + sold.points)
    return Trait(name=lot.name, points=0, words="Amber rank", standing=UNRANKED)


def _power(lot: Lot, character: Character, rank: int | None) -> Trait | None:
    points = character.purchases.powers.get(lot.key) or character.held(lot.key)
    if not points:
        return None
    if points == lot.basic:
        return Trait(name=lot.name, points=points, words="basic", standing=UNRANKED)
    words = f"partial, {ordinal(rank)} rank" if rank and rank > 1 else "advanced"
    return Trait(name=lot.name, points=points, words=words, standing=rank or 1)
