"""The bot in the field: it besieges what it can keep, sacks what it can't, and otherwise forages."""

from random import Random
from typing import Any

from settlements.rules.battle import controller, field_side, militia, town_side
from settlements.rules.family import able
from settlements.rules.odds import odds
from settlements.rules.sites import RANGE, camp_sites, clear_ground
from settlements.rules.state import Court, Settlement
from settlements.rules.upgrades import court_effect, developments, effect
from settlements.rules.view import View
from settlements.rules.ways import ways_of
from tabletop import hexes
from tabletop.hexes import Hex
from tabletop.offers import Ask, Move

Plan = tuple[float, dict[str, Any]]
SCOUTED = 7
OUT_OF_REACH = 99
# What a settlement is worth over its size: for each point of a goal, and if its house is at war with ours.
GOAL_WORTH, WAR_WORTH = 0.6, 5


def march(view: View, ask: Ask, rng: Random) -> Move:
    claimed: set[Hex] = set()
    args = {}
    for group in ask.offers[0].fields:
        court = view.realm.courts[group.name]
        general = General(view, court, ask.about["second"], claimed)
        if not general.committed():
            args[court.key] = max(general.plans(), key=lambda plan: plan[0] * rng.uniform(0.7, 1.3))[1]
            claimed.update(args[court.key].get("route", []))
    return Move(verb="march", args=args)


