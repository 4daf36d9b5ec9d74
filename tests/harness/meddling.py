"""A GM who can't leave well alone: random rulings, and random edits of the tables."""

import copy
from contextlib import suppress

from pydantic import ValidationError

from tabletop.errors import Illegal
from tabletop.game import Game
from tabletop.overruling import rule, ruling_offers, with_tables
from tabletop.selfplay import Playout


def random_change(game, rng):
    """One typed change, which may yet be refused. None if nothing can be ruled on."""
    offers = ruling_offers(game)
    return rng.choice(offers).sample(rng, zeal=rng.choice([0.3, 1])) if offers else None


def _slots(holder):
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        yield holder, key
        if isinstance(value, dict | list):
            yield from _slots(value)


def random_tables(setup, rng):
    """The tables with one careless edit, or None if their model refuses it."""
    data = setup.dump()["tables"]
    slots = list(_slots(data))
    holder, key = rng.choice(slots)
    value = holder[key]
    if rng.random() < 0.25 or isinstance(value, dict | list):
        del holder[key]
    elif isinstance(value, bool):
        holder[key] = not value
    elif isinstance(value, int | float):
        holder[key] = rng.choice([0, 1, -1, value + 1, value - 1, value * 10, 10**6])
    else:
        holder[key] = copy.deepcopy(rng.choice([other[name] for other, name in slots if name == key]))
    try:
        return setup.rules.tables_model.model_validate(data)
    except ValidationError:
        return None


class Meddled(Playout):
    """Self-play in which the GM steps in before about `often` of the moves, at most `most` times."""

    often, most, rulings, edits = 0.3, 25, True, True

    def _start(self):
        self.made = []
        super()._start()

    def _advance(self):
        if len(self.made) >= self.most or self.rng.random() >= self.often:
            return super()._advance()
        if self.rulings and (not self.edits or self.rng.random() < 0.5):
            if move := random_change(self.game, self.rng):
                self._try_ruling(move)
        elif tables := random_tables(self.game.setup, self.rng):
            with suppress(Illegal):
                self._keep(with_tables(self._copy(), tables), "tables")

    def _copy(self):
        return Game.load(self.game.setup, self.game.dump(), copy.deepcopy(self.game.table.dice))

    def _try_ruling(self, move):
        trial = self._copy()
        with suppress(Illegal):
            self._rule(trial, move)
            self._keep(trial, move.verb)

    def _rule(self, trial, move):
        rule(trial, [move], "Because.")

    def _keep(self, game, what):
        self.game = game
        self.made.append(what)
        self._after_move()
