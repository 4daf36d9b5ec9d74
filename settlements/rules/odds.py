"""The chances of a battle that is fought with dice (BH5)."""

from collections import defaultdict
from functools import lru_cache
from itertools import product
from math import comb

from settlements.rules.battle import Side


@lru_cache(1024)
def _hits(dice: int, hit: int) -> list[float]:
    chance = (7 - hit) / 6
    return [comb(dice, count) * chance**count * (1 - chance) ** (dice - count) for count in range(dice + 1)]


@lru_cache(4096)
def throw(attack: int, defence: int, hit: int, troops: int | None = None) -> tuple[float, float, dict[int, float]]:
    """The attacker's chances in one throw: to win, to lose, and to draw at each number of hits.

    To lose all of `troops` is to lose.
    """
    won, lost, drawn = 0.0, 0.0, {}
    for scored, p in enumerate(_hits(attack, hit)):
        for suffered, q in enumerate(_hits(defence, hit)):
            if scored < suffered or (troops is not None and suffered >= troops):
                lost += p * q
            elif scored > suffered:
                won += p * q
            else:
                drawn[scored] = p * q
    return won, lost, drawn


def odds(attack: int, defence: int, hit: int) -> float:
    """The chance that the attacker wins, if ties are thrown again at no cost. That is near enough for the bot."""
    won, lost, _ = throw(attack, defence, hit)
    return won / (won + lost) if won else 0


def storm_chances(attack: Side, defence: Side, hit: int, throws: int) -> list[float]:
    """The chance of winning with each throw in turn. After a draw, both sides have lost troops, and it goes on."""
    chances, undecided = [], {0: 1.0}
    for _ in range(throws):
        chance, after = 0.0, defaultdict[int, float](float)
        for losses, p in undecided.items():
            own = attack.less(losses)
            won, _, drawn = throw(own.strength, defence.less(losses).strength, hit, own.dice["troops"])
            chance += p * won
            for more, q in drawn.items():
                after[losses + more] += p * q
        chances.append(chance)
        undecided = after
    return chances


def fought_out(attack: Side, defence: Side, hit: int) -> tuple[float, float, float]:
    """The attacker's chance, and each side's mean losses, if they throw until one of them wins."""
    ours, theirs = attack.dice["troops"], defence.dice["troops"]
    chance = our_losses = their_losses = 0.0
    undecided = [1.0] + [0.0] * ours
    for losses in range(ours):
        scores, hurts = (_hits(side.less(losses).strength, hit) for side in (attack, defence))
        # A throw without a hit changes nothing, so it is left out.
        reached = undecided[losses] / (1 - scores[0] * hurts[0])
        for (scored, p), (suffered, q) in product(enumerate(scores), enumerate(hurts)):
            weight, survives = reached * p * q, losses + suffered < ours
            if scored != suffered or not survives:
                chance += weight * (survives and scored > suffered)
                our_losses += weight * min(ours, losses + suffered)
                their_losses += weight * min(theirs, losses + scored)
            elif scored:
                undecided[losses + scored] += weight
    return min(1.0, chance), our_losses, their_losses
