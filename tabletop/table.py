from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, Generic, TypeVar

from tabletop.dice import Dice, Roll
from tabletop.events import Chance, Event, Fact
from tabletop.model import Model
from tabletop.news import Mark, Marks
from tabletop.seats import GM, PUBLIC, Seat, numbered_seat
from tabletop.snapshot import Frame, Outcome, Snapshot, Stack
from tabletop.steps import Step

StateT = TypeVar("StateT", bound=Model)
OptionsT = TypeVar("OptionsT", bound=Model)
TablesT = TypeVar("TablesT", bound=Model)
Thing = TypeVar("Thing")


class Table(Generic[StateT, OptionsT, TablesT]):
    """What a rule has to hand: the state, the seats, the dice and the journal. Options and tables are read-only."""

    def __init__(
        self, snapshot: Snapshot, options: OptionsT, tables: TablesT, dice: Dice, scenario: Any = None
    ) -> None:
        self.snapshot = snapshot
        self.state: StateT = snapshot.state
        self.options = options
        self.tables = tables
        self.scenario = scenario  # As the GM left it, and read-only.
        self.dice = dice
        self.events: list[Event] = []
        self.result: Any = None

    @property
    def seats(self) -> dict[str, Seat]:
        return self.snapshot.seats

    @property
    def players(self) -> list[str]:
        return [seat.key for seat in self.seats.values() if not seat.retired]

    @property
    def moderated(self) -> bool:
        """Whether there is a GM who doesn't play."""
        return self.snapshot.moderated

    @property
    def reviewed(self) -> bool:
        """Whether there is a GM who may read sealed orders before they open."""
        return self.snapshot.moderated and not self.snapshot.blind

    @property
    def phase(self) -> str:
        """Shown to everyone."""
        return self.snapshot.phase

    @phase.setter
    def phase(self, phase: str) -> None:
        self.snapshot.phase = phase

    @property
    def outcome(self) -> Outcome | None:
        return self.snapshot.outcome

    def name(self, seat: str) -> str:
        return "The GM" if seat == GM else self.seats[seat].name

    def tell(
        self,
        text: str,
        *,
        rule: str | None,
        to: Iterable[str] | None = None,
        seat: str | None = None,
        working: Iterable[str] = (),
        dice: Iterable[Chance] = (),
        fact: Fact | None = None,
        prose: str = "",
        news: Mark | Marks | None = None,
    ) -> None:
        """Add an event for everyone, or only for the seats in `to`. The journal shows the arms of `seat` beside it.

        `prose` is what someone wrote, in Markdown. It follows `text`, which should end with a space or a line break.
        `news` says whom it concerns and how much. A lone mark is for `seat`, or for all its readers if there is none.
        """
        if isinstance(to, str) or isinstance(working, str):
            raise TypeError("`to` and `working` are lists.")
        readers = None if to is None else list(to)
        event = Event(
            text=text + prose,
            prose_from=len(text) if prose else None,
            phase=self.phase,
            rule=rule,
            to=readers,
            seat=seat,
            working=list(working),
            dice=[chance.shown() for chance in dice],
            kind=fact.fact_name if fact else None,
            data=fact.model_dump(mode="json") if fact else {},
            news=_marks_for(readers, {seat or PUBLIC: news} if isinstance(news, Mark) else news or {}),
        )
        self.events.append(event)

    def whisper(
        self,
        text: str,
        *seats: str | None,
        rule: str | None,
        working: Iterable[str] = (),
        dice: Iterable[Chance] = (),
        news: Mark | Marks | None = None,
    ) -> None:
        """Tell only these seats, under the arms of the first. None stands for a side that nobody plays."""
        self.tell(text, rule=rule, to=filter(None, seats), seat=seats[0], working=working, dice=dice, news=news)

    def roll(self, count: int, sides: int, why: str) -> Roll:
        return Roll([self.dice.below(sides, why) + 1 for _ in range(count)], sides, why)

    def d6(self, why: str) -> Roll:
        return self.roll(1, 6, why)

    def d10(self, why: str) -> Roll:
        return self.roll(1, 10, why)

    def pick(self, things: Sequence[Thing], why: str) -> Thing:
        return things[self.dice.below(len(things), why)]

    def shuffled(self, things: Iterable[Thing], why: str) -> list[Thing]:
        left = list(things)
        return [left.pop(self.dice.below(len(left), why) if len(left) > 1 else 0) for _ in range(len(left))]

    def generator(self, why: str) -> Random:
        """Bulk chance for making a map or a cast, seeded by one draw."""
        return self.dice.generator(why)

    def add_seat(self, name: str, side: str = "") -> Seat:
        seat = numbered_seat(len(self.seats), name, side)
        self.seats[seat.key] = seat
        self.snapshot.standing[seat.key] = self.snapshot.issue(seat.key)
        return seat

    def retire(self, seat: str, retired: bool = True) -> None:
        """A retired seat leaves `players` and has no free actions. Its player can still watch."""
        self.seats[seat].retired = retired

    def spawn(self, step: Step[Any]) -> None:
        """Start a stack that runs beside the others and is never joined, as a free action may need."""
        self.snapshot.stacks.append(Stack(frames=[Frame(name=step.step_name, step=step)]))

    def finish(self, winners: Iterable[str], text: str, *, rule: str | None) -> None:
        """End the game. Every prompt closes, and no further step runs."""
        self.tell(text, rule=rule)
        self.snapshot.outcome = Outcome(winners=list(winners), text=text)


def _marks_for(readers: list[str] | None, marks: Marks) -> dict[str, Mark]:
    """A seat that isn't told of an event has no mark in it."""
    return {seat: mark for seat, mark in marks.items() if seat and (readers is None or seat in [*readers, PUBLIC])}
