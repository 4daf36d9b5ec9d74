"""Markdown as plain words, for a letter's text, a headline or a search."""

import re
import textwrap
from collections.abc import Mapping

from django.utils.text import Truncator
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from prose.parsing import parse, words_of

# An entity such as &#x202E; becomes its character only now, after the text was tidied.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def plain_text(text: str, links: Mapping[str, str] = {}, spoilers: bool = True) -> str:
    """`links` are as for `page_html`. Without `spoilers`, each shows only that it is there."""
    tokens = parse(text)
    for token in tokens:
        if token.type == "inline":
            token.content, token.children = _inline(token.children or [], links, spoilers), None
    return UNPRINTABLE.sub("", _blocks(SyntaxTreeNode(tokens), "\n\n"))


def shortened(text: str, longest: int) -> str:
    """Django's own goes through the text letter by letter, even if it fits."""
    return text if len(text) <= longest else Truncator(text).chars(longest)


def excerpt(text: str, longest: int = 200) -> str:
    """Its start, on one line and with no spoiler given away."""
    words = " ".join(plain_text(text, spoilers=False).split())
    return words if len(words) <= longest else words[: longest - 1].rsplit(" ", 1)[0] + "…"


def _blocks(node: SyntaxTreeNode, gap: str) -> str:
    return gap.join(_block(child) for child in node.children)


def _block(node: SyntaxTreeNode) -> str:
    match node.type:
        case "inline" | "fence" | "code_block":
            return node.content.rstrip("\n")
        case "hr":
            return "* * *"
        case "blockquote":
            return textwrap.indent(_blocks(node, "\n\n"), "    ")
        case "bullet_list":
            return "\n".join(_item("- ", item) for item in node.children)
        case "ordered_list":
            first = int(node.attrs.get("start", 1))
            return "\n".join(_item(f"{number}. ", item) for number, item in enumerate(node.children, first))
        case "tr":
            return _blocks(node, " | ")
    return _blocks(node, "\n")


def _item(mark: str, item: SyntaxTreeNode) -> str:
    return mark + textwrap.indent(_blocks(item, "\n"), " " * len(mark)).lstrip(" ")


def _inline(tokens: list[Token], links: Mapping[str, str], spoilers: bool) -> str:
    words, address, hidden = [], "", 0
    for token in tokens:
        if token.type == "spoiler_open" and not spoilers:
            words.append("" if hidden else "[Spoiler]")
            hidden += 1
        elif hidden:
            hidden -= token.type == "spoiler_close"
        elif token.type == "link_open":
            address = "" if token.markup == "autolink" else str(token.attrs["href"])
        elif token.type == "link_close":
            words.append(f" ({address})" if address else "")
        else:
            words.append(_words(token, links))
    return "".join(words)


def _words(token: Token, links: Mapping[str, str]) -> str:
    match token.type:
        case "softbreak" | "hardbreak":
            return "\n"
        case "spoiler_open":
            return "[Spoiler: "
        case "spoiler_close":
            return "]"
        case "s_open" | "s_close":  # Without the marks, what was struck out would seem to be meant.
            return "~~"
        case "image":
            source = str(token.attrs["src"])
            label = f"[Picture: {words_of(token)}]" if words_of(token) else "[Picture]"
            return f"{label} ({source})" if source.startswith(("http://", "https://")) else label
        case "name" if token.meta["key"] in links:
            return f"{token.content} ({links[token.meta['key']]})"
    return token.content
