"""Picking the regalia up, dropping it and putting it back (R22, R23)."""

from math import dist

from skirmish.rules.state import ATTACKERS, Command, Figure
from skirmish.rules.umpire import Umpire


def is_home(umpire: Umpire) -> bool:
    return dist(umpire.raid.regalia.at, umpire.prize.at) < 0.01


def pick_up(umpire: Umpire, figure: Figure) -> None:
    """An attacker makes for the edge with it, and a defender for its place. Both take their unit along."""
    raid, tables = umpire.raid, umpire.tables
    raid.regalia.carrier, raid.regalia.at = figure.key, figure.at
    room = max(0, tables.moving.loads - tables.loot.regalia_loads)
    dropped = " The spare guns are left behind." if figure.spares > room else ""
    figure.spares = min(figure.spares, room)
    if figure.side == ATTACKERS:
        command, rule, text = Command(do="leave"), "R22", f"{figure.name} lifts {umpire.prize.name}.{dropped}"
    else:
        command, rule = Command(do="go", route=[umpire.prize.at]), "R23"
        text = f"{figure.name} lifts {umpire.prize.name}, to carry it back."
    # Left apart, the bearer would be walked back to the unit by R16.
    figure.command, figure.posted = None, False
    raid.order(figure.unit, command)
    umpire.look()
    umpire.tell(text, rule, public=umpire.witnessed(figure), unit=figure.unit)


def drop(umpire: Umpire, figure: Figure) -> None:
    """The unit goes back for it, rather than walking on without."""
    raid = umpire.raid
    raid.regalia.carrier = None
    if raid.units[figure.unit].nerve != "routed":
        raid.order(figure.key if figure.command else figure.unit, Command(do="take"))
    text = f"{figure.name} drops {umpire.prize.name}."
    umpire.tell(text, "R22", public=umpire.witnessed(figure), unit=figure.unit)


def put_back(umpire: Umpire, figure: Figure) -> None:
    regalia = umpire.raid.regalia
    regalia.carrier, regalia.at = None, umpire.prize.at
    umpire.tell(f"{figure.name} sets {umpire.prize.name} back in its place.", "R23", unit=figure.unit)
