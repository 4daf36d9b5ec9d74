"""The public record: every settlement and character that a campaign has had, and what befell them."""

from django.db import models

from campaigns.models import Record
from tabletop.events import Event


class Settlement(Record):
    class Status(models.TextChoices):
        RULED = "ruled", "Ruled"
        VASSAL = "vassal", "Ruled by a vassal"
        OCCUPIED = "occupied", "Occupied"
        FREE = "free", "Free town"

    key = models.TextField()
    name = models.TextField()
    hex = models.CharField(max_length=8)
    seat = models.CharField(max_length=16, blank=True)
    status = models.CharField(max_length=16, choices=Status)
    growth = models.PositiveIntegerField()
    faith = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_settlement_a_key")]

    def __str__(self) -> str:
        return self.name


class Census(Record):
    """A settlement as a round left it. Round 0 is the start, and only a ruled settlement has an income."""

    settlement = models.TextField()
    round = models.PositiveIntegerField()
    growth = models.PositiveIntegerField()
    income = models.PositiveIntegerField(null=True)

    class Meta:
        verbose_name_plural = "censuses"
        constraints = [models.UniqueConstraint(fields=["campaign", "settlement", "round"], name="one_census_a_round")]

    def __str__(self) -> str:
        return f"{self.settlement} in round {self.round}"


class Character(Record):
    key = models.TextField()
    name = models.TextField()
    seat = models.CharField(max_length=16)
    house = models.TextField()
    sex = models.CharField(max_length=8)
    born = models.IntegerField()
    died = models.IntegerField(null=True)
    retired = models.IntegerField(null=True)
    parents = models.JSONField(default=list)
    spouse = models.TextField(blank=True)
    faith = models.TextField()
    rank = models.TextField(blank=True)
    court = models.TextField()
    captive = models.BooleanField()
    constitution = models.SmallIntegerField()
    charisma = models.SmallIntegerField()
    prowess = models.SmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_character_a_key")]

    def __str__(self) -> str:
        return self.name

    @property
    def in_play(self) -> bool:
        return self.died is None and self.retired is None

    @property
    def years(self) -> str:
        if self.retired is not None:
            return f"b. {self.born}, retired {self.retired}"
        return f"b. {self.born}" if self.died is None else f"{self.born}–{self.died}"


class Annal(Record):
    """An event, filed under one settlement or character that it concerns."""

    kind = models.CharField(max_length=16)
    subject = models.TextField()
    year = models.IntegerField()
    told = models.JSONField()

    class Meta:
        indexes = [models.Index(fields=["campaign", "kind", "subject"], name="annals_by_subject")]

    def __str__(self) -> str:
        return self.event.text

    @property
    def event(self) -> Event:
        return Event.model_validate(self.told)


class CampaignTurn(Record):
    """One turn of a round's campaign, for its replay. Turn 0 is the muster."""

    round = models.PositiveIntegerField()
    year = models.IntegerField()
    number = models.PositiveIntegerField()
    scene = models.JSONField()

    def __str__(self) -> str:
        return f"Turn {self.number} of {self.year}"


class Tally(Record):
    """A house's score as a round ended."""

    round = models.PositiveIntegerField()
    seat = models.CharField(max_length=16)
    score = models.IntegerField()

    class Meta:
        verbose_name_plural = "tallies"

    def __str__(self) -> str:
        return f"{self.seat} in round {self.round}: {self.score}"
