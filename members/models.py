from django.db import models

from accounts.models import Person
from campaigns.models import Campaign, Seat


class Note(models.Model):
    """One person's notes on one campaign. They outlive the membership, and never pass to a seat's next player.

    `version` counts the saves, and `form` names the open page that made the last one.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    text = models.TextField(blank=True)
    version = models.PositiveIntegerField(default=0)
    form = models.CharField(max_length=32, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "person"], name="one_note_each")]

    def __str__(self) -> str:
        return f"Notes of {self.person} on {self.campaign}"


class Resignation(models.Model):
    """A seat that its player gave up during play, in entry `seq`. It wants a substitute until it is `filled`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="resignations")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="resignations")
    person = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="resignations")
    at = models.DateTimeField()
    seq = models.PositiveIntegerField()
    substitute = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="rescues")
    filled = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Resignation from {self.seat} in {self.campaign}"
