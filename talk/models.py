import hashlib
import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import LONGEST_NAME, Person
from campaigns.journal import EVERYONE
from campaigns.models import Campaign

SIDE = "side:"
LONGEST_TITLE = 60


def slug_of(audience: str, title: str) -> str:
    """A thread's address follows from what it is, so it says nothing of how many others there are."""
    return hashlib.sha256(f"{audience}\n{title.casefold()}".encode()).hexdigest()[:20]


class Thread(models.Model):
    """`audience` is `*`, or `side:` and a side, or the keys of seats with perhaps `gm`. It never names a person."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="threads")
    slug = models.CharField(max_length=20)
    audience = models.TextField()
    title = models.CharField(max_length=LONGEST_TITLE, blank=True)
    length = models.PositiveIntegerField(default=0)
    latest = models.DateTimeField(default=timezone.now)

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


class Post(models.Model):
    """`number` counts from 1 in each thread. `name` is the author's at the time, and `seat` the key of their seat."""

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

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["thread", "number"], name="one_post_a_number"),
            models.UniqueConstraint(fields=["thread", "key"], name="one_post_a_request"),
        ]
        indexes = [models.Index(fields=["author", "at"], name="posts_of_late")]

    def __str__(self) -> str:
        return f"Post {self.number}"


class Bookmark(models.Model):
    """How many of a thread's posts someone has read."""

    thread = models.ForeignKey(Thread, models.CASCADE, related_name="bookmarks")
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    read = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["thread", "person"], name="one_bookmark")]

    def __str__(self) -> str:
        return f"{self.read} read"
