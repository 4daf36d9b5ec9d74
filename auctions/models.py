from django.db import models

from accounts.models import LONGEST_NAME
from campaigns.models import Record


class Bid(Record):
    """A player's total on a lot after one round, written when the lot closes. Only their last has a fate."""

    lot = models.TextField()
    seat = models.CharField(max_length=20)
    bidder = models.CharField(max_length=LONGEST_NAME)
    round = models.PositiveSmallIntegerField()
    amount = models.PositiveIntegerField()
    modifier = models.IntegerField()
    rank = models.PositiveSmallIntegerField(null=True)
    fate = models.CharField(max_length=12, blank=True)
    paid = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["round", "pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "lot", "seat", "round"], name="one_bid_a_round")]

    def __str__(self) -> str:
        return f"{self.bidder}: {self.amount} on {self.lot}"

    @property
    def effective(self) -> int:
        return self.amount + self.modifier
