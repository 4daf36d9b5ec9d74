"""Rulings on the prize, fuses, buildings and captives."""

from collections.abc import Mapping
from math import dist

from skirmish.rules.ground import ground_of, middle
from skirmish.rules.plan import place_field
from skirmish.rules.rulings.base import RaidRuling, free_spot, option_of, spot_words
from skirmish.rules.scenario import Scenario
from skirmish.rules.state import ATTACKERS, DEFENDERS, ON_TABLE, Fuse
from skirmish.rules.terrain import Terrain
from skirmish.rules.umpire import Umpire
from skirmish.rules.view import RaidView
from skirmish.rules.works import works_of
from tabletop.fields import Choice, Option, Subset
from tabletop.offers import Move
from tabletop.rulings import Fields
from tabletop.wording import listed


class OnPrize(RaidRuling):
    def applies(self, scenario: Scenario) -> bool:
        return scenario.parts.prize is not None

    def shows(self, view: RaidView, move: Move) -> Mapping[str, str]:
        things, scenario = view.things, view.tables.scenario
        bearer = next((figure.name for figure in view.figures if figure.key == things.carrier), None)
        if bearer or things.regalia is None:
            where = f"with {bearer}" if bearer else "gone"
        else:
            where = (
                "in its place" if dist(things.regalia, scenario.heart) < 0.01 else f"at {spot_words(things.regalia)}"
            )
        believer = "the camp believes" if scenario.parts.asleep else f"{scenario.side_name(DEFENDERS)} believe"
        return {f"{'Where' if view.all_seeing else f'Where {believer}'} {scenario.prize_name} is": where}


class PlacePrize(OnPrize, verb="prize"):
    def fields(self, view: RaidView) -> Fields:
        return [place_field(view, "at", "At")]

    def wording(self, view: RaidView) -> tuple[str, str]:
        name = view.tables.scenario.prize_name
        return f"Put {name} somewhere", f"Its own place is the landmark “{name.split()[-1]}”."

    def change(self, umpire: Umpire, move: Move) -> None:
        prize, home = umpire.regalia, dist(move["at"], umpire.prize.at) < 0.1
        prize.at, prize.carrier = umpire.prize.at if home else free_spot(umpire.ground, move["at"]), None
        if not umpire.table.moderated:
            prize.believed, prize.missed = prize.at, False


class GivePrize(OnPrize, verb="bearer"):
    def fields(self, view: RaidView) -> Fields:
        able = [each for each in view.figures if each.pose == "up" and (view.things.alarm or each.side == ATTACKERS)]
        return [Choice("to", "To", list(map(option_of, able)))] if able and view.turn else None

    def wording(self, view: RaidView) -> tuple[str, str]:
        return f"Give {view.tables.scenario.prize_name} to a figure", "A defender takes it back (R23)."

    def change(self, umpire: Umpire, move: Move) -> None:
        prize, figure = umpire.regalia, umpire.raid.figures[move["to"]]
        umpire.reveal(figure.unit, f"given {umpire.prize.name}")
        prize.at, prize.carrier = figure.at, figure.key


class OnFuses(RaidRuling):
    def applies(self, scenario: Scenario) -> bool:
        return scenario.parts.sticks > 0

    def shows(self, view: RaidView, move: Move) -> Mapping[str, str]:
        fuses = [spot_words(fuse) for fuse in view.things.fuses]
        return {"Fuses burning" if view.all_seeing else "Fuses in sight": listed(fuses)} if fuses else {}


class Light(OnFuses, verb="light", label="Light a stick of dynamite"):
    help = "It is rolled for in this turn's shooting (R18)."

    def fields(self, view: RaidView) -> Fields:
        return [place_field(view, "at", "At")] if view.turn else None

    def change(self, umpire: Umpire, move: Move) -> None:
        umpire.raid.fuses.append(Fuse(at=free_spot(umpire.ground, move["at"]), seen=not umpire.table.moderated))
        umpire.raid.granted.sticks += 1


class Douse(OnFuses, verb="douse", label="Put out a fuse"):
    def fields(self, view: RaidView) -> Fields:
        fuses = [Option(f"fuse-{n}", f"At {spot_words(at)}") for n, at in enumerate(view.things.fuses, 1)]
        return [Choice("fuse", "Fuse", fuses)]

    def change(self, umpire: Umpire, move: Move) -> None:
        raid = umpire.raid
        known = [fuse for fuse in raid.fuses if fuse.seen or umpire.table.moderated]
        raid.fuses.remove(known[int(move["fuse"].removeprefix("fuse-")) - 1])
        raid.sticks_spent += 1


def _buildings(terrain: Terrain) -> dict[str, str]:
    works = works_of(terrain)
    return {
        key: f"The {works.nouns(key)[0].removeprefix('section of ')} at {spot_words(middle(points))}"
        for key, points in works.outlines().items()
    }


class Breach(RaidRuling, verb="ruin", label="Wreck or rebuild"):
    help = "Nobody is hurt, and whoever is in the way of a rebuilt one steps aside."

    def fields(self, view: RaidView) -> Fields:
        buildings = [
            Option(key, name, "in ruins" if key in view.things.ruined else "")
            for key, name in _buildings(view.tables.scenario.terrain).items()
        ]
        state = Choice("state", "Are now", [Option("ruined", "In ruins"), Option("standing", "Standing")])
        return [Subset("what", "Buildings, walls and gates", buildings, least=1), state] if buildings else None

    def change(self, umpire: Umpire, move: Move) -> None:
        raid, prize = umpire.raid, umpire.raid.regalia
        raid.ruined = [key for key in raid.ruined if key not in move["what"]]
        raid.ruined += move["what"] if move["state"] == "ruined" else []
        ground = umpire.ground = ground_of(umpire.scenario.terrain, raid.ruined, umpire.tables)
        for figure in raid.figures.values():
            if figure.pose in ON_TABLE:
                figure.at = free_spot(ground, figure.at)
        for fuse in raid.fuses:
            fuse.at = free_spot(ground, fuse.at)
        if prize:
            prize.at = raid.figures[prize.carrier].at if prize.carrier else free_spot(ground, prize.at)

    def shows(self, view: RaidView, move: Move) -> Mapping[str, str]:
        names = _buildings(view.tables.scenario.terrain)
        return {names[key]: "in ruins" if key in view.things.ruined else "standing" for key in move["what"]}


class Chain(RaidRuling, verb="captives", label="Free or chain captives"):
    def applies(self, scenario: Scenario) -> bool:
        return bool(scenario.terrain.pens)

    def fields(self, view: RaidView) -> Fields:
        pens = [Option(pen.key, pen.name) for pen in view.tables.scenario.terrain.pens]
        state = Choice("state", "Its captives are", [Option("free", "Free"), Option("chained", "In chains")])
        return [Choice("pen", "Pen", pens), state]

    def change(self, umpire: Umpire, move: Move) -> None:
        raid, pen = umpire.raid, move["pen"]
        raid.freed, raid.freed_seen = ([key for key in keys if key != pen] for keys in (raid.freed, raid.freed_seen))
        if move["state"] == "free":
            raid.freed.append(pen)
            raid.freed_seen += [] if umpire.table.moderated else [pen]

    def shows(self, view: RaidView, move: Move) -> Mapping[str, str]:
        name = next(pen.name for pen in view.tables.scenario.terrain.pens if pen.key == move["pen"])
        return {f"The captives of the {name}": "free" if move["pen"] in view.things.freed else "in chains"}
