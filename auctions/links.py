"""Where the names of the game lead, and who belongs in a scene."""

import re
from collections.abc import Iterator
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.text import Truncator

from auctions.rules.view import View
from campaigns.visit import Visit

TITLES = ("The", "Lord", "Lady", "Prince", "Princess", "Sir", "Ser", "Dame", "Duke", "Duchess", "King", "Queen")


def named_things(visit: Visit) -> Iterator[tuple[str, str]]:
    view: View = visit.view
    campaign = visit.campaign.pk
    for lot in view.catalogue.auctioned(len(view.names)):
        path = reverse("auctions:lot", args=[campaign, lot.key])
        yield from ((name, path) for name in (lot.name, *lot.aliases, *lot.picks))
    sheets = reverse("auctions:sheets", args=[campaign])
    for key, name in [*view.called.items(), *view.names.items(), *view.npcs.items()]:
        yield name, f"{sheets}#sheet-{key}"


def cast_of(view: View, seat: str) -> list[str]:
    """The seat, and then the players whose characters its orders name, or whose orders name it."""
    others = [other for other in view.living if other != seat]
    return [seat, *(other for other in others if _names(view, seat, other) or _names(view, other, seat))]


def _names(view: View, writer: str, named: str) -> bool:
    """By a whole name, or by a first name such as Corwin for Corwin of Amber, unless that is another's too."""
    whole = {view.names[named], view.called[named]}
    rivals = {name.split()[0] for seat in view.names if seat != named for name in (view.names[seat], view.called[seat])}
    names = whole | {name.split()[0] for name in whole if name.split()[0] not in (*rivals, *TITLES)}
    pattern = "|".join(map(re.escape, names))
    return bool(re.search(rf"(?<!\w)(?:{pattern})(?!\w)", view.characters[writer].orders, re.IGNORECASE))


def scene_link(visit: Visit, seats: list[str]) -> str:
    """The form for a new thread, filled in. The title names only the first seat, since the GM may untick a spy."""
    view: View = visit.view
    title = f"Turn {view.turn}: {view.called[seats[0]]}"
    query = urlencode({"title": Truncator(title).chars(80), "chosen": seats}, doseq=True)
    return f"{reverse('new-thread', args=[visit.campaign.pk])}?{query}"
