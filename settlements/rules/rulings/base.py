"""What every ruling shares: its form's common fields, and putting the game and its record in order afterwards."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from settlements.rules.affairs import settle_affairs
from settlements.rules.facts import Likeness, Survey, likeness, survey, tell
from settlements.rules.rulings.position import callings, position
from settlements.rules.state import Army, Character, Court, March, RoyalTable, Settlement
from settlements.rules.view import View, view_of
from tabletop.errors import Illegal
from tabletop.fields import Choice, Number, Option
from tabletop.offers import Move
from tabletop.rulings import FormRuling
from tabletop.seats import PUBLIC
from tabletop.wording import listed

RULE = "BH8"
refusal = partial(Illegal.by, RULE)
MOST_NAMED = 4


class RoyalRuling(FormRuling[RoyalTable, View]):
    rule = RULE

    @abstractmethod
    def change(self, table: RoyalTable, move: Move) -> None:
        """It may leave titles, captives, armies and offers for `make` to put in order."""

    def shows(self, view: View, move: Move) -> Mapping[str, str]:
        return position(view)

    def make(self, table: RoyalTable, move: Move) -> None:
        entries, lines = _entries(table), self.shows(view_of(table, PUBLIC), move)
        self.change(table, move)
        _follow_courts(table)
        settle_affairs(table)
        after = self.shows(view_of(table, PUBLIC), move)
        working = [
            f"{each}: {after.get(each, 'none')}" for each in {**lines, **after} if lines.get(each) != after.get(each)
        ]
        _chronicle(table, move, entries, working)


def _follow_courts(table: RoyalTable) -> None:
    """The open phase expects each court to have its festival or its army, and nothing to name a court that has gone."""
    state, realm = table.state, table.state.realm
    for court in realm.courts.values():
        if realm.phase == "festivals":
            court.festival = court.festival or "celebration"
        if realm.phase == "campaign" and court.key not in realm.armies:
            realm.armies[court.key], state.marches[court.key] = Army(hex=realm.place(court), troops=0), March()
    for key, army in list(realm.armies.items()):
        leader = realm.characters.get(army.leader or "")
        if key not in realm.courts:
            del realm.armies[key], state.marches[key]
        elif leader is None or leader.captor or leader.court != key:
            army.leader = None
    for town in realm.settlements.values():
        holder = realm.courts.get(town.held_by or "")
        if holder is None or not realm.hostile(holder, realm.master(town)):
            town.held_by = None


def _entries(table: RoyalTable) -> tuple[dict[str, Likeness], dict[str, Survey]]:
    realm = table.state.realm
    people = {key: likeness(table, who, dying=False) for key, who in realm.characters.items()}
    return people, {key: survey(table, town) for key, town in realm.settlements.items()}


def _chronicle(
    table: RoyalTable, move: Move, before: tuple[dict[str, Likeness], dict[str, Survey]], working: list[str]
) -> None:
    """The record follows all whose entries have changed. The annals have the ruling under those that it names, too."""
    realm, (likenesses, surveys), named = table.state.realm, _entries(table), move.args.get
    people = [
        realm.characters[key] for key, now in likenesses.items() if now != before[0].get(key) or key == named("who")
    ]
    towns = [
        realm.settlements[key]
        for key, now in surveys.items()
        if now != before[1].get(key) or key in (named("settlement"), named("court"))
    ]
    if names := [each.name for each in towns] + [each.name for each in people]:
        shown = names if len(names) <= MOST_NAMED else [*names[: MOST_NAMED - 1], "others"]
        tell(
            table,
            f"The GM’s ruling is written in the annals of {listed(shown)}.",
            RULE,
            people=people,
            towns=towns,
            working=working,
        )


def check_name_is_free(name: str, taken: Iterable[str]) -> None:
    if name.casefold() in {each.casefold() for each in taken}:
        raise refusal(f"The name {name} is taken.", "name")


def new_number(name: str, label: str, low: int, high: int) -> Number:
    """One that stays as it is if it is left out."""
    return Number(name, label, low, high, optional=True)


def pick_person(
    view: View, people: Iterable[Character] | None = None, name: str = "who", label: str = "Character", **more: Any
) -> Choice:
    realm, called = view.realm, callings(view.realm)
    options = [
        Option(who.key, called[who.key], f"{realm.courts[who.court].name}, aged {realm.age(who)}")
        for who in (realm.characters.values() if people is None else people)
    ]
    return Choice(name, label, options, **more)


def pick_court(
    view: View, courts: Iterable[Court] | None = None, name: str = "court", label: str = "Court", **more: Any
) -> Choice:
    options = [
        Option(court.key, court.name, f"House {view.realm.houses[court.seat].name}")
        for court in (view.realm.courts.values() if courts is None else courts)
    ]
    return Choice(name, label, options, **more)


def pick_town(view: View, towns: Iterable[Settlement] | None = None) -> Choice:
    among = view.realm.settlements.values() if towns is None else towns
    return Choice(
        "settlement",
        "Settlement",
        [Option(each.key, each.name, f"growth {each.growth}", at=each.hex) for each in among],
    )


def house_options(view: View) -> list[Option]:
    return [Option(seat, f"House {house.name}", view.seats[seat].name) for seat, house in view.realm.houses.items()]


def pick_hex(hexes: Iterable[str], label: str = "Hex", **more: Any) -> Choice:
    return Choice("hex", label, [Option(hex, hex, at=hex) for hex in hexes], **more)
