"""Posts as one reader may see them. Pages, the API, letters and search are built from these."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.utils.safestring import SafeString

from campaigns.visit import Visit
from pictures import references
from talk import writing
from talk.models import Post, Revision, Whisper
from talk.readers import names_of, overhears
from talk.rolls import Result


@dataclass(frozen=True)
class Heard:
    whisper: Whisper
    visit: Visit

    @property
    def listeners(self) -> str:
        return names_of(self.whisper.keys, self.visit)

    @property
    def html(self) -> SafeString:
        return writing.render(self.whisper.words, self.whisper.post, self.visit)


@dataclass(frozen=True)
class Earlier:
    """What an edit replaced, in the post or in a whisper."""

    revision: Revision
    heard: Heard | None
    visit: Visit

    @property
    def words(self) -> str:
        return self.revision.post.screened(self.revision.text)

    @property
    def html(self) -> SafeString:
        return writing.render(self.words, self.revision.post, self.visit, self.revision.old_markup)


@dataclass(frozen=True)
class Seen:
    post: Post
    whispers: Sequence[Heard]
    visit: Visit

    @property
    def parts(self) -> list[SafeString | Result]:
        return writing.shown_parts(self.post, self.visit)

    @property
    def is_own(self) -> bool:
        """Whether the reader wrote it, in the seat that they have now."""
        post = self.post
        return post.author_id == self.visit.person.pk and (not post.writer or post.writer in self.visit.answers_for)

    @property
    def is_edited(self) -> bool:
        return not self.post.is_gone and any([self.post.edited, *(each.whisper.edited for each in self.whispers)])

    @property
    def portrait(self) -> str:
        key = self.post.shown_portrait
        return references.address(self.visit.campaign.pk, key, "small") if key else ""

    @property
    def initial(self) -> str:
        """It stands in for a portrait."""
        return re.sub(r"^(?:the|an?) ", "", (self.post.shown_voice or self.post.name).casefold())[:1].upper()

    @property
    def pictures(self) -> list[str]:
        """The keys of those in its words and in the reader's whispers."""
        return references.keys_in("\n".join([self.post.words, *(each.whisper.words for each in self.whispers)]))

    def every_picture(self) -> list[str]:
        """With its portrait, and those that an edit took out."""
        earlier = references.keys_in("\n".join(each.words for each in self.earlier()))
        return list(dict.fromkeys(filter(None, [*self.pictures, *earlier, self.post.shown_portrait])))

    def earlier(self) -> list[Earlier]:
        """The latest first."""
        if not self.is_edited:
            return []
        heard: dict[int | None, Heard | None] = {each.whisper.pk: each for each in self.whispers}
        heard[None] = None
        revisions = [each for each in self.post.revisions.reverse() if each.whisper_id in heard]
        return [Earlier(each, heard[each.whisper_id], self.visit) for each in revisions]


def seen(posts: Collection[Post], visit: Visit) -> list[Seen]:
    """For posts that the reader may read: see `talk.readers.posts_for`."""
    standing = {post.pk: post for post in posts if not post.is_gone}
    heard = defaultdict(list)
    for whisper in Whisper.objects.filter(post__in=list(standing)):
        whisper.post = standing[whisper.post_id]
        if overhears(whisper, visit.answers_for):
            heard[whisper.post_id].append(Heard(whisper, visit))
    return [Seen(post, heard[post.pk], visit) for post in posts]


def one(post: Post, visit: Visit) -> Seen:
    return seen([post], visit)[0]
