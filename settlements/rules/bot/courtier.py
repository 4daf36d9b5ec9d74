"""The bot at court: festivals, marriages, titles and ransoms."""

from random import Random
from typing import Any

from settlements.rules.bargains import captives
from settlements.rules.family import able, leadership, related
from settlements.rules.proposals import may_take_settlement, single
from settlements.rules.state import Character, Court, Proposal, Realm
from settlements.rules.succession import Succession
from settlements.rules.takeover import following
from settlements.rules.titles import courtiers, unlocked
from settlements.rules.upgrades import faith_counts
from settlements.rules.view import View
from tabletop.offers import Ask, Move

MARRYING_AGE = 40


def found_house(view: View, ask: Ask, rng: Random) -> Move:
    asked = any(field.name == "faith" for field in ask.offers[0].fields)
    return Move(verb="house", args={"faith": rng.choice(list(view.tables.faiths))} if asked else {})


def enter(view: View, ask: Ask, rng: Random) -> Move:
    """A ready-made settlement if one can be had; otherwise three young couples."""
    realm = view.realm
    rebels = [
        realm.characters[key] for offer in ask.offers if offer.verb == "take-over" for key in offer["who"].open_keys
    ]
    if rulers := [who for who in rebels if realm.rules(who)]:
        return Move(verb="take-over", args={"who": max(rulers, key=lambda who: len(following(realm, who))).key})
    faith, age = rng.choice(list(view.tables.faiths)), view.tables.dynasty.adult + 5
    party = [{"age": age, "sex": sex, "faith": faith} for sex in ("male", "female") * 3]
    ties = [{"who": husband + 1, "is": "spouse", "of": husband} for husband in (1, 3, 5)]
    return Move(verb="adventurers", args={"party": party, "ties": ties})


def _unwed(view: View, court: Court) -> list[Character]:
    """The ruler and the heir before anyone else."""
    realm = view.realm
    people = [who for who in realm.members(court) if who.seat == view.me and single(realm, view.tables, who)]
    young = [who for who in people if realm.age(who) <= MARRYING_AGE]
    return sorted(young, key=lambda who: (who.key != court.ruler, court.ruler not in who.parents, who.born))


def _grantees(view: View) -> list[Character]:
    realm = view.realm
    succession = Succession(realm, view.options)
    heirs = {who.key for court in realm.courts_of(view.me) if (who := succession.heir(court))}
    people = [who for who in realm.people_of(view.me) if may_take_settlement(realm, view.tables, who)]
    return sorted(
        people,
        key=lambda who: (
            -who.charisma + realm.age(who) / 20 + bool(who.title) + 2 * (who.key in heirs) - bool(who.spouse)
        ),
    )


def _festival(view: View, court: Court, rng: Random) -> str:
    realm = view.realm
    if realm.occupied_by(court) and any(
        may_take_settlement(realm, view.tables, who) for who in realm.people_of(view.me)
    ):
        return "coronation"
    unwed = _unwed(view, court)
    promised = any(each.answer == "agreed" and {each.who, each.partner} & set(court.members) for each in view.proposals)
    if promised or (unwed and (len(unwed) > 1 or unwed[0].key == court.ruler or court.ruler in unwed[0].parents)):
        return "marriage"
    if court.camp or len(courtiers(realm, view.tables, court)) < len(unlocked(realm, view.tables, court)):
        return "recruitment"
    return rng.choice(("celebration", "recruitment", "recruitment", "joust"))


def announce(view: View, ask: Ask, rng: Random) -> Move:
    realm, first = view.realm, ask.offers[0]
    if first.verb == "band":
        chief = max(first["chief"].open_keys, key=lambda key: realm.characters[key].charisma)
        return Move(verb="band", args={"chief": chief, "with": first["with"].open_keys, "host": "recruitment"})
    args = {}
    for court in realm.courts_of(view.me):
        order: dict[str, Any] = {"host": _festival(view, court, rng)}
        town = realm.town(court)
        if town and town.faith != realm.ruler(court).faith and faith_counts(view.tables, town):
            order["convert"] = town.faith
        if court.liege and realm.courts[court.liege].seat != view.me:
            order["renounce"] = True
        args[court.key] = order
    return Move(verb=first.verb, args=args)


