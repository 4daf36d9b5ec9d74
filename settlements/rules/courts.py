"""How courts begin and end: new rulers, vassals and outlaws."""

from settlements.rules.facts import seat_of, tell, town_topic
from settlements.rules.keys import fresh_key
from settlements.rules.people import household, move
from settlements.rules.state import Character, Court, Realm, RoyalTable, Settlement
from settlements.rules.upgrades import finished
from tabletop.hexes import Hex
from tabletop.news import bad, good, grave, minor, notable, triumph
from tabletop.seats import PUBLIC
from tabletop.wording import listed


def new_court(realm: Realm, key: str, name: str, seat: str, camp: Hex | None = None) -> Court:
    """It has no ruler yet."""
    court = realm.courts[key] = Court(key=key, name=name, seat=seat, ruler="", members=[], stores={}, camp=camp)
    return court


def band_names(realm: Realm, chief: str) -> tuple[str, str]:
    return fresh_key(f"{chief} band", realm.courts, realm.settlements), f"{chief}'s band"


def crown(court: Court, who: Character) -> None:
    court.ruler, court.seat, court.heir, who.title = who.key, who.seat, None, None


def rekey(table: RoyalTable, court: Court, key: str, name: str) -> None:
    """A court goes by its settlement's name, so gaining or losing one changes every mention of it."""
    realm, old = table.state.realm, court.key
    court.key, court.name = key, name
    realm.courts[key] = realm.courts.pop(old)
    if old in realm.armies:
        realm.armies[key] = realm.armies.pop(old)
    if old in table.state.marches:
        table.state.marches[key] = table.state.marches.pop(old)
    for who in realm.members(court):
        who.court = key
    for who in realm.characters.values():
        who.captor = key if who.captor == old else who.captor
    for other in realm.courts.values():
        other.liege = key if other.liege == old else other.liege
    for town in realm.settlements.values():
        town.held_by = key if town.held_by == old else town.held_by


def release_holdings(table: RoyalTable, court: Court) -> None:
    """A fallen court's vassals and occupied towns pass to its liege, or go free."""
    realm = table.state.realm
    liege = realm.courts[court.liege] if court.liege else None
    for town in realm.occupied_by(court):
        town.occupier = court.liege
        fate = f"passes to {liege.name}" if liege else "is left a free town"
        tell(
            table,
            f"With the fall of {court.name}, {town.name} {fate}.",
            "B27",
            towns=[town],
            news={seat_of(liege): good(), court.seat: bad()},
        )
    for vassal in realm.courts.values():
        if vassal.liege == court.key:
            vassal.liege = court.liege
            fate = f"now serves {liege.name}" if liege else "has no liege"
            tell(
                table,
                f"With the fall of {court.name}, {vassal.name} {fate}.",
                "B27",
                towns=[realm.town(vassal)],
                news={vassal.seat: notable()},
            )


def dissolve(table: RoyalTable, court: Court) -> None:
    """End a court that has nobody left in it."""
    realm = table.state.realm
    release_holdings(table, court)
    town = realm.town(court)
    del realm.courts[court.key]
    if town:
        town.occupier = court.liege
        fate = f"falls to its liege, {realm.courts[court.liege].name}" if court.liege else "becomes a free town"
        tell(
            table, f"Nobody is left to rule {town.name}, which {fate}.", "BH3", towns=[town], news={court.seat: grave()}
        )


def outlaw(table: RoyalTable, court: Court) -> None:
    """The ruler loses the settlement, and leads the court into the wilds (B27)."""
    realm = table.state.realm
    town, ruler = realm.settlements[court.key], realm.ruler(court)
    release_holdings(table, court)
    court.camp, court.liege, court.founding = town.hex, None, 0
    court.stores = {goods: amount for goods, amount in court.stores.items() if goods in ("plunder", "ransom", "gifts")}
    rekey(table, court, *band_names(realm, ruler.name))
    for who in realm.members(court):
        who.title = None
    loss = grave(f"You have lost {town.name}, and {ruler.name} is an outlaw", town_topic(realm, town, "loss"))
    text = f"{ruler.name} has lost {town.name}, and takes to the wilds with a band of outlaws."
    tell(
        table,
        text,
        "B27",
        seat=court.seat,
        people=realm.members(court),
        towns=[town],
        news={PUBLIC: notable(), court.seat: loss},
    )


def form_band(table: RoyalTable, chief: Character, followers: list[Character], rule: str) -> Court:
    realm = table.state.realm
    left = realm.courts[chief.court]
    court = new_court(realm, *band_names(realm, chief.name), chief.seat, camp=realm.place(left))
    move(realm, [chief, *followers], court)
    crown(court, chief)
    company = f", with {listed(who.name for who in followers)}" if followers else ""
    tell(
        table,
        f"{chief.name} leaves {left.name} to lead a band of outlaws{company}.",
        rule,
        people=realm.members(court),
        news={left.seat: notable(), court.seat: notable()},
    )
    return court


def enthrone(table: RoyalTable, who: Character, town: Settlement) -> Court:
    """Give a ruler to a settlement that has none, which ends its occupation. An outlaw chief brings the whole band."""
    realm = table.state.realm
    if realm.rules(who):
        court = realm.courts[who.court]
        court.camp = None
        rekey(table, court, town.key, town.name)
    else:
        movers = household(realm, table.tables, who)
        court = new_court(realm, town.key, town.name, who.seat)
        move(realm, movers, court)
        crown(court, who)
    town.occupier, town.colony = None, False
    return court


def install(table: RoyalTable, who: Character, town: Settlement, liege: Court | None, text: str, rule: str) -> Court:
    """A new ruler in the course of play, who rolls for what the occupation has left (B26)."""
    court = enthrone(table, who, town)
    if liege:
        court.liege = liege.key
    news = {seat_of(liege): triumph(f"{who.name} now rules {town.name} as your vassal")}
    news[court.seat] = triumph(f"{who.name} now rules {town.name} for your house")
    tell(table, text, rule, seat=court.seat, people=table.state.realm.members(court), towns=[town], news=news)
    _clear_occupation(table, town)
    return court


def _clear_occupation(table: RoyalTable, town: Settlement) -> None:
    target = table.tables.building.clears_on
    for key, upgrade in finished(table.tables, town).items():
        if upgrade.passing:
            roll = table.d6(f"{upgrade.name} under a new ruler")
            if roll >= target:
                del town.upgrades[key]
            text = f"Under its new ruler, {town.name} {'loses' if roll >= target else 'keeps'} its {upgrade.name}."
            tell(
                table,
                text,
                "B26",
                towns=[town],
                working=[f"{roll}, and it goes on {target} or more"],
                dice=[roll],
                news=minor(),
            )
    for key in [key for key in town.upgrades if key not in finished(table.tables, town)]:
        if table.tables.upgrades[key].passing:
            del town.upgrades[key]
