"""A campaign fought elsewhere, whose results the GM enters (BH5)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import get_args

from settlements.rules.affairs import settle_affairs
from settlements.rules.facts import seat_of, tell
from settlements.rules.family import styled
from settlements.rules.numbers import RESOURCES
from settlements.rules.people import tie
from settlements.rules.sites import RANGE
from settlements.rules.state import Realm, RoyalTable
from settlements.rules.tables import Goods
from settlements.rules.view import View
from tabletop import hexes
from tabletop.errors import Fault, Illegal
from tabletop.fields import Choice, Field, Number, Option, Rows
from tabletop.hexes import Hex
from tabletop.news import bad, good, grave, minor, triumph
from tabletop.offers import Move, Offer
from tabletop.steps import Decision
from tabletop.wording import counted

MOST = 99
REPORTED = "The GM reports a campaign of"


class Results(Decision[RoyalTable, View], name="results"):
    def title(self) -> str:
        return "Enter the campaign's results"

    def offers(self, view: View) -> Sequence[Offer]:
        realm = view.realm
        town = Choice("settlement", "Settlement", [Option(each.key, each.name) for each in realm.settlements.values()])
        by = Choice("by", "By", [Option(each.key, each.name) for each in realm.courts.values()])
        built = {key for each in realm.settlements.values() for key in each.upgrades}
        burnt = [
            Option(key, each.name)
            for key, each in view.tables.upgrades.items()
            if key in built and each.kind == "development"
        ]
        goods = Choice("goods", "Goods", [Option(kind, kind.title()) for kind in get_args(Goods) if kind != "gifts"])
        free = [Option(who.key, styled(realm, who)) for who in realm.characters.values() if not who.captor]
        bands = [Option(each.key, each.name) for each in realm.courts.values() if each.camp]
        land = [Option(hex, hex) for hex in _roamed(realm)]
        tables: dict[tuple[str, str, str], list[Field]] = {
            ("losses", "Troops lost", "B2"): [town, Number("troops", "Troops", 1, MOST)],
            ("sacks", "Developments sacked", "B8"): [town, Choice("development", "Development", burnt)],
            ("plunder", "Plunder and resources taken", "B4"): [by, goods, Number("amount", "Amount", 1, MOST)],
            ("captives", "Captives", "BH5"): [Choice("who", "Character", free), by],
            ("held", "Settlements held at the end", "B21"): [town, by],
            ("camps", "Where outlaws ended", "B29"): [Choice("band", "Band", bands), Choice("hex", "Hex", land)],
        }
        rows = [
            Rows(name, label, columns, rule=rule, most=MOST)
            for (name, label, rule), columns in tables.items()
            if all(column.options for column in columns if isinstance(column, Choice))
        ]
        return [Offer("results", "Enter the results", [Number("turns", "Campaign turns", 1, 30), *rows], rule="BH5")]

    def default(self, view: View) -> None:
        return None

    def check(self, view: View, move: Move) -> None:
        if faults := list(_faults(view, move)):
            raise Illegal(faults)

    def answer(self, table: RoyalTable, move: Move) -> None:
        realm, rows = table.state.realm, move.args
        realm.turns = move["turns"]
        table.tell(f"{REPORTED} {counted(realm.turns, 'turn')}.", rule="BH5", news=minor(topic="campaign"))
        for row in rows.get("losses", []):
            town = realm.settlements[row["settlement"]]
            town.lost += row["troops"]
            tell(table, f"{town.name} lost {counted(row['troops'], 'troop')}.", "BH5", towns=[town], news=bad())
        for row in rows.get("sacks", []):
            town = realm.settlements[row["settlement"]]
            del town.upgrades[row["development"]]
            town.sacked += 1
            tell(
                table,
                f"A sack destroyed the {table.tables.upgrades[row['development']].name} of {town.name}.",
                "B8",
                towns=[town],
                news=grave(),
            )
        for row in rows.get("plunder", []):
            court = realm.courts[row["by"]]
            court.gain(row["goods"], row["amount"])
            table.tell(f"{court.name} took {row['amount']} {row['goods']}.", rule="B4", seat=court.seat, news=good())
        for row in rows.get("captives", []):
            who, court = realm.characters[row["who"]], realm.courts[row["by"]]
            who.captor = court.key
            tie(who, realm.ruler(court), friends=False)
            tell(
                table,
                f"{styled(realm, who)} was taken captive by {court.name}.",
                "BH5",
                people=[who],
                news={court.seat: good(), who.seat: grave() if realm.rules(who) else bad()},
            )
        for row in rows.get("held", []):
            town, court = realm.settlements[row["settlement"]], realm.courts[row["by"]]
            town.held_by = court.key
            tell(
                table,
                f"{court.name} held {town.name} at the end.",
                "B21",
                seat=court.seat,
                towns=[town],
                news={seat_of(realm.master(town)): grave(), court.seat: triumph()},
            )
        for row in rows.get("camps", []):
            realm.courts[row["band"]].camp = row["hex"]
            table.tell(
                f"{realm.courts[row['band']].name} ended at {row['hex']}.",
                rule="B29",
                seat=realm.courts[row["band"]].seat,
            )
        settle_affairs(table)


def _roamed(realm: Realm) -> list[Hex]:
    """A scenario's map may be too large to list, so it offers the land near the bands. A ruling can go further."""
    if not realm.ships:
        return list(realm.map.land)
    near = {hex for court in realm.courts.values() if court.camp for hex in hexes.within(court.camp, 2 * RANGE)}
    return [hex for hex in realm.map.land if hex in near]


