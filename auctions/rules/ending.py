"""The table at the end. The throne is won in the story, so there are no standings before that."""

from auctions.rules.sheets import Sheet, worth_of
from auctions.rules.state import SHEETS_SHOWN
from auctions.rules.view import View
from tabletop.standings import Score, Standings


def final_standings(view: View) -> Standings | None:
    if view.stage in SHEETS_SHOWN and view.sheets:
        scores = [_on_paper(view.names[seat], seat, sheet) for seat, sheet in view.sheets.items()]
        why = "The throne goes to whoever the GM crowns, whatever the sheets are worth. " if view.monarch else ""
        return Standings(scores, "Worth on paper", f"{why}Sheets of equal worth share a place.", "TH7")
    if view.stage == "ended":
        scores = [_at_auction(view, seat) for seat in view.names]
        why = "The sheets are still secret, so this counts the auction alone. Equal counts share a place."
        return Standings(scores, "Lots won", why, "T15")
    return None


def _on_paper(name: str, seat: str, sheet: Sheet) -> Score:
    parts = worth_of(sheet)
    working = [f"{part}: {worth:.1f}" for part, worth in parts.items()]
    return Score(name, [seat], round(sum(parts.values()), 1), working=working)


def _at_auction(view: View, seat: str) -> Score:
    won = [
        view.catalogue.lot(key).name
        for key, ladder in view.ladders.items()
        for rung in ladder.rungs
        if rung.seat == seat and (rung.fate in ("won", "advanced") or (rung.fate, rung.rank) == ("ranked", 1))
    ]
    return Score(view.names[seat], [seat], len(won), working=won)
