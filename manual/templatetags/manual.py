from django import template
from django.utils.html import format_html

from manual.pages import address_of
from manual.screens import place_for

register = template.Library()


@register.simple_tag(takes_context=True)
def page_help(context: template.Context) -> str:
    """A link to the part of the manual that explains this screen, if any does."""
    place = place_for(context)
    if place is None:
        return ""
    return format_html(
        '<footer class="page-help no-print"><a href="{}">Help with this page</a></footer>', address_of(place)
    )
