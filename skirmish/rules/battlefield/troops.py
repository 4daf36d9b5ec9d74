"""A campaign's army as units of figures (RH19)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Literal

from skirmish.rules.forces import Troop
from tabletop.battles import Army, Contingent, Leader, Troops

MOST_UNITS, MOST_LEADERS = 6, 3
SMALLEST_UNIT, LARGEST_UNIT = 3, 7
ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth")
Arm = Literal["foot", "shot", "horse"]


@dataclass(frozen=True)
class Kit:
    """Figures of one `arm` can share a unit."""

    arm: Arm
    weapon: str
    armour: str | None = None
    mount: str | None = None
    shield: bool = False

    def troop(self, name: str) -> Troop:
        return Troop(name=name, weapon=self.weapon, armour=self.armour, mount=self.mount, shield=self.shield)


KITS = {
    "foot": Kit("foot", "sword", "leather", shield=True),
    "spears": Kit("foot", "long-spear", "leather", shield=True),
    "light": Kit("foot", "javelin", shield=True),
    "missile": Kit("shot", "bow"),
    "horse": Kit("horse", "sword", "leather", "horse"),
    "chariots": Kit("horse", "javelin", None, "chariot"),
    "light-horse": Kit("horse", "javelin", None, "pony"),
    "beast": Kit("horse", "javelin", None, "elephant"),
}
# Troops whose arms the campaign doesn't say: each kit, its name, and its share of them.
MIXED = [("foot", "Foot", 0.5), ("missile", "Archers", 0.25), ("horse", "Horse", 0.25)]
TOWNSFOLK = Troops(key="townsfolk", name="Townsfolk", role="light", count=1)


@dataclass(frozen=True)
class Body:
    """Those of an army who look alike and come from the same elements. `weight` is in elements."""

    name: str
    kit: str
    weight: float
    contingent: Contingent
    troops: Troops


@dataclass
class Band:
    """A unit to be: how many figures it has of each body, by the body's place in the list."""

    arm: Arm
    figures: Counter[int]
    leader: Leader | None = None
    ordinal: str = ""
    quality: int = 0

    @property
    def size(self) -> int:
        return self.figures.total() + bool(self.leader)

    @property
    def main_body(self) -> int:
        return self.figures.most_common(1)[0][0]


def bodies_of(army: Army, on_foot: bool) -> list[Body]:
    """An army with no elements is its townsfolk. Riders dismount to fight for a town."""
    contingents = army.contingents
    if not army.elements:
        contingents = [Contingent(key="townsfolk", name=army.name, troops=[TOWNSFOLK], spared=True)]
    return [
        Body(
            f"{name} of {each.name}", "foot" if on_foot and _dismounts(kit) else kit, share * troops.count, each, troops
        )
        for each in contingents
        for troops in each.troops
        if troops.count
        for kit, name, share in _kits_of(troops)
    ]


def _kits_of(troops: Troops) -> list[tuple[str, str, float]]:
    if troops.role == "mixed":
        return MIXED
    kit = "missile" if troops.role == "engine" else troops.role
    return [(troops.key if troops.key in ("spears", "chariots") else kit, troops.name, 1)]


def _dismounts(kit: str) -> bool:
    return KITS[kit].mount not in (None, "elephant")


def shared_out(total: int, weights: Sequence[float]) -> list[int]:
    """Whole shares in proportion to the weights. What is left over goes to the largest remainders."""
    exact = [total * weight / sum(weights) for weight in weights]
    shares = [int(each) for each in exact]
    for index in sorted(range(len(exact)), key=lambda index: shares[index] - exact[index])[: total - sum(shares)]:
        shares[index] += 1
    return shares


def bands_of(army: Army, bodies: Sequence[Body], figures: int) -> list[Band]:
    """The army with this many figures, its leaders among them."""
    leaders = sorted(army.leaders, key=lambda leader: -leader.ability)[:MOST_LEADERS]
    shares = shared_out(figures - len(leaders), [body.weight for body in bodies])
    bands = [Band(KITS[bodies[index].kit].arm, Counter({index: share})) for index, share in enumerate(shares) if share]
    bands = [part for band in _merged(bands) for part in _split(band)]
    for band, leader in zip(sorted(bands, key=lambda band: (band.arm != "foot", -band.size)), leaders, strict=False):
        band.leader = leader
    nerve = 6 + round(leaders[0].ability / 2) if leaders else 6
    for band in bands:
        band.quality = min(9, max(4, nerve - bodies[band.main_body].contingent.spared))
    return bands


def _merged(bands: list[Band]) -> list[Band]:
    """The smallest joins the next smallest of its arm, until none is too small and there aren't too many."""
    while True:
        by_size = sorted(bands, key=lambda band: band.size)
        pairs = [(one, other) for at, one in enumerate(by_size) for other in by_size[at + 1 :] if one.arm == other.arm]
        if not pairs or (pairs[0][0].size >= SMALLEST_UNIT and len(bands) <= MOST_UNITS):
            return bands
        small, large = pairs[0]
        large.figures.update(small.figures)
        bands = [band for band in bands if band is not small]


def _split(band: Band) -> Iterator[Band]:
    parts, figures = ceil(band.size / LARGEST_UNIT), list(band.figures.elements())
    for part in range(parts):
        yield Band(band.arm, Counter(figures[part::parts]), ordinal=ORDINALS[part] if parts > 1 else "")