class General:
    def __init__(self, view: View, court: Court, second: bool, claimed: set[Hex]) -> None:
        self.view, self.realm, self.tables = view, view.realm, view.tables
        self.court, self.second, self.claimed = court, second, claimed
        self.army = view.realm.armies[court.key]
        self.ways = ways_of(view.realm, view.tables)
        # It plans for a campaign a little shorter than the average.
        self.turns = view.tables.campaign.base_turns + 3 - view.realm.turns
        people = [who for who in self.realm.members(court) if able(self.realm, self.tables, who) and who.prowess > 0]
        self.leader = (
            None if second else max(people, key=lambda who: (who.prowess, who.key != court.ruler), default=None)
        )
        self.dice = field_side(self.realm, self.tables, court).strength + (self.leader.prowess if self.leader else 0)

    def away(self, start: Hex, goal: Hex) -> int:
        """In turns. On a generated map, a straight line is near enough."""
        if start == goal:
            return 0
        straight = hexes.distance(start, goal)
        if not self.ways.joined(start, goal) or straight > self.turns * (self.ways.sailing or 1) + 1:
            return OUT_OF_REACH
        return self.ways.within(start, max(0, self.turns)).get(goal, OUT_OF_REACH) if self.realm.ships else straight

    def committed(self) -> bool:
        return any(town.held_by == self.court.key for town in self.realm.settlements.values())

    def plans(self) -> list[Plan]:
        plans = [self._hold()]
        if not self.court.camp:
            plans.append(self._gather())
        for town in self.realm.settlements.values():
            if self.realm.hostile(self.court, controller(self.realm, town)) and town.hex not in self.claimed:
                plans += self._against(town)
        return plans

    def _threats(self) -> list[float]:
        """For each hostile army that could reach home, its chance of storming it while the army is away."""
        realm, home = self.realm, self.realm.town(self.court)
        if home is None:
            return []
        bare = home.guard + militia(self.tables, home)
        chances = []
        for key, army in realm.armies.items():
            if not (army.troops and realm.hostile(self.court, realm.courts[key])):
                continue
            away = self.away(army.hex, home.hex)
            if away + effect(self.tables, home, "walls") < self.turns + 1:
                near = away <= (4 if army.hex in realm.map.sea else 2)
                closing = self._wariness(realm.courts[key].seat) if not self.second else 1 if near else 0.03
                chances.append(
                    closing
                    * odds(field_side(realm, self.tables, realm.courts[key]).strength, bare, self.tables.campaign.hit)
                )
        return chances

    def _wariness(self, seat: str) -> float:
        """How likely that house is to come for this court, before any army has moved."""
        if self.realm.pact(self.court.seat, seat) != "war":
            return 0.12
        return 0.6 if any(aim.town == self.court.key for aim in self.realm.houses[seat].goals) else 0.3

    def _hold(self) -> Plan:
        home = self.realm.town(self.court)
        if home is None or self.away(self.army.hex, home.hex) > 3:
            return 0.1, {"stance": "hold", "route": [self.army.hex]}
        return 0.1 + max(self._threats(), default=0) * self._prize(home), self._order("hold", [home.hex])

    def _order(self, stance: str, route: list[Hex], start: Hex | None = None) -> dict[str, Any]:
        order: dict[str, Any] = {"stance": stance, "route": route}
        if self.leader and stance != "gather":
            order["leader"] = self.leader.key
        return order | ({"start": start} if start else {})

    def _gather(self) -> Plan:
        """It takes only the troops that it needs as porters, and stays near home."""
        realm, here, left = self.realm, self.army.hex, self.turns
        home, route = realm.place(self.court), list[Hex]()
        if not self.ways.joined(here, home) or (realm.ships and self.away(here, home) > left):
            return 0, self._order("hold", [here])
        spots = [
            hex
            for hex in realm.resources
            if hex not in realm.stripped and hex not in self.claimed and self._is_near(home, hex)
        ]
        bonus = court_effect(realm, self.tables, self.court, "gathering")
        while spots and len(route) + self.army.gathered < min(3, self.army.troops + bonus):
            spots.sort(key=lambda hex: hexes.distance(here, hex) - (realm.resources[hex] == "timber") / 2)
            if (left := left - hexes.distance(here, spots[0])) < 0:
                break
            route.append(here := spots.pop(0))
        order = self._order("gather", [*route, home])
        if not self.second:
            order["guard"] = max(0, self.army.troops - max(1, len(route) - bonus))
        safe = order.get("guard", 0) / self.army.troops * self._hold()[0]
        return 1.5 * len(route) + safe, order

    def _is_near(self, home: Hex, hex: Hex) -> bool:
        if hexes.distance(home, hex) > 3 or not self.ways.joined(home, hex):
            return False
        return not self.realm.ships or hex in self.ways.within(home, 3)

    def _prize(self, town: Settlement) -> float:
        seat, master = self.court.seat, self.realm.master(town)
        goals = sum(aim.points for aim in self.realm.houses[seat].goals if aim.kind == "hold" and aim.town == town.key)
        at_war = master is not None and self.realm.pact(seat, master.seat) == "war"
        return (town.growth + 3 * len(town.upgrades)) / 2 + 5 + GOAL_WORTH * goals + WAR_WORTH * at_war

    def _against(self, town: Settlement) -> list[Plan]:
        realm, tables, start = self.realm, self.tables, None
        if self.court.camp and not self.second:
            if realm.ships and hexes.distance(self.court.camp, town.hex) > RANGE + SCOUTED:
                return []
            start = min(
                camp_sites(self.court, clear_ground(realm)), key=lambda hex: hexes.distance(hex, town.hex), default=None
            )
        origin = start or self.army.hex
        away = self.away(origin, town.hex)
        if away > min(self.turns, SCOUTED + realm.ships):
            return []
        walls, hit = effect(tables, town, "walls"), tables.campaign.hit
        defence = town_side(realm, tables, town, walls=False).strength
        wait = max(0, walls - court_effect(realm, tables, self.court, "siege") - (self.army.siege if away == 0 else 0))
        blood = 1 + defence / 3
        plans = []
        last_round = realm.round == self.view.options.rounds and not self.court.camp
        if away + wait < self.turns and not last_round:
            chance = odds(self.dice, defence, hit)
            if chance > 0.55 or self.court.camp:
                plans.append(
                    (
                        chance * self._prize(town) * (1 - (away + wait) / 14) - blood * 2,
                        self._order("besiege", [town.hex], start),
                    )
                )
        if not town.sacked and developments(tables, town) and (chance := odds(self.dice, defence + walls, hit)) > 0.55:
            spite = 3 if realm.master(town) else 0
            plans.append(
                (chance * (2 * tables.campaign.sack_plunder + spite) - blood, self._order("sack", [town.hex], start))
            )
        if not any(army.hex == town.hex and army.troops > self.dice - 2 for army in realm.armies.values()):
            fields = [
                hex for hex in realm.map.neighbours(town.hex) if hex in realm.map.land and hex not in realm.stripped
            ]
            fields.sort(key=lambda hex: hexes.distance(origin, hex))
            if route := fields[: max(0, min(tables.campaign.most_raids - town.raided, self.turns - away))]:
                plans.append((1.3 * len(route) - away / 4, self._order("raid", route, start)))
        return plans


def keep_all(view: View, ask: Ask, rng: Random) -> Move:
    return Move(verb="spoils", args={field.name: "occupy" for field in ask.offers[0].fields})


def report(view: View, ask: Ask, rng: Random) -> Move:
    """As the stand-in GM: a quiet campaign of the usual length."""
    return Move(verb="results", args={"turns": view.tables.campaign.base_turns + rng.randint(1, 6)})
