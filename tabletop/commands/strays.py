"""Judges a line with no verb at its head: it is either talk or a command gone wrong."""

from dataclasses import dataclass
from typing import NamedTuple

from tabletop.commands.chat import FILLERS, SIGN_OFFS, WORDS_JUDGED, is_everyday, is_slip_for
from tabletop.commands.mending import nearest_command
from tabletop.commands.names import listed, spelling, words_of
from tabletop.commands.orders import Understood, read_order
from tabletop.commands.parts import PartFinder, Scope
from tabletop.commands.results import Command
from tabletop.commands.scanning import Scanner
from tabletop.commands.tokens import Gap
from tabletop.commands.writing import write_command
from tabletop.fields import is_blank
from tabletop.fields.base import quoted
from tabletop.offers import Offer

_SHORT_LINE = 4


class Mistake(NamedTuple):
    message: str
    suggestion: str = ""


@dataclass
class StrayLine:
    """`above` is the command just before the line, if any, and `above_arguments` the token after its verb."""

    scanner: Scanner
    at: int
    above: Command | None
    above_arguments: int
    where_one_signs: bool

    def __post_init__(self) -> None:
        self.source, self.lexicon = self.scanner.source, self.scanner.lexicon
        self.tokens = self.source.rest_of_line(self.at)[:WORDS_JUDGED]
        self.words = [token for token in self.tokens if not token.mark and token.text not in FILLERS]

    def mistake(self) -> Mistake | None:
        if [token.text for token in self.words] == ["final"]:
            return Mistake("Write “final” straight after the order that it is for.")
        return self._mistyped_verb() or self._buried_command() or self._loose_arguments()

    def _mistyped_verb(self) -> Mistake | None:
        for verb in self.lexicon.verbs.labels:
            words = words_of(verb)
            typed = spelling(self.tokens[: len(words)])
            if not is_everyday(self.tokens[0].text) and is_slip_for(typed, spelling(words)) and self._fits(len(words)):
                offer = next((offer for offer in self.lexicon.offers if offer.verb == verb), None)
                suggestion = nearest_command(self.scanner, offer, self.at + len(words)) if offer else verb
                return Mistake(self._no_such_verb(), suggestion)
        return None

    def _fits(self, verb_length: int) -> bool:
        """Whether what follows a near miss of a verb could be its arguments: "big thanks" is no bid."""
        vocabulary, rest = self.lexicon.vocabulary, self.tokens[verb_length:]
        if not rest:
            return not (self.where_one_signs and (self.above is None or self.tokens[0].gap == Gap.PARAGRAPH))
        first = rest[0]
        argument = vocabulary.knows(first) or first.kind == "number" or first.text in (":", "final")
        return first.mark == '"' or (argument and not vocabulary.is_talk(rest))

    def _buried_command(self) -> Mistake | None:
        """As in "I would like to bid psyche 40", which may be an order or a remark."""
        places = range(self.at + 1, self.at + len(self.tokens))
        for start in [each for each in places if self.lexicon.verbs.exact(self.source, each)][:3]:
            outcome = read_order(self.scanner, start)
            command = outcome.what if isinstance(outcome, Understood) else None
            if isinstance(command, Command) and (self.source[start - 1].mark == ":" or not is_blank(command.move.args)):
                written = write_command(command.offer, command.move, self.lexicon.offers)
                return Mistake("A command must start its line.", written)
        return None

    def _loose_arguments(self) -> Mistake | None:
        hangs_on = self._hangs_on()
        if not (hangs_on or self.lexicon.vocabulary.is_orders(self.tokens) or self._is_terse_order()):
            return None
        if self.above and (hangs_on or self._first_argument(self.above.offer) is not None):
            suggestion = nearest_command(self.scanner, self.above.offer, self.above_arguments, through=self.at)
            return Mistake("This is no command, and I can't fit it to the command above.", suggestion)
        starts = [(found, offer) for offer in self.lexicon.offers if (found := self._first_argument(offer))]
        start, offer = min(starts, key=lambda pair: pair[0], default=((0, 0, self.at), self.lexicon.offers[0]))
        return Mistake(self._no_such_verb(), nearest_command(self.scanner, offer, start[2]))

    def _first_argument(self, offer: Offer) -> tuple[int, int, int] | None:
        """Where this offer's arguments could start, ranked: a bare number fits many offers, so a name counts more."""
        finder = PartFinder(self.scanner, guess=True)
        places = range(self.at, self.at + min(len(self.tokens), 2 * _SHORT_LINE))
        parts = [(at, part) for at in places if (part := finder.best(Scope(offer.fields), at))]
        return min(((self.source[at].kind != "word", -part.match.fit, at) for at, part in parts), default=None)

    def _hangs_on(self) -> bool:
        """Whether the line, directly under a command, reads like more of it."""
        vocabulary, above = self.lexicon.vocabulary, self.above
        if not above or not above.offer.fields or self.tokens[0].gap == Gap.PARAGRAPH or not self.words:
            return False
        if self.words[0].text in SIGN_OFFS or vocabulary.is_talk(self.tokens) or self._is_name():
            return False
        amount = len(self.tokens) <= _SHORT_LINE and any(token.kind == "number" for token in self.tokens)
        unfinished = is_blank(above.move.args) or self.source[self.at - 1].mark in (",", ";")
        return amount or unfinished or any(map(vocabulary.knows, self.words))

    def _is_terse_order(self) -> bool:
        """As in "banish bob", where there is no such verb."""
        vocabulary = self.lexicon.vocabulary
        if not 2 <= len(self.words) <= _SHORT_LINE or vocabulary.is_talk(self.tokens) or self._is_name():
            return False
        return not is_everyday(self.words[0].text) and all(map(vocabulary.knows, self.words[1:]))

    def _is_name(self) -> bool:
        capitals = all(self.source.text[token.start].isupper() for token in self.words)
        return capitals and (self.where_one_signs or self.at == 0)

    def _no_such_verb(self) -> str:
        verbs = listed((verb.replace("_", " ") for verb in self.lexicon.verbs.labels), 20)
        return f"{quoted(self.source.typed(self.at, self.at + 1))} is not a command now. You can send: {verbs}."
