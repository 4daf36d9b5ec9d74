"""Rulings on the map."""

from collections.abc import Mapping

from settlements.rules.numbers import RESOURCES
from settlements.rules.rulings.base import RoyalRuling, pick_hex, refusal
from settlements.rules.state import March, RoyalTable
from settlements.rules.view import View
from tabletop.fields import Choice, Option
from tabletop.hexes import Hex
from tabletop.maps import LETTERS, HexMap
from tabletop.offers import Move
from tabletop.rulings import Fields


class Repaint(RoyalRuling, verb="terrain", label="Repaint a hex"):
    help = "Land that sinks loses its resource and its road. An army whose way is cut drops its route, and holds."

    def fields(self, view: View) -> Fields:
        terrain = Choice("terrain", "Terrain", [Option(kind, kind.title()) for kind in LETTERS])
        return [pick_hex(view.realm.map.terrain), terrain]

    def check(self, view: View, move: Move) -> None:
        realm, hex = view.realm, move["hex"]
        if move["terrain"] != "sea" or hex in realm.map.sea:
            return
        there = [town.name for town in realm.settlements.values() if town.hex == hex]
        there += [court.name for court in realm.courts.values() if court.camp == hex]
        there += [f"The army of {realm.courts[key].name}" for key, army in realm.armies.items() if army.hex == hex]
        if there:
            raise refusal(f"{there[0]} is at {hex}, so it can’t become sea.", "hex")

    def change(self, table: RoyalTable, move: Move) -> None:
        state, realm, hex = table.state, table.state.realm, move["hex"]
        sinks = move["terrain"] == "sea" and hex in realm.map.land
        realm.map = HexMap.of({**realm.map.terrain, hex: move["terrain"]})
        if not sinks:
            return
        realm.resources.pop(hex, None)
        realm.roads = [part for road in realm.roads for part in _cut(road, hex)]
        realm.shires = {key: [each for each in shire if each != hex] for key, shire in realm.shires.items()}
        for key, march in state.marches.items():
            if hex in march.route:
                state.marches[key] = March()

    def shows(self, view: View, move: Move) -> Mapping[str, str]:
        return {**super().shows(view, move), f"Terrain at {move['hex']}": view.realm.map.terrain[move["hex"]]}


def _cut(road: list[Hex], at: Hex) -> list[list[Hex]]:
    parts: list[list[Hex]] = [[]]
    for hex in road:
        if hex == at:
            parts.append([])
        else:
            parts[-1].append(hex)
    return [part for part in parts if len(part) > 1]


class Resources(RoyalRuling, verb="resource", label="Mark a resource on the map, or clear one"):
    def fields(self, view: View) -> Fields:
        options = [Option(kind, kind.title()) for kind in RESOURCES]
        kind = Choice("resource", "Resource", options, optional=True, help="Leave it out to clear the hex.")
        return [pick_hex(view.realm.map.land), kind]

    def change(self, table: RoyalTable, move: Move) -> None:
        resources = table.state.realm.resources
        if move["resource"]:
            resources[move["hex"]] = move["resource"]
        else:
            resources.pop(move["hex"], None)
