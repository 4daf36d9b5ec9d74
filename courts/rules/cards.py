"""Cards and loyalty counters. A Counselor card lies face up; the rest are secret."""

from collections import Counter
from collections.abc import Sequence

from courts.rules.chronicle import tell
from courts.rules.headlines import about
from courts.rules.state import Card
from courts.rules.view import CourtTable
from tabletop.news import bad, good, minor, notable
from tabletop.wording import listed

USES: dict[Card, str] = {
    "counselor": "Lies face up. It adds to your Status and lets you counsel the monarch.",
    "scandal": "Spend it to expose a scandal.",
    "evidence": "Spent when you counsel an inquiry: it helps the roll, and leads straight to a hearing.",
    "support": "Spent in a usurpation, on either side.",
    "alibi": "Spend it to soften a hearing.",
}


def a_card(card: Card) -> str:
    return f"{'an' if card[0] in 'aeiou' else 'a'} {card.title()} card"


def hand_in_words(hand: Sequence[Card]) -> str:
    counts = sorted(Counter(hand).items())
    return listed([a_card(card) if count == 1 else f"{count} {card.title()} cards" for card, count in counts])


def deal(table: CourtTable, seat: str, counselors: bool = True) -> Card:
    """The deck depends only on what is public, so a draw says nothing of a rival's hand."""
    court = table.state.court
    noble = court.noble(seat)
    counts = dict(table.tables.deck)
    in_play = sum(court.noble(each).counselor for each in court.houses)
    counts["counselor"] = counts.get("counselor", 0) - in_play if counselors and not noble.counselor else 0
    card = table.pick([card for card, count in counts.items() for _ in range(count)], "a card")
    if card == "counselor":
        noble.counselor = True
        text = f"{noble.name} draws a Counselor card, and has the ear of the monarch."
        tell(table, text, "F29", noble, news=about(noble, good, "drew a Counselor card, and may counsel the monarch"))
    else:
        table.state.secrets[seat].hand.append(card)
    return card


def draw_card(table: CourtTable, seat: str, rule: str) -> None:
    if (card := deal(table, seat)) != "counselor":
        text = f"{table.state.court.noble(seat).name} draws {a_card(card)}."
        table.whisper(text, seat, rule=rule, news=minor(f"You drew {a_card(card)}", "card"))


def draw_counter(table: CourtTable, seat: str, rule: str) -> None:
    court, counters = table.state.court, table.state.secrets[seat].counters
    claimable = [
        person
        for key, person in court.people.items()
        if person.rank != "noble" and person.house != seat and key != court.monarch and key not in counters
    ]
    if claimable:
        person = table.pick(claimable, "a loyalty counter")
        counters.append(person.key)
        claim = f"a secret claim on {court.name(person)}"
        news = minor(f"You gained {claim}", "claim")
        table.whisper(f"{court.noble(seat).name} gains {claim}.", seat, rule=rule, news=news)


def spend(table: CourtTable, seat: str, card: Card, most: int = 1) -> int:
    """Discard up to `most` of a card, and say how many."""
    hand = table.state.secrets[seat].hand
    count = min(most, hand.count(card))
    for _ in range(count):
        hand.remove(card)
    return count


def steal(table: CourtTable, seat: str, victim: str, rule: str) -> None:
    court, secrets = table.state.court, table.state.secrets
    thief, loser = court.noble(seat), court.noble(victim)
    cards: list[Card] = list(secrets[victim].hand)
    if loser.counselor:
        cards.append("counselor")
    if not cards:
        text = f"{thief.name} searches {loser.name}'s desk, and finds it bare."
        return tell(table, text, rule, thief, loser, news={seat: notable(f"{loser.name} had no card for you to take")})
    card = table.pick(cards, "a stolen card")
    news = {
        seat: good(f"You stole {a_card(card)} from {loser.name}"),
        victim: bad(f"{thief.name} stole {a_card(card)} from you"),
    }
    if card == "counselor":
        loser.counselor, thief.counselor = False, True
        text = f"{thief.name} edges {loser.name} out of the monarch's confidence, and takes the Counselor card."
        return tell(table, text, "F29", thief, loser, news=news)
    secrets[victim].hand.remove(card)
    secrets[seat].hand.append(card)
    tell(table, f"{thief.name} makes off with one of {loser.name}'s cards.", rule, thief, loser)
    table.whisper(f"What {thief.name} took from {loser.name} was {a_card(card)}.", seat, victim, rule=rule, news=news)
