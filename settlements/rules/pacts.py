"""Peace and war between houses, as a scenario or a ruling makes them (BH13)."""

from settlements.rules.people import fall_out
from settlements.rules.state import Pact, Realm, RoyalTable
from tabletop.news import notable


def between(realm: Realm, pact: Pact) -> str:
    return " and ".join(f"House {realm.houses[seat].name}" for seat in pact.seats)


def pact_text(realm: Realm, pact: Pact) -> str:
    return f"{between(realm, pact)} are at {pact.kind} until round {pact.until} ends."


def proclaim(table: RoyalTable) -> None:
    realm = table.state.realm
    for pact in realm.pacts:
        table.tell(pact_text(realm, pact), rule="BH13", seat=pact.seats[0], news=dict.fromkeys(pact.seats, notable()))
        courts = [realm.courts_of(seat) for seat in pact.seats]
        if pact.kind == "war" and all(courts):
            fall_out(table, realm.ruler(courts[0][0]), realm.ruler(courts[1][0]), "since they are at war", "BH13")


def lapse(table: RoyalTable) -> None:
    realm = table.state.realm
    for pact in [pact for pact in realm.pacts if pact.until < realm.round]:
        realm.pacts.remove(pact)
        text = f"The {pact.kind} between {between(realm, pact)} has run its course."
        table.tell(text, rule="BH13", seat=pact.seats[0], news=dict.fromkeys(pact.seats, notable()))
