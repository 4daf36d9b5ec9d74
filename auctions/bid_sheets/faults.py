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
    def where(self) -> str:
        column = "" if self.column is None else f", column {column_letter(self.column)}"
        about = ", ".join(filter(None, [self.player, self.lot]))
        return f"Row {self.row}{column}{about and f' ({about})'}" if self.row else about

    def __str__(self) -> str:
        return f"{self.where}{self.where and ': '}{self.message}{f' ({self.rule})' if self.rule else ''}"


class SheetRefused(Exception):
    def __init__(self, faults: Iterable[SheetFault]) -> None:
        self.faults = sorted(faults, key=lambda fault: (fault.row or 0, fault.column or 0))
        super().__init__("\n".join(map(str, self.faults)))
