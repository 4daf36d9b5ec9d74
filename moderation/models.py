from django.db import models
from django.utils import timezone

from accounts.models import Person
from campaigns.models import Campaign
from talk.models import Post

LONGEST_REASON = 1000


class Mute(models.Model):
    """It names a person and not a member, so that leaving and joining again doesn't lift it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    since = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "person"], name="one_mute")]

    def __str__(self) -> str:
        return f"{self.person} is muted"


class Report(models.Model):
    """A copy of one post as its reporter saw it, which an edit or a withdrawal leaves alone. Closing empties it."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="+")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    reporter = models.ForeignKey(Person, models.CASCADE, related_name="+")
    writer = models.ForeignKey(Person, models.CASCADE, null=True, related_name="+")
    to_owner = models.BooleanField()
    at = models.DateTimeField(default=timezone.now)
    reason = models.TextField(blank=True)
    voice = models.TextField(blank=True)
    text = models.TextField()
    whispers = models.JSONField(default=list)
    pictures = models.JSONField(default=list)
    closed = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["post", "reporter", "to_owner"], condition=models.Q(closed=None), name="one_open_report"
            )
        ]

    def __str__(self) -> str:
        return f"A report of {self.at:%Y-%m-%d}"
