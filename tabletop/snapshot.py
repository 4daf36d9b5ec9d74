"""All that is stored of a game at rest. History, options and tables are kept elsewhere."""

from collections.abc import Iterator
from typing import Any

from pydantic import ValidationInfo, model_validator

from tabletop.model import Model
from tabletop.offers import Order
from tabletop.seats import Seat

FORMAT = 1


class Prompt(Model):
    id: str
    seat: str
    awaited: bool = True
    locked: bool = False
    order: Order | None = None
    sent_back: str = ""
    hours: float | None = None


class Frame(Model):
    """A step, and where it stands: about to run the method `at`, or waiting on prompts or on branches."""

    name: str
    step: Any
    at: str | None = "start"
    prompts: list[Prompt] = []
    window: str | None = None
    review: Prompt | None = None
    discreet: bool = False
    branches: list["Stack"] = []

    @model_validator(mode="before")
    @classmethod
    def _load_step(cls, data: Any, info: ValidationInfo) -> Any:
        if info.context and isinstance(data, dict):
            return {**data, "step": info.context["steps"][data["name"]].model_validate(data["step"])}
        return data

    @property
    def waiting(self) -> bool:
        return bool(self.prompts) or self.window is not None


class Stack(Model):
    """`waits` is the longest chain of "someone else must come back" that leads here, and `last` who came last."""

    frames: list[Frame]
    result: Any = None
    waits: int = 0
    last: str | None = None

    def walk(self) -> Iterator["Stack"]:
        yield self
        for branch in self.frames[-1].branches if self.frames else ():
            yield from branch.walk()


class Outcome(Model):
    winners: list[str]
    text: str


class Snapshot(Model):
    """`issued` counts prompts by seat: one count for all would tell a player how often rivals were asked in secret.

    `era` is part of each id issued after a backup was restored, when the counts of the lost stretch aren't known.
    """

    format: int = FORMAT
    version: int
    moderated: bool
    blind: bool = False
    seats: dict[str, Seat]
    state: Any = None
    phase: str = ""
    stacks: list[Stack] = []
    standing: dict[str, str] = {}
    issued: dict[str, int] = {}
    era: str = ""
    waits: int = 0
    outcome: Outcome | None = None

    def issue(self, owner: str) -> str:
        self.issued[owner] = self.issued.get(owner, 0) + 1
        return "-".join(filter(None, [owner, self.era, str(self.issued[owner])]))

    def waiting(self) -> Iterator[tuple[Stack, Frame]]:
        for root in self.stacks:
            for stack in root.walk():
                if stack.frames and stack.frames[-1].waiting:
                    yield stack, stack.frames[-1]
