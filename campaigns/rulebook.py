"""A game's `rulebook.md`, split into chapters and rules."""

import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

HEADING = re.compile(r"^(#{1,3}) +(.+)$", re.MULTILINE)
RULE_ID = re.compile(r"[A-Z]H?[0-9]+\b")
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


@dataclass
class Part:
    title: str
    html: SafeString
    id: str = ""
    parts: list["Part"] = field(default_factory=list)

    @property
    def is_house(self) -> bool:
        return self.id[1:2] == "H"

    @property
    def rule_ids(self) -> set[str]:
        return {rule.id for chapter in self.parts for rule in chapter.parts if rule.id}


def _html(markdown: str) -> SafeString:
    html = MARKDOWN.render(markdown)
    html = html.replace("<p><em>Ruling:</em>", '<p class="ruling"><em>Ruling:</em>')
    html = html.replace("<em>Ruling:</em>", '<span class="tag">Ruling</span>')
    html = html.replace("<table>", '<div class="scroll" tabindex="0"><table>').replace("</table>", "</table></div>")
    return mark_safe(re.sub(r'style="text-align:(right|center|left)"', r'class="\1"', html))


@cache
def rulebook_of(path: Path) -> Part:
    _, *pieces = HEADING.split(path.read_text(encoding="utf-8"))
    book = Part(pieces[1], _html(pieces[2]))
    for marks, title, text in zip(pieces[3::3], pieces[4::3], pieces[5::3], strict=True):
        if marks != "###":
            book.parts.append(Part(title, _html(text)))
            continue
        if not book.parts:
            book.parts.append(Part("Rules", _html("")))
        rule = found[0] if (found := RULE_ID.match(title)) else ""
        book.parts[-1].parts.append(Part(title.removeprefix(rule).strip(), _html(text), rule))
    return book
