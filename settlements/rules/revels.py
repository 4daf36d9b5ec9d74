"""What happens at each kind of festival (BH4)."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from settlements.rules.courts import dissolve, install
from settlements.rules.facts import tell
from settlements.rules.family import able, styled
from settlements.rules.people import create, fall_out, household, introduce, move, tie
from settlements.rules.proposals import may_take_settlement, possible, single
from settlements.rules.state import Character, Court, Realm, RoyalTable, Settlement
from settlements.rules.upgrades import court_effect
from tabletop.news import bad, good, notable, triumph
from tabletop.sums import plus
from tabletop.wording import counted, listed

Orders = Mapping[str, Mapping[str, Any]]
HIGHEST_PROWESS = 3


def may_stay(realm: Realm, who: Character, host: Court) -> bool:
    home = realm.courts[who.court]
    if home.camp:
        return not host.camp
    return host.seat == who.seat and not realm.rules(who)


def hold_festivals(table: RoyalTable, orders: Orders) -> None:
    realm = table.state.realm
    guests: dict[str, list[Character]] = defaultdict(list)
    for order in orders.values():
        for row in order.get("guests", []):
            guests[row["at"]].append(realm.characters[row["who"]])
    for court in realm.courts.values():
        visitors = guests[court.key]
        if court.festival == "joust":
            _joust(table, court, visitors)
        elif court.festival == "recruitment":
            _recruit(table, court)
        if court.festival == "celebration" or visitors:
            _mingle(table, court, visitors)
    keep_promises(table, orders)


def keep_promises(table: RoyalTable, orders: Orders) -> None:
    """The weddings, the oaths, and the guests who stay."""
    realm = table.state.realm
    rows = [row for order in orders.values() for row in order.get("guests", []) if row["stay"]]
    staying = [(realm.characters[row["who"]], realm.courts[row["at"]]) for row in rows]
    _marry(table, orders)
    _kneel(table, orders)
    for who, host in staying:
        _stay(table, who, host, who.key in orders.get(host.seat, {}).get("welcome", []))


def _mingle(table: RoyalTable, court: Court, guests: list[Character]) -> None:
    """At any festival a guest may befriend the host. Only a celebration brings gifts."""
    realm, numbers = table.state.realm, table.tables.festivals
    host, cheer = realm.ruler(court), 0
    if court.festival == "celebration":
        gifts = min(numbers.most_gifts, numbers.gifts + sum(who.seat != court.seat for who in guests))
        court.gain("gifts", gifts)
        cheer = court_effect(realm, table.tables, court, "revels")
        company = f" with {listed(who.name for who in guests)}" if guests else ""
        table.tell(
            f"{court.name} celebrates{company}, and takes {gifts} in gifts.",
            rule="BH4",
            seat=court.seat,
            news=good(f"Your celebration in {court.name} brings {gifts} in gifts"),
        )
    for who in guests:
        roll = table.roll(2, 6, f"{who.name} meets {host.name}")
        score = roll + who.charisma + cheer
        working = [
            f"{roll}{plus(who.charisma, 'Charisma')}{plus(cheer, 'good cheer')} = {score}",
            f"Friends on {numbers.friend_target} or more, enemies on {numbers.quarrel_target} or less",
        ]
        text = f"{styled(realm, who)} is a guest of {host.name}"
        news = {who.seat: notable(f"{who.name} visits {court.name}, and nothing comes of it")}
        if score >= numbers.friend_target and tie(who, host, friends=True):
            text += ", and they become friends"
            news = {host.seat: notable(f"{who.name} visits {court.name}, and befriends {host.name}")}
            news[who.seat] = good(f"{who.name} befriends {host.name} of {court.name}")
            if who.seat != court.seat:
                realm.courts[who.court].gain("gifts", numbers.gifts)
                text += f". {who.name} goes home with {numbers.gifts} in gifts"
        elif score <= numbers.quarrel_target and tie(who, host, friends=False):
            text += ", and they quarrel and part as enemies"
            news = dict.fromkeys((host.seat, who.seat), bad(f"{who.name} and {host.name} quarrel in {court.name}"))
        tell(table, f"{text}.", "BH4", people=[who, host], working=working, dice=[roll], news=news)


def _joust(table: RoyalTable, court: Court, guests: list[Character]) -> None:
    realm, tables = table.state.realm, table.tables
    home = sorted((who for who in realm.members(court) if able(realm, tables, who)), key=lambda who: -who.prowess)
    riders = home[: 1 if guests else 2] + guests
    if len(riders) < 2:
        return table.tell(f"Too few riders come to the joust in {court.name}.", rule="BH4", seat=court.seat, news=bad())
    rolls = [table.roll(2, 6, f"{who.name}'s ride") for who in riders]
    training = [court_effect(realm, tables, realm.courts[who.court], "jousts") for who in riders]
    rides = list(zip(riders, rolls, training, strict=True))
    scores = {who.key: roll + who.prowess + skill for who, roll, skill in rides}
    working = [
        f"{who.name}: {roll}{plus(who.prowess, 'Prowess')}{plus(skill, 'training')} = {scores[who.key]}"
        for who, roll, skill in rides
    ]
    winner, second, *_ = sorted(table.shuffled(riders, "ties at the joust"), key=lambda who: -scores[who.key])
    winner.prowess += winner.prowess < HIGHEST_PROWESS
    realm.courts[winner.court].gain("gifts", tables.festivals.joust_prize)
    text = f"{styled(realm, winner)} wins the joust in {court.name}, with a prize of {tables.festivals.joust_prize}."
    news = {who.seat: notable(f"{who.name} loses the joust in {court.name} to {winner.name}") for who in riders}
    news[winner.seat] = good(f"{winner.name} wins the joust in {court.name}")
    tell(table, text, "BH4", people=[winner], working=working, dice=rolls, news=news)
    fall_out(table, second, winner, "after being unhorsed in the last course", "BH2")


def _recruit(table: RoyalTable, court: Court) -> None:
    realm, numbers = table.state.realm, table.tables.festivals
    court.hired += numbers.recruits
    text = f"{court.name} recruits {counted(numbers.recruits, 'troop')} for the next campaign."
    table.tell(text, rule="B29" if court.camp else "BH4", seat=court.seat, news=good())
    if sum(able(realm, table.tables, who) for who in realm.members(court)) < numbers.small_court:
        who, rolls = create(table, court, age=numbers.recruit_age, faith=realm.ruler(court).faith)
        introduce(
            table,
            who,
            rolls,
            f"{who.name} comes with the recruits, and stays on with {court.name}.",
            "BH4",
            news=notable(),
        )


def _marry(table: RoyalTable, orders: Orders) -> None:
    realm, tables = table.state.realm, table.tables
    for match in table.state.proposals:
        if match.partner and match.answer == "agreed" and possible(realm, tables, match):
            pair = realm.characters[match.who], realm.characters[match.partner]
            if any(realm.courts[who.court].festival == "marriage" for who in pair):
                _join_houses(table, *sorted(pair, key=lambda who: (not realm.rules(who), who.sex == "female")))
    for order in orders.values():
        for who in (realm.characters[key] for key in order.get("wed", [])):
            if single(realm, tables, who):
                age = min(realm.age(who), tables.festivals.recruit_age + 5)
                spouse, rolls = create(
                    table,
                    realm.courts[who.court],
                    age=age,
                    faith=who.faith,
                    seat=who.seat,
                    sex="male" if who.sex == "female" else "female",
                )
                who.spouse, spouse.spouse = spouse.key, who.key
                introduce(
                    table,
                    spouse,
                    rolls,
                    f"{styled(realm, who)} marries {spouse.name}, of the gentry.",
                    "BH4",
                    who,
                    news=good(),
                )


def _join_houses(table: RoyalTable, stays: Character, comes: Character) -> None:
    realm = table.state.realm
    text = f"{styled(realm, stays)} marries {styled(realm, comes)}."
    rulers = [realm.ruler(realm.courts[who.court]) for who in (stays, comes)]
    movers = [] if realm.rules(comes) else household(realm, table.tables, comes)
    move(realm, movers, realm.courts[stays.court])
    stays.spouse, comes.spouse = comes.key, stays.key
    if tie(rulers[0], rulers[1], friends=True):
        text += f" The match makes friends of {rulers[0].name} and {rulers[1].name}."
    tell(table, text, "BH4", people=[stays, *(movers or [comes])], news={stays.seat: good(), comes.seat: good()})


def _kneel(table: RoyalTable, orders: Orders) -> None:
    realm, tables = table.state.realm, table.tables
    for oath in table.state.proposals:
        if oath.liege and oath.answer == "agreed" and possible(realm, tables, oath):
            who, liege = realm.characters[oath.who], realm.courts[oath.liege]
            if liege.festival == "coronation" and oath.settlement:
                _grant(table, who, realm.settlements[oath.settlement])
            elif liege.festival == "coronation":
                realm.courts[who.court].liege = liege.key
                text = f"{styled(realm, who)} kneels to {styled(realm, realm.ruler(liege))}, and becomes a vassal."
                tell(
                    table,
                    text,
                    "BH4",
                    people=[who, realm.ruler(liege)],
                    towns=[realm.settlements[who.court]],
                    news={who.seat: notable(), liege.seat: triumph(f"{who.name} kneels, and becomes your vassal")},
                )
    for order in orders.values():
        for row in order.get("grant", []):
            who, town = realm.characters[row["to"]], realm.settlements[row["settlement"]]
            if town.occupier and may_take_settlement(realm, tables, who):
                _grant(table, who, town)


def _grant(table: RoyalTable, who: Character, town: Settlement) -> None:
    realm = table.state.realm
    liege = realm.courts[town.occupier or ""]
    text = f"{who.name} kneels to {styled(realm, realm.ruler(liege))}, and is granted {town.name} as a vassal."
    install(table, who, town, liege, text, "B26")


def _stay(table: RoyalTable, who: Character, host: Court, welcome: bool) -> None:
    """A chief who stays brings the whole band, which is then no more."""
    realm = table.state.realm
    home = realm.courts[who.court]
    if home is host or host.key not in realm.courts or not may_stay(realm, who, host):
        return
    if not welcome and host.seat != who.seat:
        return tell(
            table, f"{who.name} asks to stay in {host.name}, and is turned away.", "B34", people=[who], news=bad()
        )
    movers = realm.members(home) if realm.rules(who) else household(realm, table.tables, who)
    move(realm, movers, host)
    leave = "leaves" if len(movers) == 1 else "leave"
    text = f"{listed(each.name for each in movers)} {leave} {home.name} for {host.name}."
    tell(table, text, "B34" if home.camp else "BH4", people=movers, news={host.seat: notable(), who.seat: notable()})
    if not home.members:
        dissolve(table, home)
