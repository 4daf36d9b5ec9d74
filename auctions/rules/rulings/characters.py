"""Rulings on the character sheets. They cost nothing, and leave the auction's public results as they were."""

from collections.abc import Mapping

from auctions.rules.catalogue import MOST_POINTS
from auctions.rules.decrees import FORMS, decree_options, true_ranks
from auctions.rules.rulings.base import AuctionRuling, extra_words, lot_field, who_field
from auctions.rules.state import AuctionTable, Bought, Decree
from auctions.rules.view import View
from tabletop.fields import Choice, Number, Option, Text
from tabletop.offers import Move
from tabletop.rulings import Fields

AS_BOUGHT = "bought"


def _decree_field(label: str, decrees: Mapping[str, Decree]) -> Choice:
    options = {option.key: option for option in decree_options(decrees)}
    return Choice("to", label, list((options | {AS_BOUGHT: Option(AS_BOUGHT, "As bid and bought")}).values()))


def _decree(table: AuctionTable, move: Move, decrees: Mapping[str, Decree]) -> None:
    character = table.state.characters[move["who"]]
    if move["to"] == AS_BOUGHT:
        character.decrees.pop(move["lot"], None)
    else:
        character.decrees[move["lot"]] = decrees[move["to"]]


class SetRank(AuctionRuling, verb="rank", label="Set a true rank"):
    help = "Nobody else's rank moves, and no rival sees it."

    def fields(self, view: View) -> Fields:
        if not view.accounts or not (lots := view.catalogue.of("attribute")):
            return None
        rank = _decree_field("True rank", true_ranks(view.catalogue, len(view.names)))
        return [who_field(view), lot_field("Attribute", lots), rank]

    def make(self, table: AuctionTable, move: Move) -> None:
        _decree(table, move, true_ranks(table.tables, len(table.seats)))


class SetPower(AuctionRuling, verb="power", label="Give or take a power"):
    help = "No rival sees it."

    def fields(self, view: View) -> Fields:
        if not view.accounts or not (lots := view.catalogue.of("power")):
            return None
        return [who_field(view), lot_field("Power", lots), _decree_field("Form", FORMS)]

    def make(self, table: AuctionTable, move: Move) -> None:
        _decree(table, move, FORMS)


class Attune(AuctionRuling, verb="attune", label="Change an attunement"):
    def fields(self, view: View) -> Fields:
        if not view.accounts or not (lots := [lot for lot in view.catalogue.lots if lot.attunement]):
            return None
        attuned = Choice("attuned", "Is now", [Option("yes", "Attuned"), Option("no", "Not attuned")])
        return [who_field(view), attuned, lot_field("To", lots)]

    def make(self, table: AuctionTable, move: Move) -> None:
        table.state.characters[move["who"]].attunements[move["lot"]] = move["attuned"] == "yes"


class GiveExtra(AuctionRuling, verb="extra", label="Give an extra"):
    help = "It costs the player nothing."

    def fields(self, view: View) -> Fields:
        fields = [
            who_field(view),
            Text("extra", "Extra", longest=80, help="An ally, an artifact, or anything else."),
            Text("name", "Who or what", longest=120, optional=True),
            Number("worth", "Worth in points", 0, MOST_POINTS, initial=1),
        ]
        return fields if view.accounts else None

    def make(self, table: AuctionTable, move: Move) -> None:
        gift = Bought(extra=move["extra"], name=move["name"], points=move["worth"])
        table.state.characters[move["who"]].gifts.append(gift)


class TakeExtra(AuctionRuling, verb="lose", label="Take away an extra"):
    help = "Its price isn't refunded."

    def fields(self, view: View) -> Fields:
        extras = [
            Option(f"{seat}-{number}", f"{view.names[seat]}: {extra_words(bought)}")
            for seat, sheet in view.sheets.items()
            for number, bought in enumerate(sheet.extras, 1)
        ]
        return [Choice("extra", "Extra", extras)]

    def make(self, table: AuctionTable, move: Move) -> None:
        seat, number = move["extra"].rsplit("-", 1)
        character, index = table.state.characters[seat], int(number) - 1
        if index < len(bought := character.purchases.extras):
            del bought[index]
        else:
            del character.gifts[index - len(bought)]
