"""A scenario's goals, which count in the score for as long as they are met (CH8)."""

from collections.abc import Callable

from realms.rules.state import Aim, Country
from realms.rules.view import View
from tabletop.scenarios import GoalKind
from tabletop.sums import Term

GOALS = {
    "hold": GoalKind("Hold a city", "Hold {site}"),
    "storm": GoalKind("Take or sack a city, once", "Storm {site}"),
    "cities": GoalKind("Hold a number of cities", "Hold {number} cities"),
    "population": GoalKind("Reach a population", "Have a population of {number}"),
    "outgrow": GoalKind("Have more people than another country", "Have more people than {side}"),
    "treasury": GoalKind("Fill the treasury", "Have {number} in the treasury"),
    "warships": GoalKind("Keep a fleet", "Keep {number} warships"),
    "ally": GoalKind("Have a pact or an alliance", "Have a pact or an alliance with {side}"),
    "trade": GoalKind("Have a trade agreement", "Trade with {side}"),
    "peace": GoalKind("Be at peace", "Be at peace"),
}
Census = Callable[[View, Country], int]


def goal_terms(view: View, country: Country, inhabitants: Census) -> list[Term]:
    world, terms = view.world, []
    for goal in country.goals:
        site = world.cities[goal.city].name if goal.city else ""
        text = GOALS[goal.kind].text.format(site=site, side=goal.other and view.name(goal.other), number=goal.number)
        if _met(view, country, goal, inhabitants):
            terms.append(Term(f"Goal met: {text}", goal.points))
        else:
            terms.append(Term(f"Goal not met, for {goal.points}: {text}", 0))
    return terms


def _met(view: View, country: Country, goal: Aim, inhabitants: Census) -> bool:
    world = view.world
    match goal.kind:
        case "hold":
            return world.cities[goal.city].owner == country.key
        case "storm":
            return goal.done
        case "cities":
            return len(world.cities_of(country.key)) >= goal.number
        case "population":
            return inhabitants(view, country) >= goal.number
        case "outgrow":
            return inhabitants(view, country) > inhabitants(view, world.countries[goal.other])
        case "treasury":
            return country.treasury >= goal.number
        case "warships":
            return country.warships >= goal.number
        case "ally":
            return any(treaty.kind in ("pact", "alliance") for treaty in world.between(country.key, goal.other))
        case "trade":
            return any(treaty.kind == "trade" for treaty in world.between(country.key, goal.other))
    return not world.enemies(country.key)


def coveted(country: Country, city: str) -> int:
    """The points that taking or sacking a city would bring."""
    return sum(
        goal.points for goal in country.goals if goal.city == city and goal.kind in ("hold", "storm") and not goal.done
    )
