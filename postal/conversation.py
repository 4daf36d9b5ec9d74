"""Letters that carry talk."""

from collections.abc import Mapping
from typing import Any

from django.http import Http404

from accounts import server
from campaigns.visit import Visit
from postal import content
from postal.composing import letter_for
from postal.content import Block, aside, label, link, words
from postal.models import Letter, State
from talk import readers, reading, threads, unread, voices, whispers, writing
from talk.models import Happening, Post, Thread
from talk.reading import Seen

TALK = "talk"
MOST_CAUGHT_UP = 10


def details_of(thread: Thread) -> dict[str, Any]:
    """`cast` is whom the letter names as the readers. A reply is refused if there are more by then."""
    return {"thread": thread.slug, "cast": thread.audience}


def talk_letter(visit: Visit, told: int, details: Mapping[str, Any]) -> Letter | None:
    if "waiting" in details:
        return _waiting_letter(visit, threads.found_by(visit, details["waiting"]))
    post = Post.objects.select_related("thread").filter(pk=details["post"]).first()
    if post is None or post.is_gone or not readers.may_read_post(post, visit):
        return None
    if not unread.is_unread(post, visit.person):
        return None
    seen = reading.one(post, visit)
    letter = letter_for(visit, TALK, f"Talk: {readers.title_of(post.thread, visit)}", _letter_blocks(seen))
    letter.details = details_of(post.thread) | {"post": str(post.pk), "whispered": bool(seen.whispers)}
    return letter


def _waiting_letter(visit: Visit, thread: Thread) -> Letter | None:
    if not set(thread.waiting.split()) & set(visit.answers_for):
        return None
    title = readers.title_of(thread, visit)
    blocks = [words(f"The scene “{title}” is waiting for you to write."), *_ending(thread, visit)]
    letter = letter_for(visit, TALK, f"Waiting for you: {title}", blocks)
    letter.details = details_of(thread)
    return letter


def _letter_blocks(seen: Seen) -> list[Block]:
    post, visit = seen.post, seen.visit
    past = _what_went_before(post, visit) if post.newcomer and post.newcomer in visit.answers_for else []
    told = [block for each in [*past[-MOST_CAUGHT_UP:], seen] for block in post_blocks(each)]
    more = [aside("Earlier posts are on the web.")] if len(past) > MOST_CAUGHT_UP else []
    return [*more, *told, *_ending(post.thread, visit, whispered=bool(seen.whispers))]


def _what_went_before(post: Post, visit: Visit) -> list[Seen]:
    """Someone who plays by mail has no other way to catch up."""
    earlier = readers.posts_for(post.thread, visit).filter(number__lt=post.number).order_by("-number")
    return reading.seen(list(earlier[: MOST_CAUGHT_UP + 1])[::-1], visit)


def post_blocks(seen: Seen) -> list[Block]:
    post, visit = seen.post, seen.visit
    if post.event:
        return [words(post.text)]
    blocks = [label(_byline(post, visit))]
    if post.shown_portrait:
        blocks.append(content.portrait(post.shown_portrait, f"Portrait of {post.voice}"))
    if post.is_gone:
        blocks.append(aside(writing.marker(post)))
    for part in writing.parts(post):
        if not isinstance(part, str):
            blocks.append(content.post(writing.roll_as_text(post, part)))
        elif post.old_markup:
            blocks.append(content.post(writing.behind_a_bar(part)))
        else:
            blocks.append(content.prose(part, visit))
    for heard in seen.whispers:
        blocks += [label(f"A whisper, only to {heard.listeners}"), content.prose(heard.whisper.words, visit)]
    return blocks


def _byline(post: Post, visit: Visit) -> str:
    seat = visit.seats_by_key.get(post.seat)
    author = f"{seat.name} ({post.name})" if seat and seat.name != post.name else post.name
    if post.by_gm:
        author += " (the GM)"
    if post.ooc:
        return f"{author} writes, out of character"
    return f"{author} writes as {post.shown_voice}" if post.shown_voice else f"{author} writes"


def _ending(thread: Thread, visit: Visit, whispered: bool = False) -> list[Block]:
    blocks = [aside(readers.who_can_read(thread, visit))]
    if server.reply_address() and visit.answers_for and not thread.closed:
        blocks.append(aside(_how_to_reply(thread, visit, whispered)))
    return [*blocks, link("Read the thread", thread.get_absolute_url())]


def _how_to_reply(thread: Thread, visit: Visit, whispered: bool) -> str:
    start = ", starting with “say:”" if whispered else ""
    hints = [f"Reply to this letter{start}, and what you write is posted there. Send moves to a turn letter."]
    if characters := voices.voices_of(visit):
        hints.append(f"Start with “say as {characters[0].name}:” to write as a character, or “ooc:” to step out.")
    if len(whispers.listeners(thread, visit)) > 1:
        hints.append("A line that starts “whisper NAME:” keeps all that follows it for that reader.")
    return " ".join(hints)


def receipt_blocks(seen: Seen) -> list[Block]:
    return [words(readers.who_can_read(seen.post.thread, seen.visit)), *post_blocks(seen)]


def rewrite_letters(post: Post) -> None:
    """A letter that hasn't gone yet follows its post. What is taken away also leaves the copies kept in the app."""
    thread = post.thread
    letters = Letter.objects.filter(campaign=thread.campaign_id, details__thread=thread.slug, written__gte=post.at)
    arrivals = thread.posts.filter(number__gt=post.number, event=Happening.JOINED).values_list("pk", flat=True)
    letters = letters.filter(details__post__in=[str(pk) for pk in [post.pk, *arrivals]])
    if post.edited and not (post.is_gone or post.hidden_pictures):
        letters = letters.filter(state=State.WAITING, about=TALK)
    for letter in letters.select_related("person"):
        subject = thread.posts.get(pk=letter.details["post"])
        seen = _seen_by_its_reader(letter, subject)
        if seen is None:
            letter.blocks = [aside("This post has changed, and you can no longer read its thread.")]
        else:
            letter.blocks = _letter_blocks(seen) if letter.about == TALK else receipt_blocks(seen)
        row = Letter.objects.filter(pk=letter.pk)
        row.update(content=letter.content)
        if seen is None or subject.is_gone:
            row.filter(state=State.WAITING).update(state=State.KEPT)


def _seen_by_its_reader(letter: Letter, post: Post) -> Seen | None:
    try:
        visit = Visit.of(post.thread.campaign_id, letter.person) if letter.person else None
    except Http404:
        return None
    return reading.one(post, visit) if visit and readers.may_read_post(post, visit) else None