def feast(view: View, ask: Ask, rng: Random) -> Move:
    realm, fields = view.realm, {field.name: ask.offers[0][field.name] for field in ask.offers[0].fields}
    args: dict[str, Any] = {}
    if "grant" in fields:
        towns = sorted(fields["grant"].fields[0].open_keys, key=lambda key: -realm.settlements[key].growth)
        args["grant"] = [{"settlement": key, "to": who.key} for key, who in zip(towns, _grantees(view), strict=False)]
    if "wed" in fields:
        promised = {key for each in view.proposals if each.answer == "agreed" for key in (each.who, each.partner)}
        hosts = [court for court in realm.courts_of(view.me) if court.festival == "marriage"]
        args["wed"] = [who.key for court in hosts for who in _unwed(view, court) if who.key not in promised][
            : fields["wed"].limit
        ]
    if "guests" in fields:
        args["guests"] = _guests(view, rng, {row["to"] for row in args.get("grant", [])})[: fields["guests"].most]
    return Move(verb="feast", args=args)


def _guests(view: View, rng: Random, busy: set[str]) -> list[dict[str, Any]]:
    """Riders go to jousts, the untitled to a court of ours that has a title vacant, and charmers to make friends."""
    realm, rows = view.realm, list[dict[str, Any]]()
    hosts = [court for court in realm.courts.values() if court.festival]
    vacant = [
        court
        for court in hosts
        if court.seat == view.me
        and len(courtiers(realm, view.tables, court)) < len(unlocked(realm, view.tables, court))
    ]
    people = [who for who in realm.people_of(view.me) if able(realm, view.tables, who) and who.key not in busy]
    for who in sorted(people, key=lambda who: -max(who.charisma, who.prowess)):
        away = [court for court in hosts if court.key != who.court]
        jousts = [court for court in away if court.festival == "joust"]
        strangers = [
            court
            for court in away
            if court.seat != view.me and court.festival != "celebration" and court.ruler not in who.friends
        ]
        if vacant and not who.title and not realm.rules(who) and not who.spouse and vacant[-1].key != who.court:
            rows.insert(0, {"who": who.key, "at": vacant.pop().key, "stay": True})
        elif choices := jousts if jousts and who.prowess >= 0 else strangers:
            rows.append({"who": who.key, "at": rng.choice(choices).key})
    return rows


def _worth(view: View, who: Character) -> int:
    """What the bot will pay to have a captive back."""
    return min(view.tables.festivals.highest_ransom, 1 + leadership(view.realm, view.tables, who))


def _welcome(view: View, proposal: Proposal) -> bool:
    realm = view.realm
    who = realm.characters[proposal.who]
    if proposal.kind == "ransom":
        paying = realm.courts[who.court].seat == view.me
        return proposal.price <= _worth(view, who) if paying else proposal.price >= _worth(view, who) - 1
    if proposal.partner:
        mine = realm.characters[proposal.partner]
        keeps = realm.rules(mine) or (mine.sex == "male" and not realm.rules(who))
        return realm.age(who) <= MARRYING_AGE and (keeps or not mine.title)
    return bool(proposal.settlement)


def _is_new_blood(realm: Realm, bride: Character, sons: list[Character]) -> bool:
    if any(realm.pact(son.seat, bride.seat) == "war" for son in sons):
        return False
    return not realm.rules(bride) and not any(related(realm, son, bride) for son in sons)


def deal(view: View, ask: Ask, rng: Random) -> Move | None:
    realm, offers = view.realm, {offer.verb: offer for offer in ask.offers}
    if "enter" in offers:
        return Move(verb="enter")
    for proposal in view.proposals:
        if proposal.to == view.me and proposal.answer == "open" and _welcome(view, proposal):
            return Move(verb="accept", args={"offer": proposal.key})
    asked = {(each.kind, each.who) for each in view.proposals if each.by == view.me}
    for who in captives(view, held=True):
        if ("ransom", who.key) not in asked:
            return Move(verb="ransom", args={"who": who.key, "price": _worth(view, who)})
    for court in realm.courts_of(view.me):
        people = courtiers(realm, view.tables, court)
        vacant = [key for key in unlocked(realm, view.tables, court) if all(who.title != key for who in people)]
        if vacant and (untitled := [who for who in people if not who.title and not who.captor]):
            title = max(vacant, key=lambda key: view.tables.titles[key].leadership - bool(view.tables.titles[key].buys))
            return Move(verb="title", args={"who": max(untitled, key=lambda who: who.charisma).key, "as": title})
    if realm.phase == "dynasty" and "offer-groom" in offers and not any(kind == "marriage" for kind, _ in asked):
        grooms, brides = (
            [
                key
                for key in offers["offer-groom"][side].open_keys
                if realm.age(realm.characters[key]) <= MARRYING_AGE - 10
            ]
            for side in ("who", "to")
        )
        sons = [realm.characters[key] for key in offers["offer-groom"]["who"].open_keys]
        brides = [key for key in brides if _is_new_blood(realm, realm.characters[key], sons)]
        if grooms and brides:
            return Move(verb="offer-groom", args={"who": grooms[0], "to": rng.choice(brides)})
    return None
