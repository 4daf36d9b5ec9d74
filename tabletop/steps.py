"""Named steps, and the ways in which one hands over to the next."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any, ClassVar, Generic, TypeVar

from tabletop.model import Model
from tabletop.offers import Move, Offer

TableT = TypeVar("TableT")
ViewT = TypeVar("ViewT")


@dataclass(frozen=True)
class Call:
    steps: Sequence["Step[Any]"]
    then: str | None
    together: bool = False


@dataclass(frozen=True)
class Done:
    result: Any = None


class Wait:
    pass


Flow = Call | Done | Wait | None
Resume = Callable[[Any], Flow]


def call(*steps: "Step[Any]", then: Resume | None = None) -> Call:
    """Run steps one after another, and then a method of this step. Without `then`, they take this step's place."""
    return Call(steps, then.__name__ if then else None)


def fork(*steps: "Step[Any]", then: Resume | None = None) -> Call:
    """Run steps side by side, each waiting on its own. `then` runs when all are done, with a list of their results."""
    return Call(steps, then.__name__ if then else None, together=True)


def done(result: Any = None) -> Done:
    """Finish with a plain JSON value, which the caller reads as `table.result`."""
    return Done(result)


class Step(Model, Generic[TableT]):
    """A frame on the game's stack. Its name, its fields and the names of its `then` methods are stored: keep them."""

    step_name: ClassVar[str]

    def __init_subclass__(cls, name: str = "", **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if name:
            cls.step_name = name

    @abstractmethod
    def start(self, table: TableT) -> Flow: ...


class Asking(Step[TableT], Generic[TableT, ViewT]):
    """A step that waits for moves. Whatever a player is told, or refused, comes from their view."""

    def start(self, table: TableT) -> Flow:
        return self.ask()

    def ask(self) -> Wait:
        """Return this from any method of the step to open its prompts, or to open fresh ones."""
        return Wait()

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def offers(self, view: ViewT) -> Sequence[Offer]: ...

    @abstractmethod
    def default(self, view: ViewT) -> Move | None:
        """The move for a missed deadline. None pauses the campaign and tells the GM."""

    def check(self, view: ViewT, move: Move) -> None:
        """Raise `Illegal` for what the fields alone can't catch. Nowhere else may a step refuse a move."""

    def about(self) -> Mapping[str, Any]:
        """Facts of this step that the asked seats may know, for their screen and their bot."""
        return {}

    def discreet(self, table: TableT) -> bool:
        """Whether being waited for here would betray a secret."""
        return False


class Decision(Asking[TableT, ViewT], Generic[TableT, ViewT]):
    """Waits for one seat, or the GM."""

    is_awaited: ClassVar[bool] = True  # If not, the seat may answer, but has no deadline and gets no letter.
    seat: str

    def standing(self, table: TableT) -> Move | None:
        """The seat's standing answer. If it is legal, it is played and the prompt never opens."""
        return None

    @abstractmethod
    def answer(self, table: TableT, move: Move) -> Flow: ...


class Window(Asking[TableT, ViewT], Generic[TableT, ViewT]):
    """Takes one sealed order from each seat, replaceable until it locks, and then resolves them together."""

    @abstractmethod
    def awaited(self, table: TableT) -> Sequence[str]: ...

    def admitted(self, table: TableT) -> Sequence[str]:
        """Further seats that may give an order, but aren't waited for."""
        return ()

    def amend(self, view: ViewT, move: Move) -> Move:
        """A sealed order as the rules cut it to fit a position that has since changed, rather than drop a part."""
        return move

    def kept(self, view: ViewT, seat: str) -> list[str]:
        """For a window that has asked again: the order that it keeps for this seat from before, in words."""
        return []

    def review_hours(self, table: TableT) -> float | None:
        """How long the locked orders wait for a GM who doesn't play, before they release themselves."""
        return None

    @abstractmethod
    def resolve(self, table: TableT, orders: Mapping[str, Move]) -> Flow:
        """`orders` is in seat order, whatever the order of arrival. A seat with no legal order is not in it."""


def steps_in(*modules: ModuleType) -> dict[str, type[Step[Any]]]:
    steps: dict[str, type[Step[Any]]] = {}
    for module in modules:
        for thing in vars(module).values():
            named = isinstance(thing, type) and issubclass(thing, Step) and "step_name" in vars(thing)
            if named and steps.setdefault(thing.step_name, thing) is not thing:
                raise ValueError(f"Two steps are named {thing.step_name}.")
    return steps
