"""The journal's events, with their dice and their working."""

from collections.abc import Mapping
from functools import lru_cache
from uuid import UUID

from django.utils.safestring import SafeString

from campaigns.headlines import Headline
from campaigns.markup.escaping import escaped
from campaigns.markup.links import href, rule_link
from campaigns.markup.seats import NamedSeat, arms_of
from tabletop.battles import Replayable
from tabletop.events import Event, Shown

DECREES = {"ruling": "Ruling", "rewind": "Rewind"}


def dice_line(shown: Shown) -> SafeString:
    return _dice_line(shown.kind, tuple(shown.faces), shown.why)


@lru_cache(maxsize=512)
def _dice_line(dice: str, shown: tuple[str, ...], why: str) -> SafeString:
    kind = escaped(dice)
    faces = ""
    for face in shown:
        red = " red" if "♥" in face or "♦" in face else ""
        faces += f'<span class="face {kind}{red}">{escaped(face)}</span> '
    rolled = "" if dice == "card" else f"{len(shown)}{kind}, "
    return SafeString(f'<p class="dice">{faces}<span class="muted">{rolled}{escaped(why)}</span></p>')


def event_item(event: Event, game: str, seats: Mapping[str, NamedSeat], name_readers: bool, prose: str = "") -> str:
    """With `name_readers`, a private event says whom it was told to. `prose` is the event's own, as HTML."""
    classes = "event"
    if event.to is not None:
        classes += " private"
    if event.kind in DECREES:
        classes += " decreed"
    line = _line(event, seats, name_readers)
    if not (event.working or event.dice or event.rule):
        return f'<li class="{classes}"> <p>{line}</p> {prose}</li>\n'
    working = f'<div class="working"> {_working(event, game)} </div>'
    return f'<li class="{classes}"> <details> <summary>{line}</summary> {working} </details> {prose}</li>\n'


def replay_link(event: Event, campaign_id: UUID) -> SafeString:
    """For the event that says a battle has been fought."""
    if event.kind != Replayable.fact_name:
        return SafeString()
    address = href("battle", campaign_id, event.data["fixture"])
    return SafeString(f'<p class="help"><a href="{address}">Watch the replay</a></p>')


def headline_item(line: Headline, game: str) -> str:
    """It opens to the event's own words, if the headline has others, and to its dice and its rule."""
    event = line.event
    classes = "event headline" + (" major" if line.is_major else "") + (f" {line.tone}-news" if line.tone else "")
    told = "" if event.text in line.text else f'<p class="told">{escaped(event.text)}</p> '
    inside = (told + _working(event, game)) or f'<p class="told">{escaped(event.text)}</p>'
    summary = f"<summary><span>{escaped(line.text)}</span></summary>"
    return f'<li class="{classes}"><details>{summary}<div class="working">{inside}</div></details></li>\n'


def _line(event: Event, seats: Mapping[str, NamedSeat], name_readers: bool) -> str:
    line = f'<span class="told">{escaped(event.lead)}</span>'
    if event.seat:
        line = f"{arms_of(seats.get(event.seat))} {line}"
    if event.kind in DECREES:
        line = f'<span class="tag accent">{DECREES[event.kind]}</span> {line}'
    if event.to is not None:
        line += ' <span class="tag">Private</span>'
        if name_readers:
            readers = ", ".join(seats[key].name if key in seats else "the GM" for key in event.to)
            line += f' <span class="help">to {escaped(readers or "the GM")}</span>'
    return line


def _working(event: Event, game: str) -> str:
    parts: list[str] = [dice_line(shown) for shown in event.dice]
    if event.working:
        lines = "".join([f"<li>{escaped(line)}</li>" for line in event.working])
        parts.append(f"<ul>{lines}</ul>")
    if event.rule:
        parts.append(f"<p>By rule {rule_link(game, event.rule)}</p>")
    return " ".join(parts)
