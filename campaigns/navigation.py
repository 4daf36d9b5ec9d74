"""A campaign's tabs: one short row, and under it the pages of the tab that is open."""

from dataclasses import dataclass, field
from typing import get_args

from django.http import HttpRequest
from django.urls import reverse

from campaigns import hooks
from campaigns.games import MainTab, Tab
from campaigns.visit import Visit


@dataclass
class Link:
    label: str
    url: str
    current: bool = False
    unread: int = 0
    pages: list["Link"] = field(default_factory=list)


def tabs_of(visit: Visit) -> list[Tab]:
    """The game's own pages come first under World, and last under the other tabs."""
    own = [tab for tab in visit.hosted.tabs if tab.shown(visit)]
    shared = [tab for tab in hooks.TABS if tab.shown(visit.own)]
    return [*(tab for tab in own if tab.under == "World"), *shared, *(tab for tab in own if tab.under != "World")]


def links_of(visit: Visit, request: HttpRequest) -> list[Link]:
    campaign = visit.campaign
    pages: dict[str, list[Link]] = {label: [] for label in get_args(MainTab)}
    for tab in tabs_of(visit):
        url = reverse(tab.route, args=[campaign.pk])
        pages[tab.under].append(Link(tab.label, url, request.path.startswith(url), tab.unread(visit.own)))
    home = campaign.get_absolute_url()
    play = Link("Play" if campaign.started else "Lobby", home, current=request.path == home)
    links = {label: _main_tab(label, under_it) for label, under_it in pages.items() if under_it}
    if _is_in_the_world(visit, request) and not any(link.current for link in links.values()):
        links["World"].current = True
    return [play, *links.values()]


def _main_tab(label: str, pages: list[Link]) -> Link:
    """It leads to the first of its pages that has something unread, or else to the first of all."""
    first = next((page for page in pages if page.unread), pages[0])
    return Link(label, first.url, any(page.current for page in pages), sum(page.unread for page in pages), pages)


def _is_in_the_world(visit: Visit, request: HttpRequest) -> bool:
    """Whether this is one of the game's own pages, such as a noble's, in a game that has some under World."""
    is_the_games = request.resolver_match is not None and request.resolver_match.namespace == visit.hosted.app
    return is_the_games and any(tab.under == "World" and tab.shown(visit) for tab in visit.hosted.tabs)
