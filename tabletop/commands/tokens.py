"""Cuts text into words, numbers and marks. Case, accents, dashes and most other punctuation carry no meaning."""

import re
import unicodedata
from bisect import bisect_left
from enum import IntEnum
from typing import Literal, NamedTuple

DOUBLE_QUOTES = '"“”„‟«»″＂'
SINGLE_QUOTES = "'‘’‚′"
DASHES = "-‐‑‒–—―−﹣－"

_LETTER = r"[^\W\d_]"
_TOKEN = re.compile(
    rf"(?P<word>{_LETTER}(?:{_LETTER}|[\u0300-\u036f\xad]|[{SINGLE_QUOTES}](?={_LETTER}))*+)"
    r"|(?P<number>\d++(?:\.\d++)?)"
    rf"|(?P<mark>[,;:=/?#()\[\]{{}}，；：（）、]|(?<![^\W_])[{DOUBLE_QUOTES}{SINGLE_QUOTES}]|[{DOUBLE_QUOTES}](?=\w))"
)
_MARKS = (
    dict(zip("[{（]}）=：，、；", "((()))::,,;", strict=True))
    | dict.fromkeys(DOUBLE_QUOTES, '"')
    | dict.fromkeys(SINGLE_QUOTES, "'")
)
_PLAIN_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"})
# Mail programs wrap somewhere between these widths.
_NARROWEST_WRAP, _WIDEST_WRAP = 64, 80


class Gap(IntEnum):
    """What comes between a token and the one before."""

    SPACE = 0
    WRAP = 1
    LINE = 2
    PARAGRAPH = 3


class Token(NamedTuple):
    kind: Literal["word", "number", "mark", "end"]
    text: str
    start: int
    end: int
    line: int
    gap: Gap

    @property
    def mark(self) -> str:
        return self.text if self.kind == "mark" else ""


def fold(word: str) -> str:
    if word.isascii() and word.isalpha():
        return word.lower()
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word).casefold())).translate(_PLAIN_LETTERS)


def is_wrapped(above: str, below: str) -> bool:
    """Whether the next word wouldn't have fitted, so that a mail program may have made this line break."""
    above, words = above.rstrip(), below.split(maxsplit=1)
    return bool(above and words) and len(above) <= _WIDEST_WRAP and len(above) + 1 + len(words[0]) > _NARROWEST_WRAP


def line_tokens(line: str, offset: int = 0, number: int = 0, gap: Gap = Gap.SPACE) -> list[Token]:
    tokens = []
    for found in _TOKEN.finditer(line):
        place = offset + found.start(), offset + found.end(), number, gap
        if found["word"]:
            tokens.append(Token("word", fold(found[0]), *place))
        else:
            tokens.append(Token("number" if found["number"] else "mark", _MARKS.get(found[0], found[0]), *place))
        gap = Gap.SPACE
    return tokens


class Source:
    """A letter's text and tokens. Past the last token there is always an `end`."""

    def __init__(self, text: str) -> None:
        self.text = re.sub(r"\r\n?", "\n", text)
        self.lines = self.text.split("\n")
        self.offsets: list[int] = []
        self.tokens: list[Token] = []
        offset, gap = 0, Gap.PARAGRAPH
        for number, line in enumerate(self.lines):
            self.offsets.append(offset)
            if gap == Gap.LINE and is_wrapped(self.lines[number - 1], line):
                gap = Gap.WRAP
            found = [] if line.lstrip().startswith(">") else line_tokens(line, offset, number, gap)
            self.tokens += found
            offset, gap = offset + len(line) + 1, Gap.LINE if found else Gap.PARAGRAPH
        self._end = Token("end", "", len(self.text), len(self.text), len(self.lines) - 1, Gap.PARAGRAPH)

    def __getitem__(self, at: int) -> Token:
        return self.tokens[at] if 0 <= at < len(self.tokens) else self._end

    def index_at(self, offset: int) -> int:
        return bisect_left(self.tokens, offset, key=lambda token: token.start)

    def next_line(self, at: int) -> int:
        """The first token after this token's line."""
        return max(at + 1, bisect_left(self.tokens, self[at].line + 1, key=lambda token: token.line))

    def rest_of_line(self, at: int) -> list[Token]:
        return self.tokens[at : self.next_line(at)]

    def typed(self, at: int, end: int) -> str:
        return self.text[self[at].start : self[end - 1].end]

    def before(self, at: int) -> str:
        """The characters between this token and the one before."""
        return self.text[self[at - 1].end if at else 0 : self[at].start]
