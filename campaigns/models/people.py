import secrets
from functools import cached_property, lru_cache
from typing import Any
from uuid import UUID

from django.core.signing import Signer
from django.db import models
from django.urls import reverse

from accounts import server
from accounts.models import LONGEST_NAME, Person
from campaigns.models.campaign import Campaign

MISSES_TO_BE_AWAY = 2


class Member(models.Model):
    """Someone who may open a campaign: its GM, a player or a spectator. Nobody else can read any of it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    person = models.ForeignKey(Person, models.CASCADE, related_name="memberships")
    co_gm = models.BooleanField(default=False)
    viewing_as = models.CharField(max_length=20, blank=True)  # The seat through whose eyes a GM is looking.
    seen = models.PositiveIntegerField(default=0)
    wakes = models.PositiveSmallIntegerField(default=8)
    sleeps = models.PositiveSmallIntegerField(default=22)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "person"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.person} in {self.campaign}"

    @cached_property
    def booked_holidays(self) -> list[Any]:
        """`Loaded.members` reads every member's at once."""
        return list(self.holidays.all())


@lru_cache(maxsize=1024)
def _arms_address(campaign_id: UUID, key: str) -> str:
    return f"{reverse('picture', args=[campaign_id, key])}?size=arms"


class Seat(models.Model):
    """Who sits in a seat: a person, a bot, or nobody yet. It gets its `key` when the game starts."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    key = models.CharField(max_length=20, blank=True)
    name = models.CharField(max_length=LONGEST_NAME)
    side = models.CharField(max_length=40, blank=True)
    person = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="seats")
    bot = models.BooleanField(default=False)
    retired = models.BooleanField(default=False)
    misses = models.PositiveSmallIntegerField(default=0)
    secret_misses = models.PositiveSmallIntegerField(default=0)  # At discreet prompts: never shown to the others.
    away = models.BooleanField(default=False)
    standing_orders = models.TextField(blank=True)
    played_in_a_row = models.PositiveIntegerField(default=0)
    practised = models.JSONField(default=list)  # The steps that its player has answered, and so needs no hint for.
    arms = models.CharField(max_length=36, blank=True)  # The key of a picture, in place of the generated arms.
    side_arms = models.CharField(max_length=LONGEST_NAME, blank=True)  # A scenario's seed for the generated ones.

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["campaign", "person"], name="one_seat_each")]

    def __str__(self) -> str:
        return self.name

    @property
    def empty(self) -> bool:
        return not self.bot and self.person_id is None

    @property
    def arms_seed(self) -> str:
        return self.side_arms or self.name

    @property
    def own_arms(self) -> str:
        """Their address, if it has any."""
        return _arms_address(self.campaign_id, self.arms) if self.arms else ""

    @property
    def absent(self) -> bool:
        """Away, or would be if secret misses could be counted in public. See `Visit.knows_away`."""
        return self.away or self.misses + self.secret_misses >= MISSES_TO_BE_AWAY

    def forgive(self) -> None:
        self.misses, self.secret_misses, self.away, self.played_in_a_row = 0, 0, False, 0


def new_code() -> str:
    return secrets.token_hex(6)


def invitation_signer() -> Signer:
    return Signer(salt="invitation", sep=".")


class Invitation(models.Model):
    """A link for players, for spectators, or for one seat. It is signed, so the database alone doesn't give it away."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    code = models.CharField(max_length=12, unique=True, default=new_code)
    plays = models.BooleanField()
    seat = models.OneToOneField(Seat, models.CASCADE, null=True, related_name="invitation")
    replaces = models.BooleanField(default=False)  # Whether it takes the seat from a person or a bot.

    def __str__(self) -> str:
        return f"Invitation to {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[invitation_signer().sign(self.code)])

    @property
    def link(self) -> str:
        return server.absolute(self.get_absolute_url())
