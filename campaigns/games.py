"""The games on this server. Each app registers itself from its `hosting.py`.

A callback's `Any` is a `Visit`, a `Campaign` or its seats. Each of those refers to its game, so can't be imported here.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal

from django.apps import apps
from django.contrib.staticfiles import finders

from campaigns.guide import Guide, guide_of
from tabletop.battles import Battlefield
from tabletop.events import Event
from tabletop.offers import Move
from tabletop.rules import AnyRules

Context = Mapping[str, Any]
# The row of tabs, in its order, after Play.
MainTab = Literal["World", "Talk", "History", "Rules", "Settings"]


@dataclass(frozen=True)
class Tab:
    """A page of a campaign, listed under one of its main tabs. `route` takes the campaign's id."""

    label: str
    route: str
    shown: Callable[[Any], bool] = lambda visit: visit.campaign.started
    unread: Callable[[Any], int] = lambda visit: 0
    under: MainTab = "World"


@dataclass(frozen=True)
class Tool:
    """A page of the game's own that needs no campaign, listed on the game's page."""

    label: str
    route: str


@dataclass(frozen=True)
class Practice:
    """A way to try a game against bots. `title` names its campaign, and `options` are typed as for `regnal demo`."""

    title: str
    label: str = ""
    options: Mapping[str, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return f"{self.title} against bots"


@dataclass(frozen=True)
class HostedGame:
    rules: AnyRules
    _: KW_ONLY
    app: str
    tagline: str
    credit: str
    accent: Literal["amber", "plum", "crimson", "teal", "moss"]
    record: Callable[[Any, int, Sequence[Event]], None] | None = None
    play_context: Callable[[Any], Context] | None = None
    # Whether sealing one's own order changes nothing on the play page but its own panel. It may depend on the view.
    steady_board: bool | Callable[[Any], bool] = False
    previews: Mapping[str, Callable[[Any, Move], Context]] = field(default_factory=dict)
    ending_chart: Callable[[Any], str | None] | None = None  # The course of a finished game, as SVG.
    decide_at: str = ""  # The id on the play page where decisions are made, if that isn't their forms.
    tabs: Sequence[Tab] = ()
    tools: Sequence[Tool] = ()
    # Given a `Visit`, the things in its view that a name in [[brackets]] can link to: each name, and its path.
    names: Callable[[Any], Iterable[tuple[str, str]]] | None = None
    practices: Sequence[Practice] = ()  # "Try it against bots" starts the first, and the rest have buttons beside it.
    # For tables that say something of each seat. `reseat` is given them with the lobby's seats before and after a
    # change, and returns the tables that fit. `seat_notes` gives a few words for each seat in the lobby.
    reseat: Callable[[Any, Sequence[Any], Sequence[Any]], Any] | None = None
    seat_notes: Callable[[Any, Sequence[Any]], Sequence[str]] | None = None
    battlefield: Battlefield | None = None  # If other games' battles are fought in this one.
    replay_route: str = "campaign"  # The page on which such a battle is watched afterwards.

    @property
    def key(self) -> str:
        return self.rules.key

    @property
    def name(self) -> str:
        return self.rules.name

    @property
    def players(self) -> str:
        return f"{self.rules.players[0]} to {self.rules.players[-1]} players"

    def practice(self, name: str = "") -> Practice:
        """The one whose campaigns have this name, or else the first."""
        practices = self.practices or [Practice(self.name)]
        return next((each for each in practices if each.name == name), practices[0])

    @property
    def has_urls(self) -> bool:
        return find_spec(f"{apps.get_app_config(self.app).name}.urls") is not None

    @property
    def rulebook_path(self) -> Path:
        return Path(apps.get_app_config(self.app).path) / "rulebook.md"

    @cached_property
    def cover(self) -> str | None:
        """Its picture among the static files, if it has one."""
        names = (f"{self.app}/cover.{ending}" for ending in ("webp", "svg", "png", "jpg"))
        return next((name for name in names if finders.find(name)), None)

    @cached_property
    def guide(self) -> Guide:
        return guide_of(self.rulebook_path.with_name("how-to-play.md"))


_games: dict[str, HostedGame] = {}


def register(game: HostedGame) -> None:
    _games[game.key] = game


def hosted(key: str) -> HostedGame:
    return _games[key]


def all_games() -> list[HostedGame]:
    return list(_games.values())


def field_game() -> HostedGame:
    """The one in which other games' battles are fought."""
    return next(game for game in _games.values() if game.battlefield)


def battlefield() -> Battlefield:
    return next(game.battlefield for game in _games.values() if game.battlefield)
