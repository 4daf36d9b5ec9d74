"""The festivals phase's orders: guests, weddings and grants (BH4)."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from settlements.rules import revels
from settlements.rules.affairs import settle_affairs
from settlements.rules.family import able, styled
from settlements.rules.proposals import may_take_settlement, single
from settlements.rules.state import RoyalTable
from settlements.rules.view import View
from tabletop.errors import Fault, Illegal
from tabletop.fields import Choice, Field, Flag, Option, Rows, Subset
from tabletop.news import minor
from tabletop.offers import Move, Offer
from tabletop.steps import Flow, Window
from tabletop.wording import always_signed, listed


def _guests(view: View) -> Field | None:
    realm = view.realm
    people = [
        Option(who.key, who.name, f"Charisma {always_signed(who.charisma)}, Prowess {always_signed(who.prowess)}")
        for who in realm.people_of(view.me)
        if able(realm, view.tables, who)
    ]
    places = [Option(court.key, court.name, court.festival) for court in realm.courts.values() if court.festival]
    if not people or len(places) < 2:
        return None
    stay = Flag("stay", "Stay for good", help="For an outlaw whom the host welcomes, or between your own courts.")
    fields = [Choice("who", "Guest", people), Choice("at", "Festival", places), stay]
    return Rows("guests", "Guests", fields, most=view.tables.festivals.guests)


def _weddings(view: View) -> Field | None:
    realm = view.realm
    hosts = [court for court in realm.courts_of(view.me) if court.festival == "marriage"]
    people = [who for court in hosts for who in realm.members(court) if who.seat == view.me]
    options = [Option(who.key, who.name, f"aged {realm.age(who)}") for who in people if single(realm, view.tables, who)]
    most = view.tables.festivals.weddings * len(hosts)
    return Subset("wed", "Marry to the gentry", options, most=most, help=f"At most {most}.") if options else None


def _grants(view: View) -> Field | None:
    realm = view.realm
    hosts = {court.key for court in realm.courts_of(view.me) if court.festival == "coronation"}
    towns = [Option(town.key, town.name) for town in realm.settlements.values() if town.occupier in hosts]
    people = [
        Option(who.key, styled(realm, who), f"Charisma {always_signed(who.charisma)}, aged {realm.age(who)}")
        for who in (realm.people_of(view.me) if towns else ())
        if may_take_settlement(realm, view.tables, who)
    ]
    fields = [Choice("settlement", "Settlement", towns), Choice("to", "To", people)]
    return Rows("grant", "Grant to a vassal", fields, most=len(towns), rule="B26") if people else None


def _welcome(view: View) -> Field | None:
    realm = view.realm
    if all(court.camp for court in realm.courts_of(view.me)):
        return None
    outlaws = [
        who for court in realm.courts.values() if court.camp and court.seat != view.me for who in realm.members(court)
    ]
    options = [Option(who.key, styled(realm, who)) for who in outlaws if able(realm, view.tables, who)]
    help = "Those who come to your festival and ask to stay will join your settlement."
    return Subset("welcome", "Outlaws who may stay", options, help=help, rule="B34") if options else None


class FestivalsPhase(Window[RoyalTable, View], name="festivals"):
    def start(self, table: RoyalTable) -> Flow:
        for court in table.state.realm.courts.values():
            court.festival = court.festival or "celebration"
        hosted = [f"a {court.festival} by {court.name}" for court in table.state.realm.courts.values()]
        own: dict[str, list[str]] = defaultdict(list)
        for court in table.state.realm.courts.values():
            own[court.seat].append(f"a {court.festival} in {court.name}")
        news = {seat: minor(f"You announce {listed(each)}", "festival") for seat, each in own.items()}
        table.tell(f"The heralds announce {listed(hosted) or 'nothing'}.", rule="BH4", news=news)
        return self.ask()

    def title(self) -> str:
        return "Festival orders"

    def awaited(self, table: RoyalTable) -> Sequence[str]:
        realm = table.state.realm
        seats = {who.seat for who in realm.characters.values() if able(realm, table.tables, who)}
        return [seat for seat in table.players if seat in seats]

    def offers(self, view: View) -> Sequence[Offer]:
        fields = [field for make in (_guests, _weddings, _grants, _welcome) if (field := make(view))]
        return [Offer("feast", "Send your guests", fields, rule="BH4")]

    def default(self, view: View) -> Move:
        return Move(verb="feast")

    def check(self, view: View, move: Move) -> None:
        realm, faults = view.realm, []
        seen: set[str] = set()
        for index, row in enumerate(move.args.get("guests", [])):
            who, host = realm.characters[row["who"]], realm.courts[row["at"]]
            if who.key in seen:
                faults.append(Fault(f"{who.name} can go to only one festival.", "BH4", ("guests", index, "who")))
            elif who.court == host.key:
                message = f"{who.name} lives in {host.name}, and is at its festival already."
                faults.append(Fault(message, "BH4", ("guests", index, "at")))
            elif row["stay"] and not revels.may_stay(realm, who, host):
                message = f"{who.name} can't stay in {host.name}. Only an outlaw may join another player's settlement."
                faults.append(Fault(message, "B34", ("guests", index, "stay")))
            seen.add(who.key)
        granted: set[tuple[str, str]] = set()
        for index, row in enumerate(move.args.get("grant", [])):
            if granted & set(row.items()):
                faults.append(Fault("A settlement has one ruler, and a ruler one settlement.", "B26", ("grant", index)))
            granted.update(row.items())
        if faults:
            raise Illegal(faults)

    def resolve(self, table: RoyalTable, orders: Mapping[str, Move]) -> None:
        revels.hold_festivals(table, {seat: order.args for seat, order in orders.items()})
        table.state.proposals = [each for each in table.state.proposals if each.answer == "agreed"]
        for court in table.state.realm.courts.values():
            court.festival = None
        settle_affairs(table)
