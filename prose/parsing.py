"""Regnal's Markdown: CommonMark with tables, ||spoilers|| and [[names]], and with no HTML."""

import re
import unicodedata
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, table
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

DEEPEST = 12
MOST_TABLE_ROWS = 300
# With a round bracket after it, it is the start of an ordinary link.
NAME = re.compile(r"\[\[([^\[\]|\n]{1,200})(?:\|([^\[\]\n]{1,200}))?\]\](?!\()")
PICTURE = re.compile(r"picture:([\w-]{1,64})", re.ASCII)


def name_key(name: str) -> str:
    """A name as it is looked up: whatever its case, accents, spacing and kind of apostrophe."""
    letters = unicodedata.normalize("NFKD", name.replace("’", "'").casefold())
    return " ".join("".join(each for each in letters if not unicodedata.combining(each)).split())


def _name(state: StateInline, silent: bool) -> bool:
    found = NAME.match(state.src, state.pos, state.posMax)
    if not found or not found[1].strip():
        return False
    if not silent:
        token = state.push("name", "", 0)
        token.content = (found[2] or "").strip() or found[1].strip()
        token.meta = {"key": name_key(found[1])}
    state.pos = found.end()
    return True


def _full_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A table's short rows are padded, so a wide heading over many of them would swell a post into megabytes."""
    if not table(state, start, end, True):
        return False
    bars = []
    for line in range(start, min(end, start + MOST_TABLE_ROWS + 3)):
        if state.isEmpty(line):
            break
        bars.append(state.src.count("|", state.bMarks[line], state.eMarks[line]))
    if len(bars) > MOST_TABLE_ROWS + 2 or bars[0] * len(bars) > 3 * sum(bars):
        return False
    return table(state, start, end, silent)


def _spoilers(state: StateCore) -> None:
    for block in state.tokens:
        if block.children and "||" in block.content:
            block.children = _pair_bars(list(_split_at_bars(block.children)))


def _split_at_bars(tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        if token.type == "text":
            yield from (Token("text", "", 0, content=piece) for piece in re.split(r"(\|\|)", token.content) if piece)
        else:
            yield token


def _pair_bars(tokens: list[Token]) -> list[Token]:
    """Both ends of a spoiler must be inside the same emphasis or link."""
    opened: list[int | None] = [None]
    for place, token in enumerate(tokens):
        if token.nesting == 1:
            opened.append(None)
        elif token.nesting == -1:
            opened.pop()
        elif token.type == "text" and token.content == "||":
            start = opened[-1]
            opened[-1] = place
            if start is not None and start < place - 1:
                tokens[start], tokens[place] = Token("spoiler_open", "span", 1), Token("spoiler_close", "span", -1)
                opened[-1] = None
    return tokens


MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True, "maxNesting": DEEPEST})
MARKDOWN.enable(["strikethrough", "table"])
# A link reference, used over and over, makes megabytes.
MARKDOWN.disable(["lheading", "reference"])
MARKDOWN.block.ruler.at("table", _full_table, {"alt": ["paragraph"]})
MARKDOWN.inline.ruler.before("link", "name", _name)
MARKDOWN.core.ruler.before("text_join", "spoilers", _spoilers)


def parse(text: str) -> list[Token]:
    """The parser drops what is nested too deeply, so such a text is shown as it was typed."""
    tokens = MARKDOWN.parse(text)
    if any(token.nesting == 1 and token.level >= DEEPEST - 1 for token in tokens if token.tag in ("li", "blockquote")):
        return [Token("code_block", "code", 0, content=text, block=True)]
    return tokens


def picture_id(image: Token) -> str:
    """Empty for a picture on another site."""
    found = PICTURE.fullmatch(str(image.attrs["src"]))
    return found[1] if found else ""


def words_of(image: Token) -> str:
    return "".join(child.content for child in image.children or ())


def fenced_lines(text: str) -> set[int]:
    """The lines inside ``` fences, counted from 0. A command there is only talked about."""
    if "```" not in text and "~~~" not in text:
        return set()
    blocks: list[Token] = []
    MARKDOWN.block.parse(text, MARKDOWN, {}, blocks)
    return {line for token in blocks if token.type == "fence" and token.map for line in range(*token.map)}
