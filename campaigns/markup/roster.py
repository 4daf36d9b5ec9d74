"""The list of players, which is drawn for every reader at every move."""

from datetime import tzinfo

from django.utils.text import capfirst

from campaigns.markup.escaping import escaped
from campaigns.markup.seats import arms_and_name
from campaigns.markup.times import time_in
from campaigns.timetable import Place
from campaigns.visit import Visit


def roster_items(visit: Visit, zone: tzinfo) -> str:
    running = not visit.outcome
    items = []
    for place in visit.places:
        seat = place.seat
        parts = [arms_and_name(seat), _player(place, visit)]
        if running:
            parts.append(_absence(place))
        if seat.side and (team := visit.setup.team_name(seat.side)):
            parts.append(f'<span class="muted">{escaped(capfirst(team))}</span>')
        parts.append(f'<span class="push muted">{_standing(place)}</span>')
        if running and place.holidays:
            parts.append(f'<span class="whole-line help">{_holiday(place, zone)}</span>')
        items.append(f"<li> {' '.join(parts)} </li>\n")
    return "".join(items)


def _player(place: Place, visit: Visit) -> str:
    if visit.seat and place.seat.key == visit.seat.key:
        return '<span class="tag">You</span>'
    if place.seat.bot:
        return '<span class="tag">Bot</span>'
    return '<span class="tag">Empty</span>' if place.seat.empty else ""


def _absence(place: Place) -> str:
    if place.away:
        return '<span class="tag accent">Away</span>'
    return '<span class="tag">On holiday</span>' if place.holidays and place.holiday_ends else ""


def _standing(place: Place) -> str:
    if place.late:
        return '<strong class="bad">Late</strong>'
    if place.awaited:
        return "To decide"
    if place.sealed:
        return '<span class="seal small" aria-hidden="true"></span> Sealed'
    return "Out" if place.seat.retired else ""


def _holiday(place: Place, zone: tzinfo) -> str:
    if place.holiday_ends:
        return f"Back {time_in(zone, place.holiday_ends)}"
    return f"On holiday from {time_in(zone, place.holidays[0].starts)}"
