from django.db import models

from campaigns.models import Campaign
from library.models import Page
from talk.models import Post


class Source(models.TextChoices):
    LIBRARY = "library", "The library"
    TALK = "talk", "Talk"
    JOURNAL = "journal", "The journal"


class Document(models.Model):
    """The words of one post, whisper, page or event. It only suggests hits: each is checked against what it stands for.

    Within a source, ids grow with time. `readers` is " * ", or some keys between spaces, and narrows who may read it.

    In talk, `place` is the thread's slug, `number` the post's, and `part` 0 or a whisper's place from 1. For a page,
    `number` is its version, and `part` is 1 with its GM-only sections.
    In the journal they are the entry's `seq` and the event's place in it.

    The full-text index is made by hand in a migration. SQLite copies a table to alter it, and drops its triggers, so
    a migration that alters this one must make that index again.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    source = models.CharField(max_length=10, choices=Source)
    place = models.CharField(max_length=20, blank=True)
    number = models.PositiveIntegerField()
    part = models.PositiveIntegerField()
    post = models.ForeignKey(Post, models.CASCADE, null=True, related_name="+")
    page = models.ForeignKey(Page, models.CASCADE, null=True, related_name="+")
    readers = models.TextField(default=" * ")
    words = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["campaign", "source", "id"], name="documents_in_order")]

    def __str__(self) -> str:
        return f"{self.source} {self.number}"


class Progress(models.Model):
    """The `number` up to which one thread, or the journal, has been indexed."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    source = models.CharField(max_length=10, choices=Source)
    place = models.CharField(max_length=20, blank=True)
    number = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "source", "place"], name="one_progress_a_place")]

    def __str__(self) -> str:
        return f"{self.source} up to {self.number}"
