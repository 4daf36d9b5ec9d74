"""What the clock says to one reader at the top of the play page. It is drawn for every reader at every move."""

from collections.abc import Iterable
from datetime import tzinfo

from campaigns.markup.escaping import escaped
from campaigns.markup.links import href
from campaigns.markup.seats import arms_and_name
from campaigns.markup.times import time_in
from campaigns.models import Hold, Prompt, Status
from campaigns.visit import Visit
from tabletop.seats import GM
from tabletop.wording import counted, listed


def clock_notices(visit: Visit, zone: tzinfo) -> str:
    timetable = visit.timetable
    if visit.campaign.status == Status.PAUSED:
        return _warning(_paused(visit))
    held = _warning(_held(timetable.hold), ' id="held"') if timetable.hold else ""
    if late := timetable.own_late:
        until = f" You have until {time_in(zone, late.deadline)}." if late.late and late.deadline else ""
        return held + _warning(f"<strong>You are late.</strong> {_deadline(late)} has passed.{until}", ' id="late"')
    if visit.is_awaited:
        return held + _time_left_by_holiday(visit)
    waiting = _waiting(visit, zone)
    return f'{held}<p class="notice waiting" role="status">{waiting}</p>' if waiting else held


def names_of(visit: Visit, seats: Iterable[str]) -> str:
    return listed(["the GM" if key == GM else arms_and_name(visit.seats_by_key.get(key)) for key in seats])


def _warning(text: str, attributes: str = "") -> str:
    return f'<p class="notice warning"{attributes}>{text}</p>'


def _deadline(prompt: Prompt) -> str:
    return f'Your deadline for <a href="#{escaped(prompt.key)}">{escaped(prompt.title)}</a>'


def _paused(visit: Visit) -> str:
    timetable, by_clock = visit.timetable, visit.campaign.paused_by_clock
    if by_clock and timetable.own_late:
        text = (
            f"<strong>The game has stopped for you.</strong> {_deadline(timetable.own_late)} has passed, "
            "and nothing can be played in your place. It goes on as soon as you decide."
        )
    elif by_clock and timetable.everyone_is_away:
        you_too = ", you too. It goes on as soon as you are back" if visit.seat and visit.seat.away else ""
        text = f"The game has stopped because everyone is away{you_too}."
    else:
        late = timetable.late_seats if by_clock else []
        text = f"The clock is stopped for a decision from {names_of(visit, late)}." if late else "The clock is stopped."
        if visit.is_awaited:
            text += " You still have a decision to make."
        text += " Orders can still be given, but none lock and no bot plays until the campaign goes on."
    return f'{text} <a href="{href("manage", visit.campaign.pk)}">Resume it</a>' if visit.is_gm else text


def _held(hold: Hold) -> str:
    replies = ", and a reply that was sent in time will count" if hold == Hold.MAILBOX else ""
    return (
        f"The clock is waiting, because {escaped(hold.label)}. Nobody misses a deadline meanwhile{replies}. "
        "Moves made here count as usual."
    )


def _time_left_by_holiday(visit: Visit) -> str:
    timetable = visit.timetable
    if not (timetable.own_deadline_has_passed and timetable.holiday_waits):
        return ""
    away = names_of(visit, [row.seat for row in timetable.holiday_waits])
    return _warning(
        f"Your own deadline has passed, but you can still decide while the round waits for the holiday of {away}. "
        "It closes as soon as they have moved."
    )


def _waiting(visit: Visit, zone: tzinfo) -> str:
    timetable, minutes = visit.timetable, visit.campaign.grace_minutes
    deadline, grace = visit.deadline, counted(minutes, "minute")
    if others := visit.waiting_on:
        text = f"Waiting for {names_of(visit, others)}"
        if deadline:
            text += f", until {time_in(zone, deadline)}{', because of a holiday' if timetable.holiday_waits else ''}"
        if timetable.sealed_in:
            soon = f"{grace} after" if minutes else "as soon as"
            text += f". The round closes {'then, or ' if deadline else ''}{soon} the last order is in"
        return f"{text}."
    if timetable.locks and timetable.locks_later:
        return f"Every order is in. The round closes {time_in(zone, timetable.locks)}."
    if timetable.sealed_in:
        stood = f" and has stood for {grace}" if minutes else ""
        latest = f", and by {time_in(zone, deadline)} at the latest" if deadline else ""
        return f"The round closes once every order is in{stood}{latest}. This page will change by itself."
    if visit.battles or (visit.seat and visit.seat.absent):
        return ""
    return "Nothing is wanted of you now. This page will change by itself when the game moves on."
