"""A roll table with the exact chance of each row."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from courts.rules.attempts import percent
from courts.rules.effects import PERILS, Effect
from courts.rules.tables import PRIVATEERING, Pastime
from courts.rules.view import View
from tabletop.roll_tables import RollTable, Row, read_dice

TONES = ("peril", "loss", "nothing", "gain")


@dataclass(frozen=True)
class Line:
    totals: str
    label: str
    effects: str
    modifier: int
    ways: int
    percent: str
    tone: str


@dataclass(frozen=True)
class Band:
    """One tone's stretch of a bar that is `Odds.ways` long."""

    tone: str
    start: int
    ways: int
    percent: str


@dataclass(frozen=True)
class Odds:
    key: str
    name: str
    rule: str
    dice: str
    cost: int
    modifier: int
    ways: int
    lines: list[Line]

    @property
    def has_modifiers(self) -> bool:
        return any(line.modifier for line in self.lines)

    @property
    def bands(self) -> list[Band]:
        ways = [sum(line.ways for line in self.lines if line.tone == tone) for tone in TONES]
        spans = zip(TONES, accumulate(ways, initial=0), ways, strict=False)
        return [Band(tone, start, count, percent(count / self.ways)) for tone, start, count in spans if count]


def _tone(effects: list[Effect], cost: int) -> str:
    """A row that only pays IP is judged against what the roll cost."""
    if any(effect.do in PERILS for effect in effects):
        return "peril"
    net = sum(
        effect.amount if effect.do in ("pp", "ip") else -2 if effect.do in ("gout", "robbed") else 2
        for effect in effects
    )
    net -= cost if all(effect.do == "ip" for effect in effects) else 0
    return "gain" if net > 0 else "loss" if net < 0 else "nothing"


def _words(table: RollTable[Any], row: Row[Any]) -> str:
    favour = ["in favour"] if isinstance(table, Pastime) and table.wins_favour(row) else []
    words = ", ".join([*map(str, row.effects), *favour])
    return words[:1].upper() + words[1:]


def odds_of(key: str, table: RollTable[Any], rule: str, modifier: int = 0, cost: int = 0) -> Odds:
    count, sides = read_dice(table.dice)
    lines = []
    for row, chance in zip(table.rows, table.odds(modifier), strict=True):
        tone = _tone(
            [effect for effect in row.effects if isinstance(effect, Effect)], 0 if key == PRIVATEERING else cost
        )
        ways = int(chance * sides**count)
        lines.append(Line(row.totals, row.label, _words(table, row), row.modifier, ways, percent(chance), tone))
    return Odds(key, table.name, rule, table.dice, cost, modifier, sides**count, lines)


def own_modifier(view: View, key: str) -> int:
    """What the reader adds to a roll on a pastime's table."""
    house = view.court.houses.get(view.me)
    if house is None or not any(row.modifier for row in view.tables.pastimes[key].rows):
        return 0
    return house.voyage.modifier if house.voyage and key == PRIVATEERING else house.modifiers.get(key, 0)


def pastime(view: View, key: str, modifier: int | None = None) -> Odds:
    """At the reader's own modifier, unless another is given."""
    table = view.tables.pastimes[key]
    if modifier is None or not any(row.modifier for row in table.rows):
        modifier = own_modifier(view, key)
    return odds_of(key, table, table.rule, modifier, table.cost)


def house_tables(view: View) -> list[Odds]:
    rules = {"scandal": "FH6", "hearing": "FH5", "trial": "FH5", "crown": "FH3"}
    return [odds_of(key, getattr(view.tables, key), rule) for key, rule in rules.items()]
