"""A table of 500 wall segments with 200 figures on it: a town of two-roomed houses, in country of every kind."""

from itertools import product
from random import Random
from typing import Any

from skirmish.rules.scenario import Scenario
from skirmish.rules.terrain import Terrain


def town(whims: Random, columns: int = 10, rows: int = 10) -> dict[str, Any]:
    """Each house has four walls, a partition and two doors. The Raid's camps and prize stand in the streets."""
    walls, doors = [], []
    for column, row in product(range(columns), range(rows)):
        left, top = 7 + 6.5 * column + whims.uniform(-0.4, 0.4), 6 + 5.5 * row + whims.uniform(-0.3, 0.3)
        right, bottom, half = left + whims.uniform(3.4, 4.2), top + whims.uniform(2.6, 3.2), left + 1.7
        key = f"{column}-{row}"
        outline = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
        walls += [{"key": f"house-{key}", "kind": "thin", "points": outline}]
        walls += [{"key": f"partition-{key}", "kind": "thin", "points": [(half, top), (half, bottom)]}]
        doors += [{"key": f"door-{key}", "kind": "door", "points": [(left + 0.3, top), (left + 1.3, top)]}]
        doors += [{"key": f"inner-{key}", "kind": "door", "points": [(half, top + 1), (half, top + 2)]}]
    return {"walls": walls, "gates": doors}


def with_big_table(scenario: Scenario) -> Scenario:
    """The Raid's forces, with more of each until there are 200."""
    streets = [(12.1 + 6.5 * column, 10.2 + 5.5 * row) for column, row in product((1, 4, 7), (1, 4, 7))]
    camps = [
        {"key": f"camp-{n}", "name": f"Camp {n}", "at": at, "compound": n in (3, 4)} for n, at in enumerate(streets)
    ]
    country = {
        "areas": [
            {"key": "wood", "kind": "woods", "points": [(0, 0), (30, 0), (28, 4.5), (5, 5), (5, 24), (0, 28)]},
            {"key": "marsh", "kind": "marsh", "points": [(50, 61), (76, 60), (76, 66), (46, 66)]},
            {"key": "crops", "kind": "field", "points": [(10, 61), (34, 61), (34, 65), (10, 65)]},
            {"key": "hill", "kind": "hill", "points": [(50, 12), (62, 8), (70, 16), (66, 26), (54, 26)]},
        ],
        "roads": [{"key": "road", "width": 2, "points": [(0, 32.2), (76, 32.2)]}],
    }
    scenario.terrain = Terrain.model_validate(
        {"width": 76, "depth": 66, "quarters": camps, **country, **town(Random(1))}
    )
    assert scenario.parts.prize
    scenario.parts.prize.at, scenario.parts.pen_guards, scenario.parts.cattle = (38.1, 26.7), None, 0
    scenario.parts.escort = 100
    groups = [each for company in scenario.companies for each in company.figures if each.count > 1]
    for index in range(200 - len(list(scenario.roster()))):
        groups[index % len(groups)].count += 1
    return scenario
