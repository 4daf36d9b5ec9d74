"""A GM's own world, and what a game supplies to be played on one. docs/programmers/scenarios.md explains them."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeVar

from pydantic import Field, StringConstraints, model_validator

from tabletop.model import Model
from tabletop.seats import Seat, numbered_seat

MOST_SIDES = 24
LONGEST_BRIEFING = 10_000

Key = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9-]{0,29}$")]
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=40, pattern=r"^[^\x00-\x1f\x7f]*$")]
Briefing = Annotated[str, StringConstraints(max_length=LONGEST_BRIEFING, pattern=r"^[^\x00]*$")]
PictureKey = Annotated[str, StringConstraints(pattern=r"^([0-9a-f]{36})?$")]
RunBy = Literal["player", "bot", "rules"]


class Goal(Model):
    """Everyone may read a goal. `kind` is one of the game's `goals`, which says which of the last three it uses."""

    kind: Key
    points: int = Field(5, ge=-1000, le=1000)
    site: Name = ""
    side: Name = ""
    number: int = Field(0, ge=0, le=1_000_000)


class Side(Model):
    """A country or a house. Everything refers to it by `key`, which never changes. A blank name is generated.

    A "player" side that nobody takes is played by a bot, as a "bot" side always is. A "rules" side has no seat.
    `arms` seeds its generated arms, and `arms_picture` takes their place.
    """

    key: Key
    name: Name = ""
    arms: Name = ""
    arms_picture: PictureKey = ""
    run_by: RunBy = "player"
    about: Annotated[str, StringConstraints(max_length=300, pattern=r"^[^\x00]*$")] = ""
    secret_briefing: Briefing = ""
    goals: list[Goal] = Field([], max_length=10)

    @property
    def arms_seed(self) -> str:
        return self.arms or self.key


class Names(Model):
    """For the newborn. An empty list leaves the names to the generator."""

    male: list[Name] = Field([], max_length=500)
    female: list[Name] = Field([], max_length=500)


SideT = TypeVar("SideT", bound=Side)


class Scenario(Model, Generic[SideT]):
    """All of it is public but the sides' secret briefings, which never reach a game.

    Its model refuses only what no editor could make, so that unfinished work can be saved. The rest is for `check`.
    `options` are typed as for `regnal demo`, and a campaign that takes the scenario takes them too.
    """

    teams: ClassVar[bool] = False  # Whether several seats can share a side.

    name: Annotated[str, StringConstraints(strip_whitespace=True, max_length=80, pattern=r"^[^\x00-\x1f\x7f]*$")] = ""
    briefing: Briefing = ""
    year: int | None = Field(None, ge=-9999, le=9999)
    names: Names = Names()
    options: dict[Name, Name] = Field({}, max_length=40)
    sides: list[SideT] = Field([], max_length=MOST_SIDES)

    @model_validator(mode="after")
    def _keys_differ(self) -> Self:
        if twice := repeated(side.key for side in self.sides):
            raise ValueError(f"Two sides have the key “{twice[0]}”.")
        return self

    def side(self, key: str) -> SideT | None:
        return next((side for side in self.sides if side.key == key), None)

    @property
    def seated(self) -> list[SideT]:
        """Those that have seats, in seat order."""
        return [side for side in self.sides if side.run_by != "rules"]

    @property
    def open_sides(self) -> list[SideT]:
        """Those that people can play."""
        return [side for side in self.sides if side.run_by == "player"]

    @property
    def numbers(self) -> dict[str, int]:
        """Each side's number, which sets its colour. It is its seat's number, and those with no seat come last."""
        ordered = sorted(self.sides, key=lambda side: side.run_by == "rules")
        return {side.key: number for number, side in enumerate(ordered)}

    def seats(self) -> list[Seat]:
        """A seat's `side` is the key of its side."""
        seats = [numbered_seat(number, side=side.key) for number, side in enumerate(self.seated)]
        for seat, side in zip(seats, self.seated, strict=True):
            seat.arms = side.arms_seed
        return seats

    def public(self) -> Self:
        return self.model_copy(
            update={"sides": [side.model_copy(update={"secret_briefing": ""}) for side in self.sides]}
        )

    @property
    def picture_under(self) -> str:
        """The key of a picture that is shown under the map or table, or ""."""
        return ""

    def pictures(self) -> list[str]:
        """The keys of those that it has apart from its briefings."""
        return [side.arms_picture for side in self.sides if side.arms_picture]


