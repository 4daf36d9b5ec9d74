"""What one member may read of a campaign's scenario. A secret briefing leaves the server only through here."""

from dataclasses import dataclass
from typing import Any

from campaigns import lobby
from campaigns.models import Seat
from campaigns.visit import Visit
from prose.html import pictures_in
from scenarios.lobbies import scenario_of
from tabletop.scenarios import ScenarioRules, side_key


@dataclass(frozen=True)
class SideShown:
    key: str
    name: str
    about: str
    goals: list[str]
    seat: Seat | None
    secret: str = ""


def goals_of(rules: ScenarioRules[Any], scenario: Any, side: Any) -> list[str]:
    return [f"{rules.goal_text(scenario, goal).rstrip('.')} ({goal.points:+})" for goal in side.goals]


def secrets_for(visit: Visit) -> dict[str, str]:
    """By side: a seat's own, or all of them for a GM who sees all. The end of the game opens none."""
    if not visit.campaign.started or visit.setup.scenario is None or not (visit.seat or visit.sees_all):
        return {}
    scenario = scenario_of(visit.campaign)
    sides = scenario.sides if scenario else []
    return {side.key: side.secret_briefing for side in sides if visit.seat is None or side_key(visit.seat) == side.key}


def sides_in_play(visit: Visit) -> list[SideShown]:
    """The reader's own comes first."""
    scenario, rules = visit.setup.scenario, visit.hosted.rules.scenarios
    if scenario is None or rules is None:
        return []
    # The game has the names that were generated, and those that a ruling has changed.
    standings, secrets = visit.hosted.rules.standings(visit.view), secrets_for(visit)
    names = {seat: score.name for score in (standings.scores if standings else []) for seat in score.seats}
    shown = []
    for side in scenario.sides:
        seat = next((seat for seat in visit.seats if side_key(seat) == side.key), None)
        name = names.get(seat.key if seat else "", rules.called(scenario, side.key))
        shown.append(
            SideShown(side.key, name, side.about, goals_of(rules, scenario, side), seat, secrets.get(side.key, ""))
        )
    return sorted(shown, key=lambda side: side.seat is None or side.seat != visit.seat)


def shows_picture(visit: Visit, place: str, key: str) -> bool:
    scenario = (visit.setup if visit.campaign.started else lobby.setup_to_start(visit.campaign)).scenario
    if scenario is None:
        return False
    if key in scenario.pictures() or key in pictures_in(scenario.briefing):
        return True
    return any(key in pictures_in(secret) for secret in secrets_for(visit).values())
