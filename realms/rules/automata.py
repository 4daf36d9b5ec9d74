"""Countries without a player give the bot's orders, from their own view and under the same checks (CH7)."""

from collections.abc import Callable, Mapping
from random import Random

from realms.rules.actions import DEEDS
from realms.rules.bot.leisure import free_move
from realms.rules.state import Country
from realms.rules.view import Campaign, View, view_of
from tabletop.offers import Move
from tabletop.sealing import salvage
from tabletop.steps import Window

Plan = Callable[[View, Random], Move]


def all_orders(
    table: Campaign, window: Window[Campaign, View], sealed: Mapping[str, Move], plan: Plan
) -> list[tuple[Country, Move]]:
    """Every country's cleaned order. None has acted yet, so an automated country can't answer a sealed one."""
    world = table.state.world
    orders = {
        key: sealed.get(country.seat) if country.seat else _automatic(table, window, country, plan)
        for key, country in world.countries.items()
    }
    world.ordering = False
    return [(world.countries[key], move) for key, move in orders.items() if move]


def _automatic(table: Campaign, window: Window[Campaign, View], country: Country, plan: Plan) -> Move | None:
    world = table.state.world
    rng = Random(table.dice.derive(f"automaton:{country.key}:{world.year}:{world.season}"))
    while deed := free_move(view_of(table, country.key)):
        DEEDS[deed.verb].do(table, country, deed)
    view = view_of(table, country.key)
    (offer,) = window.offers(view)

    def check(move: Move) -> Move:
        move = offer.clean(move)
        window.check(view, move)
        return move

    return salvage(plan(view, rng), check)[0]
