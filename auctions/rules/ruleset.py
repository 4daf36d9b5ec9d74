from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from auctions.rules import bidding, collected, course, extras, secrets, war
from auctions.rules.advancement import Advance, AwardPoints
from auctions.rules.amendments import change_faults
from auctions.rules.bot import choose
from auctions.rules.casting import WriteNpc, WriteSheet
from auctions.rules.catalogue import MOST_PLAYERS, Catalogue, preset
from auctions.rules.ending import final_standings
from auctions.rules.invariants import broken
from auctions.rules.judging import Compare, MoveHolding, Remove
from auctions.rules.options import Options
from auctions.rules.picture import board_picture
from auctions.rules.rulings import RULINGS
from auctions.rules.state import Auction, AuctionTable, new_auction
from auctions.rules.view import View, summary, view_of
from tabletop.characters import Character
from tabletop.events import Event
from tabletop.offers import Ask, Move
from tabletop.rules import RuleSet
from tabletop.seats import GM
from tabletop.standings import Standings
from tabletop.steps import Step, steps_in


class ThroneWar(RuleSet[Auction, Options, Catalogue, View]):
    key, name, players, usual_players = "throne-war", "Throne War", range(2, MOST_PLAYERS + 1), 6
    state_model, options_model, tables_model = Auction, Options, Catalogue
    steps = steps_in(course, bidding, collected, extras, war)
    free_actions = (Advance(), WriteSheet())
    gm_actions = (Compare(), MoveHolding(), Remove(), AwardPoints(), war.SaveDraft(), WriteNpc())
    rulings = RULINGS
    lasting_secrets = True

    def default_tables(self, options: Options) -> Catalogue:
        return preset(options.preset)

    def demo_options(self, players: int) -> Options:
        return Options(review="none")

    def random_options(self, players: int, rng: Random) -> Options:
        return Options(
            preset=rng.choice(["throne-war", "throne-war", "throne-war", "classic"]),
            points=rng.choice([None, None, 60, 250]),
            raises=rng.randint(1, 3),
            disclosure=rng.choice(["names", "amounts", "rank"]),
            review=rng.choice(["none", "initial", "every"]),
            war=rng.random() < 0.8,
        )

    def setup_faults(self, options: Options, tables: Catalogue, players: int, moderated: bool) -> Iterable[str]:
        faults = list(tables.faults(options.points or tables.points))
        if not tables.auctioned(players):
            faults.append(f"There is nothing to auction with {players} players. Add a lot first.")
        return faults or collected.collected_faults(options, tables, players)

    def table_faults(self, table: AuctionTable, before: Catalogue) -> Iterable[str]:
        return change_faults(table, before)

    def set_up(self, table: AuctionTable) -> Auction:
        return new_auction(table)

    def opening(self) -> Step[Any]:
        return course.Course()

    def view(self, table: AuctionTable, viewer: str) -> View:
        return view_of(table, viewer)

    def veiled(self, table: AuctionTable) -> Auction:
        return secrets.without_unopened_bids(table)

    def blind_gm_reads(self, event: Event) -> bool:
        return secrets.is_about_sheets_or_war(event)

    def opens(self, table: AuctionTable, event: Event) -> bool:
        return secrets.opens_with_the_sheets(table, event)

    def left_to_open(self, table: AuctionTable) -> str | None:
        return "the character sheets" if table.state.stage == "ended" else None

    def open_secrets(self, table: AuctionTable) -> None:
        secrets.show_sheets(table)

    def bot(self, view: View, ask: Ask, rng: Random) -> Move | None:
        return choose(view, ask, rng)

    def broken(self, table: AuctionTable) -> Iterable[str]:
        return broken(table)

    def summary(self, view: View) -> list[str]:
        return summary(view)

    def standings(self, view: View) -> Standings | None:
        return final_standings(view)

    def characters(self, view: View, seat: str) -> Sequence[Character]:
        if seat != GM:
            return [Character(seat, view.called[seat])]
        return [Character(key, name) for key, name in view.npcs.items()]

    def picture(self, view: View) -> str | None:
        return board_picture(view)
