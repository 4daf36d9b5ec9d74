"""Plays to win from one seat's view: for offices and royals first, and for the throne when the odds are good."""

from math import log
from random import Random
from typing import Any

from courts.rules.appraisal import Appraisal
from courts.rules.bribes import bribable
from courts.rules.council import has_a_say, nominees
from courts.rules.counsel import counsels, spokesman
from courts.rules.duels import prudent_answer
from courts.rules.justice import stand_firm
from courts.rules.menu import Activity, menu
from courts.rules.plans import slots
from courts.rules.timely_bribes import PASS
from courts.rules.usurpation import back, prudent_side
from courts.rules.view import View
from courts.rules.windfalls import best_use
from tabletop.offers import Ask, Move

# Orders are sealed, so a bot that always chose alike could be read. This much chance tips only near choices.
WHIM = 0.2
FOLLOWER_KINDS = ("recruit", "court", "treachery")


def bot(view: View, ask: Ask, rng: Random) -> Move | None:
    match ask.step:
        case "arrival":
            sex = "male" if view.options.men_swashbuckle and not view.house.name else view.noble.sex
            return Move(verb="present", args={"sex": sex, "name": view.noble.name})
        case "council":
            return Move(verb="council", args=_council(view, rng))
        case "plans":
            return Move(verb="plan", args=_plan(view, rng))
        case "rising":
            return back(view, prudent_side(view))
        case "free-activity":
            return best_use(view, ask.about["kind"])
        case "challenge":
            return prudent_answer(view, ask.about["who"])
        case "summons":
            return stand_firm(view)
        case "lean-on-trial":
            rival = view.court.people[ask.about["who"]].house is not None
            return Move(verb="lean", args={"by": view.tables.justice.most_lean * rival})
        case "buy-pardon" if ask.offers[0].verb == "bribe":
            official = ask.offers[0]["official"].open_keys[0]
            return Move(verb="bribe", args={"official": official, "ip": min(5, view.house.ip)})
        case "buy-pardon" | "buy-lean":
            return PASS
    if view.mine.bribe.to == "never":
        return Move(verb="standing-bribe", args={"to": "pardon", "ip": 4})
    return None


def _council(view: View, rng: Random) -> dict[str, Any]:
    appraisal = Appraisal(view)
    args: dict[str, Any] = {}
    for key in view.vacancies:
        gains = [
            (
                appraisal.office_worth(key, each) - (appraisal.office_worth(each.office, each) if each.office else 0),
                each,
            )
            for each in view.once(nominees)
        ]
        named = [bid["who"] for bid in args.values()]
        gain, person = max(gains, key=lambda pair: pair[0] / (1 + named.count(pair[1].key) / 2), default=(0, None))
        if person and gain > 0.5:
            most = gain / max(appraisal.ip, 0.12) * rng.uniform(0.1, 0.45)
            args[key] = {"who": person.key, "ip": min(view.house.ip, round(most))}
    for key in view.court.problems:
        if has_a_say(view, key):
            at_sea = view.house.voyage and view.tables.problems[key].privateers and view.house.voyage.cargo < 10
            args[key] = "hinder" if at_sea else "help"
    return args


def _plan(view: View, rng: Random) -> dict[str, Any]:
    appraisal = Appraisal(view)
    args: dict[str, Any] = dict(zip(slots(view), _activities(view, appraisal, rng), strict=False))
    if (speaker := spokesman(view)) and view.once(counsels):
        best = max(view.once(counsels), key=lambda counsel: appraisal.counsel(counsel, speaker))
        if appraisal.counsel(best, speaker) > 0:
            args["counsel"] = best.key
    if view.noble.may_counsel:
        gains = {
            ip: (6 - ip) / 6 * ip * appraisal.ip - ip / 6 * appraisal.accusation(ip)
            for ip in range(1, view.tables.printed.most_solicited + 1)
        }
        if max(gains.values()) > 0:
            args["solicit"] = max(gains, key=gains.__getitem__)
    planned = [args.get(slot) for slot in ("first", "second")]
    spare = view.house.ip - sum(activity.cost for activity in view.once(menu) if activity.key in planned)
    return args | _bribe(view, appraisal, min(spare, 5), args.get("counsel"))


def _activities(view: View, appraisal: Appraisal, rng: Random) -> list[str]:
    """The best that the purse and the house can hold together, and then a fallback."""
    open_ones = [activity for activity in view.once(menu) if not activity.barred]
    whims = {kind: -WHIM * log(rng.expovariate(1) + 1e-9) for kind in dict.fromkeys(each.kind for each in open_ones)}
    ranked = sorted(open_ones, key=lambda each: -appraisal.activity(each) - whims[each.kind])
    chosen: list[Activity] = []
    purse = view.house.ip
    for activity in ranked:
        once = activity.kind in (*view.tables.pastimes, "usurp", "travel", "expose")
        clashes = any(
            (once and each.kind == activity.kind) or (activity.target is not None and each.target is activity.target)
            for each in chosen
        )
        fallback = len(chosen) == view.activities_allowed
        if clashes or activity.cost > purse or (fallback and activity.kind in FOLLOWER_KINDS):
            continue
        chosen.append(activity)
        purse -= activity.cost
        if fallback:
            break
    return [activity.key for activity in chosen]


def _bribe(view: View, appraisal: Appraisal, ip: int, given: str | None) -> dict[str, Any]:
    holders, offices = view.court.holders(), bribable(view)
    others = [counsel for counsel in view.once(counsels) if counsel.key != given]
    if ip < 3 or not offices or not others:
        return {}
    office = max(offices, key=lambda key: view.status(holders[key]))
    best = max(others, key=lambda counsel: appraisal.counsel(counsel, holders[office]))
    if ip / 6 * (appraisal.counsel(best, holders[office]) - ip * appraisal.ip) < 0.15:
        return {}
    return {"bribe": {"official": office, "ip": ip, "to": best.key}}
