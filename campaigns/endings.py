"""Why a game ended as it did, and who won it."""

import zlib
from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

from pydantic_core import from_json

from campaigns.models import Campaign
from campaigns.visit import Visit
from tabletop.standings import Score, Standings


@dataclass(frozen=True)
class Placing:
    place: int
    score: Score
    won: bool

    @property
    def points(self) -> str:
        return f"{self.score.points:g}".replace("-", "−")


@dataclass(frozen=True)
class Ending:
    standings: Standings | None
    placings: list[Placing]
    chart: str | None


def ending_of(visit: Visit) -> Ending | None:
    if visit.outcome is None:
        return None
    game, winners = visit.hosted, set(visit.outcome.winners)
    standings = game.rules.standings(visit.view)
    placed = standings.placed() if standings else []
    placings = [Placing(place, score, won=not winners.isdisjoint(score.seats)) for place, score in placed]
    # A chart is drawn from the public record, which is in pieces while it is being written again.
    chart = game.ending_chart(visit) if game.ending_chart and visit.campaign.record_seq is None else None
    return Ending(standings, placings, chart)


def winners_of(campaign: Campaign) -> dict[str, str]:
    """The name of each winning seat of a finished campaign. Its game isn't loaded."""
    return _winners(campaign.pk, campaign.head)


@lru_cache(maxsize=2048)
def _winners(campaign_id: UUID, head: str) -> dict[str, str]:
    stored = from_json(zlib.decompress(Campaign.objects.values_list("snapshot", flat=True).get(pk=campaign_id)))
    winners = stored["outcome"]["winners"] if stored["outcome"] else []
    return {seat: stored["seats"][seat]["name"] for seat in winners}
