"""Offers like the games' own, with every kind of field."""

from tabletop.fields import Allocation, Choice, Flag, Group, Number, Option, Point, Route, Rows, Share, Subset, Text
from tabletop.offers import Offer


def options(*labels):
    return [Option(label.lower(), label) for label in labels]


SHARES = [
    Share("psyche", "Psyche", held=10),
    Share("strength", "Strength"),
    Share("stealth", "Stealth"),
    Share("pattern", "Pattern Imprint", least=50, most=50),
]
PEOPLE = [*options("Ann", "Bob"), Option("n7", "Éowyn O’Neill"), Option("cy", "Cy", barred="he is in exile.")]
HEXES = [Option(f"{column}{row}", f"{column.upper()}{row}") for column in "abcdefgh" for row in range(1, 13)]
PLACE = Point("place", "Place", 48, 36, landmarks={"Old Mill": (12, 30)})
ORDER = [Route("move", "Move", PLACE), Choice("stance", "Stance", options("Hold", "Charge"), optional=True)]

BID = Offer("bid", "Place your bids", [Allocation("bids", "Bids", SHARES, 100)], rule="A3")
INVITE = Offer("invite", "Invite", [Subset("guests", "Guests", PEOPLE, most=3), Text("note", "Note", optional=True)])
SEND = Offer(
    "send",
    "Send a caravan",
    [
        Choice("from", "From", HEXES),
        Choice("to", "To", HEXES),
        Number("gold", "Gold", -5, 2000),
        Flag("secret", "Secret"),
    ],
)
BUILD = Offer(
    "build",
    "Build",
    [
        Rows("works", "Works", [Choice("kind", "Kind", options("Farm", "Wall")), Number("count", "Count", 1, 9)]),
        Number("tax", "Tax", 0, 5, optional=True),
    ],
)
ORDERS = Offer("orders", "Give orders", [Group(unit.lower(), unit, ORDER, optional=True) for unit in ("Pikes", "Bows")])
CHRONICLE = Offer("chronicle", "Write the chronicle", [Text("entry", "Entry", prose=True)])
PASS = Offer("pass", "Pass")
OFFERS = [BID, INVITE, SEND, BUILD, ORDERS, CHRONICLE, PASS, Offer("annex", "Annex"), Offer("buy_up", "Buy up")]
