"""Wounds, and what a falling figure lets go of."""

from skirmish.rules import regalia
from skirmish.rules.arms import protection
from skirmish.rules.state import DEFENDERS, Figure
from skirmish.rules.umpire import Umpire
from tabletop.dice import Roll
from tabletop.sums import modified


def fell(umpire: Umpire, figure: Figure) -> None:
    raid = umpire.raid
    if figure.side == DEFENDERS and not raid.alerted and not figure.seems:
        figure.seems = figure.pose
    if raid.bearer == figure.key:
        regalia.drop(umpire, figure)
    raid.sticks_spent += figure.sticks
    figure.pose, figure.sticks, figure.command = "out", 0, None


def wound(umpire: Umpire, figure: Figure) -> str:
    if figure.wounded:
        fell(umpire, figure)
        return "a second wound, and out"
    figure.wounded = True
    return "wounded"


def roll_wound(
    umpire: Umpire, figure: Figure, modifiers: dict[str, int], weapon: str | None = None
) -> tuple[Roll, str, bool]:
    """The die, the result in words, and whether it did any harm (RH5)."""
    numbers = umpire.tables.shooting
    umpire.reveal(figure.unit, "caught where they lie")
    modifiers = {**modifiers, "armour": -protection(umpire.tables, figure, weapon)}
    roll = umpire.table.d10(f"wound to {figure.name}")
    total, working = modified(roll, modifiers)
    if total >= numbers.out_on:
        fell(umpire, figure)
        return roll, f"wound roll {working}: out", True
    if total >= numbers.wound_on:
        return roll, f"wound roll {working}: {wound(umpire, figure)}", True
    return roll, f"wound roll {working}: unhurt", False


def toll(victims: list[Figure]) -> str:
    """Who was hurt, as a sentence."""
    hurt = {victim.key: victim for victim in victims}.values()
    out = [victim.name for victim in hurt if victim.pose == "out"]
    wounded = [victim.name for victim in hurt if victim.pose != "out"]
    parts = [f"{label}: {', '.join(names)}." for label, names in (("Out", out), ("Wounded", wounded)) if names]
    return " ".join(parts) or "Nobody is hurt."
