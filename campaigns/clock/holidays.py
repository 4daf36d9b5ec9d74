"""Booking a holiday and calling it off. Both need a draft under its lock."""

from datetime import date, datetime

from campaigns.clock.wording import counted, days_in_words
from campaigns.deadlines import set_deadline
from campaigns.draft import Actor, Draft
from campaigns.hours import DAY, at_hour
from campaigns.lobby import Refused
from campaigns.models import Campaign, Holiday, Member, Status

FURTHEST_AHEAD = DAY * 730


def days_left(campaign: Campaign, member: Member) -> int:
    return max(0, campaign.holiday_days - sum(holiday.days for holiday in member.holidays.all()))


def book(draft: Draft, member: Member, first: date, last: date, asked: datetime | None = None) -> None:
    """Whole days in the player's own zone, from `first` to `last`. A reply was `asked` before it is read."""
    zone, days, left = member.person.zone, (last - first).days + 1, days_left(draft.campaign, member)
    today = draft.now.astimezone(zone).date()
    if draft.campaign.parent_id:
        raise Refused("Book it in the battle’s campaign. It then counts here too.")
    if days < 1:
        raise Refused("The last day comes before the first.")
    if not today <= first <= today + FURTHEST_AHEAD:
        raise Refused("A holiday can start on any day from today to two years from now.")
    if days > left:
        raise Refused(f"That is {counted(days, 'day')}, and you have {left} left. The GM can allow more, or pause.")
    starts, ends = max(at_hour(first, 0, zone), draft.now), at_hour(last + DAY, 0, zone)
    if member.holidays.filter(starts__lt=ends, ends__gt=starts).exists():
        raise Refused("You already have a holiday on some of those days.")
    Holiday.objects.create(member=member, starts=starts, ends=ends, days=days, booked=asked or draft.now)
    _changed(draft, member, f"is on holiday {days_in_words(first, last)}")


def call_off(draft: Draft, member: Member, holiday: Holiday) -> None:
    """The days that haven't begun are given back."""
    if holiday.starts > draft.now:
        holiday.delete()
        _changed(draft, member, "called off a holiday")
    elif holiday.ends > draft.now:
        first, today = (moment.astimezone(member.person.zone).date() for moment in (holiday.starts, draft.now))
        holiday.ends, holiday.days = draft.now, min(holiday.days, (today - first).days + 1)
        holiday.save()
        _changed(draft, member, "is back from holiday")


def _changed(draft: Draft, member: Member, what: str) -> None:
    draft.forget_members()
    for prompt in draft.prompts.values():
        if prompt.person_id == member.person_id:
            set_deadline(draft, prompt, prompt.plain)
    seat = next((seat for seat in draft.seats if seat.person_id == member.person_id), None)
    if seat and draft.campaign.status in (Status.RUNNING, Status.PAUSED):
        draft.note(Actor("web", member.person), f"{seat.name} {what}.")
