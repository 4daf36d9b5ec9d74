"""Reads single values (a name, a number, a place, a quoted text) at a given token, without moving on."""

from collections.abc import Sequence
from functools import cached_property

from tabletop.commands.chat import Vocabulary, is_everyday, option_labels
from tabletop.commands.names import Fit, Match, Names
from tabletop.commands.results import Misread
from tabletop.commands.texts import closing_quote, unquote
from tabletop.commands.tokens import DASHES, Gap, Source
from tabletop.fields import Field
from tabletop.offers import Offer

REQUESTS = ("help", "status")
_MOST_DIGITS = 12
NAME_REACH = 600
_MOST_GUESSES = 300


class Lexicon:
    """The names in some offers, each set indexed when first needed."""

    def __init__(self, offers: Sequence[Offer]) -> None:
        self.offers = offers
        self.verbs = Names([*((offer.verb, offer.label) for offer in offers), *((word, word) for word in REQUESTS)])
        self._names: dict[tuple[int, ...], Names] = {}

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.offers)

    def options(self, field: Field) -> Names:
        if (id(field),) not in self._names:
            self._names[id(field),] = Names(option_labels(field))
        return self._names[id(field),]

    def fields(self, fields: Sequence[Field]) -> Names:
        key = (0, *map(id, fields))
        if key not in self._names:
            self._names[key] = Names((field.name, field.label) for field in fields)
        return self._names[key]


class Scanner:
    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self.source = Source(text)
        self.lexicon = lexicon
        self._closings: dict[tuple[int, int | None], int | None] = {}
        # Hundreds of unclosed quotes would each be followed to the end of the letter, so they share one allowance.
        self._reach = 8 * len(text)
        self._guesses: dict[tuple[int, int], list[Match]] = {}

    def closing(self, at: int, reach: int | None = None) -> int | None:
        """Where the quote that opens at this token closes, if one does."""
        if self.source[at].mark not in ('"', "'"):
            return None
        if (at, reach) not in self._closings:
            text, start = self.source.text, self.source[at].start
            closing = self._closings[at, reach] = closing_quote(text, start, reach or max(self._reach, NAME_REACH))
            self._reach -= 0 if reach else (closing or len(text)) - start
        return self._closings[at, reach]

    def quoted(self, at: int, *, prose: bool = False) -> tuple[str, int] | None:
        """The text, and the token after it."""
        if (closing := self.closing(at)) is None:
            return None
        return unquote(self.source.text, self.source[at].start, closing, prose=prose), self.source.index_at(closing + 1)

    def names(self, names: Names, at: int, *, guess: bool = False) -> list[Match]:
        """Best first."""
        if self.closing(at, NAME_REACH) is not None and (quoted := self.quoted(at)):
            keys = names.lookup(quoted[0])
            return [Match(Fit.EXACT, quoted[1], keys)] if keys else []
        if matches := names.exact(self.source, at):
            return matches
        if is_everyday(self.source[at].text):
            return []
        return names.shortened(self.source, at) or (self._guessed(names, at) if guess else [])

    def _guessed(self, names: Names, at: int) -> list[Match]:
        """Guessing compares a word with every name, so a letter gets only so much of it."""
        if (id(names), at) not in self._guesses and len(self._guesses) < _MOST_GUESSES:
            self._guesses[id(names), at] = names.guessed(self.source, at)
        return self._guesses.get((id(names), at), [])

    def sign(self, at: int) -> str:
        """A dash is a minus only when it touches the number and not the word before: "psyche-40" is forty."""
        between = self.source.before(at)
        if between.endswith("+"):
            return "+"
        apart = len(between) > 1 or bool(self.source[at - 1].mark)
        return "-" if apart and between.endswith(tuple(DASHES)) else ""

    def integer(self, at: int) -> tuple[int, int]:
        """The number at this token, which may have commas between its thousands, and the token after it."""
        source = self.source
        digits, end = source[at].text, at + 1
        while source[end].mark == "," and len(source.typed(end, end + 2)) == 4 and source[end + 1].text.isdecimal():
            if len(source[end + 1].text) != 3 or len(digits) > _MOST_DIGITS:
                break
            digits, end = digits + source[end + 1].text, end + 2
        if not digits.isdecimal() or len(digits) > _MOST_DIGITS:
            raise Misread(f"{digits[:20]} is not a whole number of a usable size.", at)
        return int(self.sign(at) + digits), end

    def coordinates(self, at: int) -> tuple[list[float], int] | None:
        """As in 12/30, 12,30, 12 30 or (12, 30)."""
        source = self.source
        bracketed = source[at].mark == "("
        first = at + bracketed
        second = first + 1 + (source[first + 1].mark in ("/", ",") or source[first + 1].text == "x")
        if not source[first].kind == source[second].kind == "number" or source[second].gap == Gap.PARAGRAPH:
            return None
        if bracketed and source[second + 1].mark != ")":
            return None
        return [float(self.sign(each) + source[each].text) for each in (first, second)], second + 1 + bracketed
