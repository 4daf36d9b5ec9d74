from django import template
from django.template import Context
from django.utils.safestring import SafeString

from archives.chronicle.plates import Plates
from pictures.in_play import VIEW

register = template.Library()


@register.simple_tag(takes_context=True)
def in_book(context: Context, text: str) -> SafeString:
    """An event's Markdown, with its pictures inside it."""
    plates: Plates = context["plates"]
    return plates.html(text, VIEW, "")
