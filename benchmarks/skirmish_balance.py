"""Who wins each shipped skirmish between bots. `python -m benchmarks.skirmish --only balance` runs it."""

from collections import Counter
from random import Random
from statistics import mean

from skirmish.rules import RULES
from skirmish.rules.bot.squad import sealed, squads
from skirmish.rules.reel import BattleEnded
from skirmish.rules.tables import Options
from skirmish.rules.view import RaidView
from tabletop.offers import Ask, Move
from tabletop.selfplay import Bot, Playout


def walks_in_firing(view: RaidView, ask: Ask, rng: Random) -> Move | None:
    """The same bot, plan and all, but until the alarm it heads for the nearest defender and shoots at once."""
    if ask.step != "orders" or view.things.alarm:
        return RULES.bot(view, ask, rng)
    return sealed(view, [squad.order("fire", [squad.foes[0].at]) for squad in squads(view, view.my_units)])


def follows_the_lessons(view: RaidView, ask: Ask, rng: Random) -> Move | None:
    """What the Toll Bell's lessons say, and nothing more."""
    places = view.tables.scenario.landmarks()
    if ask.step == "plan":
        return Move(verb="plan", args={"enter": [{"unit": unit.key, "at": places["otter"]} for unit in view.my_units]})
    if ask.step != "orders":
        return None
    rows = []
    for squad in squads(view, view.my_units):
        in_the_yard = [foe for foe in squad.foes if squad.ground.in_compound(foe.at)]
        sentries = [foe for foe in squad.foes if foe.posted]
        if squad.unit.key == "fowlers":
            if view.turn == 1 and sentries:
                rows.append(squad.order("fire", at=sentries[0].key))
        elif view.turn == 1:
            rows.append(squad.order("sneak", [places["postern"]]))
        elif view.turn == 2 and in_the_yard:
            rows.append(squad.order("charge", at=in_the_yard[0].unit))
        elif not squad.has(view.things.carrier):
            rows.append(squad.order("take"))
    return sealed(view, rows)


OTHER_ATTACKERS: dict[str, tuple[str, Bot]] = {
    "regalia-raid": ("walking in firing", walks_in_firing),
    "toll-bell": ("following the lessons", follows_the_lessons),
}


def report_balance(key: str, seeds: range) -> None:
    _report(key, key, seeds, {})
    if key in OTHER_ATTACKERS:
        label, bot = OTHER_ATTACKERS[key]
        _report(f"{key}, {label}", key, seeds, {"p1": bot})


def _report(label: str, key: str, seeds: range, bots: dict[str, Bot]) -> None:
    ends, waits, outcomes = [], [], Counter[str]()
    for seed in seeds:
        playout = Playout(RULES, seed, 2, options=Options(scenario=key), bots=bots, checks=False).play()
        assert playout.game.outcome
        ends += [end for event in playout.events if (end := BattleEnded.of(event))]
        waits.append(playout.game.snapshot.waits)
        outcomes[playout.game.outcome.text] += 1
    wins = Counter(end.winner for end in ends)
    share = wins["attackers"] / len(seeds)
    print(f"{label}: of {len(seeds)} games the attackers win {share:.1%}, and {wins[None]} are drawn")
    print(f"  turns {mean(end.turn for end in ends):.1f}, waits {mean(waits):.1f} and at most {max(waits)}")
    for text, games in outcomes.most_common():
        print(f"  {games:4} {text}", flush=True)
