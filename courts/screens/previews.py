"""What a council order or a plan would do, and what it would waste, from a rehearsal by the rules."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from courts.rules.attempts import percent
from courts.rules.cards import hand_in_words
from courts.rules.counsel import find_counsel
from courts.rules.duels import chance_to_die
from courts.rules.menu import Activity, planned
from courts.rules.plans import SLOTS, slots
from courts.rules.rehearsal import (
    BAD_LUCK,
    GOOD_LUCK,
    UNPAID,
    CouncilRehearsal,
    Luck,
    PlanRehearsal,
    rehearse_council,
    rehearse_plans,
)
from courts.rules.state import HOME
from courts.rules.turns import drifting
from courts.rules.view import View
from tabletop.offers import Caution, Move
from tabletop.wording import counted, listed

SUPPOSING = {
    GOOD_LUCK: "If your earlier rolls succeed",
    UNPAID: "If the bribe that you solicit isn’t paid",
    BAD_LUCK: "If your earlier rolls fail",
}
MOST_WORTH_OFFERING = 5
CONTESTED = ("recruit", "propose")


def council(view: View, move: Move) -> dict[str, Any]:
    rehearsal = rehearse_council(view, move)
    bids = {key: move[key] for key in view.vacancies if move.args.get(key)}
    problems = []
    for key, chance in rehearsal.chances.items():
        bought = (
            f", or {percent(rehearsal.bought[key])} if your bribe is taken" if rehearsal.bought[key] != chance else ""
        )
        problems.append((view.tables.problems[key].name, f"{percent(chance)} to be solved{bought}"))
    warnings = [*_office_cautions(view, bids, rehearsal), *_bribe_cautions(view, move)]
    if rehearsal.untendered:
        reason, rule = rehearsal.untendered
        warnings.append(Caution(f"If no rival bids, your bribe won’t be offered: {reason}", rule))
    return {
        "offices": [(view.tables.offices[key].name, _fate(view, key, bids, rehearsal)) for key in bids],
        "problems": problems,
        "cost": sum(bid.ip for bid in rehearsal.won.values()),
        "warnings": warnings,
    }


def _fate(view: View, key: str, bids: Mapping[str, Any], rehearsal: CouncilRehearsal) -> str:
    if bid := rehearsal.won.get(key):
        return f"{bid.person.name} takes it, with Status {bid.status} + {bid.ip} IP"
    first = next(each for each in rehearsal.won if bids[each]["who"] == bids[key]["who"])
    return f"{view.court.people[bids[key]['who']].name} stands only if beaten for {view.tables.offices[first].name}"


def _office_cautions(view: View, bids: Mapping[str, Any], rehearsal: CouncilRehearsal) -> Iterator[Caution]:
    for key, bid in bids.items():
        person, office, won = view.court.people[bid["who"]], view.tables.offices[key], rehearsal.won.get(key)
        if person.office:
            held = view.tables.offices[person.office].name
            yield Caution(f"To become {office.name}, {person.name} gives up the post of {held}.", "FH2")
        if won and won.ip < (bid["ip"] or 0):
            yield Caution(
                f"After your earlier wins, only {won.ip} of the {bid['ip']} IP are left for {office.name}.", "FH2"
            )
        if person.rank == "noble" and office.country != HOME:
            place = view.tables.place(office.country)
            yield Caution(f"As {office.name} you would live in {place}, far from the court, and couldn’t usurp.", "FH2")


def _bribe_cautions(view: View, move: Move) -> Iterator[Caution]:
    bribe = move.args.get("bribe")
    if bribe and bribe["ip"] > MOST_WORTH_OFFERING:
        yield Caution(
            f"A bribe of over {MOST_WORTH_OFFERING} IP has no better chance, and counts more in a scandal.", "F24"
        )
    if bribe and view.mine.bribe.to != "never":
        yield Caution("This bribe is your one try this turn, so your standing bribe can’t follow it.", "F24")


def plan(view: View, move: Move) -> dict[str, Any]:
    lucks = [GOOD_LUCK, *([UNPAID] if move.args.get("solicit") else []), BAD_LUCK]
    rehearsals = {luck: rehearse_plans(view, move, luck) for luck in lucks} if any(move.args.values()) else {}
    chosen = {slot: planned(view, move[slot]) for slot in slots(view) if move.args.get(slot)}
    best = rehearsals.get(GOOD_LUCK) or PlanRehearsal(view)
    warnings = [
        *_passed_over(chosen, rehearsals),
        *_unused(view, chosen),
        *(caution for activity in chosen.values() for caution in _dangers(view, activity)),
        *_side_cautions(view, move, rehearsals),
        *_bribe_cautions(view, move),
    ]
    if leaving := listed(view.court.name(person) for person in drifting(best.after)):
        warnings.append(Caution(f"Unless you gain PP, {leaving} will leave you when the turn ends.", "FH1"))
    spent = Counter(view.mine.hand) - Counter(best.after.mine.hand)
    claims = [
        view.court.name(view.court.people[key]) for key in view.mine.counters if key not in best.after.mine.counters
    ]
    names = dict(zip(chosen, (SLOTS[slot] for slot in slots(view)), strict=False))  # A blank is filled from below.
    return {
        "planned": [(names[slot], each.label, _terms(each, rehearsals)) for slot, each in chosen.items()],
        "left": best.after.house.ip,
        "exact": best.sure is None,
        "spends": listed(
            filter(None, [hand_in_words(list(spent.elements())), *(f"your claim on {each}" for each in claims)])
        ),
        "warnings": warnings,
    }


def _reached(rehearsal: PlanRehearsal, activity: Activity) -> Activity | None:
    return next((each for each in rehearsal.activities if each.key == activity.key), None)


def _terms(activity: Activity, rehearsals: Mapping[Luck, PlanRehearsal]) -> str:
    """Its cost and odds when its moment comes, which an earlier part of the plan may have changed."""
    best, worst = (_reached(rehearsals[luck], activity) for luck in (GOOD_LUCK, BAD_LUCK))
    if best is None and worst is None:
        return ", ".join(filter(None, [activity.option().note, "held in reserve"]))
    notes = [each.option().note for each in (best, worst) if each and not each.barred]
    if len(set(notes)) > 1:
        return f"{notes[0]} if your earlier rolls succeed, or else {notes[1]}"
    return notes[0] if notes else "passed over"


def _passed_over(chosen: Mapping[str, Activity], rehearsals: Mapping[Luck, PlanRehearsal]) -> Iterator[Caution]:
    for activity in chosen.values():
        reached = {luck: _reached(rehearsal, activity) for luck, rehearsal in rehearsals.items()}
        barred = {luck: each for luck, each in reached.items() if each and each.barred}
        if not barred:
            continue
        luck, found = next(iter(barred.items()))
        rehearsal = rehearsals[luck]
        if len(barred) < len(rehearsals):
            opening = SUPPOSING[luck]
        elif rehearsal.sure is not None and rehearsal.sure <= rehearsal.activities.index(found):
            opening = "Unless an earlier roll changes things"
        else:
            opening = "By the time its moment comes"
        yield Caution(f"{opening}, “{activity.label}” is passed over: {found.barred}", found.rule)


def _unused(view: View, chosen: Mapping[str, Activity]) -> Iterator[Caution]:
    spare = view.activities_allowed - len(chosen)
    if spare > 0:
        yield Caution(f"You leave {counted(spare, 'activity', 'activities')} unused this turn.", "FH4")
    ahead = rivals_ahead(view)
    aims = [view.court.name(each.target) for each in chosen.values() if each.target and each.kind in CONTESTED]
    if spare >= 0 and ahead and aims:
        yield Caution(f"{ahead} may get to {listed(dict.fromkeys(aims))} first, and you have no fallback.", "FH3")


def rivals_ahead(view: View) -> str:
    order = view.court.order
    return listed(view.court.noble(seat).name for seat in order[: order.index(view.me)])


def _dangers(view: View, activity: Activity) -> Iterator[Caution]:
    agent, target = activity.agent, activity.target
    if activity.kind == "assassinate" and agent:
        yield Caution(f"Success has you accused, and failure puts {agent.name} on trial.", "FH4")
    elif activity.kind == "duel" and target and chance_to_die(view, target):
        yield Caution(f"{target.name} has a {percent(chance_to_die(view, target))} chance to kill you.", "FH6")
    elif activity.kind == "usurp" and target:
        cards = view.mine.hand.count("support")
        spends = f" It spends your {counted(cards, 'Support card')} either way." if cards else ""
        yield Caution(f"If the rising fails, you lose {view.court.name(target)} and stand trial.{spends}", "FH7")
    elif activity.kind == "travel" and agent and agent.plight == "fugitive" and activity.place == HOME:
        yield Caution(f"{agent.name} will face the hearing on coming home.", "FH5")


def _side_cautions(view: View, move: Move, rehearsals: Mapping[Luck, PlanRehearsal]) -> Iterator[Caution]:
    """Those for what is done besides the activities."""
    if (move.args.get("solicit") or 0) >= 6:
        yield Caution(f"No die beats {move['solicit']}, so you gain nothing and are sure to be accused.", "F22")
    untendered = {luck: each.untendered for luck, each in rehearsals.items() if each.untendered}
    if untendered:
        luck, (reason, rule) = next(iter(untendered.items()))
        opening = "Your" if len(untendered) == len(rehearsals) else f"{SUPPOSING[luck]}, your"
        yield Caution(f"{opening} bribe won’t be offered: {reason}", rule)
    for key in dict.fromkeys([move.args.get("counsel"), (move.args.get("bribe") or {}).get("to")]):
        counsel = find_counsel(view, key) if key else None
        if counsel and counsel.kind in ("honour", "pardon", "recall") and counsel.target.house in view.rivals:
            yield Caution(f"To {counsel.kind} {counsel.target.name} helps a rival’s house.", "FH4")
