"""What a GM's own skirmish begins as: a bare table on which two small, even bands can already fight."""

from skirmish.rules.forces import ATTACKERS, DEFENDERS, Company, Muster, Troop, Zone
from skirmish.rules.scenario import Scenario
from skirmish.rules.terrain import Terrain

ZONE_DEPTH = 6


def blank() -> Scenario:
    terrain = Terrain()
    return Scenario(
        terrain=terrain,
        zones=[
            Zone(key="south", name="South zone", side=ATTACKERS, points=_strip(terrain, terrain.depth - ZONE_DEPTH)),
            Zone(key="north", name="North zone", side=DEFENDERS, points=_strip(terrain, 0)),
        ],
        troops={
            "swordsman": Troop(name="Swordsman", weapon="sword", shield=True),
            "archer": Troop(name="Archer", weapon="bow"),
            "rider": Troop(name="Rider", weapon="lance", armour="mail", mount="horse"),
        },
        attackers=_band("Southern"),
        defenders=_band("Northern"),
    )


def _strip(terrain: Terrain, top: float) -> tuple[tuple[float, float], ...]:
    return (0, top), (terrain.width, top), (terrain.width, top + ZONE_DEPTH), (0, top + ZONE_DEPTH)


def _band(home: str) -> list[Company]:
    return [
        Company(
            key=f"{home.lower()}-{name}",
            name=f"{home} {name}",
            quality=7,
            figures=[Muster(troop=kind, count=count)],
        )
        for name, kind, count in (("swords", "swordsman", 8), ("bows", "archer", 4))
    ]
