"""Courts keep to the people who matter, and the public record has the rest (BH10)."""

from itertools import islice

from settlements.rules.facts import Retired, likeness
from settlements.rules.family import LONGEST_LINE, forebears, parents_of, regent
from settlements.rules.lives import breaks_up
from settlements.rules.options import Options
from settlements.rules.people import cut_ties, leave_court
from settlements.rules.state import Character, Court, Realm, RoyalTable
from settlements.rules.succession import Claim, Succession
from settlements.rules.tables import Tables
from settlements.rules.takeover import grievance
from tabletop.news import minor
from tabletop.wording import listed

# A ruling can always bring back this many of the latest to die, and of the latest to retire.
LATEST_DEAD, LATEST_RETIRED = 60, 20


def without_a_place(realm: Realm, tables: Tables, options: Options) -> set[str]:
    """The keys of those who may retire. It is all worked out from the public realm."""
    numbers = tables.dynasty
    if not numbers.court_size:
        return set()
    placed = _who_matter(realm, tables, options)
    for court in _lasting_courts(realm, tables):
        placed |= _fill_places(realm, realm.members(court), numbers.court_size, placed)
    for seat in realm.houses:
        placed |= _fill_places(realm, realm.people_of(seat), numbers.house_size, placed)
    return realm.characters.keys() - placed


def _fill_places(realm: Realm, people: list[Character], places: int, placed: set[str]) -> set[str]:
    """What places are left go to rulers' children, then by Charisma, then to the young. A spouse stays too."""

    def precedence(who: Character) -> tuple[bool, int, int]:
        return realm.courts[who.court].ruler not in who.parents, -who.charisma, -who.born

    waiting = sorted((who for who in people if who.key not in placed), key=precedence)
    left = max(0, places - (len(people) - len(waiting)))
    return _with_spouses(realm, {who.key for who in waiting[:left]})


def _who_matter(realm: Realm, tables: Tables, options: Options) -> set[str]:
    succession = Succession(realm, options)
    people = [claim.who for claim in _first_claims(succession, tables)]
    people += [who for who in realm.characters.values() if who.title or who.captor or grievance(realm, tables, who)]
    for court in realm.courts.values():
        people += filter(None, [realm.ruler(court), regent(realm, tables, court)])
    people += filter(None, map(succession.heir, _lasting_courts(realm, tables)))
    return _with_spouses(realm, {who.key for who in people})


def _lasting_courts(realm: Realm, tables: Tables) -> list[Court]:
    return [court for court in realm.courts.values() if not breaks_up(realm, tables, court)]


def _first_claims(succession: Succession, tables: Tables) -> list[Claim]:
    courts = _lasting_courts(succession.realm, tables)
    return [claim for court in courts for claim in islice(succession.claims(court), tables.dynasty.heirs)]


def _with_spouses(realm: Realm, keys: set[str]) -> set[str]:
    return keys | {spouse for key in keys if (spouse := realm.characters[key].spouse)}


def thin_courts(table: RoyalTable) -> None:
    """For the start of a round, when no order is sealed and no army is in the field."""
    realm, numbers = table.state.realm, table.tables.dynasty
    if not numbers.court_size:
        return
    undecided = without_a_place(realm, table.tables, table.options)
    promised = {key for each in table.state.proposals for key in (each.who, each.partner)}
    for court in realm.courts.values():
        leaving = []
        for who in realm.members(court):
            if who.key in undecided:
                couple = [key for key in (who.key, who.spouse) if key]
                undecided.difference_update(couple)
                # The promised roll too, and the die isn't shown, so that staying gives no secret offer away.
                roll = table.d6(f"whether {who.name} retires")
                if roll >= numbers.retires_on and promised.isdisjoint(couple):
                    leaving += [realm.characters[key] for key in couple]
        if leaving:
            _retire(table, court, leaving)
    cut_ties(realm)
    _forget(table)


def _retire(table: RoyalTable, court: Court, people: list[Character]) -> None:
    realm = table.state.realm
    likenesses = [likeness(table, who, dying=False) for who in people]
    fact = Retired(round=realm.round, year=realm.year, people=likenesses, towns=[])
    leave = "leaves" if len(people) == 1 else "leave"
    text = f"{listed(who.name for who in people)} {leave} {court.name} for a private life."
    table.tell(text, rule="BH10", seat=court.seat, fact=fact, news=minor())
    for who in people:
        realm.retired[who.key] = leave_court(realm, who)


def _forget(table: RoyalTable) -> None:
    """Of the dead and the retired, the state keeps those who make someone at court a relative or an heir."""
    realm = table.state.realm
    living = realm.characters.keys()
    # A parent is kept only to name the grandparents.
    kept = {parent for who in realm.characters.values() for parent in who.parents if parents_of(realm, parent)}
    kept.update(court.heir for court in realm.courts.values() if court.heir)
    for claim in _first_claims(Succession(realm, table.options), table.tables):
        kept.update(claim.through)
    ancestors = {key for who in living for key in forebears(realm, who, LONGEST_LINE)}
    kept.update(key for key in ancestors - kept - living if not living.isdisjoint(forebears(realm, key, LONGEST_LINE)))
    for gone, latest in ((realm.dead, LATEST_DEAD), (realm.retired, LATEST_RETIRED)):
        for key in list(gone)[:-latest]:
            if key not in kept:
                del gone[key]
                realm.forgotten += 1
