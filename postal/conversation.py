"""Letters that carry talk."""

from collections.abc import Mapping
from typing import Any

from accounts import server
from campaigns.visit import Visit
from postal import content
from postal.composing import letter_for
from postal.content import aside, label, link
from postal.models import Letter
from talk import readers, unread, writing
from talk.models import Post, Thread

TALK = "talk"


def details_of(thread: Thread) -> dict[str, str]:
    return {"thread": thread.slug}


def talk_letter(visit: Visit, told: int, details: Mapping[str, Any]) -> Letter | None:
    post = Post.objects.select_related("thread").filter(pk=details["post"]).first()
    if post is None or not readers.may_read(post.thread, visit.person) or not unread.is_unread(post, visit.person):
        return None
    seat = visit.seats_by_key.get(post.seat)
    author = f"{seat.name} ({post.name})" if seat and seat.name != post.name else post.name
    author += " (the GM)" * post.by_gm
    blocks = [
        label(f"{author} writes"),
        content.post(writing.as_text(post)),
        aside(readers.who_can_read(post.thread, visit)),
    ]
    if server.reply_address() and visit.answers_for:
        blocks.append(aside("Reply to this letter, and what you write is posted there. Send moves to a turn letter."))
    blocks.append(link("Read the thread", post.thread.get_absolute_url()))
    letter = letter_for(visit, TALK, f"Talk: {readers.title_of(post.thread, visit)}", blocks)
    letter.details = details_of(post.thread)
    return letter
