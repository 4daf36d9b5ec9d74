"""How many figures each side has, so that the table gives the odds of the quick way (RH19).

The weights come from many battles between bots: `python -m benchmarks.battles tune` writes them again.
"""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import ceil, exp, log

from skirmish.rules.battlefield.landscape import ONE_BREACH_FROM, has_town, terrain_kind
from skirmish.rules.battlefield.troops import Band, Body, bands_of, bodies_of
from skirmish.rules.forces import ATTACKERS, DEFENDERS, Side
from skirmish.rules.shipped import DATA
from tabletop.battles import Ground, OrderOfBattle

WEIGHTS = DATA / "balance.json"
FIGURES_A_SIDE = range(7, 33)
FIGURES_IN_ALL = range(34, 41)
SUREST = 0.98  # Either side always has some hope.
LEAST_LOSS = 0.03
Traits = dict[str, float]


@dataclass(frozen=True)
class Force:
    """An army on the table. `traits` are what its chance depends on."""

    bodies: Sequence[Body]
    bands: Sequence[Band]
    traits: Traits

    @property
    def size(self) -> int:
        return sum(band.size for band in self.bands)


@cache
def weights() -> dict[str, Traits]:
    found: dict[str, Traits] = json.loads(WEIGHTS.read_bytes())
    return found


def weighed(name: str, traits: Mapping[str, float]) -> float:
    return sum(weights()[name].get(trait, 0) * value for trait, value in traits.items())


def ground_traits(ground: Ground) -> Traits:
    return {
        "base": 1,
        terrain_kind(ground): 1,
        "river": ground.river,
        "town": has_town(ground),
        "walls": ground.walls > 0,
        "one breach": ground.walls >= ONE_BREACH_FROM,
        "river and walls": ground.river and ground.walls > 0,
    }


def force_of(order: OrderOfBattle, side: Side, figures: int) -> Force:
    army, ground = order.armies[side], order.ground
    bodies = bodies_of(army, on_foot=has_town(ground))
    bands = bands_of(army, bodies, figures)
    size = sum(band.size for band in bands)
    kits = Counter(bodies[index].kit for band in bands for index in band.figures.elements())
    arms = {arm: sum(band.size for band in bands if band.arm == arm) / size for arm in ("shot", "horse")}
    numbers = log(size / 18)
    traits = {
        "numbers": numbers,
        "numbers at walls": numbers * (ground.walls > 0),
        "numbers at a river": numbers * ground.river,
        "numbers to break": log(ceil(size / 2) * 2 / size),
        "units": len(bands) / 4 - 1,
        "quality": sum(band.quality * band.size for band in bands) / size - 7,
        "leaders": sum(bool(band.leader) for band in bands),
        "shot at walls": arms["shot"] * (ground.walls > 0),
        "shot at a river": arms["shot"] * ground.river,
        "horse at a river": arms["horse"] * ground.river,
        "horse in bad going": arms["horse"] * (ground.terrain in ("forest", "marsh", "mountains")),
        **{kit: count / size for kit, count in kits.items()},
    }
    return Force(bodies, bands, {f"{side}: {trait}": value for trait, value in traits.items()})


def traits_of(ground: Ground, forces: Mapping[Side, Force]) -> Traits:
    return ground_traits(ground) | forces[ATTACKERS].traits | forces[DEFENDERS].traits


def chance_from(odds: float) -> float:
    """`odds` is the logarithm of the attackers' odds."""
    return 1 / (1 + exp(-odds))


def matched(order: OrderOfBattle) -> dict[Side, Force]:
    """The forces whose chance on the table is nearest the quick way's."""
    decided = order.chance / (1 - order.chance_of_draw) if order.chance else 0
    wanted = min(SUREST, max(1 - SUREST, decided))
    ground = weighed("odds", ground_traits(order.ground))
    choices = {}
    for side in (ATTACKERS, DEFENDERS):
        forces = [force_of(order, side, figures) for figures in FIGURES_A_SIDE]
        choices[side] = [(force, force.size, weighed("odds", force.traits)) for force in forces]
    pairs = [
        (abs(chance_from(ground + attack + defence) - wanted), attackers, defenders)
        for attackers, ours, attack in choices[ATTACKERS]
        for defenders, theirs, defence in choices[DEFENDERS]
        if ours + theirs in FIGURES_IN_ALL
    ]
    _, attackers, defenders = min(pairs, key=lambda pair: pair[0])
    return {ATTACKERS: attackers, DEFENDERS: defenders}


def loss_traits(traits: Traits) -> Traits:
    odds = weighed("odds", traits)
    chance = chance_from(odds)
    return traits | {"chance": chance, "doubt": chance * (1 - chance)}


def usual_loss(ground: Ground, forces: Mapping[Side, Force], side: Side) -> float:
    """How many figures the side loses, on average, when both follow the usual plan."""
    share = weighed(f"losses of the {side}", loss_traits(traits_of(ground, forces)))
    return max(LEAST_LOSS, share) * forces[side].size
