"""The bot. It plays for the score: growth, upgrades and, above all, more settlements under its own vassals."""

from collections.abc import Callable
from random import Random

from settlements.rules.bot import builder, courtier, general
from settlements.rules.view import View, wishes_in
from tabletop.offers import FREE, Ask, Move
from tabletop.seats import GM
from tabletop.table_battles import bot_at_table


def _at_any_time(view: View, ask: Ask, rng: Random) -> Move | None:
    goes_along = None if ask.seat == GM else wishes_in(view.realm, view.options).bot_move(ask.seat)
    return goes_along or courtier.deal(view, ask, rng)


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
    "battle-report": lambda view, ask, rng: bot_at_table(ask),
    "battle-confirmation": lambda view, ask, rng: bot_at_table(ask),
    "battle-fought": lambda view, ask, rng: None,
    FREE: _at_any_time,
}


def choose(view: View, ask: Ask, rng: Random) -> Move | None:
    return STEPS[ask.step](view, ask, rng)
