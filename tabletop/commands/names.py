"""Finds which verb, field or option some typed words name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from tabletop.commands.tokens import Gap, Source, Token, line_tokens

_MOST_WORDS = 16


class Fit(IntEnum):
    GUESSED = 0
    SHORTENED = 1
    EXACT = 2


class Match(NamedTuple):
    """More than one key means that the words are ambiguous."""

    fit: Fit
    end: int
    keys: tuple[str, ...] = ()


def spelling(tokens: Sequence[Token]) -> str:
    """The same however the words are spaced or hyphenated. Two numbers never run together."""
    return "".join(
        "." + token.text if at and token.kind == tokens[at - 1].kind == "number" else token.text
        for at, token in enumerate(tokens)
    )


def words_of(name: str) -> list[Token]:
    return [token for token in line_tokens(name) if not token.mark]


class Names:
    """Keys with their labels. A key outranks another's label, and a whole label outranks part of one."""

    def __init__(self, labels: Iterable[tuple[str, str]]) -> None:
        self.labels = dict(labels)
        self._spellings: dict[str, list[str]] = {}
        briefly = {key: re.sub(r"(?i)^(?:the|an?) | [(—–].*|[,:].*", "", label) for key, label in self.labels.items()}
        for names in ({key: key for key in self.labels}, self.labels, briefly):
            rank = defaultdict(list)
            for key, name in names.items():
                tokens = line_tokens(name)
                if words := [token for token in tokens if not token.mark]:
                    for spelt in {spelling(words), spelling(tokens)}:
                        rank[spelt].append(key)
            self._spellings = rank | self._spellings
        self._beginnings = {spelt[:length] for spelt in self._spellings for length in range(1, len(spelt) + 1)}

    @cached_property
    def _tails(self) -> dict[str, list[tuple[str, list[str]]]]:
        """Each name from each of its words on, filed under its first two letters."""
        tails = defaultdict(list)
        for key, label in self.labels.items():
            for name in (key, label):
                words = [token.text for token in words_of(name)[:_MOST_WORDS]]
                for at, word in enumerate(words):
                    tails[word[:2]].append((key, words[at:]))
        return tails

    def lookup(self, name: str) -> tuple[str, ...]:
        return (name,) if name in self.labels else tuple(self._spellings.get(spelling(words_of(name)), ()))

    def exact(self, source: Source, at: int) -> list[Match]:
        """Longest first."""
        matches = []
        for end in range(at + 1, min(at + _MOST_WORDS, len(source.tokens)) + 1):
            if end > at + 1 and source[end - 1].gap == Gap.PARAGRAPH:
                break
            spelt = spelling(source.tokens[at:end])
            if keys := self._spellings.get(spelt):
                matches.append(Match(Fit.EXACT, end, tuple(keys)))
            if spelt not in self._beginnings:
                break
        return matches[::-1]

    def shortened(self, source: Source, at: int, *, from_start: bool = False) -> list[Match]:
        """Each typed word begins a word of the name, in order: "adv pat" for Advanced Pattern. Longest first."""
        if source[at].kind != "word" or len(source[at].text) < 2:
            return []
        found: dict[int, dict[str, None]] = defaultdict(dict)
        for key, words in self._tails.get(source[at].text[:2], ()):
            if from_start and not any(spelling(words_of(name)) == "".join(words) for name in (key, self.labels[key])):
                continue
            for end, word in enumerate(words, at + 1):
                token = source[end - 1]
                fits = token.text in (word, word + "s") or (token.kind == "word" and word.startswith(token.text))
                if not fits or (end > at + 1 and token.gap > Gap.WRAP):
                    break
                found[end][key] = None
        matches = [Match(Fit.SHORTENED, end, tuple(found[end])) for end in sorted(found, reverse=True)]
        return [self._by_first_word(match, source[at].text) for match in matches]

    def _by_first_word(self, match: Match, typed: str) -> Match:
        """Between Pattern and Advanced Pattern, "pat" means the first."""
        leading = [
            key
            for key in match.keys
            if any(spelling(words_of(name)).startswith(typed) for name in (key, self.labels[key]))
        ]
        return match._replace(keys=tuple(leading) or match.keys)

    def guessed(self, source: Source, at: int) -> list[Match]:
        """The name most like a mistyped one. Good for a suggestion, never for a move."""
        for end in (at + 1, at + 2):
            typed = spelling(source.tokens[at:end])[:40]
            if source[at].kind == "word" and (close := get_close_matches(typed, self._spellings, 1, 0.65)):
                return [Match(Fit.GUESSED, end, tuple(self._spellings[close[0]]))]
        return []


def listed(names: Iterable[str], most: int = 12) -> str:
    names = list(names)
    return (
        ", ".join(names) if len(names) <= most else f"{', '.join(names[: most - 2])} and {len(names) - most + 2} more"
    )
