"""Meddled games that get round to every ruling in a few seeds."""

from itertools import cycle, islice

from tabletop.seats import GM
from tests.harness.meddling import Meddled

END = "end"
RANDOM_AND_MODERATED = [(False, True), (True, False), (True, True), (False, False)]
MOST_GAMES = 8


class Thorough(Meddled):
    """Besides meddling, its GM tries each of the `wanted` rulings whenever it is offered, and ends the game last."""

    def _advance(self):
        view = self.game.view(GM)
        offers = [offer for each in self.wanted if (offer := each.offer(view)) and self._may(offer.verb)]
        if not offers or self.rng.random() < 0.25:
            return super()._advance()
        self._try_ruling(self.rng.choice(offers).sample(self.rng, zeal=self.rng.choice([0.2, 0.5, 1])))

    def _may(self, verb):
        return verb != END or (len(self.wanted) == 1 and "tables" in self.made)

    def _keep(self, game, what):
        if self._may(what):
            view = self.game.view(GM)
            self.wanted = [each for each in self.wanted if getattr(each.offer(view), "verb", None) != what]
            game.rules.summary(game.view(game.table.players[0]))
            super()._keep(game, what)


def never_made(rules, players, options=None, meddler=Thorough, wanted=None, **details):
    """The rulings that no game came to make, of those `wanted` or else of all.

    Two games try them all: one of bots with a moderator, and one of random moves with a GM who plays. Further games
    try only what is still missing.
    """
    wanted = list(wanted or rules.rulings)
    missed, edited = wanted, False
    for seed, (random, moderated) in enumerate(islice(cycle(RANDOM_AND_MODERATED), MOST_GAMES)):
        playout = meddler(rules, seed, players, random=random, options=options, moderated=moderated, **details)
        playout.wanted = wanted if seed < 2 else missed
        assert playout.play().game.outcome
        missed, edited = [each for each in missed if each in playout.wanted], edited or "tables" in playout.made
        if seed and not missed:
            break
    assert edited
    return [type(each).__name__ for each in missed]