AnyScenario = Scenario[Any]
ScenarioT = TypeVar("ScenarioT", bound=AnyScenario)


@dataclass(frozen=True)
class Problem:
    """A fault stops a campaign from starting, and a warning doesn't. Its place is some hexes, a side, or both."""

    message: str
    hexes: Sequence[str] = ()
    side: str = ""
    warning: bool = False

    @property
    def with_place(self) -> str:
        """For where there is no map to show it on."""
        if not self.hexes or self.hexes[0] in self.message:
            return self.message
        more = f" and {len(self.hexes) - 3:,} more" if len(self.hexes) > 3 else ""
        return f"{self.message} (At {', '.join(self.hexes[:3])}{more}.)"


@dataclass(frozen=True)
class GoalKind:
    """`text` may name {site}, {side} and {number}, as in "Hold {site} at the end". A goal must give those it names."""

    label: str
    text: str

    def needs(self, part: str) -> bool:
        return f"{{{part}}}" in self.text


@dataclass(frozen=True)
class SiteKind:
    """Something that the map editor can place. `marker` is the kind of `tabletop.drawing.markers.Marker` to draw."""

    key: str
    label: str
    marker: str
    named: bool = True
    help: str = ""


@dataclass(frozen=True)
class Palette:
    """What the map editor offers for a game."""

    terrains: Sequence[str]
    sites: Sequence[SiteKind]
    roads: bool = True
    rivers: bool = True


