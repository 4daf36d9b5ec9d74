from datetime import datetime, timedelta

from django.core.signing import Signer
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts import server
from accounts.models import Person
from campaigns.models.people import new_code

INVITATION_LIFE = timedelta(days=14)
MOST_KEPT = 90


def signer() -> Signer:
    return Signer(salt="server-invitation", sep=".")


class Invitation(models.Model):
    """It makes one account. Its link is signed, so the database alone doesn't give it away."""

    code = models.CharField(max_length=12, unique=True, default=new_code)
    made_by = models.ForeignKey(Person, models.CASCADE, related_name="+")
    made = models.DateTimeField(default=timezone.now)
    email = models.EmailField(blank=True)

    def __str__(self) -> str:
        return "An invitation to the server"

    @property
    def link(self) -> str:
        return server.absolute(reverse("owner:welcome", args=[signer().sign(self.code)]))

    @property
    def expires(self) -> datetime:
        return self.made + INVITATION_LIFE


class Backups(models.Model):
    """One row: the plan, and what the last try found. The worker writes that here, since its disk may be its own."""

    on = models.BooleanField(default=True)
    keep = models.PositiveSmallIntegerField(default=7)
    made = models.DateTimeField(null=True)
    size = models.BigIntegerField(default=0)
    problem = models.CharField(max_length=500, blank=True)
    folder = models.CharField(max_length=500, blank=True)
    machine = models.CharField(max_length=255, blank=True)
    kept = models.PositiveIntegerField(default=0)
    stored = models.BigIntegerField(default=0)
    free = models.BigIntegerField(default=0)

    class Meta:
        verbose_name_plural = "backups"

    def __str__(self) -> str:
        return "Scheduled backups"

    @classmethod
    def current(cls) -> "Backups":
        return cls.objects.filter(pk=1).first() or cls(pk=1)
