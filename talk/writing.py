"""What someone wrote: made fit to store, searched for rolls, and shown."""

import re
from collections.abc import Iterator

from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.lobby import Refused
from campaigns.markup.writing import links_in, pictures_of
from campaigns.visit import Visit
from prose.html import page_html
from prose.parsing import fenced_lines
from talk import old_markup
from talk.models import Post
from talk.rolls import Request, Result, read_roll

LONGEST_POST = 10_000
MOST_ROLLS = 5
MOST_WITH_REPEATS = 30
WITHDRAWN = "Withdrawn by its writer."
HIDDEN = "Hidden by the GM."
HIDDEN_BY_OWNER = "Hidden by the server’s owner."

UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return UNPRINTABLE.sub("", "\n".join(text.splitlines())).strip()


def tidy(text: str) -> str:
    text = printable(text)
    if not text:
        raise Refused("Write something first.")
    if len(text) > LONGEST_POST:
        raise Refused(f"A post can have at most {LONGEST_POST:,} characters, and this has {len(text):,}.")
    return text


def rolls_asked(text: str) -> list[Request]:
    """One for each roll to be made, so several for a repeat. A fenced or quoted command is only talked about."""
    fenced = fenced_lines(text)
    lines = [(line, n) for n, line in enumerate(text.split("\n")) if n not in fenced]
    requests = [request for line, n in lines if (request := read_roll(line, n))]
    if len(requests) > MOST_ROLLS:
        raise Refused(f"A post can have at most {MOST_ROLLS} rolls.")
    if sum(request.repeats for request in requests) > MOST_WITH_REPEATS:
        raise Refused(f"A post can have at most {MOST_WITH_REPEATS} rolls, counting every repeat.")
    return [request for request in requests for _ in range(request.repeats)]


def render(text: str, post: Post, visit: Visit | None, old: bool = False) -> SafeString:
    """Any text of a post's. Its [[names]] are links only for a `visit`."""
    if old:
        markup = old_markup.render(text)
    else:
        markup = page_html(text, links_in(text, visit) if visit else {}, pictures_of(text, post.thread.campaign_id))
    return format_html('<div class="prose">{}</div>', markup)


def marker(post: Post) -> str:
    """The server's own words, where they stand in place of a writer's."""
    if post.event:
        return post.text
    if post.withdrawn:
        return WITHDRAWN
    if post.hidden_by_owner:
        return HIDDEN_BY_OWNER
    return HIDDEN if post.hidden else ""


def parts(post: Post) -> Iterator[str | Result]:
    """The post's stretches of Markdown, with each roll in the place of its command."""
    if post.event:
        return
    lines, start = post.words.split("\n"), 0
    for roll in map(Result.model_validate, post.shown_rolls):
        if words := "\n".join(lines[start : roll.line]).strip():
            yield words
        yield roll
        start = roll.line + 1
    if words := "\n".join(lines[start:]).strip():
        yield words


def shown_parts(post: Post, visit: Visit | None = None) -> list[SafeString | Result]:
    """For `talk/_words.html`. It has no whispers, and nothing that was hidden."""
    shown = [render(part, post, visit, post.old_markup) if isinstance(part, str) else part for part in parts(post)]
    return [format_html('<p class="empty">{}</p>', marker(post)), *shown] if marker(post) else shown


def behind_a_bar(text: str) -> str:
    return "\n".join(f"| {line}".rstrip() for line in text.split("\n"))


def roll_as_text(post: Post, roll: Result) -> str:
    return f"Dice: {post.name} {roll.text} ({roll.working})"


def as_text(post: Post) -> str:
    """For a plain-text letter. Typed lines stand behind a bar, so that only a real roll starts at the margin."""
    lines = [behind_a_bar(part) if isinstance(part, str) else roll_as_text(post, part) for part in parts(post)]
    return "\n".join([marker(post), *lines] if marker(post) else lines)
