"""Marriages, kneelings and ransoms that one player offers to another (BH4)."""

from settlements.rules.family import able, related
from settlements.rules.state import Character, Court, Proposal, Realm
from settlements.rules.tables import Tables


def single(realm: Realm, tables: Tables, who: Character) -> bool:
    return who.spouse is None and able(realm, tables, who)


def may_marry(realm: Realm, tables: Tables, one: Character, other: Character) -> bool:
    free = single(realm, tables, one) and single(realm, tables, other)
    return free and one.sex != other.sex and not related(realm, one, other)


def may_take_settlement(realm: Realm, tables: Tables, who: Character) -> bool:
    """Nobody rules two settlements."""
    return able(realm, tables, who) and not (realm.rules(who) and not realm.courts[who.court].camp)


def may_swear(realm: Realm, tables: Tables, who: Character, liege: Court) -> bool:
    """A ruler can kneel for the settlement that they have, but not to their own vassal."""
    court = realm.courts[who.court]
    settled = realm.rules(who) and not court.camp and able(realm, tables, who)
    return settled and court.liege != liege.key and all(each is not court for each in [liege, *realm.lieges(liege)])


def possible(realm: Realm, tables: Tables, proposal: Proposal) -> bool:
    """Whether the two players could still keep it."""
    who = realm.characters.get(proposal.who)
    if who is None:
        return False
    seats = {proposal.by, proposal.to}
    if proposal.kind == "marriage":
        partner = realm.characters.get(proposal.partner or "")
        return partner is not None and {who.seat, partner.seat} == seats and may_marry(realm, tables, who, partner)
    if proposal.kind == "ransom":
        captor = realm.courts.get(who.captor or "")
        return captor is not None and {captor.seat, realm.courts[who.court].seat} == seats
    liege = realm.courts.get(proposal.liege or "")
    if liege is None or liege.camp or (liege.seat, who.seat) != (proposal.by, proposal.to):
        return False
    if proposal.settlement:
        return realm.settlements[proposal.settlement].occupier == liege.key and may_take_settlement(realm, tables, who)
    return may_swear(realm, tables, who, liege)


def terms(realm: Realm, proposal: Proposal) -> str:
    who = realm.characters[proposal.who].name
    if proposal.partner:
        return f"{who} marries {realm.characters[proposal.partner].name}"
    if proposal.liege:
        grant = f" and is granted {realm.settlements[proposal.settlement].name}" if proposal.settlement else ""
        return f"{who} kneels to {realm.courts[proposal.liege].name}{grant}"
    return f"{who} is ransomed for {proposal.price}"
