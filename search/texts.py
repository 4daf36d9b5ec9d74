"""What can be searched in each thing. The index and the check of a hit both read it from here."""

from campaigns.sight import ROLLED_IN_TALK
from library import sections
from tabletop.events import Event
from talk import writing
from talk.models import Post


def of_post(post: Post) -> str:
    if post.is_gone or post.event:
        return ""
    parts = [part if isinstance(part, str) else f"{post.name} {part.text}" for part in writing.parts(post)]
    speaker = f"{post.voice}\n\n" if post.voice else ""
    return speaker + "\n\n".join(parts)


def of_page(title: str, text: str) -> str:
    return "\n\n".join([title, *(stretch.text for stretch in sections.stretches(text))])


def of_event(event: Event) -> str:
    """A roll in talk is found with its post, so that it leaves the search when the post does."""
    if any(shown.why == ROLLED_IN_TALK for shown in event.dice):
        return ""
    return "\n\n".join([event.text, *event.working])
