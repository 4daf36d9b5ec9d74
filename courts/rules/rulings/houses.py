"""Rulings on what a house has: points, cards, claims, modifiers and a spouse."""

from courts.rules.cards import USES, a_card, spend
from courts.rules.fortunes import enlist, gain
from courts.rules.rulings.base import RULE, Decree, house, presented, refusal, who
from courts.rules.tables import PRIVATEERING
from courts.rules.view import CourtTable, View
from tabletop.fields import Choice, Field, Number, Option
from tabletop.offers import Move, Offer
from tabletop.wording import counted

MOST_POINTS, MOST_CARDS = 1000, 20
SECRET_CARDS = [Option(card, card.title()) for card in USES if card != "counselor"]
CHANGE = Choice("change", "Change", [Option("give", "Give it"), Option("take", "Take it away")], initial="give")


class Points(Decree):
    def offer(self, view: View) -> Offer:
        amounts = [
            Number(unit.lower(), f"{unit} to add", -MOST_POINTS, MOST_POINTS, optional=True) for unit in ("PP", "IP")
        ]
        help = "A number below 0 takes points away, until none are left."
        return Offer("points", "Give or take PP and IP", [house(view), *amounts], help=help, rule=RULE)

    def enact(self, table: CourtTable, move: Move) -> None:
        if not (move["pp"] or move["ip"]):
            raise refusal("Give an amount of PP or of IP.", "pp")
        gain(table, move["house"], move["pp"] or 0, move["ip"] or 0)


class GiveCards(Decree):
    def offer(self, view: View) -> Offer:
        fields = [house(view), Choice("card", "Card", SECRET_CARDS), _count()]
        return Offer("give-cards", "Give cards", fields, help="Rivals learn only how many.", rule=RULE)

    def enact(self, table: CourtTable, move: Move) -> None:
        table.state.secrets[move["house"]].hand += [move["card"]] * move["count"]


class TakeCards(Decree):
    """A GM who plays can't name the card: the size of the hand afterwards would show whether it was held."""

    def offer(self, view: View) -> Offer | None:
        fields: list[Field] = [house(view), _count()]
        if view.secrets:
            fields.insert(1, Choice("card", "Card", SECRET_CARDS, optional=True))
        help = f"The newest cards go{', unless you name a kind' if view.secrets else ''}."
        return (
            Offer("take-cards", "Take cards away", fields, help=help, rule=RULE) if any(view.hands.values()) else None
        )

    def enact(self, table: CourtTable, move: Move) -> None:
        seat, count, card = move["house"], move["count"], move.args.get("card")
        hand = table.state.secrets[seat].hand
        if count > len(hand):
            raise refusal(f"{table.name(seat)} holds {counted(len(hand), 'card')}.", "count")
        if not card:
            del hand[-count:]
        elif (held := spend(table, seat, card, count)) < count:
            words = f"holds only {held} of those" if held else f"doesn't hold {a_card(card)}"
            raise refusal(f"{table.name(seat)} {words}.", "card")


def _count() -> Number:
    return Number("count", "How many", 1, MOST_CARDS, initial=1)


class Claim(Decree):
    """It is never refused, which would tell a GM who plays what the house holds."""

    def offer(self, view: View) -> Offer:
        fields = [house(view), who(view, presented(view, "courtier", "henchman", "royal"), "A claim on"), CHANGE]
        return Offer("counter", "Give or take a loyalty counter", fields, help="Rivals don't see it.", rule=RULE)

    def enact(self, table: CourtTable, move: Move) -> None:
        counters = table.state.secrets[move["house"]].counters
        if move["change"] == "take" and move["who"] in counters:
            counters.remove(move["who"])
        elif move["change"] == "give" and move["who"] not in counters:
            counters.append(move["who"])


class Modifier(Decree):
    def offer(self, view: View) -> Offer | None:
        most = view.tables.printed.most_modifier
        tables = [Option(key, each.name) for key, each in view.tables.pastimes.items() if key != PRIVATEERING]
        fields = [house(view), Choice("table", "Table", tables), Number("to", "Modifier", -most, most, initial=0)]
        return Offer("modifier", "Set a table modifier", fields, rule=RULE) if tables else None

    def enact(self, table: CourtTable, move: Move) -> None:
        modifiers = table.state.court.houses[move["house"]].modifiers
        modifiers.pop(move["table"], None)
        if move["to"]:
            modifiers[move["table"]] = move["to"]


class Condition(Decree):
    def offer(self, view: View) -> Offer | None:
        conditions = [
            Option("counselor", "A Counselor card"),
            Option("favour", "The monarch's favour", "until the next turn ends"),
            Option("gout", "Gout", "next turn"),
            Option("bribe", "This turn's try at a bribe"),
        ]
        fields = [house(view), Choice("what", "What", conditions), CHANGE]
        label = "Give or take a Counselor card, favour, gout or a bribe"
        return Offer("condition", label, fields, rule=RULE) if view.court.turn else None

    def enact(self, table: CourtTable, move: Move) -> str:
        court, given = table.state.court, move["change"] == "give"
        house, noble = court.houses[move["house"]], court.noble(move["house"])
        match move["what"]:
            case "counselor":
                noble.counselor = given
            case "favour":
                house.favoured = court.turn + 1 if given else 0
            case "gout":
                house.gout = court.turn + 1 if given else 0
            case "bribe":
                house.bribed = 0 if given else court.turn
        return f"{noble.name} is {'now' if noble.counselor else 'no longer'} a Counselor"


class Marry(Decree):
    def offer(self, view: View) -> Offer | None:
        spouse = who(view, presented(view, "courtier"), "Spouse", optional=True, help="Left out, the marriage ends.")
        help = "The spouse joins the house, and brings no PP. A former spouse stays on as a follower."
        offer = Offer("marry", "Make or end a marriage", [house(view), spouse], help=help, rule=RULE)
        return offer if view.court.turn else None

    def enact(self, table: CourtTable, move: Move) -> str:
        court, seat = table.state.court, move["house"]
        if move["who"]:
            enlist(table, court.people[move["who"]], seat)
        court.houses[seat].spouse = move["who"]
        state = f"married to {court.people[move['who']].name}" if move["who"] else "no longer married"
        return f"{court.noble(seat).name} is {state}"
