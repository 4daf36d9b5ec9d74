import hashlib
import hmac
from collections.abc import Iterable, Sequence
from random import Random
from typing import Self

from tabletop.events import Fact, Shown
from tabletop.model import Model

SPAN = 1 << 256


def commitment(secret: bytes) -> str:
    """Published when a campaign starts, so that the secret can't be swapped once the stakes are known."""
    return hashlib.sha256(secret).hexdigest()


class Committed(Fact, name="dice-committed"):
    """The draws of this entry and of later ones come from the secret with this hash, until another is committed to.

    `rules` is the fingerprint of the rules' code at the time. Everyone sees this, so it holds no draw's number.
    """

    sha256: str
    rules: str


def draw(secret: bytes, number: int, bound: int) -> int:
    """Draw `number` of a campaign, from 0 to `bound` - 1. A digest that would favour low values is hashed again."""
    digest = hmac.digest(secret, str(number).encode(), "sha256")
    while (value := int.from_bytes(digest)) >= SPAN - SPAN % bound:
        digest = hmac.digest(secret, digest, "sha256")
    return value % bound


class Draw(Model):
    number: int
    bound: int
    value: int
    why: str


class Dice:
    """A campaign's one source of chance. `count` is the number of the next draw, and never goes back."""

    def __init__(self, secret: bytes, count: int = 0) -> None:
        self.secret = secret
        self.count = count
        self.draws: list[Draw] = []

    def below(self, bound: int, why: str) -> int:
        if bound < 1:
            raise ValueError(f"There is nothing to draw from for {why}.")
        value = self._value(bound)
        self.draws.append(Draw(number=self.count, bound=bound, value=value, why=why))
        self.count += 1
        return value

    def generator(self, why: str) -> Random:
        return Random(self.below(1 << 53, why))

    def _value(self, bound: int) -> int:
        return draw(self.secret, self.count, bound)

    def derive(self, purpose: str) -> str:
        """An unguessable value that is not a draw: a receipt's salt, a bot's whims."""
        return hmac.digest(self.secret, f"derive:{purpose}".encode(), "sha256").hex()[:32]


class LoadedDice(Dice):
    """For tests: the next draws are `faces`, counted from 1 as on a die. After them it draws as usual."""

    def __init__(self, faces: Iterable[int] = (), secret: bytes = b"loaded") -> None:
        super().__init__(secret)
        self.faces = list(faces)

    def _value(self, bound: int) -> int:
        if not self.faces:
            return super()._value(bound)
        face = self.faces.pop(0)
        if not 1 <= face <= bound:
            raise ValueError(f"The next loaded face is {face}, but the draw is from 1 to {bound}.")
        return face - 1


class Roll(int):
    """The total of some dice, which remembers its faces for the journal."""

    faces: tuple[int, ...]
    sides: int
    why: str

    def __new__(cls, faces: Sequence[int], sides: int, why: str) -> Self:
        roll = super().__new__(cls, sum(faces))
        roll.faces, roll.sides, roll.why = tuple(faces), sides, why
        return roll

    def __getnewargs__(self) -> tuple[tuple[int, ...], int, str]:  # type: ignore[override]
        return self.faces, self.sides, self.why

    def shown(self) -> Shown:
        return Shown(why=self.why, kind=f"d{self.sides}", faces=[str(face) for face in self.faces])
