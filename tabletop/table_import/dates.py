"""Ranges that a spreadsheet took for dates: 3-4 comes back as the 4th of March, or the 3rd of April."""

import re
from datetime import date, timedelta

from tabletop.table_import.ranges import Span

MONTHS = (
    "jan ene gen", "feb fév fev", "mar mär mrz", "apr avr abr", "may mai mag mei", "jun juin giu",
    "jul juil lug", "aug aoû ago", "sep set", "oct okt ott out", "nov", "dec dez déc dic",
)  # fmt: skip
MONTH = {name: number for number, names in enumerate(MONTHS, 1) for name in names.split()}
MIDNIGHT = re.compile(r"[ t](?:0?0:00(?::00)?|12:00(?::00)? am)$")


def ranges_behind(cell: str) -> set[Span]:
    """Every range that could have become this date. None, if it isn't one."""
    if len(cell) > 30:
        return set()
    cell = MIDNIGHT.sub("", cell.lower())
    if re.fullmatch(r"4[0-9]{4}", cell):
        cell = str(date(1899, 12, 30) + timedelta(int(cell)))
    if found := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", cell):
        return _ranges(int(found[2]), int(found[3]), int(found[1]))
    if found := re.fullmatch(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)", cell):
        one, other, year = int(found[1]), int(found[3]), int(found[4])
        return _ranges(one, other, year) | _ranges(other, one, year)
    if found := re.fullmatch(r"(\d\d?)[-. ]{1,2}([^\W\d]{3,9})\.?(?:[- ](\d{4}|\d\d))?", cell):
        return _ranges(_month(found[2]), int(found[1]), int(found[3]) if found[3] else None)
    if found := re.fullmatch(r"([^\W\d]{3,9})[-. ]{1,2}(\d\d?)(?:, \d{4})?", cell):
        month, number = _month(found[1]), int(found[2]) or 100
        return {Span(min(month, number), max(month, number))} if month else set()
    return set()


def _month(word: str) -> int:
    return MONTH.get(word[:4]) or MONTH.get(word[:3], 0)


def _ranges(month: int, day: int, year: int | None) -> set[Span]:
    if not (1 <= month <= 12 and 1 <= day <= 31):
        return set()
    spans = {Span(min(month, day), max(month, day))}
    if day == 1 and year is not None and (high := year % 100 or 100) > month:  # 11-40 is November 1940.
        spans.add(Span(month, high))
    return spans


def best_fit(spans: set[Span], before: Span | None, after: set[Span]) -> Span | None:
    """The one that best meets its neighbours, unless they don't decide it."""

    def fit(span: Span) -> int:
        meets_before = span.follows(before) if before else span.first == 1
        return 2 * meets_before + any(each.follows(span) for each in after)

    best, *others = sorted(spans, key=fit, reverse=True)
    return None if others and fit(others[0]) == fit(best) else best