def _faults(view: View, move: Move) -> Iterator[Fault]:
    realm, rows = view.realm, move.args
    troops = Counter({key: army.troops for key, army in realm.armies.items()})
    troops.update({key: town.guard for key, town in realm.settlements.items()})
    for index, row in enumerate(rows.get("losses", [])):
        town = realm.settlements[row["settlement"]]
        if row["troops"] > troops[town.key]:
            message = f"{town.name} has {counted(troops[town.key], 'troop')} to lose, not {row['troops']}."
            yield Fault(message, "B2", ("losses", index, "troops"))
        else:
            troops[town.key] -= row["troops"]
    for index, row in enumerate(rows.get("sacks", [])):
        town = realm.settlements[row["settlement"]]
        if row["development"] not in town.upgrades or row in rows["sacks"][:index]:
            name = view.tables.upgrades[row["development"]].name
            yield Fault(f"{town.name} has no {name} left to sack.", "B8", ("sacks", index, "development"))
    for index, row in enumerate(rows.get("plunder", [])):
        if row["goods"] in RESOURCES and realm.courts[row["by"]].camp:
            yield Fault("Outlaws get no resources.", "B29", ("plunder", index, "goods"))
    for index, row in enumerate(rows.get("captives", [])):
        who, court = realm.characters[row["who"]], realm.courts[row["by"]]
        if not realm.hostile(court, realm.courts[who.court]):
            yield Fault(f"{who.name} and {court.name} are on the same side.", "BH5", ("captives", index, "by"))
        elif any(other["who"] == who.key for other in rows["captives"][:index]):
            yield Fault(f"{who.name} can be taken captive only once.", "BH5", ("captives", index, "who"))
    for index, row in enumerate(rows.get("held", [])):
        town, court = realm.settlements[row["settlement"]], realm.courts[row["by"]]
        if not realm.hostile(court, realm.master(town)):
            yield Fault(f"{town.name} and {court.name} are on the same side.", "B21", ("held", index, "by"))
        elif any(other["settlement"] == town.key for other in rows["held"][:index]):
            yield Fault(f"Only one court can hold {town.name}.", "B21", ("held", index, "settlement"))
        elif not troops[court.key]:
            yield Fault(f"{court.name} has no troops left to hold {town.name}.", "B21", ("held", index, "by"))
    for index, row in enumerate(rows.get("camps", [])):
        if any(other["band"] == row["band"] for other in rows["camps"][:index]):
            yield Fault(f"{realm.courts[row['band']].name} can end in only one place.", "B29", ("camps", index, "band"))
