from django.db import models
from django.urls import reverse

from campaigns import games
from campaigns.models import Campaign
from tabletop.battles import WAYS


class State(models.TextChoices):
    WAITING = "waiting"
    FOUGHT = "fought"  # Its own campaign gave the result.
    SETTLED = "settled"  # At the table, or the quick way.
    CALLED_OFF = "called-off"  # By a rewind, or by the end of the campaign.


class Battle(models.Model):
    """A fixture of `campaign`, from the moment that it began to wait. `child` is where it is fought, if on this server.

    After a rewind, one fixture may be fought again, so several rows can share a `key`. Only one of them waits.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="battles")
    number = models.PositiveIntegerField()
    key = models.CharField(max_length=60)
    way = models.CharField(max_length=10)
    name = models.CharField(max_length=200)
    armies = models.CharField(max_length=200)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    prompt = models.CharField(max_length=40, blank=True)  # The campaign's, at which it waits.
    due = models.DateTimeField(null=True)  # That prompt's deadline, which the battle's next prompt takes over.
    closed_seq = models.PositiveIntegerField(null=True)
    undone = models.BooleanField(default=False)  # Whether a rewind has taken back the entry that closed it.

    child = models.OneToOneField(Campaign, models.SET_NULL, null=True, related_name="battle")
    seats = models.JSONField(default=dict)  # For each of the child's seats that follows one, the campaign's seat.
    paused_with_campaign = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_battle_a_number"),
            models.UniqueConstraint(
                fields=["campaign", "key"], condition=models.Q(state="waiting"), name="one_row_waits_for_a_fixture"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def has_a_game(self) -> bool:
        return self.way in ("plans", "online")

    @property
    def way_in_words(self) -> str:
        return next(words for way, words in WAYS.items() if way == self.way)

    @property
    def stands(self) -> bool:
        return self.state != State.CALLED_OFF and not self.undone

    @property
    def fixtures_url(self) -> str:
        return f"{reverse('fixtures', args=[self.campaign_id])}#battle-{self.number}"

    @property
    def child_url(self) -> str:
        """Its replay once it has been fought, and until then its play page."""
        if self.child_id is None:
            return ""
        return reverse(
            games.field_game().replay_route if self.state == State.FOUGHT else "campaign", args=[self.child_id]
        )
