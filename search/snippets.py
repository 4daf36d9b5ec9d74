"""The few words around a hit."""

from dataclasses import dataclass

from prose.text import plain_text
from search.words import WORD, Term, indexed, words_of

BEFORE, LENGTH = 70, 240


@dataclass(frozen=True)
class Piece:
    text: str
    sought: bool = False


def snippet(text: str, terms: list[Term], markdown: bool = True) -> list[Piece]:
    """From the paragraph that has most of the terms. It gives no spoiler away."""

    def worth(paragraph: str) -> int:
        words = indexed(paragraph)
        return sum(term.is_in(words) for term in terms)

    paragraphs = text.split("\n\n")
    place = max(range(len(paragraphs)), key=lambda place: worth(paragraphs[place]))
    shown = ""
    while place < len(paragraphs) and len(shown) < LENGTH:
        shown += " " + (plain_text(paragraphs[place], spoilers=False) if markdown else paragraphs[place])
        place += 1
    return _marked(" ".join(shown.split()), terms)


def _marked(text: str, terms: list[Term]) -> list[Piece]:
    sought = [found for found in WORD.finditer(text) if _is_sought(found[0], terms)]
    first = sought[0].start() if sought else 0
    start = text.rfind(" ", max(first - 2 * BEFORE, 0), max(first - BEFORE, 0)) + 1 or max(first - 2 * BEFORE, 0)
    end = len(text) if len(text) <= start + LENGTH else max(text.rfind(" ", 0, start + LENGTH), first + BEFORE)
    pieces = [Piece("… ")] if start else []
    for found in sought:
        if found.end() <= end:
            pieces += [Piece(text[start : found.start()]), Piece(found[0], sought=True)]
            start = found.end()
    return [*pieces, Piece(text[start:end] + (" …" if end < len(text) else ""))]


def _is_sought(typed: str, terms: list[Term]) -> bool:
    return any(term.has(word) for word in words_of(typed) for term in terms)
