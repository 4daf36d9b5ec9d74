"""Changing a post once it is made. Its writer can edit or withdraw it, and a GM can hide it. A roll never changes."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from uuid import UUID

from django.http import Http404
from django.utils import timezone

from accounts.limits import Limit
from accounts.models import Person
from campaigns import hooks
from campaigns.change import lock_only
from campaigns.lobby import Refused
from campaigns.visit import Visit
from pictures import references
from talk import blocking, illustrations, reading, threads, whispers, writing
from talk.models import Post, Revision, Whisper
from talk.readers import keys_by_reader, may_read_post, overhears, unseen
from talk.reading import Seen
from talk.unread import note_change

CHANGES = Limit("post-changes", 60, 60, "You can change at most 60 posts a minute.")
MOST_EDITS = 50
ROLLS_STAY = "A roll can't be changed, added or removed by an edit. Leave each /roll line as it was."

# Inside the transaction, after any change to a post or its whispers. `regnal/wiring.py` lists them.
AFTER_CHANGE: list[Callable[[Post], None]] = []


@contextmanager
def _changing(post: Post, person: Person) -> Iterator[Seen]:
    """Only those for whom the post then reads differently can tell that anything was done."""
    CHANGES.spend(person.pk)
    with threads.held(post.thread, person) as (_, thread):
        post, visit = thread.posts.get(pk=post.pk), Visit.of(thread.campaign_id, person)
        if not may_read_post(post, visit):
            raise Http404
        if post.event:
            raise Refused("That line is the server's own, and can't be changed.")
        with _saving(post):
            yield reading.one(post, visit)


@contextmanager
def _saving(post: Post) -> Iterator[None]:
    before = _readings(post)
    yield
    post.save()
    after = _readings(post)
    note_change(post.thread, [reader for reader in after if after[reader] != before[reader]])
    for step in AFTER_CHANGE:
        step(post)


def _readings(post: Post) -> dict[UUID, object]:
    whispered = list(post.whispers.all())
    shared = (writing.marker(post), post.words, post.shown_portrait)
    return {
        reader: (shared, [each.words for each in whispered if overhears(each, keys) and not post.is_gone])
        for reader, keys in keys_by_reader(post.thread).items()
        if post.number > unseen(post.thread, keys)
    }


def edit(post: Post, person: Person, text: str, whispered: Mapping[int, str] = {}) -> None:
    """`whispered` has new words for any of its whispers, by their place from 0."""
    text = writing.tidy(text)
    whispers.refuse_typed_whisper(text)
    with _changing(post, person) as seen:
        post = seen.post
        _check_own(seen)
        if reason := hooks.why_no_writing(seen.visit.campaign, person):
            raise Refused(reason)
        if post.is_gone:
            raise Refused("A post that is withdrawn or hidden can't be edited.")
        if post.thread.closed:
            raise Refused("This scene is closed.")
        blocking.check_thread(seen.visit, post.thread)
        written = []
        if text != post.words:
            written.append(text)
            _replace_text(post, text)
        for place, heard in enumerate(seen.whispers):
            if place in whispered and not writing.printable(whispered[place]):
                raise Refused("A whisper can't be left empty. Put other words in it, or withdraw the post.")
            words = whispers.tidy(whispered[place]) if place in whispered else heard.whisper.words
            if words != heard.whisper.words:
                blocking.check_readers(seen.visit, heard.whisper.keys)
                written.append(words)
                _replace_whisper(heard.whisper, words)
        if post.revisions.count() > MOST_EDITS:
            raise Refused(f"A post can be edited at most {MOST_EDITS} times.")
        illustrations.show(seen.visit, post, written)


def _replace_text(post: Post, text: str) -> None:
    old, new = post.words.split("\n"), text.split("\n")
    moved, start = {}, 0
    for line in sorted({roll["line"] for roll in post.rolls}):
        command = old[line].strip() if line < len(old) else None
        same = [number for number in range(start, len(new)) if new[number].strip() == command]
        if not same:
            raise Refused(ROLLS_STAY)
        moved[line], start = same[0], same[0] + 1
    rest = ["" if number in moved.values() else line for number, line in enumerate(new)]
    if writing.rolls_asked("\n".join(rest)):
        raise Refused(ROLLS_STAY)
    Revision.objects.create(post=post, text=post.text, old_markup=post.old_markup)
    post.rolls = [roll | {"line": moved[roll["line"]]} for roll in post.rolls]
    post.text, post.old_markup, post.edited = text, False, timezone.now()


def _replace_whisper(whisper: Whisper, text: str) -> None:
    Revision.objects.create(post=whisper.post, whisper=whisper, text=whisper.text)
    whisper.text, whisper.edited = text, timezone.now()
    whisper.save()


def _check_own(seen: Seen) -> None:
    if not seen.is_own:
        raise Refused("Only its writer can change a post.")


def withdraw(post: Post, person: Person) -> None:
    """For good: its words, whispers, pictures and earlier versions are deleted."""
    with _changing(post, person) as seen:
        _check_own(seen)
        _empty(seen.post)
        seen.post.withdrawn = True


def _empty(post: Post) -> None:
    post.revisions.all().delete()
    post.whispers.all().delete()
    illustrations.forget(post)
    post.text, post.voice, post.portrait, post.edited = "", "", "", None


def erase_words(person: Person, marker: str) -> None:
    """For someone who is deleting their account."""
    written = Post.objects.filter(author=person, event="", withdrawn=False)
    for pk in list(written.values_list("pk", flat=True)):
        post = Post.objects.select_related("thread").get(pk=pk)
        _empty(post)
        # By its rolls, a hidden post keeps their reasons out of the journal.
        post.text, post.rolls = marker, post.rolls if post.hidden else []
        post.save()
        for step in AFTER_CHANGE:
            step(post)


def hide(post: Post, person: Person, picture: str | None = None) -> None:
    """The whole post, or one of its pictures. It is kept, so a GM can show it again."""
    with _changing(post, person) as seen:
        _check_gm(seen)
        if picture is None:
            seen.post.hidden = True
        elif picture in seen.every_picture():
            seen.post.hidden_pictures.append(picture)
        elif picture not in hidden_pictures(seen):
            raise Refused("That picture isn't in this post.")


def hide_as_owner(post: Post) -> None:
    """For good. The caller checks that the post was reported to the owner, who needn't be in its campaign."""
    with lock_only(post.thread.campaign_id):
        post = Post.objects.select_related("thread").get(pk=post.pk)
        with _saving(post):
            post.hidden = post.hidden_by_owner = True


def hidden_pictures(seen: Seen) -> list[str]:
    """Those that were hidden in the parts that this reader may read."""
    post, heard = seen.post, [each.whisper for each in seen.whispers]
    earlier = [each for each in post.revisions.all() if each.whisper_id in [None, *(one.pk for one in heard)]]
    keys = references.keys_in("\n".join([post.text, *(each.text for each in heard), *(each.text for each in earlier)]))
    return [key for key in post.hidden_pictures if key in keys or key == post.portrait]


def show_again(post: Post, person: Person) -> None:
    """A hidden post, or else its hidden pictures."""
    with _changing(post, person) as seen:
        _check_gm(seen)
        if seen.post.hidden_by_owner:
            raise Refused("The server’s owner hid this post, so a GM can't show it again.")
        if seen.post.hidden:
            seen.post.hidden = False
        else:
            known = hidden_pictures(seen)
            seen.post.hidden_pictures = [key for key in seen.post.hidden_pictures if key not in known]


def _check_gm(seen: Seen) -> None:
    if not seen.visit.is_gm:
        raise Refused("Only a GM can hide a post, or show it again.")
