"""Making, copying and deleting stored scenarios."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from accounts.models import Person
from campaigns.games import HostedGame
from campaigns.lobby import Refused
from campaigns.models import Campaign
from pictures.errors import BadPicture
from pictures.models import Copy
from scenarios import illustrations
from scenarios.models import StoredScenario

MOST_IN_AN_ACCOUNT = 100
Pictures = Mapping[str, list[Copy]]


@transaction.atomic
def keep(
    game: HostedGame, scenario: Any, person: Person, campaign: Campaign | None = None, pictures: Pictures | None = None
) -> StoredScenario:
    """For a campaign that has none, under its lock, or else in the person's account. Raises `Refused`."""
    if campaign is None and person.scenarios.count() >= MOST_IN_AN_ACCOUNT:
        raise Refused(f"An account can keep at most {MOST_IN_AN_ACCOUNT} scenarios. Delete one first.")
    stored = StoredScenario(campaign=campaign, owner=None if campaign else person, ruleset=game.key)
    stored.hold(scenario)
    stored.save()
    try:
        # A campaign's pictures have no uploader, who could see them even in another side's secret briefing.
        illustrations.add(stored, None if campaign else person, pictures or {})
    except BadPicture as refusal:
        raise Refused(str(refusal)) from None
    return stored


@transaction.atomic
def delete(stored: StoredScenario) -> None:
    illustrations.forget(stored, illustrations.pictures_of(stored))
    stored.delete()


def offer(stored: StoredScenario, offered: bool, secrets: bool = False) -> None:
    StoredScenario.objects.filter(pk=stored.pk).update(offered=offered, secrets_offered=secrets)


def delete_all_of(person: Person) -> None:
    for stored in person.scenarios.defer("data"):
        delete(stored)
