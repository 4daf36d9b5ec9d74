"""An order of battle as a scenario (RH19)."""

import re
from collections.abc import Iterator, Mapping
from random import Random

from skirmish.rules.battlefield import landscape
from skirmish.rules.battlefield.balance import Force, usual_loss
from skirmish.rules.battlefield.troops import KITS, Band
from skirmish.rules.forces import ATTACKERS, DEFENDERS, SIDES, Company, Muster, Side, Troop, enemy_of
from skirmish.rules.objectives import Objective, Terms, Victory
from skirmish.rules.scenario import Scenario
from skirmish.rules.stakes import Elements, General, Stake
from skirmish.rules.terrain import Spot
from tabletop import scenarios
from tabletop.battles import Army, Ground, Leader, OrderOfBattle
from tabletop.names import plain_letters
from tabletop.wording import counted, listed

TURNS = 10
FRONTS = {ATTACKERS: 29, DEFENDERS: 9}
FRONTAGE = 4.5  # Inches between one unit and the next.
GROUND_WORDS = {
    "plains": "on the open plain",
    "desert": "in the desert",
    "forest": "among the woods",
    "hills": "in the hills",
    "mountains": "in a mountain pass",
    "marsh": "among the marshes",
}


class Keys:
    """Short names that can be typed in a letter, each used once."""

    def __init__(self) -> None:
        self.used = {"nobody"}

    def new(self, name: str) -> str:
        stem = key = "-".join(re.findall("[a-z0-9]+", plain_letters(name)))[:30].strip("-") or "troops"
        # Figures are numbered after their kind, so a second key takes letters instead.
        while key in self.used or key[-1].isdigit():
            key = f"{key}x" if key != stem else f"{stem}-x"
        self.used.add(key)
        return key


class Roster:
    """One side's part of the scenario."""

    def __init__(self, army: Army, side: Side, force: Force, keys: Keys, troop_keys: Keys) -> None:
        self.army, self.force, self.keys, self.troop_keys = army, force, keys, troop_keys
        self.troops: dict[str, Troop] = {}
        self.troop_of: dict[int, str] = {}
        self.figure_of: dict[str, str] = {}
        self.units = [self._company(band, at) for band, at in _line(force, FRONTS[side])]

    def _company(self, band: Band, at: Spot) -> Company:
        body = self.force.bodies[band.main_body]
        name = f"{band.ordinal} {body.name}".strip()[:60]
        key = self.keys.new(name)
        figures = [Muster(troop=self._troop(index), count=count) for index, count in band.figures.most_common()]
        if band.leader:
            figures.insert(0, self._leader(band.leader, band.main_body))
        return Company(key=key, name=name, quality=band.quality, figures=figures, at=at)

    def _troop(self, index: int) -> str:
        if index not in self.troop_of:
            body = self.force.bodies[index]
            self.troop_of[index] = key = self.troop_keys.new(body.name)
            self.troops[key] = KITS[body.kit].troop(body.name[:56])
        return self.troop_of[index]

    def _leader(self, leader: Leader, index: int) -> Muster:
        self.figure_of[leader.key] = key = self.keys.new(leader.name)
        return Muster(troop=self._troop(index), key=key, name=leader.name[:60], leader=True)

    def stake(self, usual_loss: float) -> Stake:
        elements = [
            Elements(
                contingent=contingent.key,
                kind=troops.key,
                name=troops.name if contingent is self.army.contingents[0] else f"{troops.name} of {contingent.name}",
                count=troops.count,
                troops=[key for index, key in self.troop_of.items() if self.force.bodies[index].troops is troops],
            )
            for contingent in self.army.contingents
            for troops in contingent.troops
            if not contingent.spared
        ]
        generals = [
            General(key=each.key, name=each.name, figure=self.figure_of.get(each.key, ""), risks=each.risks)
            for each in self.army.leaders
        ]
        rate = float(f"{self.army.mean_losses / usual_loss:.2g}") if elements else 0
        return Stake(rate=rate, elements=elements, generals=generals)


