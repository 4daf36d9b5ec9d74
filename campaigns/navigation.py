"""A campaign's tabs: a short row, and the rest under "More"."""

from dataclasses import dataclass

from django.urls import reverse

from campaigns import hooks
from campaigns.games import Tab
from campaigns.visit import Visit

PHONE_ROW = 4


@dataclass
class Link:
    label: str
    url: str
    current: bool = False
    unread: int = 0
    in_row: bool = True
    in_phone_row: bool = False


def tabs_of(visit: Visit) -> list[Tab]:
    shared = [tab for tab in hooks.TABS if tab.shown(visit.own)]
    return [*(tab for tab in visit.hosted.tabs if tab.shown(visit)), *shared]


def links_of(visit: Visit, path: str) -> list[Link]:
    """The page that is open is always in the row, and so is any that has something unread."""
    campaign = visit.campaign
    home = campaign.get_absolute_url()
    links = [Link("Play" if campaign.started else "Lobby", home, current=path == home)]
    pinned = links[:]
    for tab in tabs_of(visit):
        url = reverse(tab.route, args=[campaign.pk])
        link = Link(tab.label, url, path.startswith(url), tab.unread(visit.own))
        links.append(link)
        if tab.pinned or link.current or link.unread:
            pinned.append(link)
        else:
            link.in_row = tab.route in ("journal", "library") or tab in visit.hosted.tabs
    others = [link for link in links if link.in_row and link not in pinned]
    for link in [*pinned, *others][: max(PHONE_ROW, len(pinned))]:
        link.in_phone_row = True
    return links
