from django.db import models

from campaigns.models.campaign import Campaign


class Job(models.Model):
    """Work to be done. Scheduling the same `name` again replaces it, and gives it a new `stamp`."""

    name = models.CharField(max_length=200, unique=True)
    kind = models.CharField(max_length=40)
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="jobs")
    details = models.JSONField(default=dict)
    due = models.DateTimeField(db_index=True)
    stamp = models.CharField(max_length=16)
    claimed_until = models.DateTimeField(null=True)
    failures = models.PositiveIntegerField(default=0)
    error = models.CharField(max_length=300, blank=True)

    def __str__(self) -> str:
        return self.name
