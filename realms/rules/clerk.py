"""The clerk draws the cards, moves the money and writes the journal."""

from collections.abc import Iterable
from typing import Any

from realms.rules.facts import Annal
from realms.rules.state import Country
from realms.rules.view import Campaign
from tabletop.cards import Card
from tabletop.events import Chance, Fact
from tabletop.news import Mark, Marks


def draw(table: Campaign, why: str) -> Card:
    return table.state.deck.draw(table.dice, why)


def draw_for(table: Campaign, country: Country, why: str) -> Card:
    """The card for a country's own decision, which is the one foreseen if there is one (C5, C6)."""
    foreseen = table.state.foreseen.pop(country.key, None)
    return table.state.deck.release(foreseen.face, why) if foreseen else draw(table, why)


def discard_foreseen(table: Campaign) -> None:
    for foreseen in table.state.foreseen.values():
        table.state.deck.release(foreseen.face)
    table.state.foreseen = {}


def book(country: Country, heading: str, amount: int) -> None:
    """The only way in which a treasury changes, so that the accounts add up."""
    if amount:
        country.treasury += amount
        country.ledger[heading] = country.ledger.get(heading, 0) + amount


def transfer(payer: Country, payee: Country, heading: str, amount: int) -> int:
    """As much of `amount` as the payer has."""
    amount = max(0, min(amount, payer.treasury))
    book(payer, f"{heading} to {payee.name}", -amount)
    book(payee, f"{heading} from {payer.name}", amount)
    return amount


def tell(
    table: Campaign,
    text: str,
    rule: str,
    country: Country,
    working: Iterable[str] = (),
    dice: Iterable[Chance] = (),
    fact: Fact | None = None,
    news: Mark | Marks | None = None,
) -> None:
    """A lone mark of `news` is for the country's player, if it has one."""
    marks = {country.seat: news} if isinstance(news, Mark) else news
    table.tell(text, rule=rule, seat=country.seat, working=working, dice=dice, fact=fact, news=marks)


def annal(table: Campaign, *countries: Country, of: type[Annal] = Annal, **details: Any) -> Annal:
    world = table.state.world
    return of(year=world.year, season=world.season, countries=[country.key for country in countries], **details)
