"""The numbers that a campaign copies, and its options."""

import tomllib
from functools import cache
from typing import Any, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from skirmish.rules.armoury import Armour, Armoury, Mount, Weapon
from skirmish.rules.forces import MOST_TURNS
from skirmish.rules.going import GroundNumbers
from skirmish.rules.quantities import D6, D10, Few, Inches, Modifier, Pace, PartOfTurn, SomeDice
from skirmish.rules.scenario import Scenario
from skirmish.rules.shipped import DATA, scenario_names, standard
from skirmish.rules.terrain import LARGEST_TABLE, Key
from tabletop.model import Model
from tabletop.options import option


class Moving(Model):
    open: Pace = Field(title="Move in the open", description="Inches a turn (RH2).")
    sneak: Pace = Field(title="Move when sneaking", description="Inches a turn (RH2).")
    rough: Pace = Field(title="Move in the rough", description="Inches a turn (RH2).")
    contact: float = Field(
        title="Contact", description="Figures this many inches apart, centre to centre, touch (RH2).", ge=1.1, le=4
    )
    loads: Few = Field(title="Loads that a figure carries", description="A spare gun is one (RH2).")
    cohesion: float = Field(
        title="Cohesion", description="The most inches to the nearest unit-mate (R16).", ge=1, le=LARGEST_TABLE
    )
    cattle: Inches = Field(title="A cow's wander", description="The most inches a turn (R6).")


class Mist(Model):
    lifts_on: int = Field(
        title="It lifts on", description="A d6 plus the turn, or more (R11).", ge=1, le=MOST_TURNS + 7
    )
    sight: Inches = Field(title="Sight in the mist", description="Inches (RH3).")
    sentry_sight: Inches = Field(title="A sentry stands out at", description="Inches (RH4).")


class Camp(Model):
    guard_sleeps_on: D6 = Field(title="A pen's guard sleeps on", description="This or more on a d6; 7 is never (R6).")
    signal_heard_on: D6 = Field(title="A signal is heard on", description="This or more on a d6; 7 is never (R8).")
    sleeper_bonus: Modifier = Field(title="Against a sleeper", description="Added in close combat (R10).")
    alarm_dice: SomeDice = Field(title="Wake at the alarm", description="How many d6 of defenders (R14).")
    turn_dice: SomeDice = Field(title="Wake each later turn", description="How many d6 of defenders (R14).")


class Sentry(Model):
    reach: Inches = Field(title="A sentry's reach", description="Moving within this many inches takes a d10 (R12).")
    regular: Modifier = Field(title="Passing a regular", description="Added to the d10 (R12).")
    sneaking: Modifier = Field(title="Sneaking", description="Added to the d10 (RH4).")
    alarm_up_to: D10 = Field(title="The alarm is raised on", description="This or less (RH4).")
    freeze_up_to: D10 = Field(title="The unit freezes on", description="Anything higher, up to this (RH4).")
    knifed_from: D10 = Field(title="The sentry is knifed on", description="This or more (RH4).")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if not self.alarm_up_to <= self.freeze_up_to < self.knifed_from:
            raise ValueError("The sentry roll must rise from the alarm, through freezing, to the knife.")
        return self


class Shooting(Model):
    hit_on: D10 = Field(title="A shot hits on", description="This or more on a d10 (RH5).")
    long_range: Modifier = Field(title="Long range", description="Added beyond half the weapon's range.")
    cover: Modifier = Field(title="Cover", description="Added if the target has it.")
    cow_cover: Inches = Field(title="A cow gives cover within", description="Inches.")
    wounded: Modifier = Field(title="A wounded shooter", description="Added to the d10.")
    trained: Modifier = Field(title="A regular or adventurer", description="Added to the d10.")
    wound_on: D10 = Field(title="A hit wounds on", description="This or more on a d10 (RH5).")
    out_on: D10 = Field(title="A hit puts out on", description="This or more on the same d10 (RH5).")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.out_on < self.wound_on:
            raise ValueError("It can't take less to put a figure out than to wound it.")
        return self


class Melee(Model):
    charging: Modifier = Field(title="Charging", description="Added to the figure's d10 (RH5).")
    shield: Modifier = Field(title="A shield", description="Added to the figure's d10.")
    leader: Modifier = Field(title="A leader", description="Added to the figure's d10.")
    wounded: Modifier = Field(title="Wounded", description="Added to the figure's d10.")
    kill_by: int = Field(title="The loser is out if beaten by", description="A narrower win wounds.", ge=1, le=20)


class Loot(Model):
    gun_on: D10 = Field(title="A slain gunman's gun is whole on", description="This or more on a d10 (R13).")
    gun_time: PartOfTurn = Field(title="Time to take a gun", description="Part of the next turn: 0.5 is half (R13).")
    regalia_time: PartOfTurn = Field(title="Time to lift the prize", description="Part of a turn: 0.5 is half (R22).")
    regalia_loads: Few = Field(title="Loads that the prize counts as", description="Spare guns make room for it (R22).")


