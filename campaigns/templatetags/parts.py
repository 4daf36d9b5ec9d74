"""`{% part "board" %}<section id="board">…</section>{% endpart %}`: an element that is sent only when it changes."""

from django import template
from django.template.context import Context
from django.utils.safestring import SafeString

from campaigns.markup.parts import as_part

register = template.Library()


@register.simple_block_tag(takes_context=True)
def part(context: Context, content: str, name: str, digest: str = "") -> SafeString:
    """A live update gives `held_parts`, the digests of the parts that its page has, and this keeps them up to date.

    A large part whose `digest` is known can give it, as 16 hex digits.
    What it returns depends on the reader's page, so it mustn't stand inside another part, or inside a cached fragment.
    """
    return as_part(context, name, content, digest)
