"""Picking the regalia up, dropping it and putting it back (R22, R23)."""

from math import dist

from skirmish.rules.scenario import Scenario
from skirmish.rules.state import ATTACKERS, DEFENDERS, Command, Figure, Side
from skirmish.rules.terrain import Spot
from skirmish.rules.umpire import Umpire
from tabletop.news import Mark, bad, good, grave, notable, triumph
from tabletop.seats import PUBLIC


def takes_prize(scenario: Scenario, side: Side | None) -> bool:
    """Whether the side carries it off, rather than back. The attackers do, unless only the defenders aim to."""
    aims = scenario.victory.aims
    if side == DEFENDERS:
        return bool(aims(DEFENDERS, "carry"))
    return bool(aims(ATTACKERS, "carry")) or not aims(DEFENDERS, "carry")


def is_home(umpire: Umpire) -> bool:
    return dist(umpire.regalia.at, umpire.prize.at) < 0.01


def pick_up(umpire: Umpire, figure: Figure) -> None:
    """A figure makes for the edge with it, or else for its place, and takes its unit along."""
    raid, tables = umpire.raid, umpire.tables
    umpire.reveal(figure.unit, f"reaching for {umpire.prize.name}")
    umpire.regalia.carrier, umpire.regalia.at = figure.key, figure.at
    room = max(0, tables.moving.loads - tables.loot.regalia_loads)
    dropped = " The spare guns are left behind." if figure.spares > room else ""
    figure.spares = min(figure.spares, room)
    if takes_prize(umpire.scenario, figure.side):
        command, rule, text = Command(do="leave"), "R22", f"{figure.name} lifts {umpire.prize.name}.{dropped}"
    else:
        command, rule = Command(do="go", route=[umpire.prize.at]), "R23"
        text = f"{figure.name} lifts {umpire.prize.name}, to carry it back."
    # Left apart, the bearer would be walked back to the unit by R16.
    figure.command, figure.posted = None, False
    raid.order(figure.unit, command)
    umpire.look()
    # The defenders hear of a raider who has it when the turn is summed up, if they can see him then.
    ours = _won_by(umpire, figure.side)
    if figure.side == ATTACKERS and raid.stealth:
        ours = umpire.for_sides(triumph(topic="prize"))
    news = {PUBLIC: notable(topic="prize"), **ours}
    umpire.tell(text, rule, public=umpire.witnessed(figure), unit=figure.unit, news=news)


def _won_by(umpire: Umpire, side: Side) -> dict[str, Mark]:
    won, lost = triumph(topic="prize"), grave(topic="prize")
    return umpire.for_sides(won, lost) if side == ATTACKERS else umpire.for_sides(lost, won)


def drop(umpire: Umpire, figure: Figure) -> None:
    """The unit goes back for it, rather than walking on without."""
    raid = umpire.raid
    umpire.regalia.carrier = None
    if raid.units[figure.unit].nerve != "routed":
        raid.order(figure.key if figure.command else figure.unit, Command(do="take"))
    text = f"{figure.name} drops {umpire.prize.name}."
    news = (
        _won_by(umpire, DEFENDERS)
        if figure.side == ATTACKERS
        else umpire.for_sides(good(topic="prize"), bad(topic="prize"))
    )
    umpire.tell(text, "R22", public=umpire.witnessed(figure), unit=figure.unit, news=news)


def can_be_put_back(umpire: Umpire, bearer: Spot, reach: float) -> bool:
    """Not through a wall."""
    ground, home = umpire.ground, umpire.prize.at
    if dist(bearer, home) > reach:
        return False
    return ground.in_compound(bearer) if ground.in_compound(home) else ground.clear(bearer, home)


def put_back(umpire: Umpire, figure: Figure) -> None:
    regalia = umpire.regalia
    regalia.carrier, regalia.at = None, umpire.prize.at
    text = f"{figure.name} sets {umpire.prize.name} back in its place."
    umpire.tell(text, "R23", unit=figure.unit, news=_won_by(umpire, figure.side))
