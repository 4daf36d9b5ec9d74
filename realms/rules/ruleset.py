from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

from realms.rules import battle, invariants, marching, missions, pillage, sieges, spring, year
from realms.rules.actions import DEEDS, Battles
from realms.rules.amendments import table_faults
from realms.rules.bot.diplomacy import answer
from realms.rules.bot.leisure import free_move
from realms.rules.bot.marching import marching_orders
from realms.rules.bot.spring import spring_orders
from realms.rules.economy import forecast, score
from realms.rules.forces import roll_call
from realms.rules.founding import found_world
from realms.rules.geography import place
from realms.rules.options import Options
from realms.rules.people import titled
from realms.rules.picture import master_map
from realms.rules.rulings import RULINGS
from realms.rules.scenarios.rules import Scenarios
from realms.rules.state import State
from realms.rules.tables import Tables, read_tables
from realms.rules.upgrades import four_ways
from realms.rules.view import Campaign, View, seat_view
from tabletop import battles, table_battles
from tabletop.characters import Character
from tabletop.offers import Ask, Move
from tabletop.rules import RuleSet, Upgrade
from tabletop.seats import GM
from tabletop.standings import Score, Standings
from tabletop.steps import Step, steps_in
from tabletop.sums import itemised, total
from tabletop.wording import listed, signed


class Civilized(RuleSet[State, Options, Tables, View]):
    key, name, players = "civilized", "Civilized Campaigns", range(1, 9)
    state_model, options_model, tables_model = State, Options, Tables
    steps = steps_in(year, spring, missions, marching, battle, pillage, sieges, battles, table_battles)
    free_actions = (*DEEDS.values(), Battles())
    upgrades = (Upgrade(snapshot=four_ways),)
    rulings = RULINGS
    scenarios = Scenarios()

    def default_tables(self, options: Options) -> Tables:
        return read_tables()

    def random_options(self, players: int, rng: Random) -> Options:
        switches = ("fast", "storms", "piracy", "scholars", "bargaining", "cards_decide")
        flags: dict[str, Any] = {name: rng.random() < (0.7 if name in switches[1:5] else 0.4) for name in switches}
        five_year = rng.random() < 0.3
        years = rng.choice((10, 20, 40) if five_year else (2, 4, 7, 20 if players < 4 else 6))
        options = Options(
            countries=rng.randint(2, 5), years=years, cities=rng.randint(1, 2), five_year=five_year, **flags
        )
        options.battles = rng.choice(("quick", "quick", "table", *battles.WAYS))
        return options

    def setup_faults(self, options: Options, tables: Tables, players: int, moderated: bool) -> Iterator[str]:
        if unknown := [key for key in tables.start.army if key not in tables.elements]:
            yield f"The starting army has {listed(unknown)}, which the table of elements lacks."

    def table_faults(self, table: Campaign, before: Tables) -> Iterable[str]:
        return table_faults(table, before)

    def set_up(self, table: Campaign) -> State:
        return found_world(table)

    def opening(self) -> Step[Any]:
        return year.Year()

    def view(self, table: Campaign, viewer: str) -> View:
        return seat_view(table, viewer)

    def bot(self, view: View, ask: Ask, rng: Random) -> Move | None:
        match ask.step:
            case "spring":
                return spring_orders(view, rng)
            case "marching":
                return marching_orders(view, rng)
            case "audience":
                return answer(view, ask.about)
            case "battle-report" | "battle-confirmation":
                return table_battles.bot_at_table(ask)
            case "battle-fought":
                return None
        return view.wishes.bot_move(ask.seat) or free_move(view)

    def broken(self, table: Campaign) -> Iterable[str]:
        return invariants.broken(table)

    def characters(self, view: View, seat: str) -> list[Character]:
        """The GM speaks for the automated countries. Two countries may have people of one name."""
        return [
            Character(f"{country.key}-{person.key}", person.name)
            for country in view.world.countries.values()
            if (country.seat or GM) == seat
            for person in (*country.people.values(), *country.scholars.values())
        ]

    def standings(self, view: View) -> Standings:
        scores = []
        for country in view.world.countries.values():
            terms, seats = score(view, country), [country.seat] if country.seat else []
            scores.append(Score(country.name, seats, total(terms), working=itemised(terms)))
        return Standings(scores, "Score", "Countries with equal scores share their place.", "CH8")

    def picture(self, view: View) -> str:
        return master_map(view)

    def summary(self, view: View) -> list[str]:
        world = view.world
        scores = sorted(((total(score(view, each)), each.name) for each in world.countries.values()), reverse=True)
        lines = [f"Scores: {', '.join(f'{name} {points}' for points, name in scores)}."]
        lines += [f"{view.name(war.attacker)} is at war with {view.name(war.defender)}." for war in world.wars]
        lines += table_battles.summaries(view.battles)
        if view.me is None:
            return lines
        country = view.country
        cities = listed([city.name for city in world.cities_of(country.key)])
        return [
            f"{titled(country.sovereign)} rules {country.name}: {cities}.",
            f"Treasury {country.treasury}, with {signed(total(forecast(view, country)))} expected this winter.",
            f"Army {place(world, country.camp)}: {roll_call(view, country.army)}.",
            f"Transports {country.transports}, warships {country.warships}.",
            *lines,
        ]
