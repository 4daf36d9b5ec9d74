"""A new player takes over a character who is ready to rebel (B35, B36)."""

from settlements.rules.courts import form_band
from settlements.rules.facts import tell
from settlements.rules.family import dear, descends, leadership, styled
from settlements.rules.state import Character, Realm, RoyalTable
from settlements.rules.tables import Tables
from tabletop.news import grave, triumph
from tabletop.wording import listed


def superior(realm: Realm, who: Character) -> Character | None:
    """Their ruler, or a vassal ruler's liege."""
    court = realm.courts[who.court]
    if court.ruler != who.key:
        return realm.ruler(court)
    return realm.ruler(realm.courts[court.liege]) if court.liege else None


def grievance(realm: Realm, tables: Tables, who: Character) -> str:
    """Why they are ready to rebel, or nothing if they aren't."""
    if (above := superior(realm, who)) is None:
        return ""
    if above.key in who.enemies:
        return f"enemy of {above.name}"
    own, theirs = leadership(realm, tables, who), leadership(realm, tables, above)
    return f"leadership {own} to {above.name}'s {theirs}" if own > theirs and not dear(realm, who, above) else ""


def hindrance(realm: Realm, who: Character) -> str:
    """A captive with no court could neither lead a band nor offer a ransom, and would leave a player nothing to do."""
    return "a captive must be freed first." if who.captor and not realm.rules(who) else ""


def following(realm: Realm, who: Character) -> list[Character]:
    """The old player's characters who come along: descendants and court, less those who love only the superior."""
    above, court = superior(realm, who), realm.courts[who.court]

    def subordinate(other: Character) -> bool:
        home = realm.courts[other.court]
        under = court.ruler == who.key and any(each is court for each in [home, *realm.lieges(home)])
        return under or (descends(realm, other.key, who.key) and not realm.rules(other))

    def loyal(other: Character) -> bool:
        return above is not None and (other is above or (dear(realm, other, above) and not dear(realm, other, who)))

    others = (other for other in realm.people_of(who.seat) if other is not who)
    return [other for other in others if subordinate(other) and not loyal(other)]


def take_over(table: RoyalTable, seat: str, who: Character, rebel: bool) -> None:
    realm = table.state.realm
    followers, old = following(realm, who), realm.houses[who.seat].name
    news = {who.seat: grave(f"{who.name} breaks with your house"), seat: triumph(f"You take over {who.name}")}
    towns = []
    for each in (who, *followers):
        each.seat = seat
        if realm.rules(each):
            court = realm.courts[each.court]
            court.seat = seat
            towns += [realm.town(court), *realm.occupied_by(court)]
    text = f"{styled(realm, who)} breaks with House {old}, and heads House {realm.houses[seat].name}."
    tell(table, text, "B35", people=[who], towns=towns, news=news)
    if followers:
        tell(table, f"With {who.name} go {listed(each.name for each in followers)}.", "B36", people=followers)
    if rebel and not realm.rules(who):
        form_band(table, who, [each for each in followers if not each.captor and not realm.rules(each)], "B33")
