"""The bot. It plays for the score: growth, upgrades and, above all, more settlements under its own vassals."""

from collections.abc import Callable
from random import Random

from settlements.rules.bot import builder, courtier, general
from settlements.rules.view import View
from tabletop.offers import FREE, Ask, Move

STEPS: dict[str, Callable[[View, Ask, Random], Move | None]] = {
    "houses": courtier.found_house,
    "entry": courtier.enter,
    "admission": lambda view, ask, rng: Move(verb="admit"),
    "dynasty": courtier.announce,
    "late-dynasty": courtier.announce,
    "festivals": courtier.feast,
    "marches": general.march,
    "results": general.report,
    "spoils": general.keep_all,
    "settlement": builder.build,
    FREE: courtier.deal,
}


def choose(view: View, ask: Ask, rng: Random) -> Move | None:
    return STEPS[ask.step](view, ask, rng)
