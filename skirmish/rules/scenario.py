"""A skirmish as a scenario: two sides, the terrain, the forces, the special rules and victory."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import Field, model_validator

from skirmish.rules.armoury import Armoury
from skirmish.rules.forces import ATTACKERS, MOST_UNITS, MOST_ZONES, SIDES, Company, Muster, Side, Troop, Zone
from skirmish.rules.objectives import Victory
from skirmish.rules.parts import Parts
from skirmish.rules.stakes import Stake
from skirmish.rules.terrain import Key, Spot, Terrain
from tabletop import scenarios
from tabletop.editable import SetAtStart

NOBODY = "nobody"


def _two_sides() -> list[scenarios.Side]:
    return [scenarios.Side(key=key, name=f"The {key}") for key in SIDES]


class Scenario(scenarios.Scenario[scenarios.Side]):
    teams = True

    sides: list[scenarios.Side] = Field(default_factory=_two_sides)
    # For the attackers: one with the plan, and then one a turn.
    lessons: list[Annotated[str, Field(max_length=500)]] = Field([], max_length=30)
    terrain: Terrain
    parts: Parts = Parts()
    zones: list[Zone] = Field([], title="Deployment zones", max_length=MOST_ZONES)
    victory: Victory = Field(default_factory=Victory)
    troops: dict[Key, Troop] = Field(title="Kinds of figure", max_length=80)
    attackers: Annotated[list[Company], SetAtStart()] = Field(title="Attacking units", max_length=MOST_UNITS)
    defenders: Annotated[list[Company], SetAtStart()] = Field(title="Defending units", max_length=MOST_UNITS)
    armoury: Armoury | None = Field(None, exclude_if=lambda armoury: not armoury)
    # Only a campaign's battle has these.
    stakes: dict[Side, Stake] = Field({}, exclude_if=lambda stakes: not stakes)

    def side_name(self, side: str) -> str:
        """As it reads inside a sentence: "the attackers", or "Duke Odo's men"."""
        name = self.sides[SIDES.index(side)].name or f"the {side}"
        return f"the {name[4:]}" if name.startswith("The ") else name

    @property
    def prize_name(self) -> str:
        return self.parts.prize.name if self.parts.prize else "the prize"

    @property
    def heart(self) -> Spot:
        """What the defenders gather round: the prize, or else the middle of the table."""
        return self.parts.prize.at if self.parts.prize else (self.terrain.width / 2, self.terrain.depth / 2)

    @property
    def counts_guns(self) -> bool:
        """Whether any attacker can capture one."""
        kinds = {muster.troop for company in self.attackers for muster in company.figures}
        return any(troop.loots for key, troop in self.troops.items() if key in kinds)

    def side_title(self, side: str) -> str:
        """For a heading, or the start of a sentence."""
        name = self.side_name(side)
        return name[0].upper() + name[1:]

    @property
    def companies(self) -> list[Company]:
        return [*self.attackers, *self.defenders]

    @property
    def stealth(self) -> bool:
        """Whether this is a raid, in which the defenders are shown only the attackers whom they can see (RH3)."""
        return self.parts.mist or self.parts.asleep or not self.zones

    def units(self, side: Side) -> list[Company]:
        return self.attackers if side == ATTACKERS else self.defenders

    def side_of(self, company: Company) -> Side:
        return next(side for side in SIDES if any(each.key == company.key for each in self.units(side)))

    def zones_of(self, side: Side) -> list[Zone]:
        return [zone for zone in self.zones if zone.side == side]

    def starting(self, side: Side) -> list[Company]:
        return [company for company in self.units(side) if not company.arrives]

    def zoned(self, side: Side) -> list[Company]:
        """The units that start in the side's zones."""
        return self.starting(side) if self.zones_of(side) else []

    def unzoned(self, side: Side) -> list[Company]:
        """A side with no zone starts as in a raid: the attackers at the edge, and the defenders in their quarters."""
        return [] if self.zones_of(side) else self.starting(side)

    def rides(self, company: Company) -> bool:
        return all(self.troops[muster.troop].mount for muster in company.figures)

    def roster(self) -> Iterator[tuple[Company, Muster, str, str]]:
        """Every figure, with its key and name."""
        counts: Counter[str] = Counter()
        for company in self.companies:
            for muster in company.figures:
                for _ in range(muster.count):
                    counts[muster.troop] += not muster.key
                    number = counts[muster.troop]
                    name = muster.name or f"{self.troops[muster.troop].name} {number}"
                    yield company, muster, muster.key or f"{muster.troop}-{number}", name

    def leads(self, muster: Muster) -> bool:
        return muster.leader or self.troops[muster.troop].leader

    @property
    def picture_under(self) -> str:
        return self.terrain.backdrop.picture if self.terrain.backdrop else ""

    def pictures(self) -> list[str]:
        backdrop = self.terrain.backdrop
        return [*super().pictures(), *([backdrop.picture] if backdrop else [])]

    def landmarks(self) -> dict[str, Spot]:
        """Places that an order can name. A trail's name is its end at the table's edge."""
        terrain, prize = self.terrain, self.parts.prize
        held = [aim for side in SIDES for aim in self.victory.aims(side, "hold")]
        return {
            **{zone.key: zone.middle for zone in self.zones},
            **{aim.place.lower().split()[-1]: aim.at for aim in held if aim.at and aim.place.strip()},
            **({prize.name.split()[-1]: prize.at} if prize else {}),
            **terrain.places(),
        }

    @model_validator(mode="after")
    def _has_two_sides(self) -> Self:
        if tuple(side.key for side in self.sides) != SIDES:
            raise ValueError("A skirmish has two sides: the attackers, and then the defenders.")
        return self
