"""Closing a category: who wins, who pays, and who picks what."""

from collections.abc import Sequence

from auctions.rules.catalogue import Category, Lot, slug
from auctions.rules.draws import draw_tie
from auctions.rules.facts import ClosedBid, LotClosed
from auctions.rules.headlines import closing_mark
from auctions.rules.npcs import impartial_npc
from auctions.rules.ranking import ranks, strengths
from auctions.rules.state import AuctionTable, Character, Fate, Holding, live_lots, places_of, price_paid
from auctions.rules.wording import effective_sum
from tabletop.news import good, minor
from tabletop.seats import PUBLIC
from tabletop.wording import counted, listed, ordinal

FATES = {
    "basic": "the basic power",
    "partial": "a partial power",
    "advanced": "the advanced power",
    "won": "wins",
    "refunded": "refunded",
    "forfeited": "given up and refunded",
    "attuned": "attuned",
}


def close_category(table: AuctionTable, category: Category) -> None:
    lots = live_lots(table, category)
    if category == "attribute":
        for lot in lots:
            _close_attribute(table, lot)
    elif category == "power":
        for lot in lots:
            _close_power(table, lot)
    else:
        given_up: dict[str, list[str]] = {lot.key: [] for lot in lots}
        _find_winners(table, lots, given_up)
        for lot in lots:
            _close_prize(table, lot, given_up[lot.key])
    table.state.closed.append(category)
    for character in table.state.characters.values():
        character.limits = [limit for limit in character.limits if limit.lot not in {lot.key for lot in lots}]


def _close_attribute(table: AuctionTable, lot: Lot) -> None:
    ranked = ranks(lot, table.state)
    for seat in ranked:
        table.state.characters[seat].settle(lot, "ranked")
    first = [seat for seat, rank in ranked.items() if rank == 1]
    if first:
        amount = table.state.characters[first[0]].held(lot.key)
        verb = "is first" if len(first) == 1 else "share first rank"
        announce_lot(table, lot, f"{listed(map(table.name, first))} {verb} in {lot.name}, at {amount}.", "TH5", first)
    else:
        announce_lot(table, lot, f"Nobody bid on {lot.name}, so everyone has Amber rank.", "TH5", first)


def power_fate(rank: int | None) -> Fate:
    return "basic" if rank is None else "advanced" if rank == 1 else "partial"


def losing_fate(lot: Lot, given_up: bool = False) -> Fate:
    return "attuned" if lot.attunement else "forfeited" if given_up else "refunded"


def _close_power(table: AuctionTable, lot: Lot) -> None:
    _find_winners(table, [lot], {lot.key: []})
    ranked, bids = ranks(lot, table.state), table.state.bids_on(lot.key)
    for seat in bids:
        table.state.characters[seat].settle(lot, power_fate(ranked.get(seat)))
    forms = {"advanced": f"Advanced {lot.name}", "partial": "A partial power", "basic": f"Basic {lot.name}"}
    if not lot.contested:
        forms["basic"] = lot.name
    holders = {form: [table.name(seat) for seat in bids if bids[seat].fate == fate] for fate, form in forms.items()}
    if bids:
        text = " ".join(f"{form} goes to {listed(names)}." for form, names in holders.items() if names)
        announce_lot(table, lot, text, "T9" if ranked else "T1", list(ranked)[:1])
    _explain_tie(table, lot, list(ranked), 1)


def _find_winners(table: AuctionTable, lots: Sequence[Lot], given_up: dict[str, list[str]]) -> None:
    """Let multiple winners choose, and draw a tie only when nothing else can settle it."""
    while True:
        cuts = {lot.key: _cut(table, lot, given_up[lot.key]) for lot in lots}
        if lots and lots[0].category == "position" and _keep_one_position(table, lots, cuts, given_up):
            continue
        tied = next((lot for lot in lots if cuts[lot.key][1]), None)
        if tied is None:
            return
        draw_tie(table, tied, cuts[tied.key][1], decides_winner=True)


def _cut(table: AuctionTable, lot: Lot, given_up: Sequence[str]) -> tuple[list[str], list[str]]:
    """Those who are sure of a place, the best first, and those who are level for the last one."""
    found = {seat: strength for seat, strength in strengths(lot, table.state).items() if seat not in given_up}
    order, places = sorted(found, key=found.__getitem__, reverse=True), places_of(table, lot)
    if len(order) <= places or found[order[places - 1]] > found[order[places]]:
        return order[:places], []
    last = found[order[places]]
    return [seat for seat in order if found[seat] > last], [seat for seat in order if found[seat] == last]


def positions_liked(lots: Sequence[Lot], character: Character) -> list[Lot]:
    """In the order in which the player would keep them (T14)."""
    by_bid = sorted(lots, key=lambda lot: -character.held(lot.key))
    return sorted(by_bid, key=lambda lot: [*character.keeps, lot.key].index(lot.key))


def _keep_one_position(
    table: AuctionTable,
    lots: Sequence[Lot],
    cuts: dict[str, tuple[list[str], list[str]]],
    given_up: dict[str, list[str]],
) -> bool:
    for seat, character in table.state.characters.items():
        liked = positions_liked(lots, character)
        in_reach = [lot for lot in liked if seat in cuts[lot.key][0] + cuts[lot.key][1]]
        kept = next((index for index, lot in enumerate(in_reach) if seat in cuts[lot.key][0]), len(in_reach))
        if dropped := in_reach[kept + 1 :]:
            for lot in dropped:
                given_up[lot.key].append(seat)
            text = f"{table.name(seat)} may hold one position, and keeps {in_reach[kept].name}"
            table.tell(f"{text} rather than {listed(lot.name for lot in dropped)}.", rule="T14", seat=seat)
            return True
    return False


