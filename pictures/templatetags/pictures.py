from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.visit import Visit
from pictures import arms, portraits
from pictures.decoding import ACCEPTED
from pictures.references import address
from tabletop.drawing.svg import Svg

register = template.Library()


@register.simple_tag
def picture_types() -> str:
    return ACCEPTED


@register.simple_tag(takes_context=True)
def portrait(context: Context, character: str, size: str = "") -> SafeString:
    """A character's portrait, if they have one. Their name must stand near it. It can't be in a fragment."""
    visit = context.get("visit")
    key = portraits.keys(visit).get(character) if isinstance(visit, Visit) else None
    if not (visit and key):
        return SafeString()
    source = address(visit.campaign.pk, key, "medium" if size == "large" else "small")
    return format_html('<img class="likeness {}" src="{}" alt="">', size, source)


@register.simple_tag(takes_context=True)
def own_arms(context: Context) -> Svg:
    return arms.for_a_page(context["visit"].seats)
