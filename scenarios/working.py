"""A scenario that is being edited, and the one way in which it changes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from uuid import UUID

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.http import Http404
from pydantic import ValidationError

from accounts.models import Person
from campaigns import storage
from campaigns.change import locked
from campaigns.gms import gm_ids
from campaigns.lobby import Refused
from pictures.decoding import LARGEST_FILE
from pictures.models import Picture
from scenarios import illustrations
from scenarios.merging import Clash, merged
from scenarios.models import StoredScenario
from tabletop.scenario_files import first_fault, setup_for
from tabletop.scenarios import Problem, ScenarioRules
from tabletop.setup import Setup
from tabletop.typed_options import BadOption

LARGEST_TEXT = 1_200_000
STARTED = "The campaign has started, so its scenario can’t be changed. A ruling can change the position."


class Overtaken(Refused):
    """Someone changed the same thing first, and nothing was saved."""


@dataclass(frozen=True)
class Work:
    """A stored scenario as one of its editors has it. `scenario` has the secret briefings, and `setup` hasn't."""

    stored: StoredScenario
    person: Person

    @classmethod
    def of(cls, scenario_id: UUID, person: Person) -> "Work":
        """Raises `Http404` for all but its owner, or its campaign's GMs."""
        stored = StoredScenario.objects.select_related("campaign").filter(pk=scenario_id).first()
        if stored is None or person.pk not in (gm_ids(stored.campaign) if stored.campaign else [stored.owner_id]):
            raise Http404
        return cls(stored, person)

    @property
    def scenario(self) -> Any:
        return self.stored.scenario

    @property
    def json(self) -> dict[str, Any]:
        """A new copy each time."""
        return dict(self.scenario.model_dump(mode="json", by_alias=True))

    @property
    def scenario_rules(self) -> ScenarioRules[Any]:
        rules = self.stored.hosted.rules.scenarios
        assert rules
        return rules

    @cached_property
    def setup(self) -> Setup:
        """With its campaign's options and tables, or else the standard ones."""
        if self.stored.campaign:
            return replace(storage.setup_of(self.stored.campaign), scenario=self.scenario)
        return setup_for(self.stored.hosted.rules, self.scenario)

    @cached_property
    def problems(self) -> list[Problem]:
        present = illustrations.pictures_of(self.stored).values_list("key", flat=True)
        return [*self.setup.problems(), *illustrations.missing(self.scenario, present)]

    @property
    def faults(self) -> list[Problem]:
        return [problem for problem in self.problems if not problem.warning]

    def upload(self, file: "UploadedFile[Any]") -> Picture:
        """Call it outside any transaction. Raises `BadPicture` and `Limited`."""
        return illustrations.upload(self.stored, self.person, file.read(LARGEST_FILE + 1), file.name or "")

    def save(self, before: dict[str, Any], after: dict[str, Any]) -> "Work":
        """Make the changes from `before` to `after`, and keep whatever else has changed since the page was opened.

        Both may leave out the same fields, and the same items of a list whose items have keys. Raises `Refused`.
        """

        def merge(data: dict[str, Any]) -> Any:
            try:
                return merged(before, after, data)
            except Clash as clash:
                what = _in_words(clash.path, data)
                raise Overtaken(
                    f"Nothing was saved: {what} has been changed in another tab, or by another GM."
                ) from None

        return self.change(merge)

    def change(self, rewrite: Callable[[dict[str, Any]], Any]) -> "Work":
        """`rewrite` is given the JSON as it stands, under a lock, and returns the new JSON. Raises `Refused`."""
        with self.locked() as current:
            scenario = _validated(current, rewrite(current.json))
            if scenario != current.scenario:
                current.stored.hold(scenario)
                if len(current.stored.data) > LARGEST_TEXT:
                    raise Refused("Nothing was saved: a scenario can hold about 1 MB, apart from its pictures.")
                current.stored.save()
        return Work(current.stored, self.person)

    @contextmanager
    def locked(self) -> Iterator["Work"]:
        """As it now stands. Its campaign can't start meanwhile, and the lobby's open pages are refreshed afterwards."""
        if self.stored.campaign_id is None:
            with transaction.atomic():
                yield self._read_again()
            return
        with locked(self.stored.campaign_id) as draft:
            if draft.campaign.started:
                raise Refused(STARTED)
            yield self._read_again()

    def _read_again(self) -> "Work":
        stored = StoredScenario.objects.select_for_update(no_key=True).filter(pk=self.stored.pk).first()
        if stored is None:
            raise Refused("Nothing was saved: this scenario has been deleted, or another has taken its place.")
        return Work(stored, self.person)


def _validated(work: Work, data: Any) -> Any:
    try:
        scenario = work.scenario_rules.model.model_validate(data)
        if scenario.options != work.scenario.options:
            setup_for(work.stored.hosted.rules, scenario)
    except ValidationError as invalid:
        raise Refused(f"Nothing was saved. {first_fault(invalid)}") from None
    except BadOption as fault:
        raise Refused(f"Nothing was saved. {fault}") from None
    return scenario


def _in_words(path: tuple[str, ...], data: dict[str, Any]) -> str:
    if path[:1] == ("map",):
        return "the same part of the map"
    words = f"the {path[-1].replace('_', ' ')}" if path else "the scenario"
    if path[:1] == ("sides",) and len(path) > 1:
        name = next((side["name"] for side in data["sides"] if side["key"] == path[1]), "") or "one of the sides"
        return f"{words} of {name}" if len(path) > 2 else name
    return words
