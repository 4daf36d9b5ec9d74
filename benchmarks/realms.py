"""How Civilized Campaigns plays, and what a move costs: python -m benchmarks.realms [--games N]"""

import argparse
import re
from collections import Counter
from contextlib import suppress
from itertools import pairwise
from random import Random
from statistics import mean, median

from benchmarks.timing import move_ms
from realms.rules import RULES
from realms.rules.facts import BattleFought, ScholarAppeared, TreatyMade, WarBegun
from realms.rules.options import Options
from realms.rules.proposals import read_proposals
from realms.rules.spring_orders import check_spring
from realms.rules.state import TREATIES
from realms.rules.tables import read_tables
from realms.rules.view import View
from tabletop.errors import Illegal
from tabletop.events import Event
from tabletop.game import Game
from tabletop.offers import Ask, Move
from tabletop.selfplay import Bot, Playout

SPECIALITIES = read_tables().specialities
KEYS = {speciality.label: key for key, speciality in SPECIALITIES.items()}
NAMED = re.compile(rf"\bthe ({'|'.join(KEYS)})\b")
WRITTEN_ONLY = ("writer", "reporter", "lawyer", "historian", "cartographer")
LESSONS = ("tactician", "strategist", "spy")


def effects(event: Event) -> set[str]:
    """The specialities that did something in an event. Appearing or being posted is not doing something."""
    if ScholarAppeared.of(event) or "appointment" in event.text:
        return set()
    named = {KEYS[label] for label in NAMED.findall("\n".join([event.text, *event.working]))}
    if event.rule == "C7":
        return named.intersection(WRITTEN_ONLY)
    # A lesson counts only once the student uses it.
    return named.difference(LESSONS) if "learns from" in event.text else named


def plays_well(games: int, five_year: bool) -> None:
    appeared, felt, treaties = Counter[str](), Counter[str](), Counter[str]()
    wars, battles, bankrupt, waits, longest = 0, 0, 0, [], 0
    for seed in range(games):
        marks: dict[int, int] = {}

        def mark(game: Game, marks: dict[int, int] = marks) -> None:
            marks[game.table.state.world.year] = game.snapshot.waits

        options = Options(five_year=five_year, cards_decide=seed % 2 == 0)
        playout = Playout(RULES, seed, 4, options=options, checks=False, watch=mark).play()
        events, ends = playout.events, [0, *marks.values()]
        appeared.update(fact.speciality for fact in map(ScholarAppeared.of, events) if fact)
        felt.update({key for event in events for key in effects(event)})
        treaties.update(fact.kind for fact in map(TreatyMade.of, events) if fact)
        wars += any(map(WarBegun.of, events))
        battles += sum(BattleFought.of(event) is not None for event in events)
        bankrupt += sum(country.bankruptcies > 0 for country in playout.game.table.state.world.countries.values())
        waits.append(playout.game.snapshot.waits / len(marks))
        longest = max(longest, *(after - before for before, after in pairwise(ends)))
    print(f"{games} games of four bots, in {'five-year' if five_year else 'yearly'} turns")
    for what, counts in (("appearances", appeared), ("games in which the effect is seen", felt)):
        rarest = sorted(SPECIALITIES, key=counts.__getitem__)[:3]
        print(f"  specialities, {what}: {len(counts)} of 27; rarest {', '.join(f'{k} {counts[k]}' for k in rarest)}")
    print(f"  treaties: {', '.join(f'{kind} {treaties[kind]}' for kind in TREATIES)}")
    print(f"  games with a war: {wars / games:.0%}; battles a game: {battles / games:.1f}")
    print(f"  countries ever bankrupt: {bankrupt / games / 4:.1%}")
    print(f"  waits a turn: mean {mean(waits):.2f}, most {longest}")


def idler(view: View, ask: Ask, rng: Random) -> Move | None:
    return Move(verb=ask.offers[0].verb) if ask.step in ("spring", "marching") else RULES.bot(view, ask, rng)


def bully(view: View, ask: Ask, rng: Random) -> Move | None:
    """Plays as the bot, but its missions threaten war for whatever they can."""
    move = RULES.bot(view, ask, rng)
    if move is None or ask.step != "spring":
        return move
    for rival in view.rivals:
        for kind in ("passage", "pact", "alliance"):
            row = {"to": rival.key, "treaty": kind, "threat": "war"}
            envoy = read_proposals(view, [*move["propose"], row])[-1].envoy
            posts = {key: post for key, post in move["post"].items() if key != envoy}
            bolder = Move(
                verb=move.verb,
                args={**move.args, "propose": [*move["propose"], {**row, "envoy": envoy}], "post": posts},
            )
            with suppress(Illegal):
                check_spring(view, ask.offer(move.verb).clean(bolder))
                move = bolder
    return move


def duel(games: int, name: str, bot: Bot | None) -> None:
    wins = threats = 0
    for seed in range(games):
        playout = Playout(RULES, seed, 1, options=Options(), bots={"p1": bot} if bot else {}, checks=False).play()
        wins += bool(playout.game.outcome and playout.game.outcome.winners)
        threats += sum("Threat of war: −8" in event.working for event in playout.events)
    print(f"  {name}: wins {wins / games:.0%}, with {threats / games:.1f} threats of war a game")


def move_cost(games: int) -> None:
    """Load, view, offer, play and store one spring order, as a request does."""
    costs: dict[int, list[float]] = {2: [], 20: []}

    def measure(game: Game) -> None:
        world, prompts = game.table.state.world, game.prompts()
        if world.year in costs and world.season == "spring" and prompts and prompts[0].awaited and prompts[0].window:
            costs[world.year].append(move_ms(game, prompts[0].id, times=20))

    for seed in range(games):
        Playout(RULES, seed, 4, options=Options(), checks=False, watch=measure).play()
    early, late = median(costs[2]), median(costs[20])
    print(
        f"A spring order in the engine: {early:.2f} ms in year 2, {late:.2f} ms in year 20 ({late / early:.2f} times)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    games = parser.parse_args().games
    plays_well(games, five_year=False)
    plays_well(games, five_year=True)
    duels = max(1, games // 2)
    print(f"{duels} games of one seat against three automated countries")
    for name, bot in (("the bot", None), ("no orders", idler), ("threatening everyone", bully)):
        duel(duels, name, bot)
    move_cost(max(1, games // 20))


if __name__ == "__main__":
    main()
