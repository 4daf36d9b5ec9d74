"""What is wrong with a court, or likely to surprise its GM."""

from collections.abc import Iterator

from courts.rules.scenario.model import Courtier, CourtScenario, NobleHouse
from courts.rules.tables import Tables
from tabletop.fields import tidy_text
from tabletop.scenarios import Problem, repeated
from tabletop.wording import counted


def problems_of(scenario: CourtScenario, tables: Tables) -> Iterator[Problem]:
    yield from _people(scenario, tables)
    yield from _realm(scenario, tables)
    for number, house in enumerate(scenario.sides, 1):
        yield from _house(house, house.name or f"House {number}", tables)


def _people(scenario: CourtScenario, tables: Tables) -> Iterator[Problem]:
    offices, held, seen = scenario.office_names(tables), set(), set()
    for figure, rank, house in scenario.cast():
        name = tidy_text(figure.name)
        called = name or f"A {rank}"
        if name and name.casefold() in seen:
            yield Problem(f"Two people are called {name}.", side=house)
        seen.add(name.casefold())
        if house and not scenario.side(house):
            yield Problem(f"{called} has a patron who is no longer there.")
        if not (isinstance(figure, Courtier) and figure.office):
            continue
        if figure.office not in offices:
            yield Problem(f"{called} holds an office that the house rules don’t have.", side=house)
        elif rank == "henchman":
            yield Problem(f"{called} can’t be {offices[figure.office]}: henchmen hold no office.", side=house)
        elif figure.office in held:
            yield Problem(f"Two people are {offices[figure.office]}.", side=house)
        held.add(figure.office)


def _realm(scenario: CourtScenario, tables: Tables) -> Iterator[Problem]:
    places = [scenario.realm, *(country.name for country in scenario.countries)]
    for things, names in (("countries", places), ("offices", list(scenario.office_names(tables).values()))):
        twice = repeated(name.casefold() for name in names if name)
        for name in {name.casefold(): name for name in names if name.casefold() in twice}.values():
            yield Problem(f"Two {things} are called {name}.")
    if sum(country.refuge for country in scenario.countries) > 1:
        yield Problem("Only one foreign country can shelter the pretender.")
    if set(scenario.problems) - tables.problems.keys():
        yield Problem("One of the problems at the start isn’t in the house rules.")
    if any(name for key, name in scenario.offices.items() if key not in tables.offices):
        yield Problem("An office that has been given a name isn’t in the house rules.", warning=True)
    if scenario.crowd is not None and scenario.crowd < len(scenario.courtiers):
        listed = counted(len(scenario.courtiers), "courtier")
        yield Problem(f"The list has {listed}, so there will be more than {scenario.crowd}.", warning=True)


def _house(house: NobleHouse, called: str, tables: Tables) -> Iterator[Problem]:
    roles = [follower.role for follower in house.followers or []]
    if roles.count("spouse") > 1:
        yield Problem(f"The noble of {called} has more than one spouse.", side=house.key)
    followers = tables.start.henchmen if house.followers is None else len(roles) - roles.count("spouse")
    pp = tables.start.pp if house.pp is None else house.pp
    if followers > (limit := pp // tables.house.pp_per_follower):
        message = f"{called} has {counted(followers, 'follower')}, and the PP to keep only {limit}."
        yield Problem(message, side=house.key, warning=True)
    for goal in house.goals:
        if goal.kind == "office" and goal.site not in tables.offices and goal.site:
            yield Problem(f"A goal of {called} names an office that the house rules don’t have.", side=house.key)
        if goal.kind == "outrank" and goal.side == house.key:
            yield Problem(f"{called} has the goal of outranking itself.", side=house.key)
