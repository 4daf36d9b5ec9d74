"""Picking the regalia up, dropping it and putting it back (R22, R23)."""

from math import dist

from skirmish.rules.state import ATTACKERS, Command, Figure
from skirmish.rules.umpire import Umpire
from tabletop.news import Mark, bad, good, grave, notable, triumph
from tabletop.seats import PUBLIC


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
    # The defenders hear of a raider who has it when the turn is summed up, if they can see him then.
    ours = umpire.for_sides(triumph(topic="prize")) if figure.side == ATTACKERS else _won_back(umpire)
    news = {PUBLIC: notable(topic="prize"), **ours}
    umpire.tell(text, rule, public=umpire.witnessed(figure), unit=figure.unit, news=news)


def _won_back(umpire: Umpire) -> dict[str, Mark]:
    return umpire.for_sides(grave(topic="prize"), triumph(topic="prize"))


def drop(umpire: Umpire, figure: Figure) -> None:
    """The unit goes back for it, rather than walking on without."""
    raid = umpire.raid
    raid.regalia.carrier = None
    if raid.units[figure.unit].nerve != "routed":
        raid.order(figure.key if figure.command else figure.unit, Command(do="take"))
    text = f"{figure.name} drops {umpire.prize.name}."
    news = _won_back(umpire) if figure.side == ATTACKERS else umpire.for_sides(good(topic="prize"), bad(topic="prize"))
    umpire.tell(text, "R22", public=umpire.witnessed(figure), unit=figure.unit, news=news)


def put_back(umpire: Umpire, figure: Figure) -> None:
    regalia = umpire.raid.regalia
    regalia.carrier, regalia.at = None, umpire.prize.at
    text = f"{figure.name} sets {umpire.prize.name} back in its place."
    umpire.tell(text, "R23", unit=figure.unit, news=_won_back(umpire))
