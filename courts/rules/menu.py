"""Every activity that a noble could plan now, with its price and its odds."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from courts.rules import targets
from courts.rules.attempts import Attempt, Parts, percent
from courts.rules.state import HOME, SEA, Person
from courts.rules.strength import crown_strength, usurper_strength
from courts.rules.tables import PRIVATEERING
from courts.rules.view import View
from tabletop.fields import Option
from tabletop.odds import chance_to_beat
from tabletop.sums import total
from tabletop.wording import signed

NOBODY = "there is nobody within reach."


class Activity(NamedTuple):
    """`key` is the kind, then whom or where: "recruit-osric". A kind that is barred is one entry, keyed by the kind."""

    key: str
    kind: str
    label: str
    cost: int = 0
    target: Person | None = None
    attempt: Attempt | None = None
    agent: Person | None = None
    place: str = ""
    note: str = ""
    barred: str = ""
    rule: str = "FH4"

    def option(self) -> Option:
        notes = [self.cost and f"{self.cost} IP", self.attempt and percent(self.attempt.chance), self.note]
        return Option(self.key, self.label, ", ".join([note for note in notes if note]), self.barred, self.rule)


class Barred(Exception):
    def __init__(self, reason: str, rule: str = "FH4") -> None:
        self.reason, self.rule = reason, rule


def menu(view: View) -> list[Activity]:
    return [activity for kind in (*view.tables.pastimes, *KINDS) for activity in of_kind(view, kind)]


def of_kind(view: View, kind: str) -> list[Activity]:
    pastime = view.tables.pastimes.get(kind)
    rule = pastime.rule if pastime else "FH4"
    try:
        if not view.noble.can_act:
            raise Barred("your noble is in jail.", "FH5")
        activities = list(_pastime(view, kind) if pastime else KINDS[kind][1](view))
        if not activities:
            raise Barred(NOBODY)
        if activities[0].cost > view.house.ip:
            raise Barred(f"it costs {activities[0].cost} IP, and you have {view.house.ip}.", rule)
    except Barred as barred:
        return [Activity(kind, kind, name_of(view, kind), barred=barred.reason, rule=barred.rule)]
    return activities


def planned(view: View, key: str) -> Activity:
    """An activity that was once on the menu, as it stands now. If it has become impossible, it is barred, with why."""
    kind = kind_of(key)
    like = of_kind(view, kind)
    if found := next((each for each in like if each.key == key and not each.barred), None):
        return found
    court, aim = view.court, key.partition("-")[2]
    person = None if kind == "travel" else court.people.get(aim) or court.departed.get(aim)
    label = f"{name_of(view, kind)}, {court.name(person)}" if person else name_of(view, kind)
    if like[0].barred and not (person and like[0].barred == NOBODY):
        return like[0]._replace(key=key, label=label)
    why = f"{court.name(person)} {_out_of_reach(view, kind, person)}." if person else "it can no longer be done."
    return Activity(key, kind, label, barred=why, rule="FH3")


def _out_of_reach(view: View, kind: str, person: Person) -> str:
    if person.key in view.court.departed:
        return "is dead or gone"
    if person.house == view.me and kind != PRIVATEERING:
        return "is already of your house"
    if person.house and kind in ("recruit", "propose"):
        return f"has joined {view.court.noble(person.house).name}"
    if kind == "intrigue":
        return "has no card left"
    if person.plight:
        return "has fled" if person.plight == "fugitive" else f"is {person.plight}"
    if person.place != view.noble.place:
        return "is at sea" if person.place == SEA else f"is in {view.tables.place(person.place)}, and you are not"
    return "is out of reach"


def name_of(view: View, kind: str) -> str:
    return view.tables.pastimes[kind].name if kind in view.tables.pastimes else KINDS[kind][0]


def kind_of(key: str) -> str:
    kind = key.partition("-")[0]
    return "travel" if kind == "send" else kind


def _pastime(view: View, key: str) -> Iterator[Activity]:
    pastime, house = view.tables.pastimes[key], view.house
    if pastime.open_to == "men" and view.options.men_swashbuckle and view.noble.sex != "male":
        raise Barred("in this campaign it is for men only.", "F12")
    if pastime.open_to == "counselors" and not view.noble.may_counsel:
        raise Barred("your noble needs an office or a Counselor card.", "F28")
    if key != PRIVATEERING:
        note = f"rolls at {signed(house.modifiers[key])}" if house.modifiers.get(key) else ""
        yield Activity(key, key, pastime.name, pastime.cost, note=note, rule=pastime.rule)
        return
    if not view.privateers_sail:
        raise Barred("privateers sail only during a Foreign War or against Pirates.", "F13")
    if house.voyage:
        raise Barred("you already have a ship at sea.", "F13")
    if house.landed == view.court.turn:
        raise Barred("your last voyage ended only this turn.", "F13")
    note = f"Ability {view.tables.printed.hired_captain}"
    yield Activity(key, key, f"{pastime.name} with a hired captain", pastime.cost, note=note, rule=pastime.rule)
    for man in view.once(targets.agents):
        if man.rank == "henchman" and man.place == HOME:
            label, note = f"{pastime.name} under {man.name}", f"Ability {man.ability}"
            yield Activity(f"{key}-{man.key}", key, label, pastime.cost, agent=man, note=note, rule=pastime.rule)


def _needs_room(view: View) -> None:
    if view.room(view.me) < 1:
        wanted = (len(view.court.followers(view.me)) + 1) * view.tables.house.pp_per_follower
        raise Barred(f"another follower needs {wanted} PP, and you have {view.house.pp}.", "FH1")


def _wooing(view: View, kind: str, verb: str, people: Iterable[Person]) -> Iterator[Activity]:
    """Winning someone over. Treachery goes by letter; the rest need the noble there, or an envoy of the house."""
    scheme, numbers, noble = view.tables.schemes[kind], view.tables.house, view.noble
    places = {person.place for person in view.court.members(view.me) if person.can_act}
    mine, counters = ("Status", view.status(noble)), view.mine.counters
    for person in people:
        parts: Parts = (mine, ("their Status", -view.status(person)))
        if kind != "treachery" and person.place != noble.place:
            if person.place not in places:
                continue
            parts += (("by envoy", numbers.envoy),)
        if person.rank == "royal" and person.house:
            parts += (("a rival's royal", view.tables.plots.rivals_royal),)
        claimed = kind != "propose" and person.key in counters
        if claimed:
            parts += (("loyalty counter", numbers.counter),)
        label, attempt = f"{verb} {view.title(person)}", Attempt(scheme.need, parts)
        note = "with your counter" if claimed else ""
        yield Activity(f"{kind}-{person.key}", kind, label, scheme.cost, person, attempt, note=note)


def _recruit(view: View) -> Iterator[Activity]:
    _needs_room(view)
    neutrals = [person for person in view.court.members(None) if person.rank != "royal" and not person.plight]
    neutrals.sort(
        key=lambda person: (not person.office, person.key not in view.mine.counters, person.rank, person.name)
    )
    return _wooing(view, "recruit", "Recruit", neutrals)


def _court(view: View) -> Iterator[Activity]:
    _needs_room(view)
    royals = (view.court.people[key] for key in (*view.court.line, view.court.pretender))
    return _wooing(view, "court", "Court", (royal for royal in royals if royal.house != view.me))


def _propose(view: View) -> Iterator[Activity]:
    if view.house.spouse:
        raise Barred("your noble is married.")
    return _wooing(view, "propose", "Propose to", targets.matches(view))


def _treachery(view: View) -> Iterator[Activity]:
    _needs_room(view)
    return _wooing(view, "treachery", "Turn", targets.turnable(view))


def _intrigue(view: View) -> Iterator[Activity]:
    scheme = view.tables.schemes["intrigue"]
    attempt = Attempt(scheme.need, (("Ability", view.noble.ability),))
    for rival in targets.card_holders(view):
        label = f"Steal a card from {rival.name}"
        yield Activity(f"intrigue-{rival.key}", "intrigue", label, scheme.cost, rival, attempt)


def _expose(view: View) -> Iterator[Activity]:
    if "scandal" not in view.mine.hand:
        raise Barred("you hold no Scandal card.")
    for person in targets.accusable(view):
        yield Activity(f"expose-{person.key}", "expose", f"Expose {view.title(person)}", target=person)


def _duel(view: View) -> Iterator[Activity]:
    noble = view.noble
    for person in targets.accusable(view):
        if person.house and person.place == noble.place:
            note = f"{percent(chance_to_beat(noble.ability - person.ability, 1))} to win"
            yield Activity(f"duel-{person.key}", "duel", f"Challenge {view.title(person)}", target=person, note=note)


def _assassinate(view: View) -> Iterator[Activity]:
    scheme = view.tables.schemes["assassinate"]
    for person in view.court.people.values():
        marked = person.house != view.me and (person.house or person.rank == "royal")
        if marked and person.place != SEA and (agent := targets.agent_in(view, person.place)):
            guard = view.tables.plots.royal_guard if person.rank == "royal" else 0
            parts = (("Ability", agent.ability), ("their Ability", -person.ability), ("the guard", guard))
            key, label = f"assassinate-{person.key}", f"Assassinate {view.title(person)}"
            attempt, note = Attempt(scheme.need, parts), f"by {agent.name}"
            yield Activity(key, "assassinate", label, scheme.cost, person, attempt, agent, note=note)


def _travel(view: View) -> Iterator[Activity]:
    tables = view.tables
    for person in reversed(view.once(targets.agents)):
        if person.office and tables.offices[person.office].country != HOME:
            continue
        for place in (HOME, *tables.countries):
            if place == person.place or (place == HOME and person.plight == "banished"):
                continue
            key, label = f"send-{person.key}-{place}", f"Send {person.name} to {tables.place(place)}"
            if person.rank == "noble":
                key, label = f"travel-{place}", f"Travel to {tables.place(place)}"
            note = "to face a hearing" if place == HOME and person.plight else ""
            yield Activity(key, "travel", label, tables.plots.travel_cost, agent=person, place=place, note=note)


def _usurp(view: View) -> Iterator[Activity]:
    court, numbers = view.court, view.tables.usurpation
    claimants = [person for person in court.allies(view.me) if person.rank == "royal"]
    for barred, reason in (
        (court.ruler == view.me, "the monarch is already yours."),
        (not claimants, "you need a royal or the pretender in your house."),
        (view.noble.place != HOME, f"your noble must be in {view.tables.place(HOME)}."),
        (court.turn < numbers.first_turn, f"nobody can rise before turn {numbers.first_turn}."),
        (court.last_rising == court.turn, "there has already been a rising this turn."),
    ):
        if barred:
            raise Barred(reason, "FH7")
    mine = total(usurper_strength(view, view.me, view.mine.hand.count("support")))
    theirs = total(crown_strength(view))
    note = f"{mine} against {theirs}: {percent(chance_to_beat(mine - theirs, 2))} unless rivals take sides"
    for royal in claimants:
        label = f"Usurp the throne for {court.name(royal)}"
        yield Activity(f"usurp-{royal.key}", "usurp", label, numbers.cost, royal, note=note, rule="FH7")


KINDS: dict[str, tuple[str, Callable[[View], Iterator[Activity]]]] = {
    "recruit": ("Recruit a neutral", _recruit),
    "court": ("Court a royal", _court),
    "propose": ("Propose marriage", _propose),
    "travel": ("Travel", _travel),
    "intrigue": ("Steal a card", _intrigue),
    "expose": ("Expose a scandal", _expose),
    "duel": ("Challenge to a duel", _duel),
    "treachery": ("Turn a rival's ally", _treachery),
    "assassinate": ("Assassinate", _assassinate),
    "usurp": ("Usurp the throne", _usurp),
}
