import hashlib
import re
import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import LONGEST_NAME, Person
from campaigns.audiences import SIDE
from campaigns.journal import EVERYONE
from campaigns.models import Campaign
from pictures import references
from tabletop.notation.reading import LABEL
from tabletop.seats import GM

LONGEST_TITLE = 60
LONGEST_VOICE = 100
POSTS_A_PAGE = 50
HIDDEN_PICTURE = "*(The GM hid this picture.)*"


def slug_of(audience: str, title: str, taken: int = 0) -> str:
    """A thread's address follows from how it began, so it says nothing of how many others there are.

    `taken` counts the earlier threads that began in the same way, and have had their cast changed.
    """
    name = f"{audience}\n{title.casefold()}" + (f"\n{taken}" if taken else "")
    return hashlib.sha256(name.encode()).hexdigest()[:20]


class Thread(models.Model):
    """`audience` is `*`, or `side:` and a side, or the keys of seats with perhaps `gm`. It never names a person.

    `starter` and `waiting` hold such keys too. `since` has, for each who was brought in, the last post that they may
    not read. None of them reads the first `sealed` posts, which were written when a cast could never change.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="threads")
    slug = models.CharField(max_length=20)
    audience = models.TextField()
    title = models.CharField(max_length=LONGEST_TITLE, blank=True)
    length = models.PositiveIntegerField(default=0)
    latest = models.DateTimeField(default=timezone.now)
    starter = models.CharField(max_length=20, blank=True)
    recast = models.BooleanField(default=False)
    since = models.JSONField(default=dict)
    sealed = models.PositiveIntegerField(default=0)
    pinned = models.BooleanField(default=False)
    closed = models.BooleanField(default=False)
    waiting = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "slug"], name="one_thread_an_address")]

    def __str__(self) -> str:
        return self.title or "Talk"

    def get_absolute_url(self) -> str:
        if self.is_the_table:
            return reverse("talk", args=[self.campaign_id])
        return reverse("thread", args=[self.campaign_id, self.slug])

    @property
    def is_public(self) -> bool:
        return self.audience == EVERYONE

    @property
    def is_the_table(self) -> bool:
        return self.is_public and not self.title

    @property
    def side(self) -> str:
        return self.audience.removeprefix(SIDE) if self.audience.startswith(SIDE) else ""

    @property
    def keys(self) -> list[str]:
        return [] if self.is_public or self.side else self.audience.split()


class Happening(models.TextChoices):
    JOINED = "joined"
    LEFT = "left"
    CLOSED = "closed"
    REOPENED = "reopened"


def without_words(roll: dict[str, object]) -> dict[str, object]:
    """A stored roll, without its reason or any label, such as the one in 2d6[fire]."""
    return roll | {"reason": "", "asked": LABEL.sub("", str(roll["asked"]))}


class Post(models.Model):
    """`number` counts from 1 in each thread. `name` is the author's at the time, and `seat` the key of their seat.

    Show `words`, never `text`, which keeps what a GM has hidden. `voice` is the name of the character who speaks. A
    post with an `event` is the server's own line, in plain text. `old_markup` has no tables, spoilers or [[names]].
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="posts")
    number = models.PositiveIntegerField()
    author = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=LONGEST_NAME)
    seat = models.CharField(max_length=20, blank=True)
    by_gm = models.BooleanField()
    at = models.DateTimeField(default=timezone.now)
    text = models.TextField()
    rolls = models.JSONField(default=list)
    key = models.CharField(max_length=64, null=True)  # noqa: DJ001 (only nulls may repeat)
    event = models.CharField(max_length=10, choices=Happening, blank=True)
    newcomer = models.CharField(max_length=20, blank=True)  # The key of whoever has joined.
    voice = models.CharField(max_length=LONGEST_VOICE, blank=True)
    portrait = models.CharField(max_length=64, blank=True)
    ooc = models.BooleanField(default=False)
    old_markup = models.BooleanField(default=False)
    edited = models.DateTimeField(null=True)
    withdrawn = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False)
    hidden_by_owner = models.BooleanField(default=False)  # Then no GM can show it again.
    hidden_pictures = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["thread", "number"], name="one_post_a_number"),
            models.UniqueConstraint(fields=["thread", "key"], name="one_post_a_request"),
        ]
        indexes = [
            models.Index(fields=["author", "at"], name="posts_of_late"),
            models.Index(fields=["thread"], condition=models.Q(hidden=True), name="hidden_posts"),
        ]

    def __str__(self) -> str:
        return f"Post {self.number}"

    def get_absolute_url(self) -> str:
        """Its place in the thread, with a few of the posts that follow it."""
        is_recent = self.thread.length - self.number < POSTS_A_PAGE // 2
        upto = "" if is_recent else f"?upto={self.number + 10}"
        return f"{self.thread.get_absolute_url()}{upto}#post-{self.number}"

    @property
    def is_gone(self) -> bool:
        return self.withdrawn or self.hidden

    @property
    def words(self) -> str:
        return self.screened(self.text)

    def screened(self, text: str) -> str:
        """Any text of this post's, without what a GM has hidden. Its lines keep their numbers."""
        if self.is_gone:
            return ""
        for key in self.hidden_pictures:
            reference = re.escape(references.SCHEME + key)
            text = re.sub(rf"!\[[^\[\]\n]{{0,300}}\]\({reference}\)", HIDDEN_PICTURE, text)
            text = re.sub(reference, f"{references.SCHEME}hidden", text)
        return text

    @property
    def shown_voice(self) -> str:
        return "" if self.is_gone else self.voice

    @property
    def shown_portrait(self) -> str:
        return "" if self.is_gone or self.portrait in self.hidden_pictures else self.portrait

    @property
    def shown_rolls(self) -> list[dict[str, object]]:
        """A roll outlives its post. Its reason and its labels are the writer's own words, so a GM can hide those."""
        return [without_words(roll) if self.hidden else roll for roll in self.rolls]

    @property
    def writer(self) -> str:
        """The key of the seat that wrote it, or GM. A player in the lobby has none yet."""
        return self.seat or (GM if self.by_gm else "")

    @property
    def signature(self) -> str:
        return f"{self.shown_voice} ({self.name})" if self.shown_voice else self.name


class Whisper(models.Model):
    """A part of a post for its writer and for the keys in `to`. Nothing on the post itself shows that it is there."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="whispers")
    to = models.TextField()
    text = models.TextField()
    edited = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return "A whisper"

    @property
    def keys(self) -> list[str]:
        return self.to.split()

    @property
    def words(self) -> str:
        return self.post.screened(self.text)


class Revision(models.Model):
    """The text of a post, or of one of its whispers, until an edit replaced it."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="revisions")
    whisper = models.ForeignKey(Whisper, models.CASCADE, null=True, related_name="revisions")
    text = models.TextField()
    old_markup = models.BooleanField(default=False)
    replaced = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return "An earlier version"


class Bookmark(models.Model):
    """How many of a thread's posts someone has read, and how many other `changes` to it they could see."""

    thread = models.ForeignKey(Thread, models.CASCADE, related_name="bookmarks")
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    read = models.PositiveIntegerField(default=0)
    changes = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["thread", "person"], name="one_bookmark")]

    def __str__(self) -> str:
        return f"{self.read} read"
