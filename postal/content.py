"""What a letter says. It is stored once, and shown as text, as HTML and in the app."""

from datetime import datetime
from itertools import groupby
from typing import Literal

from campaigns.markup.writing import links_in
from campaigns.visit import Visit
from pictures import references
from tabletop.model import Model


class Block(Model):
    """A link has a `path`, or the `prompt` that it opens: that link is signed as it is sent, and never stored.

    Prose is Markdown, and `links` has a path for each of its [[names]] that the letter's reader may follow.
    """

    kind: Literal["heading", "label", "words", "aside", "warning", "items", "code", "post", "prose", "link", "picture"]
    text: str = ""
    items: list[str] = []
    at: datetime | None = None
    path: str = ""
    prompt: str = ""
    links: dict[str, str] = {}
    small: bool = False  # Whether its pictures are portraits.

    @property
    def voices(self) -> list[tuple[bool, str]]:
        """A post's stretches, and whether each was typed. The rest are the server's own words for its rolls."""
        runs = groupby(self.text.split("\n"), lambda line: line.startswith("|"))
        return [(typed, "\n".join(line[2:] if typed else line for line in lines)) for typed, lines in runs]


def heading(text: str) -> Block:
    return Block(kind="heading", text=text)


def label(text: str) -> Block:
    return Block(kind="label", text=text)


def words(text: str, at: datetime | None = None) -> Block:
    """`at` follows the text, in the reader's zone."""
    return Block(kind="words", text=text, at=at)


def aside(text: str) -> Block:
    return Block(kind="aside", text=text)


def warning(text: str) -> Block:
    return Block(kind="warning", text=text)


def items(lines: list[str]) -> Block:
    return Block(kind="items", items=lines)


def code(text: str) -> Block:
    return Block(kind="code", text=text)


def post(text: str) -> Block:
    """As `talk.writing.as_text` gives it."""
    return Block(kind="post", text=text)


def prose(text: str, reader: Visit) -> Block:
    return Block(kind="prose", text=text, links=links_in(text, reader))


def portrait(key: str, name: str) -> Block:
    return Block(kind="prose", text=references.markdown(key, name), small=True)


def link(text: str, path: str = "", prompt: str = "") -> Block:
    return Block(kind="link", text=text, path=path, prompt=prompt)


PICTURE = Block(kind="picture")
