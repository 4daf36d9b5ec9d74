"""Text as the index knows it: words without case, accents or a plural's s. Both databases are given the same words."""

import re
import unicodedata
from dataclasses import dataclass

from campaigns.lobby import Refused

LONGEST_QUERY = 200
LONGEST_WORD = 40
SHORTEST_START = 3

# Chinese and Japanese have no spaces, so each of their characters is a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}](?:[^\W_{_UNSPACED}]|[\u0300-\u036f])*")
_ACCENTS = re.compile("[\u00ad\u0300-\u036f\u0591-\u05bd\u064b-\u0655]")
# Unicode doesn't take these apart.
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})
_PICTURE = re.compile(r"\(picture:\w+\)")
_TERM = re.compile(r'"([^"]+)"|([^\s"]+)')


def words_of(text: str) -> list[str]:
    text = _PICTURE.sub(" ", text)
    if text.isascii():
        text = text.lower()
    else:
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_LETTERS)
    return [_singular(word)[:LONGEST_WORD] for word in WORD.findall(text)]


def _singular(word: str) -> str:
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith("ss") else word


def indexed(text: str) -> str:
    return " ".join(words_of(text))


@dataclass(frozen=True)
class Term:
    """Words that must stand together. If it is `open`, the last is only the start of a word."""

    words: tuple[str, ...]
    open: bool

    def is_in(self, text: str) -> bool:
        """For text that is `indexed`."""
        return f" {' '.join(self.words)}{'' if self.open else ' '}" in f" {text} "

    def has(self, word: str) -> bool:
        return word in self.words or (self.open and word.startswith(self.words[-1]))


def terms_of(query: str) -> list[Term]:
    """Nothing typed is an operator, but for quotation marks and a closing star."""
    if len(query) > LONGEST_QUERY:
        raise Refused(f"A search can have at most {LONGEST_QUERY} characters.")
    terms = []
    for phrase, single in _TERM.findall(re.sub("[“”]", '"', query)):
        if words := words_of(phrase or single):
            terms.append(Term(tuple(words), open=single.endswith("*") and len(words[-1]) >= SHORTEST_START))
    return list(dict.fromkeys(terms))


def matches(terms: list[Term], text: str) -> bool:
    words = indexed(text)
    return all(term.is_in(words) for term in terms)
