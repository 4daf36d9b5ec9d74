"""The shared components. These are built in, so no template needs to load them."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime, tzinfo
from typing import Any

from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns import hooks
from campaigns.endings import ending_of
from campaigns.headlines import Headline
from campaigns.journal import Passage
from campaigns.markup import controls, folds, fragments, links, writing
from campaigns.markup.events import dice_line, event_item, headline_item, replay_link
from campaigns.markup.lately import passage_blocks
from campaigns.markup.loader import include
from campaigns.markup.parts import as_part, held_in
from campaigns.markup.roster import roster_panel
from campaigns.markup.seats import arms_and_name, arms_of
from campaigns.markup.standing import clock_notices
from campaigns.markup.times import time_in
from campaigns.moveforms import Control, OfferForm
from tabletop.events import Event, Shown
from tabletop.offers import Ask
from tabletop.seats import GM
from tabletop.wording import ordinal, signed

register = template.Library()
register.filter(ordinal)
register.filter(signed)
register.tag(folds.fold)
register.tag(fragments.fragment)
register.tag(links.url)
register.simple_tag(links.static)


@register.simple_tag(takes_context=True)
def when(context: Context, moment: datetime) -> SafeString:
    """A time in the reader's zone, with how far off it is."""
    return time_in(_zone(context), moment)


def _zone(context: Context) -> tzinfo:
    return getattr(context.get("user"), "zone", UTC)


@register.simple_tag(takes_context=True)
def roster(context: Context) -> SafeString:
    return as_part(context, "players", roster_panel(context["visit"], _zone(context)))


@register.simple_tag(takes_context=True)
def own_standing(context: Context) -> SafeString:
    """The notices at the top of the play page."""
    visit = context["visit"]
    has_missed = visit.seat and (visit.seat.misses or visit.seat.absent)
    away = include(context, "campaigns/_away.html", {}) if has_missed else ""
    now = include(context, "campaigns/_outcome.html", {}) if visit.outcome else clock_notices(visit, _zone(context))
    return as_part(context, "standing", f'<div id="standing">{away}{now}{sections(context, "standing")}</div>')


def _seat(context: Context, seat: Any) -> Any:
    return context["visit"].seats_by_key.get(seat) if isinstance(seat, str) else seat


@register.simple_tag(takes_context=True)
def arms(context: Context, seat: Any, size: str = "") -> SafeString:
    """A seat's coat of arms, by the seat or its key. Its name must stand near it."""
    return arms_of(_seat(context, seat), size)


@register.simple_tag(takes_context=True)
def who(context: Context, seat: Any) -> SafeString:
    """A seat's arms and name."""
    return arms_and_name(_seat(context, seat))


@register.simple_tag(takes_context=True)
def who_all(context: Context, seats: Iterable[Any]) -> SafeString:
    return SafeString(", ".join([who(context, seat) if seat != GM else "the GM" for seat in seats]))


@register.simple_tag(takes_context=True)
def rule(context: Context, rule_id: str | None) -> SafeString:
    return links.rule_link(context["game"].key, rule_id) if rule_id else SafeString()


@register.simple_tag(takes_context=True)
def events(context: Context, events: Iterable[Event]) -> SafeString:
    """The items of an `<ol class="events">`."""
    game, seats = context["game"].key, context["visit"].seats_by_key
    name_readers = bool(context.get("all_seeing"))
    campaign = context["visit"].campaign.pk
    items = [
        event_item(each, game, seats, name_readers, prose(context, each.prose) + replay_link(each, campaign))
        for each in events
    ]
    return SafeString("".join(items))


@register.simple_tag(takes_context=True)
def lately(context: Context, passages: Sequence[Passage], seen: int) -> SafeString:
    """`seen` is the last entry that the reader had been shown."""
    return SafeString(passage_blocks(passages, context["visit"], _zone(context), seen, held_in(context)))


@register.simple_tag(takes_context=True)
def headlines(context: Context, lines: Iterable[Headline]) -> SafeString:
    return SafeString("".join(headline_item(line, context["game"].key) for line in lines))


@register.simple_tag(takes_context=True)
def scores(context: Context) -> SafeString:
    """Of a finished game, with its tie-break and its chart."""
    return include(context, "campaigns/_scores.html", {"ending": ending_of(context["visit"])})


@register.simple_tag(takes_context=True)
def prose(context: Context, text: str, markdown: bool = True, top_heading: int = 3) -> SafeString:
    """What someone wrote. Text that was stored before it could be Markdown is shown as it was typed."""
    if not text:
        return SafeString()
    if not markdown:
        return format_html('<p class="told">{}</p>', text)
    return writing.as_html(text, context["visit"], top_heading)


@register.simple_tag(takes_context=True)
def event(context: Context, event: Event | Mapping[str, Any]) -> SafeString:
    """A game's record may have stored the event as JSON."""
    if not isinstance(event, Event):
        event = Event(**{name: event[name] for name in Event.model_fields if name in event})
    return events(context, [event])


@register.filter
def order_lines(ask: Ask) -> list[tuple[str, str]]:
    return writing.order_lines(ask, ask.order) if ask.order else []


@register.simple_tag
def dice(shown: Shown | Mapping[str, Any]) -> SafeString:
    return dice_line(Shown.model_validate(shown))


@register.simple_tag(takes_context=True)
def control(context: Context, control: Control) -> SafeString:
    """A field's label, input, help and errors."""
    return SafeString(controls.whole_control(control, context["game"].key))


@register.simple_tag(takes_context=True)
def errors(context: Context, control: Control | None) -> SafeString:
    return SafeString(controls.errors(control, context["game"].key) if control and control.faults else "")


@register.simple_tag
def wiring(control: Control) -> SafeString:
    return SafeString(controls.wiring(control))


@register.simple_tag
def options(control: Control, blank: str = "") -> SafeString:
    return SafeString(controls.options(control, blank))


@register.simple_tag
def picks(control: Control, input_type: str) -> SafeString:
    return SafeString(controls.picks(control, input_type))


@register.simple_tag(takes_context=True)
def preview(context: Context, form: OfferForm) -> SafeString:
    shown = include(context, "offers/_previewed.html", dict(form.preview()))
    return include(context, "offers/preview.html", {"form": form, "shown": shown})


@register.simple_tag(takes_context=True)
def sections(context: Context, page: str) -> SafeString:
    is_battle = getattr(context.get("campaign"), "parent_id", None)
    panels = []
    for section in hooks.SECTIONS[page]:
        values = section.context(context) if section.in_battles or not is_battle else None
        if values is not None:
            panels.append(include(context, section.template, dict(values)))
    return SafeString("".join(panels))


@register.filter
def at(mapping: Mapping[Any, Any] | None, key: Any) -> Any:
    return mapping.get(key) if mapping else None
