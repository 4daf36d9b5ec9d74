"""The catalogue and the house numbers, as `settlements/data/` gives them."""

import tomllib
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, PositiveInt, model_validator

from settlements.rules.words import signed
from tabletop.maps import Terrain
from tabletop.model import Model

DATA = Path(__file__).parent.parent / "data"

Resource = Literal["grain", "timber", "iron"]
Goods = Literal["plunder", "ransom", "gifts", "grain", "timber", "iron"]
Branch = Literal["war", "works", "faith", "learning"]
Kind = Literal["development", "technology", "institution"]
Effect = Literal[
    "troops", "guards", "walls", "battle", "siege", "healing", "plunder", "gathering",
    "grain", "timber", "iron", "growth", "income", "leadership", "births", "survival",
    "revels", "jousts", "tolerance", "slotless", "reach", "order", "revolt",
]  # fmt: skip
RESOURCES: tuple[Resource, ...] = ("grain", "timber", "iron")

EFFECTS: dict[Effect, str] = {
    "troops": "{} troop{s}",
    "guards": "{} guard{s}",
    "walls": "{} walls",
    "battle": "{} in battle",
    "siege": "{} siege speed",
    "healing": "{} healing",
    "plunder": "{} plunder from a sack",
    "gathering": "{} gathering",
    "grain": "{} grain",
    "timber": "{} timber",
    "iron": "{} iron",
    "growth": "{} growth",
    "income": "{} income",
    "leadership": "{} ruler's leadership",
    "births": "{} on births",
    "survival": "{} on survival",
    "revels": "{} at celebrations",
    "jousts": "{} at jousts",
    "tolerance": "no penalty for a ruler of another faith",
    "slotless": "{} place outside the slots",
    "reach": "{} founding range",
    "order": "{} order",
    "revolt": "may throw off an occupier",
}


class Faith(Model):
    name: str
    about: str


class Title(Model):
    name: str
    needs: str
    leadership: int
    buys: Branch | None = None


class Upgrade(Model):
    name: str
    about: str
    kind: Kind
    faith: str | None = None
    comes_by: list[Literal["ruler", "public", "occupier", "unrest"]]
    branch: Branch
    cost: PositiveInt
    effects: dict[Effect, int] = {}
    slotless: bool = False
    upkeep: int = Field(0, ge=0)
    replaces: str | None = None
    razing_growth: int = Field(0, ge=0)
    razing_feud: bool = False
    passing: bool = False

    @property
    def takes_slot(self) -> bool:
        return self.kind == "development" and not self.slotless


class Start(Model):
    year: int
    years_a_round: PositiveInt
    spacing: int = Field(ge=4, le=12)
    growth: PositiveInt
    seat: str
    ruler_age: int
    spouse_age: int
    child_age: int
    courtier_age: int
    titles: list[str]
    free_town_growth: PositiveInt
    resources: list[Resource] = Field(max_length=8)


class Dynasty(Model):
    traits: list[tuple[int, int]] = Field(min_length=1)
    ruler_leadership: int
    adult: int
    birth_target: int
    oldest_mother: int
    survival: list[tuple[int, int]]


class Festivals(Model):
    guests: PositiveInt
    weddings: PositiveInt
    friend_target: int
    quarrel_target: int
    gifts: int = Field(ge=0)
    most_gifts: int = Field(ge=0)
    joust_prize: int = Field(ge=0)
    recruits: PositiveInt
    recruit_age: int
    small_court: int
    highest_ransom: PositiveInt


class Campaign(Model):
    base_turns: PositiveInt
    second_orders_after: PositiveInt
    hit: int = Field(ge=2, le=6)
    captured_on: int
    growth_per_militia: PositiveInt
    most_militia: int = Field(ge=0)
    rough_ground: list[Terrain]
    most_raids: int
    sack_plunder: int = Field(ge=0)
    yields: dict[Terrain, Resource]


class Building(Model):
    slotless: PositiveInt
    mismatch: int
    founding_income: PositiveInt
    founding_step: int = Field(ge=0)
    founding_growth: PositiveInt
    grain_per_growth: PositiveInt
    most_grain_growth: int
    iron_per_troop: PositiveInt
    most_iron_troops: int = Field(ge=0)
    unrest_on: int
    revolt_on: int
    clears_on: int


class Score(Model):
    growth: int
    upgrade: int
    vassal: int


class Tables(Model):
    start: Start
    dynasty: Dynasty
    festivals: Festivals
    campaign: Campaign
    building: Building
    score: Score
    faiths: dict[str, Faith] = Field(min_length=1)
    titles: dict[str, Title]
    upgrades: dict[str, Upgrade]

    @model_validator(mode="after")
    def _names_are_known(self) -> Self:
        upgrades = self.upgrades.values()
        wanted = [self.start.seat, *(title.needs for title in self.titles.values())]
        wanted += [upgrade.replaces for upgrade in upgrades if upgrade.replaces]
        unknown = [f"the upgrade “{key}”" for key in wanted if key not in self.upgrades]
        unknown += [f"the faith “{each.faith}”" for each in upgrades if each.faith and each.faith not in self.faiths]
        unknown += [f"the title “{key}”" for key in self.start.titles if key not in self.titles]
        if unknown:
            raise ValueError(f"The tables use {unknown[0]}, but don't define it.")
        if self.campaign.second_orders_after > self.campaign.base_turns:
            raise ValueError("The second orders must come before the shortest campaign ends.")
        return self

    @cached_property
    def sources(self) -> dict[Effect, list[tuple[str, int, int]]]:
        """For each effect, the upgrades that have it: key, cost and amount."""
        found: dict[Effect, list[tuple[str, int, int]]] = {name: [] for name in EFFECTS}
        for key, upgrade in self.upgrades.items():
            for name, amount in upgrade.effects.items():
                found[name].append((key, upgrade.cost, amount))
        return found

    @cached_property
    def benefits(self) -> dict[str, str]:
        """What each upgrade does, in a few words."""
        return {key: ", ".join(self._benefits(key, upgrade)) for key, upgrade in self.upgrades.items()}

    def _benefits(self, key: str, upgrade: Upgrade) -> Iterator[str]:
        yield from (
            EFFECTS[name].format(signed(amount), s="s" * (abs(amount) != 1)) for name, amount in upgrade.effects.items()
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
