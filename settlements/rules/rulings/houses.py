"""Rulings on houses and their dealings, on names, and on the ending."""

from collections.abc import Mapping

from settlements.rules.ending import end_game
from settlements.rules.proposals import terms
from settlements.rules.rulings.base import (
    RULE,
    RoyalRuling,
    check_name_is_free,
    house_options,
    pick_court,
    pick_person,
    pick_town,
    refusal,
)
from settlements.rules.rulings.position import callings
from settlements.rules.start import LONGEST_NAME
from settlements.rules.state import Pact, RoyalTable
from settlements.rules.view import View
from tabletop.fields import Choice, Flag, Number, Option, Subset, Text
from tabletop.offers import Move
from tabletop.rulings import Fields
from tabletop.wording import listed

MOST_POINTS = 1000


class Award(RoyalRuling, verb="score", label="Award points to a house, or dock them"):
    def fields(self, view: View) -> Fields:
        points = Number("points", "Points", -MOST_POINTS, MOST_POINTS, help="Below 0 to dock. They count at the end.")
        return [Choice("house", "House", house_options(view)), points]

    def change(self, table: RoyalTable, move: Move) -> None:
        table.state.realm.houses[move["house"]].awarded += move["points"]


class Annul(RoyalRuling, verb="annul", label="Annul an offer between two houses"):
    def fields(self, view: View) -> Fields:
        live = {each.key: each for each in view.proposals if each.answer != "declined"}
        options = [Option(key, terms(view.realm, each), each.answer) for key, each in live.items()]
        return [Choice("offer", "Offer", options)]

    def change(self, table: RoyalTable, move: Move) -> None:
        table.state.proposals = [each for each in table.state.proposals if each.key != move["offer"]]


class Treaty(RoyalRuling, verb="treaty", label="Make or end a peace or a war"):
    def fields(self, view: View) -> Fields:
        kinds = [Option("peace", "Peace"), Option("war", "War")]
        return [
            Choice("house", "House", house_options(view)),
            Choice("with", "With", house_options(view)),
            Choice("kind", "They are at", kinds, optional=True, help="Leave it out for neither."),
            Number("rounds", "Rounds, counting this one", 1, 100, initial=2),
        ]

    def check(self, view: View, move: Move) -> None:
        if move["house"] == move["with"]:
            raise refusal("Choose two different houses.", "with")

    def change(self, table: RoyalTable, move: Move) -> None:
        realm, seats = table.state.realm, (move["house"], move["with"])
        realm.pacts = [pact for pact in realm.pacts if set(pact.seats) != set(seats)]
        if move["kind"]:
            realm.pacts.append(Pact(kind=move["kind"], seats=seats, until=max(1, realm.round) + move["rounds"] - 1))


def _new_name() -> Text:
    return Text("name", "New name", longest=LONGEST_NAME)


class RenameHouse(RoyalRuling, verb="rename-house", label="Rename a house"):
    def fields(self, view: View) -> Fields:
        return [Choice("house", "House", house_options(view)), _new_name()]

    def check(self, view: View, move: Move) -> None:
        others = (house.name for seat, house in view.realm.houses.items() if seat != move["house"])
        check_name_is_free(move["name"].removeprefix("House "), others)

    def change(self, table: RoyalTable, move: Move) -> None:
        table.state.realm.houses[move["house"]].name = move["name"].removeprefix("House ")

    def shows(self, view: View, move: Move) -> Mapping[str, str]:
        return {f"House of {view.seats[move['house']].name}": view.realm.houses[move["house"]].name}


class RenameSettlement(RoyalRuling, verb="rename-settlement", label="Rename a settlement"):
    def fields(self, view: View) -> Fields:
        return [pick_town(view), _new_name()]

    def check(self, view: View, move: Move) -> None:
        others = (town.name for town in view.realm.settlements.values() if town.key != move["settlement"])
        check_name_is_free(move["name"], others)

    def change(self, table: RoyalTable, move: Move) -> None:
        realm, key = table.state.realm, move["settlement"]
        realm.settlements[key].name = move["name"]
        if court := realm.courts.get(key):
            court.name = move["name"]

    def shows(self, view: View, move: Move) -> Mapping[str, str]:
        town = view.realm.settlements[move["settlement"]]
        return {f"Settlement at {town.hex}": town.name}


class RenameBand(RoyalRuling, verb="rename-band", label="Rename an outlaw band"):
    def fields(self, view: View) -> Fields:
        bands = [court for court in view.realm.courts.values() if court.camp]
        return [pick_court(view, bands, label="Band"), _new_name()]

    def check(self, view: View, move: Move) -> None:
        realm = view.realm
        others = [court.name for court in realm.courts.values() if court.key != move["court"]]
        check_name_is_free(move["name"], [*others, *(town.name for town in realm.settlements.values())])

    def change(self, table: RoyalTable, move: Move) -> None:
        table.state.realm.courts[move["court"]].name = move["name"]

    def shows(self, view: View, move: Move) -> Mapping[str, str]:
        band = view.realm.courts[move["court"]]
        return {f"Band of {view.realm.ruler(band).name}": band.name}


class RenameCharacter(RoyalRuling, verb="rename-character", label="Rename a character"):
    def fields(self, view: View) -> Fields:
        return [pick_person(view), _new_name()]

    def check(self, view: View, move: Move) -> None:
        check_name_is_free(move["name"], (name for key, name in callings(view.realm).items() if key != move["who"]))

    def change(self, table: RoyalTable, move: Move) -> None:
        table.state.realm.characters[move["who"]].name = move["name"]

    def shows(self, view: View, move: Move) -> Mapping[str, str]:
        who = view.realm.characters[move["who"]]
        return {f"Name of a character at {view.realm.courts[who.court].name}": who.name}


class Ending(RoyalRuling, verb="end", label="End the game"):
    help = "It ends at once, for everyone."

    def fields(self, view: View) -> Fields:
        winners = Subset("winners", "Winners", house_options(view), help="Whatever their score.")
        return [winners, Flag("score", "Or else let the score decide")]

    def check(self, view: View, move: Move) -> None:
        if move["winners"] and move["score"]:
            raise refusal("Name the winners, or let the score decide, but not both.", "score")

    def change(self, table: RoyalTable, move: Move) -> None:
        realm = table.state.realm
        why = f"The GM closes the chronicle in {realm.year}."
        if not move["winners"]:
            return end_game(table, why, move["score"])
        victors = listed(f"House {realm.houses[seat].name}" for seat in move["winners"])
        table.finish(move["winners"], f"{why} Victory goes to {victors}.", rule=RULE)
