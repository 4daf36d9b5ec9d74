"""Fandonia's balance and speed: python -m benchmarks.courts [--games 500] [--seed 1]"""

import argparse
from collections import Counter
from random import Random
from statistics import mean, median
from time import process_time
from typing import Any

from benchmarks.timing import every_move_ms
from courts.rules import RULES
from courts.rules.appraisal import Appraisal
from courts.rules.facts import Deed
from courts.rules.menu import menu
from courts.rules.plans import slots
from courts.rules.tables import default_tables
from courts.rules.view import View
from tabletop.offers import Ask, Move
from tabletop.roll_tables import RollTable
from tabletop.selfplay import Playout

SEATS = ["p1", "p2", "p3", "p4"]


def table_roller(view: View, ask: Ask, rng: Random) -> Move | None:
    """The default bot in all but its activities, which are always the tables that pay best."""
    move = RULES.bot(view, ask, rng)
    if move is None or ask.step != "plans":
        return move
    tables = [each for each in view.once(menu) if each.key in view.tables.pastimes and not each.barred]
    best = sorted(tables, key=Appraisal(view).activity, reverse=True)
    args = {name: value for name, value in move.args.items() if name not in slots(view)}
    return Move(verb="plan", args=args | {slot: each.key for slot, each in zip(slots(view), best, strict=False)})


def shares(playout: Playout) -> dict[str, float]:
    winners = playout.game.outcome.winners if playout.game.outcome else []
    return {seat: 1 / len(winners) for seat in winners}


def four_bots(seeds: range) -> None:
    wins = dict.fromkeys(SEATS, 0.0)
    rows: Counter[tuple[str, int]] = Counter()
    waits, seconds, thrones = [], [], 0
    for seed in seeds:
        began = process_time()
        playout = Playout(RULES, seed, 4, checks=False).play()
        seconds.append(process_time() - began)
        waits.append(playout.game.snapshot.waits)
        thrones += playout.game.table.state.court.reign >= playout.game.setup.tables.house.turns_to_hold
        for seat, share in shares(playout).items():
            wins[seat] += share
        rows.update((each.data["table"], each.data["row"]) for each in playout.events if each.kind == Deed.fact_name)
    tables = default_tables()
    every: list[RollTable[Any]] = [
        *tables.pastimes.values(),
        tables.scandal,
        tables.hearing,
        tables.trial,
        tables.crown,
    ]
    named = [(table.name, [(row.totals, row.low) for row in table.rows]) for table in every]
    counts = {(name, totals): rows[name, low] for name, spans in named for totals, low in spans}
    rarest = min(counts, key=counts.__getitem__)
    print(f"Rows that came up: {sum(map(bool, counts.values()))} of {len(counts)}")
    print(f"Rarest row: {' '.join(rarest)}, {counts[rarest]} times")
    print("Rolls:", ", ".join(f"{name} {sum(rows[name, low] for _, low in spans)}" for name, spans in named))
    print("Wins by seat:", ", ".join(f"{wins[seat] / len(seeds):.1%}" for seat in SEATS))
    print(f"Ended by holding the throne: {thrones / len(seeds):.1%}")
    print(f"Waits: mean {mean(waits):.1f}, most {max(waits)}")
    print(f"CPU seconds a game: median {median(seconds):.2f}, most {max(seconds):.2f}")


def one_table_roller(seeds: range) -> None:
    won = 0.0
    for seed in seeds:
        seat = SEATS[seed % 4]
        won += shares(Playout(RULES, seed, 4, bots={seat: table_roller}, checks=False).play()).get(seat, 0)
    print(f"A bot that only rolls the best tables wins: {won / len(seeds):.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + arguments.games)
    four_bots(seeds)
    one_table_roller(seeds)
    print(f"Engine CPU for a move: mean {mean(every_move_ms(RULES, arguments.seed, 4)):.1f} ms")


if __name__ == "__main__":
    main()