def _close_prize(table: AuctionTable, lot: Lot, given_up: Sequence[str]) -> None:
    winners, found = _cut(table, lot, given_up)[0], strengths(lot, table.state)
    for level in dict.fromkeys(found[seat] for seat in winners) if lot.picks else ():
        if len(tied := [seat for seat in winners if found[seat] == level]) > 1:
            draw_tie(table, lot, tied, decides_winner=False)
    order = list(ranks(lot, table.state))
    winners, losers = [seat for seat in order if seat in winners], [seat for seat in order if seat not in winners]
    for seat in order:
        table.state.characters[seat].settle(lot, "won" if seat in winners else losing_fate(lot, seat in given_up))
    text = f"{lot.name} goes to {listed(map(table.name, winners))}." if winners else f"Nobody keeps {lot.name}."
    if spare := places_of(table, lot) - len(winners):
        text += f" An impartial NPC takes {counted(spare, 'place')}."
    announce_lot(table, lot, text, "T5", winners)
    _explain_tie(table, lot, [seat for seat in order if seat not in given_up], len(winners))
    back = {seat: table.state.characters[seat].held(lot.key) - lot.attunement for seat in losers}
    refunds = listed(f"{amount} to {table.name(seat)}" for seat, amount in back.items())
    if losers and lot.attunement:
        text = f"Each losing bidder on {lot.name} pays {lot.attunement} and is attuned. The rest goes back: {refunds}."
        table.tell(text, rule="T13")
    elif losers:
        table.tell(f"The other bids on {lot.name} go back: {refunds}.", rule="T12")


def _explain_tie(table: AuctionTable, lot: Lot, order: Sequence[str], winners: int) -> None:
    if not 0 < winners < len(order):
        return
    found, (winner, loser) = strengths(lot, table.state), order[winners - 1 : winners + 1]
    if found[winner][0] == found[loser][0] and found[winner][:3] != found[loser][:3]:
        why = "has the higher actual bid" if found[winner][1] > found[loser][1] else "got there in an earlier round"
        text = f"{table.name(winner)} and {table.name(loser)} are level on {lot.name} at {found[winner][0]}"
        table.tell(f"{text}, but {table.name(winner)} {why}.", rule="T10", seat=winner)


def announce_lot(table: AuctionTable, lot: Lot, text: str, rule: str, first: Sequence[str] = ()) -> None:
    ranked, bids = ranks(lot, table.state), table.state.bids_on(lot.key)
    closed = [
        ClosedBid(
            seat=seat,
            name=table.name(seat),
            totals=bids[seat].totals,
            modifier=table.state.characters[seat].modifiers.get(lot.key, 0),
            rank=ranked.get(seat),
            fate=bids[seat].fate,
            paid=price_paid(lot, bids[seat].amount, bids[seat].fate),
        )
        for seat in dict.fromkeys([*ranked, *bids])
    ]
    fact = LotClosed(lot=lot.key, name=lot.name, category=lot.category, bids=closed)
    working = [_working(lot, bid) for bid in closed]
    news = {PUBLIC: minor(topic=f"lot-{lot.key}")} | {bid.seat: closing_mark(lot, bid) for bid in closed}
    table.tell(text, rule=rule, seat=first[0] if len(first) == 1 else None, working=working, fact=fact, news=news)


def _working(lot: Lot, bid: ClosedBid) -> str:
    amount = bid.totals[-1][1]
    rank = f"{ordinal(bid.rank)}: " if bid.rank else ""
    fate = f", {FATES[bid.fate]}" if bid.fate in FATES else ""
    return f"{rank}{bid.name}, {effective_sum(amount, bid.modifier) if lot.prize else amount}{fate}"


def winners_of(table: AuctionTable, lot: Lot) -> list[str]:
    bids = table.state.bids_on(lot.key)
    return [seat for seat in ranks(lot, table.state) if bids[seat].fate == "won"]


def withdraw(table: AuctionTable, lot: Lot) -> None:
    """An unsold position or item leaves the auction, and goes to NPCs."""
    table.state.caps[lot.key] = 0
    for character in table.state.characters.values():
        character.strike(lot)
        character.limits = [limit for limit in character.limits if limit.lot != lot.key]
    hand_out(table, lot)


def hand_out(table: AuctionTable, lot: Lot) -> None:
    """Winners pick in rank order, by the ranking that they gave. What is left is an NPC's."""
    winners = winners_of(table, lot)
    left = list(lot.picks) or [lot.name] * lot.places_for(len(table.seats))
    for seat in winners:
        liked = table.state.characters[seat].picks
        pick = min(left, key=lambda name: [*liked, slug(name)].index(slug(name)))
        left.remove(pick)
        _hold(table, lot, pick, seat)
        if lot.picks:
            news = good(f"For {lot.name}, you picked {pick}")
            table.tell(f"For {lot.name}, {table.name(seat)} picks {pick}.", rule="T11", seat=seat, news=news)
    unfilled = lot.places_for(len(table.seats)) - len(winners)
    for number, pick in enumerate(left):
        _hold(table, lot, pick, None, impartial_npc(table, lot) if number < unfilled else None)


def _hold(table: AuctionTable, lot: Lot, pick: str, seat: str | None, npc: str | None = None) -> None:
    key, name = (slug(pick), f"{lot.name} ({pick})") if lot.picks else (lot.key, pick)
    add_holding(table, Holding(key=key, lot=lot.key, name=name, seat=seat, npc=npc))


def add_holding(table: AuctionTable, holding: Holding) -> None:
    holdings = table.state.holdings
    while any(each.key == holding.key for each in holdings):
        holding.key = f"{holding.key}-{len(holdings) + 1}"
    holdings.append(holding)
