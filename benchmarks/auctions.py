"""The Throne War's figures: how many waits a game takes, whether points are conserved, and what a move costs."""

import argparse
from collections import Counter
from random import Random
from statistics import mean, median

from auctions.rules import RULES
from auctions.rules.limits import least_limit
from auctions.rules.view import View
from benchmarks.timing import every_move_ms
from tabletop.game import Game
from tabletop.offers import Ask, Move
from tabletop.selfplay import Bot, Playout, random_move

SEATS = [f"p{number}" for number in range(1, 7)]


def with_final_limits(view: View, ask: Ask, rng: Random) -> Move | None:
    """The bot's initial bids, with a limit on each, marked final."""
    move = RULES.bot(view, ask, rng)
    if move and ask.step == "initial-bids":
        bids = {lot: amount for lot, amount in move["bids"].items() if view.catalogue.lot(lot).contested}
        wanted = {lot: min(view.points, amount + rng.randint(5, 60)) for lot, amount in bids.items()}
        least = {lot: least_limit(view, view.catalogue.lot(lot), amount) for lot, amount in bids.items()}
        limits = [{"lot": lot, "up-to": amount} for lot, amount in wanted.items() if amount >= least[lot]]
        move.args |= {"limits": limits, "reserve": 20, "settled": True}
    return move


def raising_by_hand(view: View, ask: Ask, rng: Random) -> Move | None:
    """The slowest player there can be: no limits, and a small raise in every round."""
    if ask.step != "raises":
        return RULES.bot(view, ask, rng)
    share = min(ask.offer("bid")["bids"].shares, key=lambda share: share.cheapest() - share.held)
    return Move(verb="bid", args={"bids": {share.key: share.cheapest()}})


def waits_to_sheets(seed: int, bot: Bot | None) -> tuple[int, int]:
    """To the approved character sheets, and to the crowning. Every move is checked for conservation."""
    waits = [0]

    def watch(game: Game) -> None:
        auction = game.table.state
        if any(each.free + each.committed + each.paid != 500 for each in auction.characters.values()):
            raise SystemExit(f"Points were not conserved with seed {seed}.")
        if not auction.turn:
            waits[0] = game.snapshot.waits

    bots = dict.fromkeys(SEATS, bot) if bot else {}
    game = Playout(RULES, seed, 6, bots=bots, checks=False, watch=watch).play().game
    return waits[0], game.snapshot.waits


def bot_against_random(games: int) -> int:
    wins: Counter[bool] = Counter()
    for seed in range(games):
        playout = Playout(RULES, seed, 6, checks=False)

        def at_random(view: View, ask: Ask, rng: Random, playout: Playout = playout) -> Move | None:
            return None if ask.free else random_move(playout.game, ask, rng)

        seat = SEATS[seed % 6]
        playout.bots = {other: at_random for other in SEATS if other != seat}
        outcome = playout.play().game.outcome
        wins[bool(outcome and seat in outcome.winners)] += 1
    return wins[True]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=120)
    games = parser.parse_args().games
    ways = {"final limits": with_final_limits, "no limits, raising in every round": raising_by_hand, "the bot": None}
    for name, bot in ways.items():
        sheets, ends = zip(*(waits_to_sheets(seed, bot) for seed in range(games)), strict=True)
        print(f"Six players, {name}: waits to the sheets {mean(sheets):.1f} (most {max(sheets)}), ", end="")
        print(f"to the crowning {mean(ends):.1f} (most {max(ends)})")
    print(f"Free + committed + paid was the budget after every move of {3 * games} games.")
    print(f"One bot among five random players was crowned in {bot_against_random(games)} of {games} games.")
    six, twelve = (median(every_move_ms(RULES, 1, players)) for players in (6, 12))
    print(f"Engine time for a move: {six:.1f} ms with 6, {twelve:.1f} ms with 12.")


if __name__ == "__main__":
    main()
