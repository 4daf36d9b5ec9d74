"""Weapons, armour and mounts (RH16, RH17)."""

from typing import Literal

from pydantic import ConfigDict, Field

from skirmish.rules.quantities import Few, Inches, Modifier, Pace
from skirmish.rules.terrain import Key
from tabletop.model import Model
from tabletop.table_types import Name


class Weapon(Model):
    model_config = ConfigDict(title="Weapon")

    name: Name = Field(title="Name", description="As it reads in a sentence: “rifled musket”.")
    range: Inches = Field(title="Range", description="Inches. With 0, it can't shoot (RH5).")
    gun: bool = Field(False, title="It is a gun", description="Firing it raises the alarm, and it can be captured.")
    thrown: bool = Field(False, title="It is thrown", description="Its owner uses the first gun that they take (R13).")
    reload: Few = Field(0, title="Turns to reload")
    melee: Modifier = Field(0, title="In close combat", description="Added to its owner's d10 (RH16).")
    against_mounts: Modifier = Field(0, title="Against a rider", description="Added as well (RH17).")
    charge: Modifier = Field(0, title="In a mounted charge", description="Added as well (RH17).")
    pierce: Few = Field(0, title="Protection that it pierces", description="RH16.")


class Armour(Model):
    model_config = ConfigDict(title="Armour")

    name: Name = Field(title="Name", description="As it reads in a sentence: “mail”.")
    protection: Few = Field(title="Protection", description="Taken off a wound roll, and off a defeat (RH16).")
    slows: Few = Field(0, title="Slows a figure on foot by", description="Inches a turn in the open.")


class Mount(Model):
    model_config = ConfigDict(title="Mount")

    name: Name = Field(title="Name", description="As it reads in a sentence: “horse”.")
    pace: Pace = Field(title="Move in the open", description="Inches a turn (RH17).")
    melee: Modifier = Field(0, title="In close combat", description="Added to the rider's d10.")
    charge: Modifier = Field(0, title="In a charge", description="Added as well.")
    target: Modifier = Field(0, title="As a target", description="Added to each shot at the rider.")
    protection: Few = Field(0, title="Protection", description="Added to that of the rider's armour.")
    shape: Literal["horse", "camel", "chariot", "elephant", "wagon"] = Field("horse", title="Drawn as")


class Armoury(Model):
    """Those of a GM's own that a scenario brings with it. Where a campaign has one with the same key, that is used."""

    weapons: dict[Key, Weapon] = Field({}, max_length=60)
    armours: dict[Key, Armour] = Field({}, max_length=20)
    mounts: dict[Key, Mount] = Field({}, max_length=20)
