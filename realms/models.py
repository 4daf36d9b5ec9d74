"""The public record of a campaign. Its rows are written by `realms.record`."""

from django.db import models

from campaigns.models import Record


class Country(Record):
    key = models.CharField(max_length=60)
    name = models.CharField(max_length=60)
    number = models.PositiveSmallIntegerField()
    seat = models.CharField(max_length=20, blank=True, help_text="Empty for an automated country.")
    capital = models.CharField(max_length=60)
    ruler = models.CharField(max_length=80)

    class Meta:
        ordering = ["number"]
        verbose_name_plural = "countries"
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_country_a_key")]

    def __str__(self) -> str:
        return self.name


class Treaty(Record):
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=20)
    title = models.CharField(max_length=60)
    sender = models.ForeignKey(Country, models.CASCADE, related_name="+")
    host = models.ForeignKey(Country, models.CASCADE, related_name="+")
    terms = models.JSONField(default=list)
    made = models.PositiveIntegerField()
    ended = models.PositiveIntegerField(null=True, blank=True)
    broken_by = models.ForeignKey(Country, models.CASCADE, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["number"]
        verbose_name_plural = "treaties"

    def __str__(self) -> str:
        return f"The {self.title} of year {self.made}"


class Accounts(Record):
    """One country's turn: `opening` and the `lines`, each a heading and an amount, add up to `closing`."""

    country = models.ForeignKey(Country, models.CASCADE, related_name="+")
    year = models.PositiveIntegerField()
    opening = models.BigIntegerField()
    lines = models.JSONField(default=list)
    closing = models.BigIntegerField()
    population = models.PositiveIntegerField()
    elements = models.PositiveIntegerField()
    score = models.BigIntegerField()

    class Meta:
        ordering = ["year", "pk"]
        verbose_name_plural = "accounts"

    def __str__(self) -> str:
        return f"The accounts of year {self.year}"


class Battle(Record):
    year = models.PositiveIntegerField()
    place = models.CharField(max_length=100)
    attacker = models.ForeignKey(Country, models.CASCADE, related_name="+")
    defender = models.ForeignKey(Country, models.CASCADE, related_name="+")
    attacker_won = models.BooleanField()
    attacker_lost = models.PositiveIntegerField()
    defender_lost = models.PositiveIntegerField()
    on_table = models.BooleanField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"The battle {self.place}"


class Annal(Record):
    """A line of the chronicle, about one or two countries. A player's write-up also has a title, author and body."""

    seq = models.PositiveIntegerField()
    year = models.PositiveIntegerField()
    season = models.CharField(max_length=10)
    country = models.ForeignKey(Country, models.CASCADE, related_name="+")
    other = models.ForeignKey(Country, models.CASCADE, null=True, blank=True, related_name="+")
    text = models.TextField()
    title = models.TextField(blank=True)
    author = models.TextField(blank=True)
    body = models.TextField(blank=True)
    markdown = models.BooleanField(default=False)
    replay = models.CharField(max_length=100, blank=True, default="")  # The key of a battle's fixture.

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text
