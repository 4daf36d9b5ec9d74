"""Telling of a march: each turn for the replay, the raids, and what came of each player's orders (BH5)."""

from settlements.rules.battle import controller
from settlements.rules.facts import Banner, Marched, Turn, seat_of, tell
from settlements.rules.field import Field, place_name
from settlements.rules.state import Court
from tabletop.news import bad, good, minor, notable
from tabletop.wording import listed


def record_turn(field: Field) -> None:
    realm, log = field.realm, field.log
    armies = [
        Banner(key=key, name=realm.courts[key].name, seat=realm.courts[key].seat, hex=army.hex, size=army.troops)
        for key, army in realm.armies.items()
        if army.troops
    ]
    towns = [
        Banner(key=town.key, name=town.name, seat=seat_of(controller(realm, town)), hex=town.hex, size=town.growth)
        for town in realm.settlements.values()
    ]
    turn = Turn(number=realm.turns, armies=armies, towns=towns, battles=log.battles, news=log.news, replays=log.replays)
    log.turns.append(turn)


def tell_of_march(field: Field, until: int) -> None:
    realm, log = field.realm, field.log
    field.table.tell(
        f"The armies have marched for turns {log.first_turn} to {until}.",
        rule="BH5",
        working=[f"Turn {turn.number}: {line}" for turn in log.turns for line in turn.news],
        fact=Marched(round=realm.round, year=realm.year, turns=log.turns),
        news=minor(topic="campaign"),
    )
    for raid, plunder in log.raids.items():
        raider, victim = raid.split()
        court, town = realm.courts.get(raider), realm.settlements[victim]
        if court:
            text = f"{court.name} raids the fields of {town.name}, and carries off {plunder} plunder."
            news = {seat_of(realm.master(town)): bad(f"{court.name} raids {town.name}, which loses {plunder} income")}
            tell(field.table, text, "BH5", seat=court.seat, towns=[town], news=news)
    for key in realm.armies:
        _tell_player(field, realm.courts[key])


def _tell_player(field: Field, court: Court) -> None:
    """A stance is the player's secret."""
    realm, army, order = field.realm, field.realm.armies[court.key], field.marches[court.key]
    deeds, taken = field.deeds(court), field.log.taken.get(court.key)
    if not field.active(court) or not (deeds or order.route or order.stance != "hold"):
        return
    did = [f"takes {listed(f'{n} {goods}' for goods, n in taken.items())}"] if taken else []
    if not did and order.stance in ("gather", "raid"):
        did = [f"finds nothing to {order.stance}"]
    where = "still besieging" if army.siege else "at sea in" if army.hex in realm.map.sea else "at"
    did.append(f"is {where} {place_name(realm, army.hex)}")
    short = f", short of {place_name(realm, order.route[-1])}" if order.route else ""
    story, weight = f"{', and '.join(did)}{short}", good if taken else notable
    field.table.tell(
        f"The army of {court.name} {story}.",
        rule="BH5",
        to=[court.seat],
        seat=court.seat,
        working=[f"Turn {deed.turn}: {deed.text}" for deed in deeds],
        news=weight(f"Your army from {court.name} {story}"),
    )
