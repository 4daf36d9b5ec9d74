import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import LONGEST_NAME, Person
from campaigns.models import Campaign

LONGEST_TITLE = 80


class Kind(models.TextChoices):
    SETTING = "setting", "Setting"
    HANDOUT = "handout", "Handout"
    NPC = "npc", "NPC"
    GAZETTE = "gazette", "Gazette"
    OTHER = "other", "Something else"


class Content(models.Model):
    """`text` is Markdown with its GM-only sections, and `open_text` is without them. `portrait` is a picture's id.

    `audience` is `*`, or `side:` and a side, or the keys of seats with perhaps `gm`. It may be empty, since whoever
    owns the page reads it anyway.
    """

    title = models.CharField(max_length=LONGEST_TITLE)
    kind = models.CharField(max_length=10, choices=Kind.choices, default=Kind.OTHER)
    text = models.TextField(blank=True)
    open_text = models.TextField(blank=True)
    portrait = models.CharField(max_length=64, blank=True)
    audience = models.TextField(blank=True)

    class Meta:
        abstract = True


class Page(Content):
    """A page as it stands, which is the same as its last `Version`. `library.reading` says who owns and reads it.

    `version` and `changed` follow the GM-only sections too, so no other reader may be shown them.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pages")
    slug = models.CharField(max_length=20)
    author = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="+")
    seat = models.CharField(max_length=20, blank=True)
    by_gm = models.BooleanField()
    readers_edit = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=0)
    created = models.DateTimeField(default=timezone.now)
    changed = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "slug"], name="one_page_an_address")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("page", args=[self.campaign_id, self.slug])


class Version(Content):
    """`name` is its writer's at the time. `open_digest` stands for all that it shows without its GM-only sections."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    author = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=LONGEST_NAME)
    at = models.DateTimeField(default=timezone.now)
    open_digest = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["page", "number"], name="one_version_a_number")]

    def __str__(self) -> str:
        return f"Version {self.number}"


class Unread(models.Model):
    """A page that someone has been told of, and hasn't opened since."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="unread")
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["person", "page"], name="one_unread_page")]

    def __str__(self) -> str:
        return "Unread page"


class Heard(models.Model):
    """How often someone has been told of a page. It only grows, and their open pages fetch themselves when it does."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    times = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "person"], name="one_count_of_pages_heard")]

    def __str__(self) -> str:
        return f"Told {self.times} times"
