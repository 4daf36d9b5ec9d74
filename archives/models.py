from django.core.signing import BadSignature, Signer
from django.db import models
from django.urls import reverse

from accounts import server
from accounts.models import Person
from campaigns.models import Campaign, Seat
from campaigns.models.people import new_code
from talk.models import Thread


def _signer() -> Signer:
    return Signer(salt="claim", sep=".")


class Claim(models.Model):
    """A link that works once, to a place in an imported campaign: a seat, the GM's, or both.

    It is signed, so the database alone doesn't give it away.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="claims")
    code = models.CharField(max_length=12, unique=True, default=new_code)
    seat = models.OneToOneField(Seat, models.CASCADE, null=True, related_name="+")
    gm = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.seat.name}{' (the GM)' * self.gm}" if self.seat else "The GM"

    def get_absolute_url(self) -> str:
        return reverse("claim", args=[_signer().sign(self.code)])

    @property
    def link(self) -> str:
        return server.absolute(self.get_absolute_url())

    @classmethod
    def find(cls, token: str) -> "Claim | None":
        try:
            return cls.objects.select_related("campaign", "seat").filter(code=_signer().unsign(token)).first()
        except BadSignature:
            return None


class JournalCheck(models.Model):
    """The audit of a finished campaign's journal at `head`, as far as it has gone. `passed` counts its entries.

    `draw_pages` has the entry that holds the first draw of each page of draws.
    """

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    head = models.CharField(max_length=64)
    passed = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    receipts = models.PositiveIntegerField(default=0)
    draw_pages = models.JSONField(default=list)
    problem = models.TextField(blank=True)
    ended = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"The check of {self.campaign}"


class Agreement(models.Model):
    """A writer's leave for a private scene to go in the chronicle, as far as post `upto`. 0 takes it back."""

    thread = models.ForeignKey(Thread, models.CASCADE, related_name="agreements")
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    upto = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["thread", "person"], name="one_agreement_each")]

    def __str__(self) -> str:
        return f"Agreed as far as post {self.upto}"
