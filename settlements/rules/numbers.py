"""The house numbers, as `settlements/data/numbers.toml` gives them and a GM may change them."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from tabletop.editable import OneOf, SetAtStart
from tabletop.maps import Terrain
from tabletop.model import Model

Resource = Literal["grain", "timber", "iron"]
RESOURCES: tuple[Resource, ...] = ("grain", "timber", "iron")
OLDEST = 120
STRONGEST_TRAIT = 5
HIGHEST_3D6 = 18


def _names_in(catalogue: str) -> Callable[[Any], Mapping[str, str]]:
    return lambda tables: {key: each.name for key, each in getattr(tables, catalogue).items()}


UpgradeKey = Annotated[str, OneOf(_names_in("upgrades"))]
TitleKey = Annotated[str, OneOf(_names_in("titles")), Field(title="Title")]
FaithKey = Annotated[str, OneOf(_names_in("faiths"))]
NamedResource = Annotated[Resource, Field(title="Resource")]
NamedTerrain = Annotated[Terrain, Field(title="Terrain")]
StartingInt = Annotated[int, SetAtStart()]


def number(title: str, low: int, high: int, description: str | None = None, **more: Any) -> Any:
    return Field(title=title, description=description, ge=low, le=high, **more)


class Start(Model):
    model_config = ConfigDict(title="The start")

    year: StartingInt = number("First year", 1, 9000)
    years_a_round: int = number("Years in a round", 1, 25)
    spacing: StartingInt = number("Hexes between players", 4, 12)
    growth: StartingInt = number("Growth of each player’s settlement", 1, 200, "Every 10 growth gives a slot.")
    seat: UpgradeKey = Field(
        title="First building", description="Each player’s settlement starts with it, and so does each new one."
    )
    ruler_age: StartingInt = number("Age of the ruler", 0, OLDEST)
    spouse_age: StartingInt = number("Age of the spouse", 0, OLDEST)
    child_age: StartingInt = number("Age of their child", 0, OLDEST)
    courtier_age: StartingInt = number("Age of the courtiers", 0, OLDEST)
    titles: Annotated[list[TitleKey], SetAtStart()] = Field(
        title="Titles at each court",
        description="One courtier for each. A title lapses at once unless the first building is what it needs.",
        max_length=12,
    )
    free_town_growth: StartingInt = number("Growth of the free towns", 1, 200)
    resources: Annotated[list[NamedResource], SetAtStart()] = Field(
        title="Resources near each player", description="One hex of the map for each.", max_length=8
    )


class TraitBand(Model):
    model_config = ConfigDict(title="Band")

    up_to: int = number("3d6 of up to", 3, HIGHEST_3D6)
    trait: int = number("Trait", -STRONGEST_TRAIT, STRONGEST_TRAIT)


class SurvivalBand(Model):
    model_config = ConfigDict(title="Band")

    from_age: int = number("From the age of", 0, OLDEST)
    target: int = number("2d6 needed", 2, 20)


class Dynasty(Model):
    model_config = ConfigDict(title="Characters")

    traits: list[TraitBand] = Field(
        title="Traits",
        description="Constitution, Charisma and Prowess are each rolled on this. The last band ends at 18.",
        min_length=1,
        max_length=16,
    )
    ruler_leadership: int = number("A ruler’s leadership", 1, 50, "With Charisma added, it is the ruler’s income.")
    adult: int = number("Age of majority", 1, 40)
    birth_target: int = number("2d6 needed for a birth", 2, 20)
    oldest_mother: int = number("Oldest mother", 1, OLDEST)
    survival: list[SurvivalBand] = Field(
        title="Survival",
        description="Rolled each round, with Constitution. Those younger than the first band don’t roll.",
        max_length=30,
    )
    # The defaults are for tables that were stored without BH10, and so leave it off.
    court_size: int = number(
        "Places at a court",
        0,
        100,
        "People who matter always stay. Of the rest, those without a place may retire (BH10). With 0 nobody retires "
        "and no band breaks up, so a long game grows slow.",
        default=0,
    )
    house_size: int = number(
        "Places in a house",
        1,
        1000,
        "Only a larger house loses people to retirement, and bands with their chiefs (BH10).",
        default=60,
    )
    heirs: int = number("Heirs who always stay", 1, 20, "The first in line for each court (BH10).", default=2)
    retires_on: int = number("Someone without a place retires on", 2, 6, "Or more, on a hidden d6 (BH10).", default=2)

    @model_validator(mode="after")
    def _bands_are_whole(self) -> Self:
        for before, after in pairwise(band.up_to for band in self.traits):
            if after <= before:
                raise ValueError(f"The bands of traits must rise, but {after} comes after {before}.")
        if (last := self.traits[-1].up_to) < HIGHEST_3D6:
            raise ValueError(f"No band of traits covers a roll above {last}. The last must end at {HIGHEST_3D6}.")
        for before, after in pairwise(band.from_age for band in self.survival):
            if after <= before:
                raise ValueError(f"The ages for survival must rise, but {after} comes after {before}.")
        return self


class Festivals(Model):
    model_config = ConfigDict(title="Festivals")

    guests: int = number("Guests that a house may send", 1, 20)
    weddings: int = number("Weddings to the gentry at one festival", 1, 6)
    friend_target: int = number("A guest befriends the host on", 2, 20, "Or more, on 2d6 with Charisma.")
    quarrel_target: int = number("A guest quarrels with the host on", 0, 19, "Or less, on the same roll.")
    gifts: int = number("Gifts", 0, 50, "For holding a celebration, and for a guest who makes a friend.")
    most_gifts: int = number("Most gifts from a celebration", 0, 50, "Each guest of another house adds 1, up to this.")
    joust_prize: int = number("Prize at a joust", 0, 50)
    recruits: int = number("Troops from a recruitment", 1, 20)
    recruit_age: int = number("Age of a recruited courtier", 0, OLDEST, "A spouse of the gentry is at most 5 older.")
    small_court: int = number("Size of a full court", 0, 20, "With fewer free adults, recruiting brings a courtier.")
    highest_ransom: int = number("Highest ransom", 1, 100)

    @model_validator(mode="after")
    def _targets_are_apart(self) -> Self:
        if self.quarrel_target >= self.friend_target:
            raise ValueError(f"A roll of {self.friend_target} would make both a friend and a quarrel.")
        return self


class Campaign(Model):
    model_config = ConfigDict(title="Campaigns")

    base_turns: int = number("Turns in a campaign", 1, 24, "A secret d6 is added.")
    second_orders_after: int = number("Second orders come after turn", 1, 24)
    hit: int = number("A die hits on", 2, 6, "Or more.")
    captured_on: int = number("A beaten leader is captured on", 0, 6, "Or less, on a d6.")
    growth_per_militia: int = number("Growth for each die of militia", 1, 200)
    most_militia: int = number("Most dice of militia", 0, 20)
    rough_ground: list[NamedTerrain] = Field(title="Rough ground", description="A defender there has one more die.")
    most_raids: int = number("Most raids on a settlement in a campaign", 0, 7)
    sack_plunder: int = number("Plunder for each development sacked", 0, 50)
    yields: dict[NamedTerrain, NamedResource] = Field(title="What a settlement yields, by its terrain")
    sailing: int = number("Hexes sailed in a turn", 1, 6, "Only on a scenario’s map (BH11).", default=3)
    wrecked_on: int = number("A landing costs a troop on", 0, 6, "Or less, on a d6 (BH11).", default=1)

    @model_validator(mode="after")
    def _orders_come_in_time(self) -> Self:
        if self.second_orders_after > self.base_turns:
            raise ValueError(
                f"The second orders must come by turn {self.base_turns}, before the shortest campaign ends."
            )
        return self


class Building(Model):
    model_config = ConfigDict(title="Settlements")

    slotless: int = number("Developments outside the slots", 1, 20)
    mismatch: int = number("Growth lost under a ruler of another faith", 0, 20)
    founding_income: int = number("Income to found a settlement", 1, 500)
    founding_step: int = number("Added for each that the house has founded", 0, 500)
    founding_growth: int = number("Growth to found a settlement", 1, 100, "The new one starts with it.")
    grain_per_growth: int = number("Grain for 1 growth", 1, 50)
    most_grain_growth: int = number("Most growth from grain in a round", 0, 20)
    iron_per_troop: int = number("Iron to arm a troop", 1, 50)
    most_iron_troops: int = number("Most troops from iron in a round", 0, 20)
    unrest_on: int = number("Unrest comes on", 0, 12, "Or less, on a d6 with the settlement’s order.")
    revolt_on: int = number("Rebels rise on", 0, 12, "Or less, on a d6 with the settlement’s order.")
    clears_on: int = number("What occupation left goes on", 1, 7, "Or more, on a d6, when a ruler takes over.")


class Score(Model):
    model_config = ConfigDict(title="The score")

    growth: int = number("For each point of growth", 0, 100)
    upgrade: int = number("For each finished upgrade", 0, 100)
    vassal: int = number("For each vassal", 0, 100)
