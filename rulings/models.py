import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Person
from campaigns.models import Campaign


class State(models.TextChoices):
    WAITING = "waiting", "Waiting"
    WITHDRAWN = "withdrawn", "Withdrawn"
    GRANTED = "granted", "Granted"
    DECLINED = "declined", "Declined"


class Petition(models.Model):
    """A seat's request to the GM. It goes with its seat to a substitute. A `private` one is for the GMs alone.

    `slug` is its address, and says nothing of how many others there are. `seq` is the journal entry that answered it,
    which holds the GM's reason.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="petitions")
    slug = models.CharField(max_length=20)
    seat = models.CharField(max_length=20)
    author = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="+")
    text = models.TextField()
    markdown = models.BooleanField(default=False)  # The oldest petitions are plain text.
    private = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    seq = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["at"]
        constraints = [models.UniqueConstraint(fields=["campaign", "slug"], name="one_petition_an_address")]

    def __str__(self) -> str:
        return f"Petition of {self.at:%Y-%m-%d}"

    def get_absolute_url(self) -> str:
        return reverse("petition", args=[self.campaign_id, self.slug])

    @property
    def waits(self) -> bool:
        return self.state == State.WAITING
