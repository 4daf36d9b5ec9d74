"""The GM's own characters, and the impartial ones who take what nobody bought (T4, TH10)."""

from auctions.rules.catalogue import Lot
from auctions.rules.decrees import FORMS, npc_ranks, unranked
from auctions.rules.sheets import Sheet, Trait
from auctions.rules.state import AuctionTable, Holding, Npc, NpcStatus

NAMELESS = "npc"
FITTING_RANK = "2.5"
NAMES = (
    *("Lord Aldous Venn", "Dame Isaude Harrow", "Ser Tancred Moyle", "Lady Oriel Thane", "Master Quill"),
    *("Dame Perpetua Rook", "Lord Emeric Sayle", "Lady Maud Corvane", "Ser Jocelin Ash", "Mother Ysolt"),
)


class NpcSheet(Sheet):
    status: NpcStatus
    impartial: bool
    ranks: dict[str, str]


def impartial_npc(table: AuctionTable, lot: Lot) -> str:
    """The key of the lot's NPC, who is made now if need be, and is good at what the lot's modifier rewards."""
    npcs, key = table.state.npcs, f"npc-{lot.key}"
    if key not in npcs:
        suited = {key for term in lot.terms if not term.penalty for key in term.lots}
        ranks = {each.key: FITTING_RANK for each in table.tables.of("attribute") if each.key in suited}
        ranks |= {each.key: "basic" for each in table.tables.of("power") if each.key in suited or each.compulsory}
        number = sum(npc.impartial for npc in npcs.values())
        name = NAMES[number] if number < len(NAMES) else f"Keeper of {lot.name}"
        npcs[key] = Npc(name=name, impartial=True, ranks=ranks)
    npcs[key].status = "known"
    return key


def npc_sheets(table: AuctionTable) -> dict[str, NpcSheet]:
    attributes = npc_ranks(table.tables, len(table.seats))

    def traits(npc: Npc, category: str) -> dict[str, Trait]:
        decrees, found = FORMS if category == "power" else attributes, {}
        for lot in table.tables.of(category):
            decree = decrees.get(npc.ranks.get(lot.key, ""), decrees[unranked(lot)])
            if decree.standing is not None:
                found[lot.key] = Trait(name=lot.name, points=0, words=decree.words, standing=decree.standing)
        return found

    return {
        key: NpcSheet(
            name=npc.name,
            attributes=traits(npc, "attribute"),
            powers=traits(npc, "power"),
            holdings=[holding.name for holding in table.state.holdings if holding.npc == key],
            attuned=[],
            extras=[],
            story=npc.story,
            markdown=True,
            stuff=npc.stuff,
            stuff_rank=None,
            status=npc.status,
            impartial=npc.impartial,
            ranks=dict(npc.ranks),
        )
        for key, npc in table.state.npcs.items()
    }


def give(table: AuctionTable, holding: Holding, holder: str) -> None:
    """To a seat, an NPC, or `NAMELESS`. Who holds what is public, so an NPC who is given something becomes known."""
    holding.seat = holder if holder in table.seats else None
    holding.npc = holder if holder in table.state.npcs else None
    if holding.npc:
        table.state.npcs[holder].status = "known"


def holder_name(table: AuctionTable, holding: Holding) -> str:
    if holding.seat:
        return table.name(holding.seat)
    return table.state.npcs[holding.npc].name if holding.npc else "an NPC"