def _line(force: Force, front: float) -> list[tuple[Band, Spot]]:
    """From left to right, with the foot in the middle, the bows beside it and the horse on the wings."""
    line: list[Band] = []
    for number, band in enumerate(sorted(force.bands, key=lambda band: ("foot", "shot", "horse").index(band.arm))):
        line.insert(len(line) if number % 2 else 0, band)
    gap = min(FRONTAGE, (landscape.SIZE - 8) / len(line))
    left = landscape.MIDDLE - gap * (len(line) - 1) / 2
    return [(band, (round(left + gap * place, 1), front)) for place, band in enumerate(line)]


def scenario_of(order: OrderOfBattle, forces: Mapping[Side, Force]) -> Scenario:
    keys, troop_keys, place = Keys(), Keys(), landscape.camp_name(order.ground)
    rosters = {side: Roster(order.armies[side], side, forces[side], keys, troop_keys) for side in SIDES}
    stakes = {side: roster.stake(usual_loss(order.ground, forces, side)) for side, roster in rosters.items()}
    camp = Objective(kind="hold", place=place, at=landscape.CAMP, at_once=False)
    return Scenario(
        name=order.name[:80],
        briefing="\n\n".join(_briefing(order, forces, stakes)),
        sides=[_side(order, side) for side in SIDES],
        terrain=landscape.landscape(order.ground, Random(order.name)),
        zones=landscape.zones(),
        victory=Victory(
            turns=TURNS,
            attackers=Terms(objectives=[Objective(kind="break"), camp]),
            defenders=Terms(objectives=[Objective(kind="break")]),
            neither=DEFENDERS,
            both=DEFENDERS,
        ),
        troops=rosters[ATTACKERS].troops | rosters[DEFENDERS].troops,
        attackers=rosters[ATTACKERS].units,
        defenders=rosters[DEFENDERS].units,
        stakes=stakes,
    )


def _side(order: OrderOfBattle, side: Side) -> scenarios.Side:
    army, place = order.armies[side], landscape.camp_name(order.ground)
    foe = order.armies[enemy_of(side)].name
    aim = (
        f"hold {place} when turn {TURNS} ends"
        if side == ATTACKERS
        else f"keep them from {place} until turn {TURNS} ends"
    )
    # A side's name is a plural, as in "Lydia's troops win".
    name = army.name if army.name.startswith("The ") else f"{army.name}'s troops"
    if len(name) > 40 or foe.casefold() == army.name.casefold():
        name = f"The {side}"
    return scenarios.Side(key=side, name=name, arms=army.arms[:40], about=f"Break {foe}, or {aim}."[:300])


def _briefing(order: OrderOfBattle, forces: Mapping[Side, Force], stakes: Mapping[Side, Stake]) -> Iterator[str]:
    yield f"{order.attackers.name} attacks {order.defenders.name} {_where(order.ground)}."
    for side, army in order.armies.items():
        led = f", under {listed(leader.name for leader in army.leaders)}," if army.leaders else ""
        troops = [
            f"{troops.count} × {troops.name}" + (f" of {each.name}" if each.name != army.name else "")
            for each in army.contingents
            for troops in each.troops
            if troops.count
        ]
        rate = stakes[side].rate
        cost = f"Each that is lost costs {rate:g} elements" if rate else "Their losses cost no elements"
        figures = counted(forces[side].size, "figure")
        yield f"{army.name}{led} has {listed(troops) or 'only its townsfolk'}, as {figures}. {cost}."
    yield (
        "The figures stand for each army's whole strength, with its leaders and its ground, so that the usual plans "
        f"give about the odds of the quick way: {order.chance:.0%} for {order.attackers.name}."
    )


def _where(ground: Ground) -> str:
    place = GROUND_WORDS[landscape.terrain_kind(ground)]
    if landscape.has_town(ground):
        place = f"at {'a walled' if ground.walls > 0 else 'an open'} town {place}"
    return f"{place}, across a river" if ground.river else place
