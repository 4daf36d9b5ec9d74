"""The list of players, which is drawn for every reader at every move."""

from datetime import tzinfo

from django.utils.text import capfirst

from campaigns.markup.escaping import escaped
from campaigns.markup.seats import arms_and_name
from campaigns.markup.times import time_in
from campaigns.timetable import Place
from campaigns.visit import Visit


def roster_panel(visit: Visit, zone: tzinfo) -> str:
    """Most of its lines are the same for every reader, and those are drawn once."""
    items = []
    for place in visit.places:
        seat, *standing = place
        key = (_item, seat.key, seat is visit.seat, zone, *standing)
        if key not in visit.shared:
            visit.shared[key] = _item(place, visit, zone)
        items.append(visit.shared[key])
    return (
        '<section class="panel" id="players" aria-labelledby="players-title">'
        f'<h2 id="players-title">At the table</h2><ul class="roster">{"".join(items)}</ul></section>'
    )


def _item(place: Place, visit: Visit, zone: tzinfo) -> str:
    seat, running = place.seat, not visit.outcome
    parts = [arms_and_name(seat), _player(place, visit)]
    if running:
        parts.append(_absence(place))
    if seat.side and (team := visit.setup.team_name(seat.side)):
        parts.append(f'<span class="muted">{escaped(capfirst(team))}</span>')
    parts.append(f'<span class="push muted">{_standing(place)}</span>')
    if running and place.holidays:
        parts.append(f'<span class="whole-line help">{_holiday(place, zone)}</span>')
    return f"<li> {' '.join(parts)} </li>\n"


def _player(place: Place, visit: Visit) -> str:
    if place.seat is visit.seat:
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
