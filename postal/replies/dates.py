"""The days of a holiday, as someone would write them in a letter."""

import re
from calendar import day_name, month_name
from contextlib import suppress
from datetime import date, timedelta

# A holiday that began this long ago is taken to be under way, not to be next year's.
LOOK_BACK = timedelta(days=31)

_MONTHS = [name.lower() for name in month_name[1:]]
_FILLERS = {"the", "of", "on", "from", "for", *(name.lower()[:length] for name in day_name for length in (3, 4, 9))}
_ISO = re.compile(r"([0-9]{4})-([0-9]{2})-([0-9]{2})")
_LENGTH = re.compile(r"(?:for )?([0-9]{1,3}|a|one) (day|week)s?")
_UNTIL = re.compile(r"\b(?:to|until|till|through)\b|[-–—]")

Written = tuple[int, int | None, int | None]  # The day, the month and the year.


def read_days(text: str, today: date) -> tuple[date, date] | None:
    """The first day and the last, or None. `4/5` isn't read, since countries differ over what it means."""
    text = " ".join(text.lower().split())
    if length := _LENGTH.fullmatch(text):
        days = (int(length[1]) if length[1].isdigit() else 1) * (7 if length[2] == "week" else 1)
        return today, today + timedelta(days=days - 1)
    ends = [end.strip() for end in _UNTIL.split(_ISO.sub(_spelt_out, text))]
    with suppress(ValueError, OverflowError):
        if len(ends) <= 2:
            return _dated(_written(ends[0] or "today", today), _written(ends[-1], today), today)
    return None


def _spelt_out(iso: re.Match[str]) -> str:
    return f"{iso[3]} {_MONTHS[int(iso[2]) - 1]} {iso[1]}" if 1 <= int(iso[2]) <= 12 else "?"


def _written(text: str, today: date) -> Written:
    words = [word for word in re.split(r"[ ,.]+", text) if word and word not in _FILLERS]
    if words in (["today"], ["tomorrow"]):
        day = today + timedelta(days=words == ["tomorrow"])
        return day.day, day.month, day.year
    days = [int(found[1]) for word in words if (found := re.fullmatch(r"([0-9]{1,2})(?:st|nd|rd|th)?", word))]
    months = [n for word in words for n, name in enumerate(_MONTHS, 1) if len(word) > 2 and name.startswith(word)]
    years = [int(word) for word in words if re.fullmatch(r"[0-9]{4}", word)]
    if len(days) != 1 or len(months) > 1 or len(years) > 1 or len(words) != 1 + len(months) + len(years):
        raise ValueError(text)
    return days[0], next(iter(months), None), next(iter(years), None)


def _dated(first: Written, last: Written, today: date) -> tuple[date, date]:
    (day, month, year), (last_day, last_month, last_year) = first, last
    turns = day > last_day  # As in "28 to 2 January".
    if month and not last_month:
        last_month = (month - 1 + turns) % 12 + 1
    elif last_month and not month:
        month = (last_month - 1 - turns) % 12 + 1
    if not (month and last_month):
        raise ValueError("No month is named.")
    new_year = (last_month, last_day) < (month, day)
    if year is None:
        earliest = today - LOOK_BACK
        year = last_year - new_year if last_year else earliest.year + ((month, day) < (earliest.month, earliest.day))
    return date(year, month, day), date(last_year or year + new_year, last_month, last_day)
