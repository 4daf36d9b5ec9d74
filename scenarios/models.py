import json
import uuid
from functools import cached_property
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Person
from campaigns.games import HostedGame, hosted
from campaigns.models import Campaign


class StoredScenario(models.Model):
    """A scenario with its secret briefings. It is either a campaign's or in someone's account.

    A campaign's can be changed until the start, when all but its secrets is copied into the campaign's setup.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.OneToOneField(Campaign, models.CASCADE, null=True, related_name="+")
    owner = models.ForeignKey(Person, models.CASCADE, null=True, related_name="scenarios")
    ruleset = models.CharField(max_length=40)
    version = models.PositiveIntegerField()  # Of its game's stored formats.
    name = models.CharField(max_length=80, blank=True)
    data = models.TextField()
    revision = models.PositiveIntegerField(default=0)
    saved = models.DateTimeField(default=timezone.now)
    offered = models.BooleanField(default=False)  # To everyone on the server.
    secrets_offered = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name or "A scenario with no name"

    def get_absolute_url(self) -> str:
        return reverse("scenario", args=[self.pk])

    @property
    def hosted(self) -> HostedGame:
        return hosted(self.ruleset)

    @cached_property
    def scenario(self) -> Any:
        return self.hosted.rules.load_scenario(json.loads(self.data), self.version)

    def hold(self, scenario: Any) -> None:
        self.scenario, self.name, self.version = scenario, scenario.name, self.hosted.rules.version
        self.data, self.saved = scenario.model_dump_json(by_alias=True), timezone.now()
        self.revision += 1


class Trial(models.Model):
    """The latest games among bots. They are played on `setup`. `wins` is by side, and `endings` by text."""

    scenario = models.OneToOneField(StoredScenario, models.CASCADE, related_name="+")
    setup = models.TextField()
    seed = models.PositiveIntegerField()
    games = models.PositiveSmallIntegerField()
    played = models.PositiveSmallIntegerField(default=0)
    wins = models.JSONField(default=dict)
    endings = models.JSONField(default=dict)
    failure = models.TextField(blank=True)
    # The game under way, compressed, with its counts.
    snapshot = models.BinaryField(default=b"")
    draws = models.PositiveIntegerField(default=0)
    moves = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.played} of {self.games} games"

    @property
    def running(self) -> bool:
        return self.played < self.games and not self.failure


class Moment(models.Model):
    """A step in the replay of a trial's first game: what the public was told, and the compressed game after it."""

    trial = models.ForeignKey(Trial, models.CASCADE, related_name="moments")
    title = models.CharField(max_length=200)
    events = models.JSONField()
    snapshot = models.BinaryField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title
