"""A campaign's own catalogue and house numbers."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from settlements.rules.catalogue import EFFECTS, Effect, Faith, Title, Upgrade
from settlements.rules.numbers import Building, Campaign, Dynasty, Festivals, Score, Start
from tabletop.model import Model
from tabletop.roll_tables import find_cycle
from tabletop.wording import always_signed, listed

DATA = Path(__file__).parent.parent / "data"
# What an order calls a new settlement, among the upgrades' own keys.
FOUND = "found"

Goods = Literal["plunder", "ransom", "gifts", "grain", "timber", "iron"]


class Tables(Model):
    model_config = ConfigDict(title="Blood Royale")

    start: Start = Field(title="The start")
    dynasty: Dynasty = Field(title="Characters")
    festivals: Festivals = Field(title="Festivals")
    campaign: Campaign = Field(title="Campaigns")
    building: Building = Field(title="Settlements")
    score: Score = Field(title="The score")
    faiths: dict[str, Faith] = Field(title="Faiths", min_length=1, max_length=20)
    titles: dict[str, Title] = Field(title="Titles", max_length=50)
    upgrades: dict[str, Upgrade] = Field(
        title="Upgrades", description="Developments, technologies and institutions.", max_length=200
    )

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        for faults in (self._unknown_names(), self._clashes()):
            if fault := next(faults, None):
                raise ValueError(fault)
        return self

    def _unknown_names(self) -> Iterator[str]:
        if self.start.seat not in self.upgrades:
            yield f"The first building is the upgrade “{self.start.seat}”, which isn’t in the catalogue."
        for key in self.start.titles:
            if key not in self.titles:
                yield f"Each court starts with the title “{key}”, which isn’t in the catalogue."
        for title in self.titles.values():
            if title.needs not in self.upgrades:
                yield f"The title of {title.name} needs the upgrade “{title.needs}”, which isn’t in the catalogue."
        for each in self.upgrades.values():
            if each.replaces is not None and each.replaces not in self.upgrades:
                yield f"{each.name} replaces the upgrade “{each.replaces}”, which isn’t in the catalogue."
            if each.faith is not None and each.faith not in self.faiths:
                yield f"{each.name} belongs to the faith “{each.faith}”, which isn’t in the catalogue."

    def _clashes(self) -> Iterator[str]:
        if cycle := find_cycle({key: [each.replaces] for key, each in self.upgrades.items() if each.replaces}):
            names = [self.upgrades[key].name for key in cycle[1:]]
            yield f"{listed(names)} replace one another in a circle." if names[1:] else f"{names[0]} replaces itself."
        seat = self.upgrades[self.start.seat]
        if seat.takes_slot or seat.faith:
            yield f"Every new settlement has the {seat.name}, so it must take no slot and belong to no faith."
        if len(set(self.start.titles)) < len(self.start.titles):
            yield "A court can’t start with the same title twice."
        if FOUND in self.upgrades:
            yield f"In an order, “{FOUND}” means a new settlement. Give that upgrade another name."
        for catalogue in (self.faiths, self.titles, self.upgrades):
            seen: set[str] = set()
            for each in catalogue.values():
                if each.name.casefold() in seen:
                    yield f"Two entries are called {each.name}, and players couldn’t tell them apart."
                seen.add(each.name.casefold())

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """A copy is made to be changed, so it mustn't keep what was worked out from this one."""
        copy = super().model_copy(update=update, deep=deep)
        for cached in ("sources", "benefits"):
            copy.__dict__.pop(cached, None)
        return copy

    @cached_property
    def sources(self) -> dict[Effect, list[tuple[str, int]]]:
        """For each effect, the upgrades that have it: key and amount."""
        found: dict[Effect, list[tuple[str, int]]] = {name: [] for name in EFFECTS}
        for key, upgrade in self.upgrades.items():
            for name, amount in upgrade.effects.items():
                found[name].append((key, amount))
        return found

    @cached_property
    def benefits(self) -> dict[str, str]:
        """What each upgrade does, in a few words."""
        return {key: ", ".join(self._benefits(key, upgrade)) for key, upgrade in self.upgrades.items()}

    def _benefits(self, key: str, upgrade: Upgrade) -> Iterator[str]:
        yield from (
            EFFECTS[name].phrase.format(always_signed(amount), s="s" * (abs(amount) != 1))
            for name, amount in upgrade.effects.items()
        )
        yield from (f"title of {title.name}" for title in self.titles.values() if title.needs == key)
        if upgrade.replaces:
            yield f"replaces {self.upgrades[upgrade.replaces].name}"
        if upgrade.upkeep:
            yield f"upkeep {upgrade.upkeep}"


def read_tables() -> Tables:
    numbers, catalogue = (
        tomllib.loads((DATA / name).read_text("utf-8")) for name in ("numbers.toml", "catalogue.toml")
    )
    return Tables.model_validate(numbers | catalogue)
