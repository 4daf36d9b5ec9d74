"""Where a GM can take a scenario from: those that come with Regnal, their own, and those that others offer."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import Http404

from accounts.models import Person
from campaigns import games
from campaigns.games import HostedGame
from campaigns.lobby import Refused
from pictures.decoding import decode
from pictures.errors import BadPicture
from scenarios import illustrations
from scenarios.keeping import Pictures
from scenarios.models import StoredScenario
from tabletop.scenario_files import LARGEST_FILE, ScenarioFile, setup_for, shipped, write_scenario
from tabletop.setup import Setup


@dataclass(frozen=True)
class Source:
    """It has a `file` or is `stored`. Without `secrets`, the secret briefings and their pictures are left out."""

    game: HostedGame
    key: str = ""
    file: ScenarioFile | None = None
    stored: StoredScenario | None = None
    secrets: bool = True

    @classmethod
    def of_file(cls, file: ScenarioFile, key: str = "") -> "Source":
        return cls(games.hosted(file.rules.key), key, file)

    @classmethod
    def of_stored(cls, stored: StoredScenario, secrets: bool = True) -> "Source":
        return cls(stored.hosted, str(stored.pk), stored=stored, secrets=secrets)

    @cached_property
    def scenario(self) -> Any:
        holder = self.file or self.stored
        assert holder
        return holder.scenario if self.secrets else holder.scenario.public()

    @property
    def name(self) -> str:
        return str(self.stored or self.scenario.name or "A scenario with no name")

    @property
    def setup(self) -> Setup:
        return setup_for(self.game.rules, self.scenario)

    @property
    def most_players(self) -> int:
        return Setup(self.game.rules, None, None, self.scenario).most_players

    def pictures(self) -> Pictures:
        """A file's are decoded as any upload is, so call it outside any transaction. Raises `Refused`."""
        keys = illustrations.keys_of(self.scenario)
        if self.stored:
            return illustrations.copies_of(self.stored, keys)
        assert self.file
        try:
            return {key: decode(data).copies for key, data in self.file.pictures.items() if key in keys}
        except BadPicture as refusal:
            raise Refused(f"One of the scenario’s pictures can’t be used. {refusal}") from None

    def as_file(self) -> bytes:
        """Raises `Refused` for one that couldn't be uploaded again."""
        if self.file:
            return write_scenario(self.file)
        pictures = {key: bytes(copies[0].data) for key, copies in self.pictures().items()}
        data = write_scenario(ScenarioFile(self.game.rules, self.scenario, pictures))
        if len(data) > LARGEST_FILE:
            raise Refused(f"Its pictures make the file larger than {LARGEST_FILE // 1024**2} MB. Take some out.")
        return data


def games_with_scenarios() -> list[HostedGame]:
    return [game for game in games.all_games() if game.rules.scenarios]


def all_shipped() -> list[Source]:
    return [Source.of_file(file, key) for game in games.all_games() for key, file in shipped(game.rules).items()]


def _within_reach(person: Person) -> QuerySet[StoredScenario]:
    rows = StoredScenario.objects.filter(Q(owner=person) | Q(offered=True, owner__is_active=True))
    return rows.filter(ruleset__in=[game.key for game in games_with_scenarios()]).select_related("owner")


def _for(person: Person, stored: StoredScenario) -> Source:
    return Source.of_stored(stored, secrets=stored.owner_id == person.pk or stored.secrets_offered)


def listed(person: Person, game: HostedGame | None = None) -> list[Source]:
    """Those that come with Regnal, then the person's own, then other people's. No stored one is read yet."""
    rows = sorted(_within_reach(person).defer("data").order_by("-saved"), key=lambda row: row.owner_id != person.pk)
    found = [*all_shipped(), *(_for(person, row) for row in rows)]
    return [source for source in found if game is None or source.game is game]


def find(person: Person, key: str) -> Source:
    """Raises `Http404`."""
    for source in all_shipped():
        if source.key == key:
            return source
    with suppress(ValueError):
        for stored in _within_reach(person).filter(pk=UUID(key)):
            return _for(person, stored)
    raise Http404
