"""Fandonia's public record. A `house` is a seat's key, and is empty for a neutral."""

from django.db import models

from campaigns.models import Record


class Noble(Record):
    """Anyone who has been at court, as they were last seen."""

    key = models.TextField()
    name = models.TextField()
    sex = models.CharField(max_length=10)
    rank = models.CharField(max_length=10)
    ability = models.IntegerField()
    status = models.IntegerField()
    house = models.CharField(max_length=20, blank=True)
    arrived = models.PositiveIntegerField()
    departed = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_noble_a_key")]

    def __str__(self) -> str:
        return self.name


class Moment(Record):
    """An event in somebody's life, as the journal shows it."""

    noble = models.ForeignKey(Noble, models.CASCADE, related_name="life")
    turn = models.PositiveIntegerField()
    event = models.JSONField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.event["text"])


class Office(Record):
    """The throne is one too."""

    key = models.TextField()
    name = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_office_a_key")]

    def __str__(self) -> str:
        return self.name


class Tenure(Record):
    """`name` and `house` are the holder's when last seen in the office, and `ending` is how it was lost."""

    office = models.ForeignKey(Office, models.CASCADE, related_name="tenures")
    noble = models.ForeignKey(Noble, models.CASCADE, related_name="tenures")
    name = models.TextField()
    house = models.CharField(max_length=20, blank=True)
    began = models.PositiveIntegerField()
    ended = models.PositiveIntegerField(null=True, blank=True)
    ending = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.name}, from turn {self.began}"

    @property
    def key(self) -> str:
        return self.noble.key

    @property
    def span(self) -> str:
        began = max(self.began, 1)
        if self.ended is None:
            return f"since turn {began}"
        return f"turn {began}" if self.ended == began else f"turns {began}–{self.ended}"


class Fortune(Record):
    """How a house stood when a turn ended. Turn 0 is the start."""

    house = models.CharField(max_length=20)
    turn = models.PositiveIntegerField()
    pp = models.IntegerField()
    ip = models.IntegerField()
    power = models.IntegerField()

    class Meta:
        ordering = ["turn", "house"]

    def __str__(self) -> str:
        return f"{self.house} after turn {self.turn}"
