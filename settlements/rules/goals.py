"""The goals that a scenario can set a house, which count in its score (BH14)."""

from collections.abc import Callable

from settlements.rules.state import Aim, Realm, Settlement
from tabletop.scenarios import GoalKind


def _ruled(realm: Realm, seat: str) -> list[Settlement]:
    return [town for court in realm.courts_of(seat) if (town := realm.town(court))]


def _holds(realm: Realm, seat: str, aim: Aim) -> bool:
    master = realm.master(realm.settlements[aim.town or ""])
    return master is not None and master.seat == seat


def _has_vassal(realm: Realm, seat: str, aim: Aim) -> bool:
    return any(liege.seat == seat for court in realm.courts_of(aim.seat or "") for liege in realm.lieges(court))


def _has_married(realm: Realm, seat: str, aim: Aim) -> bool:
    return any(who.spouse and realm.characters[who.spouse].seat == aim.seat for who in realm.people_of(seat))


_KINDS: dict[str, tuple[GoalKind, Callable[[Realm, str, Aim], bool]]] = {
    "hold": (GoalKind("Hold a settlement", "Rule or occupy {site}"), _holds),
    "settlements": (
        GoalKind("Rule many settlements", "Rule at least {number} settlements"),
        lambda realm, seat, aim: len(_ruled(realm, seat)) >= aim.number,
    ),
    "growth": (
        GoalKind("Raise a great town", "Rule a settlement of growth {number} or more"),
        lambda realm, seat, aim: any(town.growth >= aim.number for town in _ruled(realm, seat)),
    ),
    "vassal": (GoalKind("Make a house kneel", "Have a vassal of {side}"), _has_vassal),
    "marry": (GoalKind("Marry into a house", "Be joined by marriage to {side}"), _has_married),
    "oust": (
        GoalKind("Bring a house down", "See {side} rule no settlement"),
        lambda realm, seat, aim: not _ruled(realm, aim.seat or ""),
    ),
}
GOALS = {key: kind for key, (kind, _) in _KINDS.items()}


def is_met(realm: Realm, seat: str, aim: Aim) -> bool:
    return _KINDS[aim.kind][1](realm, seat, aim)


def goal_text(realm: Realm, aim: Aim) -> str:
    site = realm.settlements[aim.town].name if aim.town else ""
    side = f"House {realm.houses[aim.seat].name}" if aim.seat else ""
    return GOALS[aim.kind].text.format(site=site, side=side, number=aim.number)
