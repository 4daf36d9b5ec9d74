"""What follows from the initial bids, whether they were sealed here or collected on a sheet."""

from auctions.rules.awards import withdraw
from auctions.rules.modifiers import modifier, modifier_working
from auctions.rules.npcs import impartial_npc
from auctions.rules.state import AuctionTable, budget, live_lots, places_of
from tabletop.news import minor
from tabletop.wording import always_signed, counted, listed


def announce_auction(table: AuctionTable) -> None:
    players = len(table.seats)
    table.tell(f"The auction opens. Each of the {players} players has {budget(table)} points.", rule="TH1")
    if table.reviewed and table.options.review != "none" and not table.tables.collected:
        rounds = "every round" if table.options.review == "every" else "the initial bids"
        table.tell(f"The GM has {counted(table.options.review_hours, 'hour')} to review {rounds}.", rule="TH8")
    for lot in live_lots(table, "position", "item"):
        places = places_of(table, lot)
        if lot.shrinks:
            text = f"With {players} players, {lot.name} is one lot with {counted(places, 'place')}"
            table.tell(f"{text}, picked from {listed(lot.picks)}." if lot.picks else f"{text}.", rule="T17")
        elif places < max(lot.places.values()):
            table.tell(f"With {players} players, {lot.name} has {counted(places, 'place')}.", rule="T19")


def work_out_modifiers(table: AuctionTable) -> None:
    lots = live_lots(table, "position", "item")
    for seat, character in table.state.characters.items() if lots else ():
        initial = {lot: bid.initial for lot, bid in character.bids.items()}
        character.modifiers = {lot.key: modifier(lot, initial) for lot in lots}
        values = listed(f"{lot.name} {always_signed(character.modifiers[lot.key])}" for lot in lots)
        working = [f"{lot.name}: {modifier_working(lot, initial, table.tables)}" for lot in lots]
        news = minor("Your modifiers on positions and items are worked out")
        table.whisper(f"{table.name(seat)}'s modifiers are {values}.", seat, rule="T7", working=working, news=news)


def withdraw_unwanted(table: AuctionTable) -> None:
    for lot in live_lots(table, "position", "item"):
        bids = len(table.state.bids_on(lot.key))
        if not bids:
            npc = table.state.npcs[impartial_npc(table, lot)].name
            text = f"Nobody bid on {lot.name}. It goes to an impartial NPC, {npc}, who is nobody's ally."
            table.tell(text, rule="T4", news=minor(f"Nobody bid on {lot.name}, so an NPC has it"))
            withdraw(table, lot)
        elif lot.shrinks and bids < places_of(table, lot):
            table.state.caps[lot.key] = bids
            text = f"{lot.name} drew only {counted(bids, 'initial bid')}, and so has {counted(bids, 'place')}."
            table.tell(text, rule="T18")


def announce_results(table: AuctionTable) -> None:
    table.state.category = None
    working = [
        f"{table.name(seat)}: {character.points} − {character.paid} = {character.free} left"
        for seat, character in table.state.characters.items()
    ]
    news = minor(topic="initial-bids")
    table.tell("The auction is over, and all its results are public.", rule="T15", working=working, news=news)
