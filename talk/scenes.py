"""Running a thread as a scene: its cast, and whether it is pinned, closed or waiting for someone."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.conf import settings

from accounts.limits import Limit
from accounts.models import Person
from campaigns import hooks, notices
from campaigns.draft import Draft
from campaigns.lobby import Refused
from campaigns.visit import Visit
from tabletop.seats import GM
from tabletop.wording import counted
from talk import blocking, posting, threads, unread
from talk.models import Happening, Thread
from talk.readers import cast_of, keys_by_reader, names_of, readers, unseen

CHANGES = Limit("scene-changes", 20, 60, "You can change scenes at most 20 times a minute.")


def runs(thread: Thread, visit: Visit) -> bool:
    """For one of its readers."""
    return visit.is_gm or bool(thread.starter and thread.starter in visit.answers_for)


def outsiders(thread: Thread, visit: Visit) -> dict[str, str]:
    """The keys and names of those who could be brought in. A public thread and a side's have no cast to change."""
    if not thread.keys:
        return {}
    everyone = {seat.key: seat.name for seat in visit.seats if not seat.bot} | {GM: "The GM"}
    return {key: name for key, name in everyone.items() if key not in [*thread.keys, *visit.answers_for]}


def dismissable(thread: Thread, visit: Visit) -> dict[str, str]:
    """Nobody lets themselves go, or the GM."""
    cast = cast_of(thread, visit) if thread.keys else {}
    return {key: name for key, name in cast.items() if key != GM and key not in visit.answers_for}


@contextmanager
def _running(thread: Thread, person: Person) -> Iterator[tuple[Draft, Thread, Visit]]:
    CHANGES.spend(person.pk)
    with threads.held(thread, person) as (draft, thread):
        visit = Visit.of(thread.campaign_id, person)
        if not runs(thread, visit):
            raise Refused("Only the GM, or whoever began a scene, can change it.")
        if reason := hooks.why_no_writing(visit.campaign, visit.person):
            raise Refused(reason)
        yield draft, thread, visit
        thread.save()
        unread.note_change(thread, readers(thread))


def _announce(draft: Draft, thread: Thread, visit: Visit, event: Happening, text: str, newcomer: str = "") -> None:
    line = posting.signed(visit, thread)
    line.event, line.text, line.newcomer = event, text[0].upper() + text[1:], newcomer
    posting.add(draft, line)
    unread.mark_read(thread, visit.person, line.number)


def bring_in(thread: Thread, person: Person, key: str, *, with_the_past: bool) -> None:
    """Nobody can show a newcomer more than they may read themselves."""
    with _running(thread, person) as (draft, thread, visit):
        if key in thread.keys:
            return
        if key not in outsiders(thread, visit):
            raise Refused("Choose someone who can be brought in.")
        blocking.check_readers(visit, [key])
        withheld = max(thread.sealed, unseen(thread, visit.answers_for)) if with_the_past else thread.length
        thread.audience, thread.recast = " ".join(sorted([*thread.keys, key])), True
        thread.since[key] = withheld
        if not withheld:
            sight = "can read what went before"
        elif withheld == thread.length:
            sight = "can't read what went before"
        else:
            sight = f"can read what went before, except the first {counted(withheld, 'post')}"
        text = f"{names_of([key], visit)} joins the scene, and {sight}."
        _announce(draft, thread, visit, Happening.JOINED, text, newcomer=key)


def let_go(thread: Thread, person: Person, key: str) -> None:
    """They lose the whole thread, and are told so."""
    with _running(thread, person) as (draft, thread, visit):
        if key in outsiders(thread, visit):
            return
        if key not in dismissable(thread, visit):
            raise Refused("Choose someone who can be let go.")
        before = set(readers(thread))
        title = thread.title or f"With {names_of([each for each in thread.keys if each != key], visit)}"
        thread.audience, thread.recast = " ".join(each for each in thread.keys if each != key), True
        thread.waiting = " ".join(each for each in thread.waiting.split() if each != key)
        thread.since.pop(key, None)
        gone = before - set(readers(thread))
        # Its posts no longer count for them, and what they have heard must still grow.
        unread.note_change(thread, gone, weight=thread.length + 1)
        for reader in gone:
            text = f"{person.name} has let you go from the scene “{title}”. You can no longer read it."
            notices.tell(draft, reader, f"left-{thread.slug}", f"You have left a scene: {title}", text)
        _announce(draft, thread, visit, Happening.LEFT, f"{names_of([key], visit)} leaves the scene.")


def pin(thread: Thread, person: Person, *, pinned: bool) -> None:
    with _running(thread, person) as (_, thread, _):
        thread.pinned = pinned


def close(thread: Thread, person: Person, *, closed: bool) -> None:
    with _running(thread, person) as (draft, thread, visit):
        if thread.closed == closed:
            return
        thread.closed, thread.waiting = closed, ""
        if closed:
            _announce(draft, thread, visit, Happening.CLOSED, "The scene is closed.")
        else:
            _announce(draft, thread, visit, Happening.REOPENED, "The scene is open again.")


def wait_for(thread: Thread, person: Person, keys: Collection[str]) -> None:
    """Each is waited for until they post in character. Those who are new to the list get a letter."""
    with _running(thread, person) as (draft, thread, visit):
        if keys and thread.closed:
            raise Refused("A closed scene can't wait for anyone.")
        if not set(keys) <= set(cast_of(thread, visit)):
            raise Refused("A scene can wait only for those who are in it.")
        added = set(keys) - set(thread.waiting.split())
        blocking.check_readers(visit, added)
        thread.waiting = " ".join(sorted(set(keys)))
        for reader, theirs in keys_by_reader(thread).items():
            if reader != person.pk and added.intersection(theirs):
                delay = settings.REGNAL_MAIL_DELAY
                notices.notify(draft, reader, "talk", f"waiting-{thread.slug}", delay, waiting=thread.slug)
