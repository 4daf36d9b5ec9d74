"""Threads and posts in the HTTP API."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router
from ninja.errors import HttpError
from pydantic import BaseModel, ConfigDict, Field

from accounts import server
from campaigns.api import shapes
from campaigns.api.routes import PROBLEMS, check_size, visit_of
from campaigns.journal import EVERYONE
from campaigns.lobby import Refused
from campaigns.visit import Visit
from pictures import references
from tabletop.errors import Fault, Illegal
from talk import posting, readers, reading, revising, threads, voices, writing
from talk.models import Post, Thread
from talk.reading import Seen
from talk.whispers import Aside

router = Router()

POSTS_AN_ANSWER = 100
REFUSALS = {403: shapes.Problem, 413: shapes.Problem, 422: shapes.Refusal, **PROBLEMS}
# How `pictures` are kept in a post's text.
ATTACHED = re.compile(rf"(?:^|\n\n)!\[\]\({references.SCHEME}{references.KEY}\)(?=\n\n|\Z)")


class ThreadIn(BaseModel):
    title: str = ""
    readers: list[str] | None = Field(description="Seat keys and `gm`, to which the caller is added. Null is everyone.")


class ThreadOut(BaseModel):
    id: str
    title: str
    readers: list[str] | None
    pinned: bool
    closed: bool
    waiting_for: list[str]


class ThreadList(BaseModel):
    threads: list[ThreadOut]


class WhisperShape(BaseModel):
    to: list[str]
    text: str


class PostIn(BaseModel):
    # Or a post that names its own "readers" would go to the whole thread, and a misspelt "whisper" would be lost.
    model_config = ConfigDict(extra="forbid")

    text: str = ""
    key: str | None = Field(None, description="Any text of your own. A repeat of it posts once.")
    voice: str | None = Field(None, alias="as", description="The name of one of your characters, or for a GM any NPC.")
    whispers: list[WhisperShape] | None = None
    pictures: list[str] | None = None
    ooc: bool = Field(False, description="Out of character.")


class RollOut(BaseModel):
    asked: str
    total: int


class PostOut(BaseModel):
    number: int
    author: str = Field(description="A seat's key, or `gm`. It is empty for a player in the lobby.")
    name: str
    at: datetime
    voice: str | None = Field(alias="as")
    portrait: str | None
    ooc: bool
    text: str
    whispers: list[WhisperShape] = Field(description="Only those that the caller may read.")
    rolls: list[RollOut]
    pictures: list[str]
    event: str | None = Field(description="`joined`, `left`, `closed` or `reopened`, for a line of the server's own.")
    edited: bool
    withdrawn: bool
    hidden: bool


class PostList(BaseModel):
    posts: list[PostOut]
    more: bool


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Illegal([Fault(str(refusal))]) from None


def _check_writer(visit: Visit) -> None:
    if not visit.answers_for:
        raise HttpError(403, threads.SPECTATORS)


def _thread(thread: Thread, visit: Visit) -> dict[str, Any]:
    return {
        "id": thread.slug,
        "title": readers.title_of(thread, visit),
        "readers": None if thread.is_public else list(readers.cast_of(thread, visit)),
        "pinned": thread.pinned,
        "closed": thread.closed,
        "waiting_for": thread.waiting.split(),
    }


def _post(seen: Seen) -> dict[str, Any]:
    post = seen.post
    return {name: getattr(post, name) for name in ("number", "name", "at", "ooc", "withdrawn", "hidden")} | {
        "author": post.writer,
        "as": post.shown_voice or None,
        "portrait": server.absolute(seen.portrait) if seen.portrait else None,
        "text": ATTACHED.sub("", post.words),
        "whispers": [{"to": each.whisper.keys, "text": each.whisper.words} for each in seen.whispers],
        "rolls": post.shown_rolls,
        "pictures": [server.absolute(references.address(post.thread.campaign_id, key)) for key in seen.pictures],
        "event": post.event or None,
        "edited": seen.is_edited,
    }


@router.get("/campaigns/{id}/threads", response={200: ThreadList, **PROBLEMS})
def list_threads(request: HttpRequest, id: str) -> Any:
    visit = visit_of(request, id)
    return {"threads": [_thread(each.thread, visit) for each in threads.listed(visit)]}


@router.post("/campaigns/{id}/threads", response={200: ThreadOut, **REFUSALS})
def start_thread(request: HttpRequest, id: str, sent: ThreadIn) -> Any:
    """The same readers and the same title give the same thread."""
    check_size([sent.title, sent.readers])
    visit = visit_of(request, id)
    _check_writer(visit)
    with _refusals():
        audience = EVERYONE if sent.readers is None else threads.audience_of(visit, sent.readers)
        return _thread(threads.start(visit, audience, sent.title), visit)


@router.get(
    "/campaigns/{id}/threads/{thread}/posts", response={200: PostList, 422: shapes.Refusal, **PROBLEMS}, by_alias=True
)
def list_posts(request: HttpRequest, id: str, thread: str, after: int = 0) -> Any:
    visit = visit_of(request, id)
    later = readers.posts_for(threads.found_by(visit, thread), visit).filter(number__gt=after)
    posts = list(later.order_by("number")[: POSTS_AN_ANSWER + 1])
    shown = reading.seen(posts[:POSTS_AN_ANSWER], visit)
    return {"posts": [_post(each) for each in shown], "more": len(posts) > POSTS_AN_ANSWER}


@router.post("/campaigns/{id}/threads/{thread}/posts", response={200: PostOut, **REFUSALS}, by_alias=True)
def make_post(request: HttpRequest, id: str, thread: str, sent: PostIn) -> Any:
    visit = visit_of(request, id)
    found = threads.found_by(visit, thread)
    _check_writer(visit)
    check_size(sent.model_dump())
    with _refusals():
        voice = voices.named(visit, sent.voice) if sent.voice else None
        asides = [Aside(each.to, each.text) for each in sent.whispers or []]
        text = "\n\n".join([writing.printable(sent.text), *map(_attachment, sent.pictures or [])])
        made = posting.post(found, visit.person, text, sent.key, "api", voice=voice, ooc=sent.ooc, asides=asides)
    return _post(reading.one(made, visit))


def _attachment(key: str) -> str:
    if not re.fullmatch(references.KEY, key):
        raise Refused("`pictures` takes the ids that uploading them gave.")
    return f"![]({references.SCHEME}{key})"


@router.post("/campaigns/{id}/threads/{thread}/posts/{number}/hide", response={200: PostOut, **REFUSALS}, by_alias=True)
def hide_post(request: HttpRequest, id: str, thread: str, number: int, picture: str | None = None) -> Any:
    """With `picture`, only that picture is hidden."""
    visit = visit_of(request, id)
    posts = readers.posts_for(threads.found_by(visit, thread), visit)
    post: Post = get_object_or_404(posts, number=number)
    if not visit.is_gm:
        raise HttpError(403, "Only a GM can do that.")
    with _refusals():
        revising.hide(post, visit.person, picture)
    return _post(reading.one(posts.get(pk=post.pk), visit))
