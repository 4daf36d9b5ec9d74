import secrets
import uuid
from datetime import datetime
from functools import lru_cache
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Person
from campaigns.games import HostedGame, hosted
from tabletop import dice


class Status(models.TextChoices):
    LOBBY = "lobby", "In the lobby"
    RUNNING = "running", "Running"
    PAUSED = "paused", "Paused"
    FINISHED = "finished", "Finished"


class OnMiss(models.TextChoices):
    STANDING = "standing", "The player’s standing orders, or else the default"
    BOT = "bot", "The player’s standing orders, or else the bot"
    DEFAULT = "default", "The default, always"


class Hold(models.TextChoices):
    """Why the clock is waiting. Each label follows "because"."""

    LETTER = "letter", "the server hasn’t been able to deliver a player’s letter"
    MAILBOX = "mailbox", "the server can’t read the mailbox for replies"


class StoredSetup(models.Model):
    """Options and tables, named by their hash and never changed. Text, since PostgreSQL's JSON reorders keys."""

    digest = models.CharField(max_length=64, primary_key=True)
    data = models.TextField()

    def __str__(self) -> str:
        return self.digest


def new_secret() -> str:
    return secrets.token_hex(32)


@lru_cache(maxsize=1024)
def _address(campaign_id: uuid.UUID) -> str:
    return reverse("campaign", args=[campaign_id])


class Campaign(models.Model):
    """Change it only through `campaigns.change`. `seq` counts journal entries, and `revision` every change."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=80)
    ruleset = models.CharField(max_length=40)
    gm = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.LOBBY)
    setup = models.ForeignKey(StoredSetup, models.PROTECT, related_name="+")
    moderated = models.BooleanField(default=False)
    blind = models.BooleanField(default=False)  # Even a GM who doesn't play can't read sealed orders.
    # A battle is a campaign whose `parent` is the one that caused it. See docs/gms/battles.md.
    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="children")
    has_battles = models.BooleanField(default=False)  # Whether it has ever waited for one.
    created = models.DateTimeField(default=timezone.now)

    turn_hours = models.PositiveIntegerField(null=True, default=48)
    due_hour = models.PositiveSmallIntegerField(null=True)  # If set, it takes the place of `turn_hours`.
    due_days = models.CharField(max_length=7, default="0123456")  # 0 is Monday.
    time_zone = models.CharField(max_length=64, default="UTC")
    waking_hours = models.PositiveSmallIntegerField(default=6)
    reminder_hours = models.PositiveSmallIntegerField(null=True, default=12)
    late_hours = models.PositiveSmallIntegerField(default=0)
    on_miss = models.CharField(max_length=10, choices=OnMiss, default=OnMiss.STANDING)
    holiday_days = models.PositiveSmallIntegerField(default=14)
    grace_minutes = models.PositiveIntegerField(default=10)
    paused_at = models.DateTimeField(null=True)
    paused_by_clock = models.BooleanField(default=False)
    paused_by_players = models.DateTimeField(null=True)  # While it equals `paused_at`, they can vote to resume.
    vote = models.JSONField(null=True)  # The players' open vote, as `members.votes` keeps it.
    turns = models.JSONField(null=True)  # By seat, how many were on time and late. See `campaigns.punctuality`.
    made_up_to = models.DateTimeField(default=timezone.now)  # Downtime before this has been given back.

    secret = models.CharField(max_length=64, default=new_secret)
    earlier_secrets = models.JSONField(default=list)  # Oldest first. See `campaigns.commitments`.
    draws = models.PositiveIntegerField(default=0)
    snapshot = models.BinaryField(default=b"")
    phase = models.CharField(max_length=200, blank=True)
    head = models.CharField(max_length=64, blank=True)
    seq = models.PositiveIntegerField(default=0)
    revision = models.PositiveIntegerField(default=0)
    record_seq = models.PositiveIntegerField(null=True)  # While the public record is catching up, how far it is right.

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return _address(self.pk)

    @property
    def hosted(self) -> HostedGame:
        return hosted(self.ruleset)

    @property
    def main_id(self) -> uuid.UUID:
        """The campaign whose members' choices and limits hold here: a battle's parent, or else this one."""
        return self.parent_id or self.pk

    @property
    def started(self) -> bool:
        return self.status != Status.LOBBY

    @property
    def has_deadlines(self) -> bool:
        return self.due_hour is not None or self.turn_hours is not None

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def commitment(self) -> str:
        return dice.commitment(bytes.fromhex(self.secret))


class Prompt(models.Model):
    """An open prompt of the snapshot, with its clock. The row goes when the prompt closes."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="prompts")
    key = models.CharField(max_length=40)
    seat = models.CharField(max_length=20)
    person = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="+")
    title = models.CharField(max_length=200)
    window = models.CharField(max_length=40, blank=True)
    discreet = models.BooleanField()
    awaited = models.BooleanField()
    opened = models.DateTimeField()
    asked_at_seq = models.PositiveIntegerField(default=0)  # The entry since which `person` has been waited for.
    ordered = models.DateTimeField(null=True)
    hours = models.FloatField(null=True)  # A limit of its own, for a GM's review or a battle.
    deadline = models.DateTimeField(null=True)
    but_for_holiday = models.DateTimeField(null=True)
    remind_at = models.DateTimeField(null=True)
    late = models.BooleanField(default=False)
    held = models.CharField(max_length=10, choices=Hold, blank=True)  # See `campaigns.clock.holds`.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_row_a_prompt")]

    def __str__(self) -> str:
        return self.title

    @property
    def can_run_out(self) -> bool:
        """A battle's date falls even while nobody is waited for at its prompt."""
        return self.awaited or self.hours is not None

    @property
    def plain(self) -> datetime | None:
        """The deadline, leaving holidays aside."""
        return self.but_for_holiday or self.deadline
