"""The numbers and the scenario that a campaign copies, and the options that choose them."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Self

from pydantic import model_validator

from skirmish.rules.scenario import Scenario
from tabletop.model import Model
from tabletop.options import option

DATA = Path(__file__).parent.parent / "data"


class Moving(Model):
    open: float
    sneak: float
    rough: float
    contact: float
    loads: int
    cohesion: float
    cattle: float


class Mist(Model):
    lifts_on: int
    sight: float
    sentry_sight: float


class Camp(Model):
    guard_sleeps_on: int
    signal_heard_on: int
    sleeper_bonus: int
    alarm_dice: int
    turn_dice: int


class Sentry(Model):
    reach: float
    regular: int
    sneaking: int
    alarm_up_to: int
    freeze_up_to: int
    knifed_from: int


class Shooting(Model):
    hit_on: int
    long_range: int
    cover: int
    wounded: int
    trained: int
    wound_on: int
    out_on: int


class Melee(Model):
    charging: int
    shield: int
    leader: int
    wounded: int
    kill_by: int


class Loot(Model):
    gun_on: int
    gun_time: float
    regalia_time: float
    regalia_loads: int


class Dynamite(Model):
    carried: int
    set_time: float
    explodes_up_to: int
    burns_up_to: int
    blast: float
    wound: int
    nerve: int
    shot_on: int


class Morale(Model):
    below_half: int


class Weapon(Model):
    name: str
    range: float
    gun: bool = False
    thrown: bool = False
    reload: int = 0


class Tables(Model):
    moving: Moving
    mist: Mist
    camp: Camp
    sentry: Sentry
    shooting: Shooting
    melee: Melee
    loot: Loot
    dynamite: Dynamite
    morale: Morale
    weapons: dict[str, Weapon]
    scenario: Scenario

    @model_validator(mode="after")
    def _weapons_exist(self) -> Self:
        for weapon in ["musket", *(troop.weapon for troop in self.scenario.troops.values())]:
            if weapon not in self.weapons:
                raise ValueError(f"The weapon {weapon} isn't listed.")
        return self


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise ValueError(f"{path} must be TOML, saved as UTF-8: {error}") from None


@cache
def scenarios() -> dict[str, dict[str, Any]]:
    return {path.stem: _read(path) for path in sorted((DATA / "scenarios").glob("*.toml"))}


@cache
def _tables(scenario: str) -> Tables:
    return Tables.model_validate({**_read(DATA / "numbers.toml"), "scenario": scenarios()[scenario]})


def read_tables(scenario: str) -> Tables:
    return _tables(scenario).model_copy(deep=True)


class Options(Model):
    scenario: str = option(
        "regalia-raid",
        "Scenario",
        "The tutorial is a small table for two to four players.",
        choices={key: scenario.get("name", key) for key, scenario in scenarios().items()},
    )
    attackers: int = option(0, "Attacking players", "With 0, the seats are split evenly.", low=0, high=4)

    def attacking_seats(self, players: int) -> int:
        return self.attackers or (players + 1) // 2
