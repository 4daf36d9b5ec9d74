from collections.abc import Collection
from typing import Any, ClassVar, Protocol, Self

from pydantic import Field

from tabletop.model import Model
from tabletop.news import Mark
from tabletop.seats import GM


class Shown(Model):
    """Dice or cards as the journal shows them. `kind` is "d6", "d10" and so on, or "card"."""

    why: str
    kind: str
    faces: list[str]


class Chance(Protocol):
    def shown(self) -> Shown: ...


class Event(Model):
    """Something that happened, in words fixed at the time. `to` is its audience; None is everyone.

    The text is plain words, up to `prose_from` if that is given. From there on it is someone's Markdown.
    """

    text: str
    phase: str = ""
    rule: str | None = None
    to: list[str] | None = None
    seat: str | None = None
    working: list[str] = Field(default_factory=list)
    dice: list[Shown] = Field(default_factory=list)
    kind: str | None = None
    data: dict[str, Any] = Field(default_factory=dict)
    # Left out when empty, so that an event without marks is written, and hashed, as it always was.
    news: dict[str, Mark] = Field(default_factory=dict, exclude_if=lambda marks: not marks)
    prose_from: int | None = Field(default=None, exclude_if=lambda start: start is None)

    @property
    def lead(self) -> str:
        return self.text[: self.prose_from]

    @property
    def prose(self) -> str:
        return "" if self.prose_from is None else self.text[self.prose_from :]

    def seen_by(self, viewers: Collection[str]) -> bool:
        """Pass GM among the viewers only for a GM who doesn't play: that GM sees everything."""
        return self.to is None or GM in viewers or not set(self.to).isdisjoint(viewers)


class Fact(Model):
    """What an event says to a program: the public record is written from the facts of public events."""

    fact_name: ClassVar[str]

    def __init_subclass__(cls, name: str = "", **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if name:
            cls.fact_name = name

    @classmethod
    def of(cls, event: Event) -> Self | None:
        return cls.model_validate(event.data) if event.kind == cls.fact_name else None