class ScenarioRules(ABC, Generic[ScenarioT]):
    """A rule set's `scenarios`. No method changes the scenario that it is given."""

    model: type[ScenarioT]
    side_word: str = "side"
    sides_word: str = "sides"
    automates: bool = False  # Whether a side can be run by the rules, with no seat.
    counts_endings: bool = False  # Whether outcomes have few enough texts for a trial to count the games by them.
    palette: Palette | None = None
    goals: Mapping[str, GoalKind] = {}
    folder: Path | None = None  # Holds those that come with the game, each as KEY.json.
    called_new: str = ""  # On the button that makes one, in place of the game's name.
    has_cast: bool = True  # Whether the editor's Cast pages suit it.
    # A game that is always played on a scenario has no rolled worlds. This option names one of those in `folder`.
    option: str = ""
    lobby_options: Sequence[str] = ()  # Those that belong to one campaign, and aren't saved with its scenario.

    @abstractmethod
    def generate(self, rng: Random, options: Any, tables: Any, players: int) -> ScenarioT:
        """The world of a campaign that has no scenario, if `rng` is its table's first `generator`."""

    @abstractmethod
    def fill(self, scenario: ScenarioT, rng: Random, options: Any, tables: Any) -> ScenarioT:
        """A copy with what the GM left alone made up. The lobby shows this, from the table's first `generator`.

        It is called only on a scenario with no fault. Whatever the game rolls or keeps secret is left for `set_up`.
        """

    @abstractmethod
    def check(self, scenario: ScenarioT, options: Any, tables: Any) -> Iterable[Problem]:
        """The game's own problems, with any scenario that its model takes. One with no fault must play to its end."""

    @abstractmethod
    def picture(self, scenario: ScenarioT, tables: Any, backdrop: str = "") -> str:
        """An SVG for the lobby, of a scenario that `fill` has made. `backdrop` is the address of the map's picture."""

    def standard(self, options: Any) -> ScenarioT | None:
        """For a game that has no rolled world: the one that a campaign with no scenario is given at its start."""
        return None

    def blank(self) -> ScenarioT | None:
        """What a GM's own begins as, if not as a rolled world."""
        return None

    def packed(self, scenario: ScenarioT, tables: Any) -> ScenarioT:
        """As it leaves a campaign for an account or a file, with whatever it needs of that campaign's house rules."""
        return scenario

    def aims(self, scenario: ScenarioT, side: Side) -> list[str]:
        """What a side is playing for, in words that everyone may read."""
        return [f"{self.goal_text(scenario, goal).rstrip('.')} ({goal.points:+})" for goal in side.goals]

    def room(self, scenario: ScenarioT, side: str) -> int:
        """The most seats that a side can have."""
        return 1

    def player_counts(self, scenario: ScenarioT) -> range:
        most = sum(self.room(scenario, side.key) if side.run_by == "player" else 1 for side in scenario.seated)
        return range(len(scenario.seated), most + 1)

    def seating(self, scenario: ScenarioT, options: Any, players: int) -> list[Seat]:
        """In the order of the sides. A game whose sides take several seats overrides this and the next."""
        return scenario.seats()

    def share_out(self, scenario: ScenarioT, options: Any, wishes: Sequence[str]) -> tuple[Any, int]:
        """The options and the number of seats with which `seating` suits people who want these sides."""
        return options, len(scenario.seated)

    def seating_faults(self, scenario: ScenarioT, options: Any, players: int) -> Iterable[str]:
        return ()

    def site_names(self, scenario: ScenarioT) -> Mapping[str, str]:
        """What a goal's `site` can be, by key."""
        return {}

    def shared_problems(self, scenario: ScenarioT, seats: range) -> Iterator[Problem]:
        """Those that every game has. `seats` is how many the game takes."""
        word, words, seated = self.side_word, self.sides_word, len(scenario.seated)
        if seated not in seats:
            yield Problem(f"Players and bots must run from {seats[0]} to {seats[-1]} {words}, and they run {seated}.")
        elif not scenario.open_sides:
            yield Problem(f"No {word} is left for a player.")
        twice = repeated(side.name.casefold() for side in scenario.sides if side.name)
        for side in scenario.sides:
            called = self.called(scenario, side.key)
            if side.run_by == "rules" and not self.automates:
                yield Problem(f"{called} must be run by a player or a bot.", side=side.key)
            if side.name.casefold() in twice:
                twice.remove(side.name.casefold())
                yield Problem(f"Two {words} are called {side.name}.", side=side.key)
            for goal in side.goals:
                if lack := self._lack(scenario, goal):
                    yield Problem(f"A goal of {called} {lack}.", side=side.key)

    def _lack(self, scenario: ScenarioT, goal: Goal) -> str:
        kind = self.goals.get(goal.kind)
        if kind is None:
            return "is of a kind that this game doesn’t have"
        if kind.needs("site") and goal.site not in self.site_names(scenario):
            return "names a place that isn’t there"
        if kind.needs("side") and not scenario.side(goal.side):
            return f"names a {self.side_word} that isn’t there"
        return ""

    def called(self, scenario: ScenarioT, key: str) -> str:
        """A side's name, or "Country 3" while it has none."""
        for number, side in enumerate(scenario.sides, 1):
            if side.key == key:
                return str(side.name) or f"{self.side_word.capitalize()} {number}"
        return f"a lost {self.side_word}"

    def goal_text(self, scenario: ScenarioT, goal: Goal) -> str:
        site = self.site_names(scenario).get(goal.site, "a lost place")
        kind = self.goals.get(goal.kind, GoalKind("", "An unknown goal"))
        return kind.text.format(site=site, side=self.called(scenario, goal.side), number=goal.number)


def repeated(things: Iterable[str]) -> list[str]:
    return [thing for thing, count in Counter(things).items() if count > 1]


def side_key(seat: Any) -> str:
    """The key of a seat's side. A game may show it with a capital."""
    return str(seat.side).lower()


def seat_of(seats: Mapping[str, Seat], side: str) -> str | None:
    """The key of the seat that plays a side, or None if the rules run it."""
    return next((seat.key for seat in seats.values() if seat.side == side), None)
