"""A pack of 52 playing cards that lasts from move to move."""

from typing import Self

from tabletop.dice import Dice
from tabletop.events import Shown
from tabletop.model import Model

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = "♠♥♦♣"
PACK = tuple(rank + suit for suit in SUITS for rank in RANKS)
_SPOKEN = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}


def rank_name(rank: int) -> str:
    """Such as "Ace" or "7"."""
    return _SPOKEN.get(rank, str(rank))


class Card(int):
    """A card's rank, from Ace 1 to King 13, which remembers its face ("K♠") for the journal."""

    face: str
    why: str

    def __new__(cls, face: str, why: str = "") -> Self:
        if face not in PACK:
            raise ValueError(f"“{face}” isn't a playing card.")
        card = super().__new__(cls, RANKS.index(face[:-1]) + 1)
        card.face, card.why = face, why
        return card

    def __getnewargs__(self) -> tuple[str, str]:  # type: ignore[override]
        return self.face, self.why

    @property
    def red(self) -> bool:
        return self.face[-1] in "♥♦"

    def shown(self) -> Shown:
        return Shown(why=self.why, kind="card", faces=[self.face])


class Deck(Model):
    """The cards not yet drawn, always in the order of a new pack. A draw picks one, so there is no top card to leak.

    `held` cards have been drawn but not yet played, and stay out when the deck is refilled.
    """

    left: list[str] = list(PACK)
    held: list[str] = []

    def draw(self, dice: Dice, why: str) -> Card:
        if not self.left:
            self.left = [face for face in PACK if face not in self.held]
        return Card(self.left.pop(dice.below(len(self.left), why)), why)

    def hold(self, dice: Dice, why: str) -> Card:
        """Draw a card to be played later, with `release`."""
        card = self.draw(dice, why)
        self.held.append(card.face)
        return card

    def release(self, face: str, why: str = "") -> Card:
        self.held.remove(face)
        return Card(face, why)
