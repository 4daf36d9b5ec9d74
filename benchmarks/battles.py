"""Is a campaign's battle as fair by plans as it is the quick way, and does the plan matter?

python -m benchmarks.battles fairness [--battles N] [--seed S] [--only ROW]
python -m benchmarks.battles plans [--battles N] [--seed S]
python -m benchmarks.battles tune [--battles N] [--seed S] [--keep FILE]

Run `tune` after changing the skirmish's rules, numbers or usual plan. It writes skirmish/data/balance.json.
"""

import argparse
import json
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any

import numpy as np

from benchmarks.armies import order_for
from skirmish.rules import RULES
from skirmish.rules.battlefield import BATTLEFIELD, balance
from skirmish.rules.forces import ATTACKERS, DEFENDERS, SIDES, Side
from skirmish.rules.tolls import counted_as_lost
from skirmish.rules.usual_plan import usual_battle_plan
from skirmish.rules.view import RaidView
from tabletop.battles import BattleResult, Fixture, OrderOfBattle
from tabletop.game import Game
from tabletop.offers import Move
from tabletop.selfplay import Playout

Planner = Callable[[RaidView], Move]
TUNING_SEEDS = 1_000_000
RIDGE = 0.3
BANDS = {"under 20%": 0.2, "20 to 40%": 0.4, "40 to 60%": 0.6, "60 to 80%": 0.8, "over 80%": 1.1}


@dataclass(frozen=True)
class Fight:
    order: OrderOfBattle
    result: BattleResult
    game: Game


def fight(order: OrderOfBattle, seed: int, planners: Mapping[Side, Planner] | None = None) -> Fight:
    """By plans, with the usual plan for a side that has no planner."""
    fixture = Fixture(key="battle", way="plans", order=order)
    staging = BATTLEFIELD.stage(fixture)
    seats = {side: seat for seat, side in staging.sides.items()}
    bots = {seats[side]: lambda view, ask, rng, plan=plan: plan(view) for side, plan in (planners or {}).items()}
    setup = staging.setup
    game = Playout(RULES, seed, 2, options=setup.options, scenario=setup.scenario, bots=bots, checks=False).play().game
    result = BATTLEFIELD.result(fixture, game)
    assert result
    return Fight(order, result, game)


def groups_of(kind: str, order: OrderOfBattle) -> Iterator[tuple[str, str]]:
    ground, elements = order.ground, order.attackers.elements + order.defenders.elements
    band = next(name for name, limit in BANDS.items() if order.chance < limit)
    yield "0", "All"
    yield f"1 {BANDS[band]}", f"Odds {band}"
    yield "2", kind
    yield "3", "Up to 10 elements" if elements <= 10 else "Over 10 elements"
    yield "4", ground.terrain.capitalize()
    if ground.river:
        yield "5", "A river"
    if ground.walls:
        yield "5", "Walls"
    yield f"6 {kind} {BANDS[band]}", f"{kind}, {band}"


def fairness(seeds: range, only: str) -> None:
    groups = defaultdict[tuple[str, str], list[tuple[OrderOfBattle, BattleResult]]](list)
    turns, began = [], time.process_time()
    for seed in seeds:
        kind, order = order_for(seed)
        if only not in [name for _, name in groups_of(kind, order)]:
            continue
        fought = fight(order, seed)
        turns.append(fought.game.table.state.turn)
        for group in groups_of(kind, order):
            groups[group].append((order, fought.result))
    if not turns:
        raise SystemExit(f"None of these battles is in the row “{only}”. Check its name, or raise --battles.")
    print("| Battles | Fought | Attackers win | by plans | They lose | by plans | Defenders lose | by plans |")
    print("|---|---|---|---|---|---|---|---|")
    for (_, name), fights in sorted(groups.items()):
        quick, won = fmean(order.chance for order, _ in fights), fmean(end.winner == ATTACKERS for _, end in fights)
        cells, fair = [name, len(fights), f"{quick:.0%}", f"{won:.0%}"], abs(won - quick) <= 0.15
        for side in SIDES:
            usual = fmean(order.armies[side].mean_losses for order, _ in fights)
            lost = fmean(end.lost(side) for _, end in fights)
            cells += [f"{usual:.2f}", f"{lost:.2f}"]
            fair = fair and abs(lost - usual) <= usual / 3
        print(f"| {' | '.join(map(str, cells))} |{'' if fair else ' OUTSIDE THE AIM'}")
    print(f"{fmean(turns):.1f} turns and {(time.process_time() - began) / len(turns):.2f} s of CPU a battle")


