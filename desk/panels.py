"""What the desk adds to pages that other apps own."""

from typing import Any

from django.template import Context

from accounts.quick_queries import prepared
from desk import succession
from desk.matters import matters_of, run_by
from desk.models import CoGmLink

_run_by = prepared(run_by)


def masthead(page: Context) -> dict[str, Any]:
    """A campaign's pages are fetched at every move, so there it goes by that campaign alone, with no query."""
    visit = page.get("visit")
    return {"has_desk": visit.own.is_gm if visit else page["user"].is_superuser or bool(_run_by(page["user"].pk))}


def home(page: Context) -> dict[str, Any]:
    campaigns = {campaign.pk: campaign for campaign in _run_by(page["user"].pk)}
    matters = matters_of(page["user"], campaigns)
    return {"has_desk": bool(campaigns or matters), "matters": matters}


def gms(page: Context) -> dict[str, Any]:
    campaign, visit = page["campaign"], page["visit"]
    candidates = succession.candidates(campaign, visit.seats)
    return {
        "leads": campaign.gm_id == visit.person.pk,
        "co_gms": campaign.members.filter(co_gm=True).select_related("person").order_by("pk"),
        "candidates": candidates,
        "appointable": [member for member in candidates if not member.co_gm],
        "co_gm_link": CoGmLink.objects.filter(campaign=campaign).first(),
    }
