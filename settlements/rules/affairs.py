"""What must follow from any change of rulers, courts or upgrades."""

from settlements.rules.facts import tell
from settlements.rules.proposals import possible
from settlements.rules.state import Court, RoyalTable, Settlement
from settlements.rules.titles import unlocked
from settlements.rules.upgrades import faith_counts, plurality
from tabletop.news import bad, good, grave, notable
from tabletop.seats import PUBLIC
from tabletop.wording import counted


def settle_affairs(table: RoyalTable) -> None:
    state, realm = table.state, table.state.realm
    for court in realm.courts.values():
        _lapse_titles(table, court)
    for town in realm.settlements.values():
        town.prices = {key: cost for key, cost in town.prices.items() if key in town.upgrades}
        reckon_faith(table, town)
    for who in realm.characters.values():
        if who.captor and not (
            who.captor in realm.courts and realm.hostile(realm.courts[who.captor], realm.courts[who.court])
        ):
            who.captor = None
            tell(table, f"No enemy holds {who.name} any longer, who goes home.", "BH5", people=[who], news=good())
    state.proposals = [each for each in state.proposals if possible(realm, table.tables, each)]
    living = {who.seat for who in realm.characters.values()}
    for seat, house in realm.houses.items():
        if house.standing == "playing" and seat not in living and (living or realm.dead):
            house.standing = "out"
            text = f"House {house.name} has no characters left, and has lost. Its player may enter again."
            table.tell(
                text,
                rule="B31",
                seat=seat,
                news={PUBLIC: notable(), seat: grave("Your house has died out. You may enter again")},
            )


def reckon_faith(table: RoyalTable, town: Settlement) -> None:
    tables = table.tables
    if (faith := plurality(tables, town)) != town.faith:
        town.faith = faith
        working = [
            f"{tables.faiths[key].name}: {counted(n, 'upgrade')}" for key, n in faith_counts(tables, town).items()
        ]
        tell(
            table,
            f"{town.name} now follows the {tables.faiths[faith].name}.",
            "B12",
            towns=[town],
            working=working,
            news=notable(),
        )


def _lapse_titles(table: RoyalTable, court: Court) -> None:
    realm, tables = table.state.realm, table.tables
    standing = unlocked(realm, tables, court)
    for who in realm.members(court):
        if who.title and who.title not in standing:
            title, who.title = tables.titles[who.title], None
            text = f"{court.name} has no {tables.upgrades[title.needs].name}, so {who.name} is no longer {title.name}."
            tell(table, text, "B17", people=[who], loss=True, news=bad())
