"""The whole position in lines of plain words. A ruling is told by those that differ, so its consequences are too."""

from collections import Counter
from collections.abc import Iterator

from settlements.rules.family import rank
from settlements.rules.proposals import terms
from settlements.rules.state import Character, Court, Realm, Settlement
from settlements.rules.upgrades import price
from settlements.rules.view import View
from tabletop.wording import listed

Lines = Iterator[tuple[str, object]]


def callings(realm: Realm) -> dict[str, str]:
    """Everyone's name, living or dead, with a number for namesakes. No ruling makes a namesake, so these stay put."""
    seen: Counter[str] = Counter()
    called = {}
    for key, person in sorted(realm.everyone().items()):
        name = person.name
        seen[name] += 1
        called[key] = f"{name} ({seen[name]})" if seen[name] > 1 else name
    return called


def position(view: View) -> dict[str, str]:
    """A line with nothing to say is left out, and is then told as "none"."""
    realm, called = view.realm, callings(view.realm)
    parts = [
        *(_person(view, who, called) for who in realm.characters.values()),
        ((called[key], "dead") for key in realm.dead),
        ((called[key], "retired") for key in realm.retired),
        *(_town(view, town) for town in realm.settlements.values()),
        *(_court(view, court, called) for court in realm.courts.values()),
        _armies(view, called),
        _rest(view),
    ]
    return {label: str(value) for part in parts for label, value in part if value}


def _court_name(realm: Realm, key: str | None) -> str:
    return realm.courts[key].name if key else ""


def _person(view: View, who: Character, called: dict[str, str]) -> Lines:
    realm, name = view.realm, called[who.key]
    place = f"{rank(realm, view.tables, who) or 'untitled'} at {realm.courts[who.court].name}"
    yield name, f"{place}, of House {realm.houses[who.seat].name}"
    yield f"Spouse of {name}", who.spouse and called[who.spouse]
    yield f"Captor of {name}", _court_name(realm, who.captor)


def _town(view: View, town: Settlement) -> Lines:
    tables = view.tables
    yield f"Settlement at {town.hex}", town.name
    yield f"Growth of {town.name}", town.growth
    yield f"Faith of {town.name}", tables.faiths[town.faith].name
    yield f"Occupier of {town.name}", _court_name(view.realm, town.occupier)
    yield f"Army that holds {town.name}", _court_name(view.realm, town.held_by)
    yield f"Guards of {town.name}", town.guard
    yield f"Troops that {town.name} has lost this round", town.lost
    yield f"Developments of {town.name} sacked this round", town.sacked
    yield f"Raids on {town.name} this round", town.raided
    for key, paid in town.upgrades.items():
        cost = price(tables, town, key)
        yield f"{tables.upgrades[key].name} in {town.name}", "finished" if paid >= cost else f"{paid} of {cost} paid"


def _court(view: View, court: Court, called: dict[str, str]) -> Lines:
    yield f"{'Chief' if court.camp else 'Ruler'} of {court.name}", called[court.ruler]
    yield f"Named heir of {court.name}", court.heir and called[court.heir]
    yield f"Liege of {court.name}", _court_name(view.realm, court.liege)
    yield f"Camp of {court.name}", court.camp
    yield f"Festival of {court.name}", court.festival
    yield f"Ransom owed by {court.name}", court.debt
    yield f"Paid by {court.name} towards a new settlement", court.founding
    yield f"Troops hired by {court.name} for the next campaign", court.hired
    for goods, amount in court.stores.items():
        yield f"{goods.title()} of {court.name}", amount


def _armies(view: View, called: dict[str, str]) -> Lines:
    for key, army in view.realm.armies.items():
        name = view.realm.courts[key].name
        yield f"Army of {name}", army.troops and f"{army.troops} at {army.hex}"
        yield f"Leader of the army of {name}", army.leader and called[army.leader]
        if (march := view.marches.get(key)) and (march.route or march.stance != "hold"):
            yield (
                f"Orders of the army of {name}",
                march.stance + (f", bound for {march.route[-1]}" if march.route else ""),
            )
    yield "Turns in this campaign", view.length


def _rest(view: View) -> Lines:
    realm = view.realm
    for house in realm.houses.values():
        yield f"Points awarded to House {house.name}", house.awarded
    for hex, resource in realm.resources.items():
        yield f"Resource at {hex}", resource
    for pact in realm.pacts:
        houses = listed(house.name for seat, house in realm.houses.items() if seat in pact.seats)
        yield f"Between the houses of {houses}", f"{pact.kind} until round {pact.until} ends"
    for each in view.proposals:
        houses = listed(realm.houses[seat].name for seat in (each.by, each.to))
        yield f"Offer between the houses of {houses} that {terms(realm, each)}", each.answer
    yield "Ending", view.ending and view.ending.removesuffix(".")
