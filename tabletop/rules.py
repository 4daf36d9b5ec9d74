from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

from tabletop.actions import FreeAction
from tabletop.characters import Character
from tabletop.errors import NewerFormat
from tabletop.events import Event
from tabletop.model import Model
from tabletop.offers import Ask, Move
from tabletop.rulings import Ruling
from tabletop.scenarios import AnyScenario, ScenarioRules
from tabletop.seats import Seat, numbered_seat
from tabletop.standings import Standings
from tabletop.steps import Step
from tabletop.table import OptionsT, StateT, Table, TablesT

ViewT = TypeVar("ViewT", bound=Model)
Stored = dict[str, Any]
# What an upgrade raises when it is given something that no release stored.
MISSHAPEN = (LookupError, TypeError, AttributeError, ValueError, ArithmeticError)


def unchanged(stored: Stored) -> Stored:
    return stored


@dataclass(frozen=True)
class Upgrade:
    """Pure functions from one version of a game's stored JSON to the next. They run on read, and are kept for ever."""

    snapshot: Callable[[Stored], Stored] = unchanged
    setup: Callable[[Stored], Stored] = unchanged
    event: Callable[[Stored], Stored] = unchanged
    scenario: Callable[[Stored], Stored] = unchanged


class RuleSet(ABC, Generic[StateT, OptionsT, TablesT, ViewT]):
    """One game, as the engine knows it."""

    key: str
    name: str
    players: range
    usual_players: int = 4
    state_model: type[StateT]
    options_model: type[OptionsT]
    tables_model: type[Model]
    steps: Mapping[str, type[Step[Any]]]
    free_actions: Sequence[FreeAction[Table[StateT, OptionsT, TablesT], ViewT]] = ()
    gm_actions: Sequence[FreeAction[Table[StateT, OptionsT, TablesT], ViewT]] = ()
    rulings: Sequence[Ruling[Table[StateT, OptionsT, TablesT], ViewT]] = ()
    upgrades: Sequence[Upgrade] = ()
    scenarios: ScenarioRules[Any] | None = None
    # Whether the state and the orders hold secrets that outlive the game. If not, its end opens every seat's view.
    lasting_secrets: bool = False

    @property
    def version(self) -> int:
        return len(self.upgrades) + 1

    def upgrades_from(self, version: int) -> Sequence[Upgrade]:
        if version > self.version:
            raise NewerFormat(f"This was saved by a later {self.name} (format {version}). Upgrade Regnal to open it.")
        return self.upgrades[version - 1 :]

    def load_scenario(self, stored: Stored, version: int) -> AnyScenario:
        """Raises `ValueError` for one that isn't sound, and `NewerFormat`."""
        assert self.scenarios
        for upgrade in self.upgrades_from(version):
            try:
                stored = upgrade.scenario(stored)
            except MISSHAPEN:
                raise ValueError(f"It isn't in the format that it claims, which is {version}.") from None
        scenario: AnyScenario = self.scenarios.model.model_validate(stored)
        return scenario

    @abstractmethod
    def default_tables(self, options: OptionsT) -> Any:
        """What a new campaign copies. Every player may read the tables, so they hold no secrets."""

    def demo_options(self, players: int) -> OptionsT:
        """For demos and self-play: no GM review, and a limit on a game that has no end of its own."""
        return self.options_model()

    def random_options(self, players: int, rng: Random) -> OptionsT:
        """For self-play with random moves, which should reach every option."""
        return self.demo_options(players)

    def idle_options(self, options: OptionsT, scenario: Any) -> Sequence[str]:
        """Those that have no use with this scenario, and so are left off the forms."""
        return ()

    def setup_faults(self, options: OptionsT, tables: Any, players: int, moderated: bool) -> Iterable[str]:
        """Reasons why this campaign can't start."""
        return ()

    def table_faults(self, table: Table[StateT, OptionsT, TablesT], before: TablesT) -> Iterable[str]:
        """Reasons why a running game can't change from the tables `before` to `table.tables`. They hold no secret."""
        return ()

    def tables_with_scenario(self, tables: Any, scenario: Any, options: OptionsT) -> TablesT:
        """Override this if the rules read the scenario, which may be None, through their tables."""
        joined: TablesT = tables
        return joined

    def tables_in_play(self, tables: TablesT, state: StateT) -> TablesT:
        """The tables as the rules read them. Override this if the state holds new names for their entries."""
        return tables

    def seating(self, players: int, options: OptionsT) -> list[Seat]:
        """Override this to put seats on sides."""
        return [numbered_seat(number) for number in range(players)]

    @abstractmethod
    def set_up(self, table: Table[StateT, OptionsT, TablesT]) -> StateT:
        """The first state. The table has its seats, its dice and any scenario, but no state yet."""

    @abstractmethod
    def opening(self) -> Step[Any]: ...

    @abstractmethod
    def view(self, table: Table[StateT, OptionsT, TablesT], viewer: str) -> ViewT:
        """All that `viewer` may know: a seat, GM or PUBLIC. List what is shown; never copy the state and blank it."""

    def veiled(self, table: Table[StateT, OptionsT, TablesT]) -> StateT:
        """The state for a GM who may not read sealed orders. Give a copy if it keeps parts that haven't opened."""
        return table.state

    def blind_gm_reads(self, event: Event) -> bool:
        """Whether such a GM may read a private event. A sealed order's own event is always kept from them."""
        return True

    def opens(self, table: Table[StateT, OptionsT, TablesT], event: Event) -> bool:
        """Whether everyone may read a private event, now that the game has ended."""
        return not self.lasting_secrets

    def left_to_open(self, table: Table[StateT, OptionsT, TablesT]) -> str | None:
        """What the GM may choose to show now that the game has ended, as in "the character sheets"."""
        return None

    def open_secrets(self, table: Table[StateT, OptionsT, TablesT]) -> None:
        """The GM has chosen to show what `left_to_open` names."""
        return None

    @abstractmethod
    def bot(self, view: ViewT, ask: Ask, rng: Random) -> Move | None:
        """The best move, for a seat or as the stand-in GM. None only on the standing prompt, to do nothing."""

    @abstractmethod
    def broken(self, table: Table[StateT, OptionsT, TablesT]) -> Iterable[str]:
        """The invariants that don't hold, in words."""

    @abstractmethod
    def summary(self, view: ViewT) -> list[str]:
        """The position in a few lines, for a letter."""

    def standings(self, view: ViewT) -> Standings | None:
        """Who is ahead, as far as this view shows. None if the game keeps no score, or none yet."""
        return None

    def picture(self, view: ViewT) -> str | None:
        """The position as a stand-alone SVG, for a letter."""
        return None

    def characters(self, view: ViewT, seat: str) -> Sequence[Character]:
        """Those as whom a seat can write in talk, or for GM the NPCs. A GM who plays has only their seat's view."""
        return ()

    def takes_newcomers(self, table: Table[StateT, OptionsT, TablesT]) -> bool:
        """Whether a new player can take a new seat now."""
        return False

    def welcome(self, table: Table[StateT, OptionsT, TablesT], seat: str) -> None:
        """A newcomer has just been given `seat`."""
        return None


AnyRules = RuleSet[Any, Any, Any, Any]
