"""What battles add to the API, and to pages that other apps own."""

from typing import Any

from django.template import Context

from battles.models import Battle, State
from campaigns.models import Campaign


def listed(campaign: Campaign) -> list[dict[str, Any]]:
    """One by plans or online is listed once its campaign has been made, which is a moment after it begins to wait."""
    return [
        {"campaign": each.child_id, "settled": each.state != State.WAITING, "name": each.name, "way": each.way}
        for each in campaign.battles.all()
        if each.stands and (each.child_id or not each.has_a_game or each.state != State.WAITING)
    ]


def waiting(page: Context) -> dict[str, Any] | None:
    return {} if page["visit"].battles else None


def own_battle(page: Context) -> dict[str, Any] | None:
    """For the pages of a battle's own campaign."""
    campaign = page["campaign"]
    if campaign.parent_id is None:
        return None
    rows = Battle.objects.filter(child=campaign).select_related("campaign").defer("campaign__snapshot")
    return {"battle": rows.first()}
