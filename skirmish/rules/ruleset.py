from collections.abc import Iterable, Iterator
from random import Random

from skirmish.rules import battle, captains, invariants
from skirmish.rules.aim_words import needs_words
from skirmish.rules.battle_plan import unsuited
from skirmish.rules.bot import defence, field, planning
from skirmish.rules.drawing.table import picture
from skirmish.rules.handing_over import HandOver, TakeBack
from skirmish.rules.line_up import usual_line
from skirmish.rules.orders import WakeFirst
from skirmish.rules.rulings import RULINGS
from skirmish.rules.scenario import Scenario
from skirmish.rules.scenario_rules import MOST_A_SIDE, SCENARIOS
from skirmish.rules.shipped import scenario_names, shared
from skirmish.rules.standings import standings_of
from skirmish.rules.state import SIDES, Raid, RaidTable
from skirmish.rules.table_faults import change_faults
from skirmish.rules.tables import Numbers, Options, Tables, joined, read_numbers
from skirmish.rules.upgrades import UPGRADES
from skirmish.rules.usual_plan import usual_battle_plan
from skirmish.rules.view import RaidView, view_of
from tabletop.characters import Character
from tabletop.offers import Ask, Move
from tabletop.rules import RuleSet
from tabletop.seats import Seat
from tabletop.standings import Standings
from tabletop.steps import Step, steps_in


class RegaliaRaid(RuleSet[Raid, Options, Tables, RaidView]):
    key, name = "regalia-raid", "The Regalia Raid"
    players, usual_players = range(2, 2 * MOST_A_SIDE + 1), 2
    state_model, options_model, tables_model = Raid, Options, Numbers
    steps = steps_in(battle)
    free_actions = [WakeFirst(), HandOver(), TakeBack()]
    rulings = RULINGS
    scenarios = SCENARIOS
    upgrades = UPGRADES

    def default_tables(self, options: Options) -> Numbers:
        return read_numbers()

    def tables_with_scenario(self, tables: Numbers, scenario: Scenario | None, options: Options) -> Tables:
        return joined(tables, scenario or shared(options.scenario))

    def random_options(self, players: int, rng: Random) -> Options:
        attackers = rng.randint(max(1, players - MOST_A_SIDE), min(MOST_A_SIDE, players - 1))
        options = Options(scenario=rng.choice(list(scenario_names())), attackers=attackers)
        too_small = any(SCENARIOS.seating_faults(shared(options.scenario), options, players))
        return Options(attackers=attackers) if too_small else options

    def idle_options(self, options: Options, scenario: Scenario) -> list[str]:
        return ["fought"] if options.fought == "turns" and unsuited(scenario) else []

    def table_faults(self, table: RaidTable, before: Tables) -> Iterator[str]:
        return change_faults(table, before)

    def seating(self, players: int, options: Options) -> list[Seat]:
        return SCENARIOS.seating(shared(options.scenario), options, players)

    def set_up(self, table: RaidTable) -> Raid:
        return battle.muster(table)

    def opening(self) -> Step[RaidTable]:
        return battle.Battle()

    def view(self, table: RaidTable, viewer: str) -> RaidView:
        return view_of(table, viewer)

    def bot(self, view: RaidView, ask: Ask, rng: Random) -> Move | None:
        if ask.free:
            return defence.waking(view)
        if view.fought != "turns":
            return captains.suggested_orders(view) if view.turn else usual_battle_plan(view)
        if ask.step == "deploy":
            return defence.deployment(view, rng)
        if ask.step == "line-up":
            return usual_line(view, rng)
        if ask.step == "plan":
            return planning.usual_plan(view)
        return field.orders(view, rng)

    def characters(self, view: RaidView, seat: str) -> list[Character]:
        units = {unit.key for unit in view.units if unit.seat == seat}
        return [Character(each.key, each.name) for each in view.figures if each.leader and each.unit in units]

    def standings(self, view: RaidView) -> Standings | None:
        return standings_of(view)

    def broken(self, table: RaidTable) -> Iterable[str]:
        return invariants.broken(table)

    def summary(self, view: RaidView) -> list[str]:
        scenario = view.tables.scenario
        if not view.turn:
            return [scenario.name or "The battle is about to begin.", *aim_lines(view)]
        lines = [f"Turn {view.turn} of {view.last_turn}.{_conditions(view)}", *filter(None, [prize_line(view)])]
        lines += aim_lines(view)
        for unit in view.units:
            if figures := [each for each in view.members(unit.key) if not each.posted] or view.members(unit.key):
                asleep = sum(figure.pose == "asleep" for figure in figures)
                notes = [f"{len(figures)} at {figures[0].at[0]:.0f}/{figures[0].at[1]:.0f}"]
                if figures[0].pose == "waiting" and unit.arrives:
                    notes.append(f"arriving on turn {unit.arrives}")
                if unit.hidden:
                    notes.append("hidden")
                notes += [f"{asleep} asleep"] * bool(asleep)
                notes += [unit.nerve.replace("-", " ")] if unit.nerve and unit.nerve != "steady" else []
                notes += [f"ordered to {unit.command.do}"] if unit.command else []
                lines.append(f"{unit.name}{' (yours)' * (unit.seat == view.me)}: {', '.join(notes)}.")
        return lines

    def picture(self, view: RaidView) -> str:
        return picture(view.tables, view.scene(), f"The table on turn {view.turn}" if view.turn else "The table")


def aim_lines(view: RaidView) -> list[str]:
    """Each side's objectives and how they stand, the reader's own first."""
    scenario, lines = view.tables.scenario, []
    for side in sorted(SIDES, key=lambda each: each != view.side):
        aims = [f"{aim.words} ({aim.state})" if view.turn else aim.words for aim in view.aims if aim.side == side]
        if aims:
            lines.append(f"{scenario.side_title(side)}. {needs_words(scenario, side)}: {'; '.join(aims)}.")
    return lines


def _conditions(view: RaidView) -> str:
    things, parts = view.things, view.tables.scenario.parts
    weather = ["the mist lies thick" if things.mist else "the air is clear"] if parts.mist else []
    camp = ["the alarm is up" if things.alarm else "the camp sleeps"] if parts.asleep else []
    return f" {', and '.join(weather + camp).capitalize()}." if weather or camp else ""


def prize_line(view: RaidView) -> str:
    things, prize = view.things, view.tables.scenario.parts.prize
    if prize is None:
        return ""
    name = prize.name[0].upper() + prize.name[1:]
    if things.carrier:
        return f"{next(each.name for each in view.figures if each.key == things.carrier)} carries {prize.name}."
    if things.regalia is None:
        return f"{name} is gone."
    x, y = things.regalia
    return f"{name} is in its place." if things.regalia == prize.at else f"{name} was last seen at {x:.0f}/{y:.0f}."
