from collections.abc import Mapping
from typing import Any

from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.markup.escaping import escaped
from campaigns.markup.links import href
from campaigns.markup.seats import arms_image
from pictures.references import address
from realms import desk, sheets
from realms.models import Treaty
from realms.rules.picture import arms_of
from realms.rules.view import View
from realms.sheets import Sheet
from tabletop.battles import OrderOfBattle
from tabletop.drawing.svg import Svg
from tabletop.fields import is_blank

register = template.Library()
register.filter(sheets.standings)


@register.filter
def dated(year: int, view: View) -> str:
    return view.world.date(year)


@register.filter
def year_number(year: int, view: View) -> int:
    return abs(view.world.calendar(year))


@register.filter
def country_name(key: str, view: View) -> str:
    return view.name(key)


@register.filter
def treaty_years(treaty: Treaty, view: View) -> str:
    return view.world.date(treaty.made, treaty.ended)


@register.filter
def filled(value: Any) -> bool:
    return not is_blank(value)


@register.simple_tag(takes_context=True)
def shield(context: Context, key: str, size: str = "") -> SafeString:
    """A country's arms. Its name must stand near them."""
    country = context["view"].world.countries[key]
    arms, seat = arms_of(country), context["visit"].seats_by_key.get(country.seat)
    own = seat.own_arms if seat and seat.number == country.number else ""
    if not own and country.arms_picture:
        own = address(context["visit"].campaign.pk, country.arms_picture, "small")
    return arms_image(arms.seat, arms.seed, size, own)


@register.simple_tag(takes_context=True)
def realm(context: Context, key: str) -> SafeString:
    """A country's arms and name, linked to its folders."""
    folders = href("realms:characters", context["visit"].campaign.pk, key)
    name = escaped(context["view"].name(key))
    return SafeString(f'<a class="who realm" href="{folders}">{shield(context, key)}{name}</a>')


@register.simple_tag(takes_context=True)
def colour(context: Context, key: str) -> SafeString:
    """A band of the country's colour. It is a picture, since a page may have no styles of its own."""
    fill = arms_of(context["view"].world.countries[key]).colour
    return format_html(
        '<svg class="colour" aria-hidden="true"><rect width="100%" height="100%" fill="{}"/></svg>', fill
    )


@register.simple_tag(takes_context=True)
def audience(context: Context, about: Mapping[str, Any]) -> Sheet:
    return desk.audience(context["view"], about)


@register.simple_tag(takes_context=True)
def battlefield(context: Context, order: OrderOfBattle) -> Svg:
    return desk.battlefield(context["view"], order)
