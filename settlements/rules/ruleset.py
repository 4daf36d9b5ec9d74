from collections.abc import Iterable
from random import Random

from settlements.rules import (
    bargains,
    building,
    campaign,
    dynasty,
    entry,
    festivals,
    invariants,
    marching,
    results,
    rounds,
    spoils,
    start,
)
from settlements.rules.amendments import table_faults
from settlements.rules.bot import choose
from settlements.rules.ending import End, SwitchCampaigns, standings
from settlements.rules.options import Options
from settlements.rules.orders_of_battle import Battles
from settlements.rules.picture import realm_map
from settlements.rules.rulings import RULINGS
from settlements.rules.scenario.rules import RoyalScenarios
from settlements.rules.scenario.starting import first_state
from settlements.rules.state import House, RoyalTable, State
from settlements.rules.summary import summary
from settlements.rules.tables import Tables, read_tables
from settlements.rules.titles import GrantTitle
from settlements.rules.view import View, view_of
from tabletop import battles, names, table_battles
from tabletop.characters import Character
from tabletop.offers import Ask, Move
from tabletop.rules import RuleSet
from tabletop.standings import Standings
from tabletop.steps import steps_in

MOST_SEATS = 24


class BloodRoyale(RuleSet[State, Options, Tables, View]):
    key, name, players = "blood-royale", "Blood Royale", range(2, entry.MOST_HOUSES + 1)
    state_model, options_model, tables_model = State, Options, Tables
    steps = steps_in(
        building, campaign, dynasty, entry, festivals, marching, results, rounds, spoils, start, battles, table_battles
    )
    free_actions = (
        bargains.Accept(),
        bargains.Decline(),
        GrantTitle(),
        bargains.OfferMarriage("male"),
        bargains.OfferMarriage("female"),
        bargains.OfferSettlement(),
        bargains.AskKneeling(),
        bargains.OfferRansom(),
        bargains.Release(),
        entry.Return(),
        Battles(),
    )
    gm_actions = (SwitchCampaigns(), End())
    rulings = RULINGS
    scenarios = RoyalScenarios()

    def default_tables(self, options: Options) -> Tables:
        return read_tables()

    def demo_options(self, players: int) -> Options:
        return Options(rounds=10)

    def random_options(self, players: int, rng: Random) -> Options:
        """Mostly short games, since random play soon stops reaching anything new."""
        return Options(
            rounds=rng.choice((2, 3, 4, 5, 10)),
            succession=rng.choice(("sons", "equal")),
            campaigns=rng.choice(("played", "entered")),
            battles=rng.choice(("quick", "quick", "table", *battles.WAYS)),
        )

    def table_faults(self, table: RoyalTable, before: Tables) -> Iterable[str]:
        return table_faults(table.state.realm, before, table.tables)

    def set_up(self, table: RoyalTable) -> State:
        return first_state(table)

    def opening(self) -> rounds.Rounds:
        return rounds.Rounds()

    def view(self, table: RoyalTable, viewer: str) -> View:
        return view_of(table, viewer)

    def bot(self, view: View, ask: Ask, rng: Random) -> Move | None:
        return choose(view, ask, rng)

    def broken(self, table: RoyalTable) -> Iterable[str]:
        return invariants.broken(table)

    def summary(self, view: View) -> list[str]:
        return summary(view)

    def characters(self, view: View, seat: str) -> list[Character]:
        return [Character(who.key, who.name) for who in view.realm.people_of(seat)]

    def standings(self, view: View) -> Standings | None:
        return standings(view)

    def picture(self, view: View) -> str:
        return realm_map(view)

    def takes_newcomers(self, table: RoyalTable) -> bool:
        return len(table.seats) < MOST_SEATS and entry.has_room(table.state.realm)

    def welcome(self, table: RoyalTable, seat: str) -> None:
        houses = table.state.realm.houses
        houses[seat] = House(name=names.house(table.generator("a house"), [house.name for house in houses.values()]))
        table.spawn(entry.invite(table, seat))
