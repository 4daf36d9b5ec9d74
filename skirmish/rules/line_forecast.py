"""Where a deployment would put each figure, and what it gives away."""

from collections.abc import Iterator

from skirmish.rules import zones
from skirmish.rules.course import Note
from skirmish.rules.line_up import misplaced, places_in, to_place, usual_line
from skirmish.rules.terrain import Spot
from skirmish.rules.view import RaidView
from tabletop.offers import Move


def _places(view: RaidView, move: Move) -> dict[str, Spot]:
    """A place that would be refused is passed over."""
    scenario, usual, chosen = view.tables.scenario, places_in(usual_line(view)["units"]), places_in(move["units"])
    allowed = [
        each.key for each in to_place(view) if each.key in chosen and not misplaced(scenario, each, chosen[each.key])
    ]
    return usual | {key: chosen[key] for key in allowed}


def figure_places(view: RaidView, move: Move) -> dict[str, Spot]:
    """A team-mate's units may yet push these aside."""
    found: dict[str, Spot] = {}
    for unit, spots in zones.formations(view.tables.scenario, _places(view, move)).items():
        figures = sorted(view.members(unit, "waiting"), key=lambda figure: not figure.leader)
        found |= {figure.key: spot for figure, spot in zip(figures, spots, strict=False)}
    return found


def line_notes(view: RaidView, move: Move, stands: dict[str, Spot]) -> Iterator[Note]:
    usual, chosen, hiding = places_in(usual_line(view)["units"]), _places(view, move), view.tables.hiding
    for company in to_place(view):
        if company.hidden:
            spots = [stands[figure.key] for figure in view.members(company.key) if figure.key in stands]
            covered = all(map(view.ground.sheltered, spots))
            where, reach = ("in cover", hiding.in_cover) if covered else ("not wholly in cover", hiding.in_open)
            text = f'{company.name}: hidden, and {where}. An enemy finds them from {reach:g}".'
            if chosen[company.key] == usual[company.key]:
                text = f"{company.name}: hidden. The enemy could guess this place, so unless you choose another, "
                text += "they take one by lot."
            yield Note(text, "RH12")
    for unit in view.my_units:
        if unit.arrives:
            x, y = view.members(unit.key)[0].at
            yield Note(f"{unit.name}: due on turn {unit.arrives}, at {x:.0f}/{y:.0f}.", "RH13")
