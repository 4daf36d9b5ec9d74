import secrets

from django.core.signing import Signer
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Person
from campaigns.models import Campaign, Member

LONGEST_URL = 400


class Webhook(models.Model):
    """With a `member`, it tells that player of their turns. With none, it carries the campaign's public events."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="webhooks")
    member = models.OneToOneField(Member, models.CASCADE, null=True, related_name="+")
    service = models.CharField(max_length=10, choices=[("discord", "Discord"), ("slack", "Slack")])
    url = models.CharField(max_length=LONGEST_URL)
    mention = models.CharField(max_length=24, blank=True)
    private = models.BooleanField(default=False)

    greet = models.BooleanField(default=True)
    told_seq = models.PositiveIntegerField(default=0)
    told_prompts = models.JSONField(default=list)
    unsent = models.JSONField(default=list)

    not_before = models.DateTimeField(default=timezone.now)
    last_sent = models.DateTimeField(null=True)
    failures = models.PositiveIntegerField(default=0)
    fault = models.CharField(max_length=200, blank=True)
    stopped = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign"], condition=models.Q(member=None), name="one_public_webhook")
        ]

    def __str__(self) -> str:
        return f"{self.get_service_display()} webhook"


class HostList(models.Model):
    """The one row in which the owner lists the origins that webhooks may go to. Without it, the defaults hold."""

    origins = models.JSONField()

    def __str__(self) -> str:
        return "Hosts for webhooks"


def new_code() -> str:
    return secrets.token_hex(8)


def feed_signer() -> Signer:
    return Signer(salt="calendar", sep=".")


class Feed(models.Model):
    """Someone's calendar of deadlines. Its address is signed, so the database alone doesn't give it away."""

    person = models.OneToOneField(Person, models.CASCADE, related_name="+")
    code = models.CharField(max_length=16, unique=True, default=new_code)

    def __str__(self) -> str:
        return f"Calendar of {self.person}"

    def get_absolute_url(self) -> str:
        return reverse("calendar-feed", args=[feed_signer().sign(self.code)])
