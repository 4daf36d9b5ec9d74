"""What rulings add to pages that other apps own. Only the tab's count makes a query, and only for a GM."""

from typing import Any

from django.template import Context

from campaigns.visit import Visit
from rulings import petitions
from tabletop.errors import Illegal
from tabletop.offers import Ask
from tabletop.sealing import in_own_words


def has_a_tab(visit: Visit) -> bool:
    """Against bots there is nobody to answer or account to, and the Manage page has the way to a ruling."""
    return visit.campaign.started and not visit.against_bots


def waiting_count(visit: Visit) -> int:
    return petitions.waiting([visit.campaign.pk]).count() if visit.is_gm else 0


def lens(page: Context) -> dict[str, Any]:
    own = page["visit"].own
    return {"viewed": own.seats_by_key.get(own.member.viewing_as) if own.sees_all and own.member.viewing_as else None}


def spoiled_orders(visit: Visit) -> list[tuple[Ask, str]]:
    """The reader's sealed orders that are no longer legal as they stand, each with the reason."""
    spoiled = []
    for ask in visit.asks:
        if ask.order is None or ask.awaited:
            continue
        try:
            visit.check(ask, ask.order.move)
        except Illegal as illegal:
            reasons = dict.fromkeys(str(in_own_words(fault, ask.order)) for fault in illegal.faults)
            spoiled.append((ask, " ".join(reasons)))
    return spoiled
