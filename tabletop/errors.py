from collections.abc import Iterable
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Fault:
    """One reason why a move is refused. `at` is the way to the offending value: ("bids", "psyche")."""

    message: str
    rule: str | None = None
    at: tuple[str | int, ...] = ()

    @property
    def field(self) -> str:
        return ".".join(str(part) for part in self.at)

    def __str__(self) -> str:
        return f"{self.message} ({self.rule})" if self.rule else self.message


class Illegal(Exception):
    """The rules refuse a move. Nothing has changed."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = list(faults)
        super().__init__(" ".join(str(fault) for fault in self.faults))

    @staticmethod
    def by(rule: str, message: str, *at: str | int) -> "Illegal":
        """A refusal for one fault."""
        return Illegal([Fault(message, rule, at)])

    def under(self, part: str | int, rule: str | None = None) -> list[Fault]:
        """These faults as seen from one level up, where a fault that names no rule takes `rule`."""
        return [replace(fault, at=(part, *fault.at), rule=fault.rule or rule) for fault in self.faults]


class PromptClosed(Exception):
    """The decision has been made, or its window has locked."""


class RulesBroke(Exception):
    """A rule set has a bug. The game in memory may be half changed, and must be thrown away."""


class NewerFormat(Exception):
    """Stored by a later release than this one."""
