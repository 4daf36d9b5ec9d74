"""Ratings, by OpenSkill's Plackett-Luce model with its usual constants, and the ladders."""

from collections.abc import Mapping
from uuid import UUID

from django.db.models import QuerySet

from campaigns.models import Campaign
from club.models import Consent, RatedGame, Rating

FIRST_POINTS, POINTS_A_UNIT = 1000, 20


def points_for(mu: float, sigma: float) -> int:
    """From the skill that the model is nearly sure of, so that one lucky game tops no ladder."""
    return round(FIRST_POINTS + POINTS_A_UNIT * (mu - 3 * sigma))


def rate(campaign: Campaign, ranks: Mapping[UUID, int]) -> dict[UUID, int]:
    """The lower rank is the better, and allies tie. Returns the change in each one's points. It needs a transaction."""
    from openskill.models import PlackettLuce  # Few processes ever need it.

    model, ruleset = PlackettLuce(), campaign.ruleset
    first = {"mu": model.mu, "sigma": model.sigma, "points": FIRST_POINTS}
    newcomers = [Rating(person_id=person, ruleset=ruleset, **first) for person in sorted(ranks)]
    Rating.objects.bulk_create(newcomers, ignore_conflicts=True)
    rows = list(Rating.objects.select_for_update().filter(ruleset=ruleset, person__in=ranks).order_by("person"))
    teams = [[model.rating(row.mu, row.sigma)] for row in rows]
    changes = {}
    for row, (new,) in zip(rows, model.rate(teams, ranks=[ranks[row.person_id] for row in rows]), strict=True):
        points = points_for(new.mu, new.sigma)
        changes[row.person_id] = points - row.points
        row.mu, row.sigma, row.points = new.mu, new.sigma, points
        row.games, row.rivals = row.games + 1, _rivals_of(row)
        row.save()
    return changes


def _rivals_of(rating: Rating) -> int:
    counted = RatedGame.objects.filter(state=RatedGame.State.COUNTED, campaign__ruleset=rating.ruleset)
    theirs = counted.filter(consents__person=rating.person_id)
    return Consent.objects.filter(game__in=theirs).exclude(person=rating.person_id).values("person").distinct().count()


def ladder(ruleset: str) -> QuerySet[Rating]:
    shown = Rating.objects.filter(ruleset=ruleset, person__is_active=True, person__profile__hidden=False)
    return shown.select_related("person").order_by("-points", "pk")
