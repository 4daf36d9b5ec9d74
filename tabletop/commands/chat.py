"""Tells ordinary talk from an attempt at a command, by the words that each uses."""

from collections.abc import Iterable, Iterator, Sequence

from tabletop.commands.names import words_of
from tabletop.commands.tokens import Token
from tabletop.fields import Allocation, Choice, Field, Group, Point, Route, Rows, Subset
from tabletop.offers import Offer


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


WORDS_JUDGED = 40
FILLERS = _words("and then to on at the a an with for of in into via by x please")
GREETINGS = _words("hi hello hey hiya dear greetings morning evening ok okay right well yes sure")
LEAD_INS = _words("i ill we will shall please then and also now so")
SIGN_OFFS = _words("thanks thank thx ta cheers regards best yours sincerely love bye goodbye warmly kind cordially")
_TALK = (
    GREETINGS
    | SIGN_OFFS
    | _words(
        "i im ill ive id me my mine you your youre we us our he him his she her they them their it its this that these"
        " those is isnt are was were be been am have has had do dont does did can cant could would should will wont"
        " not what why how when who if but so very really just good great nice sorry see hope everyone all again soon"
        " later here there too night luck fun"
    )
)


def is_everyday(word: str) -> bool:
    return word in _TALK or word in FILLERS


def option_labels(field: Field) -> list[tuple[str, str]]:
    """The keys and labels of whatever can be named as this field's value."""
    match field:
        case Choice() | Subset():
            return [(option.key, option.label) for option in field.options]
        case Allocation():
            return [(share.key, share.label) for share in field.shares]
        case Point():
            return [(name, name) for name in field.landmarks]
        case Route():
            return option_labels(field.stop)
    return []


def _names_in(fields: Sequence[Field]) -> Iterator[str]:
    for field in fields:
        yield from (field.name, field.label)
        for pair in option_labels(field):
            yield from pair
        if isinstance(field, Group | Rows):
            yield from _names_in(field.fields)


def _slips(word: str) -> set[str]:
    """Two words that share one of these differ by about one slip of the finger."""
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))} if 3 <= len(word) <= 30 else {word}


def is_slip_for(typed: str, word: str) -> bool:
    return not is_everyday(typed) and not _slips(typed).isdisjoint(_slips(word))


class Vocabulary:
    """The words in some offers' fields and options."""

    def __init__(self, offers: Iterable[Offer]) -> None:
        names = {name for offer in offers for name in _names_in(offer.fields)}
        self._words = {token.text for name in names for token in words_of(name) if token.kind == "word"}
        self._near = {word[0] + slip for word in self._words if len(word) > 3 for slip in _slips(word[1:])}
        self._near |= {word[:length] for word in self._words for length in range(3, len(word))}

    def knows(self, token: Token) -> bool:
        if token.kind != "word" or is_everyday(token.text):
            return False
        # Few slips are in the first letter, and allowing one there would turn "call" into "wall".
        slips = {token.text[:1] + slip for slip in _slips(token.text[1:])}
        return token.text in self._words or not self._near.isdisjoint(slips)

    def is_talk(self, line: Sequence[Token]) -> bool:
        """It has everyday words such as "my" or "is", and is mostly not the game's."""
        words = [token for token in line if not token.mark and token.text not in FILLERS]
        ours = sum(token.kind == "number" or self.knows(token) for token in words)
        return any(token.text in _TALK for token in words) and ours * 2 <= len(words)

    def is_orders(self, line: Sequence[Token]) -> bool:
        """It pairs the game's words with numbers, and says little else."""
        words = [token for token in line if not token.mark and token.text not in FILLERS]
        known, numbers = sum(map(self.knows, words)), sum(token.kind == "number" for token in words)
        ends_in_amount = len(words) > 1 and self.knows(words[-2]) and words[-1].kind == "number"
        return ends_in_amount or (bool(known and numbers) and (known + numbers) * 2 >= len(words))