def all_units(do: str, stance: str) -> Planner:
    def plan(view: RaidView) -> Move:
        rows = [row | {"do": do, "stance": stance} for row in usual_battle_plan(view)["units"]]
        return Move(verb="form_up", args={"units": rows})

    return plan


def divided(view: RaidView) -> Move:
    """Every second unit is left on a flank, while the others rush in."""
    rows = usual_battle_plan(view)["units"]
    for number, row in enumerate(rows):
        row |= {"do": "attack", "stance": "bold"}
        if number % 2:
            row |= {"do": "hold", "stance": "steady", "from": [3 if number % 4 == 1 else 33, row["from"][1]]}
    return Move(verb="form_up", args={"units": rows})


PLANS: dict[str, Planner] = {
    "The usual plan": usual_battle_plan,
    "Half left on the flanks, and half rush in": divided,
    "All attack warily": all_units("attack", "wary"),
    "All attack boldly": all_units("attack", "bold"),
    "All attack steadily": all_units("attack", "steady"),
    "All hold steadily": all_units("hold", "steady"),
}


def even_order(seed: int) -> OrderOfBattle:
    return order_for(seed)[1].model_copy(update={"chance": 0.5})


def plans(seeds: range) -> None:
    print("| Against the usual plan, at even odds | Wins as attacker | Wins as defender |\n|---|---|---|")
    for name, planner in PLANS.items():
        shares = [
            fmean(fight(even_order(seed), seed, {side: planner}).result.winner == side for seed in seeds)
            for side in SIDES
        ]
        print(f"| {name} | {shares[0]:.0%} | {shares[1]:.0%} |", flush=True)


def trial(seed: int) -> dict[str, Any]:
    """One battle at odds drawn by chance, so that sizes vary apart from everything else."""
    order = order_for(seed)[1]
    order.chance = balance.chance_from(Random(f"odds {seed}").uniform(-3, 3))
    forces, fought = balance.matched(order), fight(order, seed)
    winner, raid = fought.result.winner, fought.game.table.state
    lost = {str(side): counted_as_lost(raid, side, side != winner) / forces[side].size for side in SIDES}
    return {"traits": balance.traits_of(order.ground, forces), "won": winner == ATTACKERS, **lost}


def fitted(traits: Sequence[Mapping[str, float]], results: Sequence[float], logistic: bool) -> dict[str, float]:
    """Ridge regression, by Newton's method. The weights of numbers are left free."""
    names = sorted({name for each in traits for name in each})
    known = np.array([[each.get(name, 0) for name in names] for each in traits], dtype=float)
    ridge = np.diag([1e-6 if name.endswith(("numbers", "base")) else RIDGE for name in names])
    weights = np.zeros(len(names))
    for _ in range(12 if logistic else 1):
        guesses = 1 / (1 + np.exp(-known @ weights)) if logistic else known @ weights
        spread = guesses * (1 - guesses) if logistic else np.ones(len(known))
        slope = known.T @ (np.array(results) - guesses) - ridge @ weights
        weights += np.linalg.solve((known.T * spread) @ known + ridge, slope)
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}


def tune(seeds: range, keep: Path | None) -> None:
    """With `keep`, the battles are added to those in that file, and all of them are used."""
    trials = json.loads(keep.read_text()) if keep and keep.exists() else []
    trials += [trial(TUNING_SEEDS + seed) for seed in seeds]
    if keep:
        keep.write_text(json.dumps(trials))
    weights = balance.weights()
    weights["odds"] = fitted([each["traits"] for each in trials], [each["won"] for each in trials], logistic=True)
    traits = [balance.loss_traits(each["traits"]) for each in trials]
    for side in (ATTACKERS, DEFENDERS):
        weights[f"losses of the {side}"] = fitted(traits, [each[side] for each in trials], logistic=False)
    balance.WEIGHTS.write_text(json.dumps(weights, indent=1) + "\n")
    print(f"Wrote {balance.WEIGHTS.name} from {len(trials)} battles.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["fairness", "plans", "tune"])
    parser.add_argument("--battles", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0, help="The first battle's. Tuning has seeds of its own.")
    parser.add_argument("--only", default="All", help="Fight only those in this row of the table.")
    parser.add_argument("--keep", type=Path)
    args = parser.parse_args()
    seeds = range(args.seed, args.seed + args.battles)
    if args.what == "tune":
        tune(seeds, args.keep)
    elif args.what == "plans":
        plans(seeds)
    else:
        fairness(seeds, args.only)


if __name__ == "__main__":
    main()
