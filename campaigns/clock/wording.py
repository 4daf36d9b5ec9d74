"""The clock's settings and spans of time, in words."""

from datetime import date, timedelta

from django.utils import dateformat
from django.utils.text import get_text_list

from campaigns.models import Campaign

WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]


def counted(count: int, unit: str) -> str:
    return f"{count} {unit}{'s' * (count != 1)}"


def span(length: timedelta) -> str:
    hours, minutes = divmod(round(length.total_seconds() / 60), 60)
    days, hours = divmod(hours, 24) if hours > 48 else (0, hours)
    parts = [counted(count, unit) for count, unit in [(days, "day"), (hours, "hour"), (minutes, "minute")] if count]
    return " and ".join(parts[:2]) or "less than a minute"


def days_in_words(first: date, last: date) -> str:
    starts, ends = (dateformat.format(day, "j F") for day in (first, last))
    return f"on {starts}" if first == last else f"from {starts} to {ends}"


def _each_turn(campaign: Campaign) -> str:
    if campaign.due_hour is None:
        return counted(campaign.turn_hours, "hour") if campaign.turn_hours else "No deadline"
    days = get_text_list([WEEKDAYS[int(day)] for day in campaign.due_days], "and")
    when = "every day" if len(campaign.due_days) == len(WEEKDAYS) else f"on {days}"
    return f"Until {campaign.due_hour:02}:00 ({campaign.time_zone.replace('_', ' ')}) {when}"


def describe_clock(campaign: Campaign) -> list[tuple[str, str]]:
    facts = [("Each turn", _each_turn(campaign))]
    if campaign.has_deadlines:
        waking, reminder, late = campaign.waking_hours, campaign.reminder_hours, campaign.late_hours
        facts += [
            ("Waking hours", f"At least {waking} in each turn" if waking else "Not counted"),
            ("Reminder", f"{counted(reminder, 'hour')} before" if reminder else "None"),
            ("Grace when late", counted(late, "hour") if late else "None"),
            ("A missed turn", campaign.get_on_miss_display()),
            ("Holidays", f"{counted(campaign.holiday_days, 'day')} each" if campaign.holiday_days else "None"),
        ]
    return facts
