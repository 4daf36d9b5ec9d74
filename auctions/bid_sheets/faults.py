from collections.abc import Iterable
from dataclasses import dataclass

from tabletop.spreadsheets import column_letter


@dataclass(frozen=True)
class SheetFault:
    message: str
    row: int | None = None
    column: int | None = None
    player: str = ""
    lot: str = ""
    rule: str | None = None

    @property
    def place(self) -> str:
        column = "" if self.column is None else f", column {column_letter(self.column)}"
        return f"Row {self.row}{column}" if self.row else ""

    def __str__(self) -> str:
        about = ", ".join(filter(None, [self.player, self.lot]))
        place = f"{self.place} ({about})" if self.place and about else self.place or about
        return f"{place}{': ' if place else ''}{self.message}{f' ({self.rule})' if self.rule else ''}"


class SheetRefused(Exception):
    def __init__(self, faults: Iterable[SheetFault]) -> None:
        self.faults = sorted(faults, key=lambda fault: (fault.row or 0, fault.column or 0))
        super().__init__("\n".join(map(str, self.faults)))
