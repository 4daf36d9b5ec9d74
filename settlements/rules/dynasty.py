"""The dynasty phase's orders: festivals are announced, and the landless may turn outlaw."""

from collections.abc import Mapping, Sequence
from typing import Any

from settlements.rules.affairs import settle_affairs
from settlements.rules.courts import form_band
from settlements.rules.facts import tell
from settlements.rules.family import able
from settlements.rules.lives import roll_births, roll_survival
from settlements.rules.people import fall_out
from settlements.rules.start import faith_options
from settlements.rules.state import Character, Court, Festival, RoyalTable
from settlements.rules.view import View
from tabletop.fields import Choice, Field, Flag, Group, Option, Subset
from tabletop.news import bad, notable
from tabletop.offers import Move, Offer
from tabletop.steps import Decision, Window

FESTIVALS: dict[Festival, str] = {
    "celebration": "Gifts from the guests, and new friends or enemies.",
    "marriage": "Weds your own people to the gentry, and seals matches agreed with other houses.",
    "recruitment": "Mercenaries for the next campaign, and a new courtier.",
    "joust": "The winner gains Prowess and a prize.",
    "coronation": "Characters kneel, and can be granted your occupied settlements.",
}
OUTLAW_FESTIVALS = ("marriage", "celebration", "recruitment")


def festival_choice(outlaws: bool, initial: Festival = "celebration") -> Choice:
    options = [
        Option(kind, kind.title(), about, "outlaws can't host it." * (outlaws and kind not in OUTLAW_FESTIVALS), "B28")
        for kind, about in FESTIVALS.items()
    ]
    return Choice("host", "Festival", options, optional=True, initial=initial, help="A celebration, if left out.")


def _court_fields(view: View, court: Court) -> list[Field]:
    ruler = view.realm.ruler(court)
    faiths = [option for option in faith_options(view.tables) if option.key != ruler.faith]
    usual: Festival = "coronation" if view.realm.occupied_by(court) else "celebration"
    fields: list[Field] = [festival_choice(bool(court.camp), court.festival or usual)]
    if faiths:
        fields.append(Choice("convert", f"Convert {ruler.name} to", faiths, optional=True, rule="B11"))
    if court.liege and (liege := view.realm.courts[court.liege]).seat != court.seat:
        fields.append(Flag("renounce", f"Renounce the oath to {liege.name}", rule="BH3"))
    return fields


def _band_offer(view: View, people: list[Character]) -> Offer:
    options = [Option(who.key, who.name, f"at {view.realm.courts[who.court].name}") for who in people]
    chiefs = [option for option, who in zip(options, people, strict=True) if able(view.realm, view.tables, who)]
    fields = [Choice("chief", "Chief", chiefs or options), Subset("with", "Followers", options), festival_choice(True)]
    return Offer("band", "Lead a band of outlaws", fields, rule="B33")


class DynastyPhase(Window[RoyalTable, View], name="dynasty"):
    def title(self) -> str:
        return "Dynasty orders"

    def awaited(self, table: RoyalTable) -> Sequence[str]:
        seats = {who.seat for who in table.state.realm.characters.values()}
        return [seat for seat in table.players if seat in seats]

    def offers(self, view: View) -> Sequence[Offer]:
        return _offers(view)

    def default(self, view: View) -> Move:
        return _default(view)

    def resolve(self, table: RoyalTable, orders: Mapping[str, Move]) -> None:
        for order in orders.values():
            give_orders(table, order)
        roll_births(table)
        if table.state.realm.round > 1:
            roll_survival(table)
        settle_affairs(table)


class LateDynasty(Decision[RoyalTable, View], name="late-dynasty"):
    """For a beaten player who comes back after the others' orders have been resolved."""

    def title(self) -> str:
        return "Dynasty orders"

    def offers(self, view: View) -> Sequence[Offer]:
        return _offers(view)

    def default(self, view: View) -> Move:
        return _default(view)

    def answer(self, table: RoyalTable, move: Move) -> None:
        give_orders(table, move)
        settle_affairs(table)


def _offers(view: View) -> list[Offer]:
    if courts := view.realm.courts_of(view.me):
        groups = [Group(court.key, court.name, _court_fields(view, court)) for court in courts]
        return [Offer("announce", "Announce your festivals", groups, rule="BH4")]
    free = [who for who in view.realm.people_of(view.me) if not who.captor]
    return [*([_band_offer(view, free)] if free else []), Offer("stay", "Stay as you are", rule="B33")]


def _default(view: View) -> Move:
    return Move(verb="announce" if view.realm.courts_of(view.me) else "stay")


def give_orders(table: RoyalTable, order: Move) -> None:
    realm = table.state.realm
    if order.verb == "band":
        followers = [realm.characters[key] for key in order["with"] if key != order["chief"]]
        form_band(table, realm.characters[order["chief"]], followers, "B33").festival = order["host"]
    elif order.verb == "announce":
        for key, part in order.args.items():
            _announce(table, realm.courts[key], part)


def _announce(table: RoyalTable, court: Court, order: Mapping[str, Any]) -> None:
    realm = table.state.realm
    ruler = realm.ruler(court)
    court.festival = order["host"] or court.festival
    if faith := order.get("convert"):
        ruler.faith = faith
        tell(
            table,
            f"{ruler.name} converts to the {table.tables.faiths[faith].name}.",
            "B11",
            people=[ruler],
            news=notable(),
        )
    if order.get("renounce") and court.liege:
        liege, court.liege = realm.courts[court.liege], None
        text = f"{ruler.name} renounces the oath of {court.name} to {liege.name}."
        tell(
            table,
            text,
            "BH3",
            people=[ruler],
            towns=[realm.town(court)],
            news={court.seat: notable(), liege.seat: bad(f"{court.name} renounces its oath to you")},
        )
        fall_out(table, realm.ruler(liege), ruler, "who broke an oath", "BH3")
