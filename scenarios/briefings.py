"""What one member may read of a campaign's scenario. A secret briefing leaves the server only through here."""

from dataclasses import dataclass

from campaigns import lobby
from campaigns.models import Seat
from campaigns.visit import Visit
from prose.html import pictures_in
from scenarios.campaign_world import with_secrets
from tabletop.scenarios import side_key


@dataclass(frozen=True)
class SideShown:
    key: str
    name: str
    about: str
    goals: list[str]
    seats: list[Seat]
    secret: str = ""

    @property
    def seat(self) -> Seat | None:
        """The one whose arms stand for it."""
        return self.seats[0] if self.seats else None


def secrets_for(visit: Visit) -> dict[str, str]:
    """By side: a seat's own, or all of them for a GM who sees all. The end of the game opens none."""
    if not visit.campaign.started or visit.setup.scenario is None or not (visit.seat or visit.sees_all):
        return {}
    sides = with_secrets(visit.campaign, visit.setup).sides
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
        seats = [seat for seat in visit.seats if side_key(seat) == side.key]
        name = names.get(seats[0].key if seats and not scenario.teams else "", rules.called(scenario, side.key))
        shown.append(
            SideShown(side.key, name, side.about, rules.aims(scenario, side), seats, secrets.get(side.key, ""))
        )
    return sorted(shown, key=lambda side: visit.seat not in side.seats)


def shows_picture(visit: Visit, place: str, key: str) -> bool:
    scenario = (visit.setup if visit.campaign.started else lobby.setup_to_start(visit.campaign)).scenario
    if scenario is None:
        return False
    if key in scenario.pictures() or key in pictures_in(scenario.briefing):
        return True
    return any(key in pictures_in(secret) for secret in secrets_for(visit).values())