class Dynamite(Model):
    carried: int = Field(
        title="Sticks that a figure carries", description="When they are handed out (R17).", ge=1, le=10
    )
    set_time: PartOfTurn = Field(title="Time to set a stick", description="Part of a turn: 0.5 is half (R17).")
    explodes_up_to: D6 = Field(title="A fuse explodes on", description="This or less on a d6 (R18).")
    burns_up_to: D6 = Field(title="A fuse burns on with", description="Up to this. Anything higher puts it out (R18).")
    blast: float = Field(title="Reach of the blast", description="Inches (R19).", ge=0.5, le=12)
    wound: Modifier = Field(title="Wound roll in a blast", description="Added to the d10 (R19).")
    nerve: Modifier = Field(title="Nerve to pull a fuse", description="Added to the unit's quality (R20).")
    shot_on: D10 = Field(title="A hit sets off a carried stick on", description="This or less on a d10 (R21).")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.burns_up_to < self.explodes_up_to:
            raise ValueError("The number up to which a fuse burns on can't be below the one on which it explodes.")
        return self


class Morale(Model):
    below_half: Modifier = Field(title="Under half strength", description="Added to the unit's quality (RH6).")
    fall_back: Pace = Field(title="Falling back", description="Inches a turn, as far as a move allows (RH6).")


class Hiding(Model):
    in_open: Inches = Field(title="A hidden figure is found within", description="Inches, in the open (RH12).")
    in_cover: Inches = Field(title="In cover, within", description="Inches (RH12).")


class Numbers(Model):
    model_config = ConfigDict(title="Numbers and weapons")

    moving: Moving = Field(title="Movement")
    ground: GroundNumbers = Field(GroundNumbers(), title="The ground")
    mist: Mist = Field(title="The mist")
    camp: Camp = Field(title="The sleeping camp")
    sentry: Sentry = Field(title="Passing a sentry")
    shooting: Shooting = Field(title="Shooting")
    melee: Melee = Field(title="Close combat")
    loot: Loot = Field(title="Captured guns and the prize")
    dynamite: Dynamite = Field(title="Dynamite")
    morale: Morale = Field(title="Morale")
    hiding: Hiding = Field(title="Hidden units")
    weapons: dict[Key, Weapon] = Field(title="Weapons", max_length=60)
    armours: dict[Key, Armour] = Field(title="Armour", max_length=20)
    mounts: dict[Key, Mount] = Field(title="Mounts", max_length=20)


class Tables(Numbers):
    """What the rules read. A campaign stores the numbers as its tables, and the scenario beside them."""

    scenario: Scenario


def joined(numbers: Numbers, scenario: Scenario) -> Tables:
    fields: dict[str, Any] = dict(numbers) | {"scenario": scenario}
    for name, brought in scenario.armoury or ():
        fields[name] = fields[name] | {key: each for key, each in brought.items() if key not in fields[name]}
    return Tables.model_construct(**fields)


def own_armoury(tables: Tables) -> Armoury | None:
    """What the scenario uses that the standard numbers lack."""
    troops, parts = tables.scenario.troops.values(), tables.scenario.parts
    used: dict[str, set[str | None]] = {
        "weapons": {parts.musket, *(troop.weapon for troop in troops)},
        "armours": {troop.armour for troop in troops},
        "mounts": {troop.mount for troop in troops},
    }
    own = {}
    for name, keys in used.items():
        listed, usual = getattr(tables, name), getattr(_numbers(), name)
        own[name] = {key: each for key, each in listed.items() if key in keys and key not in usual}
    return Armoury(**own) if any(own.values()) else None


@cache
def _numbers() -> Numbers:
    return Numbers.model_validate(tomllib.loads((DATA / "numbers.toml").read_text(encoding="utf-8")))


def read_numbers() -> Numbers:
    return _numbers().model_copy(deep=True)


def read_tables(scenario: str) -> Tables:
    return joined(read_numbers(), standard(scenario))


Fought = Literal["turns", "plans", "plans-and-turns"]


class Options(Model):
    scenario: str = option(
        "regalia-raid",
        "Scenario",
        "One that comes with Regnal.",
        choices=scenario_names(),
        in_forms=False,
    )
    attackers: int = option(0, "Attacking players", "With 0, the seats are split evenly.", low=0, high=4)
    fought: Fought = option(
        "turns",
        "How it is fought",
        "By plans, each side seals one plan, and the battle is then fought to its end.",
        choices={"turns": "Turn by turn", "plans": "By plans", "plans-and-turns": "From plans, then turn by turn"},
    )
