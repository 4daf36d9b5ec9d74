from django.contrib.sessions.models import Session
from django.db import models
from django.utils import timezone

from accounts.models import ApiToken, Person

LONGEST_ENDPOINT = 2000


class Device(models.Model):
    """A browser's push subscription. It lasts no longer than the `session` or the `token` by which it was given."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    session = models.ForeignKey(Session, models.CASCADE, null=True, related_name="+")
    token = models.ForeignKey(ApiToken, models.CASCADE, null=True, related_name="+")
    endpoint = models.CharField(max_length=LONGEST_ENDPOINT, unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    added = models.DateTimeField(default=timezone.now)
    fault = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return f"Device of {self.person}"


class ServerKey(models.Model):
    """The one row with the server's VAPID keys. Every subscription is tied to them, so they never change."""

    private = models.TextField()
    public = models.CharField(max_length=88)

    def __str__(self) -> str:
        return "Keys for Web Push"
