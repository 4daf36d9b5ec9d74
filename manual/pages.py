"""The manual's Markdown files as HTML, with their links turned into the app's addresses."""

import posixpath
import re
from dataclasses import dataclass
from functools import cache
from html import unescape
from pathlib import Path

from django.conf import settings
from django.urls import reverse
from django.utils.html import strip_tags
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from campaigns import games

DOCS: Path = settings.ASSETS / "docs"
SERVED = ("players/*.md", "gms/*.md", "games/*.md", "glossary.md")
INDEX = "README"
END_OF_INDEX = "\n## For hosts"  # What follows it is read in the repository, and isn't in the wheel.
MARKDOWN = MarkdownIt("commonmark").enable("table")
HEADING = re.compile(r"<h([23])>(.*?)</h\1>")
LINK = re.compile(r'(<a href|<img src)="([^"]+)"')


@dataclass(frozen=True)
class Page:
    title: str
    opening: SafeString
    body: SafeString
    chapters: list[tuple[str, str]]  # Each one's anchor and title.


@cache
def page_names() -> frozenset[str]:
    paths = [path for pattern in SERVED for path in DOCS.glob(pattern)]
    return frozenset(path.relative_to(DOCS).with_suffix("").as_posix() for path in paths)


def address_of(place: str) -> str:
    """`place` is a page's name and perhaps a heading's anchor, as in `players/clock#go-on-holiday`."""
    name, mark, anchor = place.partition("#")
    return (reverse("help") if name == INDEX else reverse("help-page", args=[name])) + mark + anchor


def _words_of(html: str) -> str:
    return unescape(strip_tags(html))


def anchor_of(heading: str) -> str:
    """As GitHub makes it from a heading's HTML, so that one link serves in both places."""
    return re.sub(r"[^\w -]", "", _words_of(heading)).lower().replace(" ", "-")


def _address_of_link(link: str, folder: str) -> str:
    if link.startswith(("https:", "#")):
        return link
    path, mark, anchor = link.partition("#")
    path = posixpath.normpath(posixpath.join(folder, path))
    if path.startswith("pictures/"):
        return reverse("help-picture", args=[Path(path).stem])
    for game in games.all_games():
        if path == f"../{game.app}/rulebook.md":
            return reverse("rulebook", args=[game.key]) + mark + anchor
        if path == f"../{game.app}/how-to-play.md":
            return reverse("how-to-play", args=[game.key])
    return address_of(path.removesuffix(".md") + mark + anchor)


@cache
def page_called(name: str) -> Page:
    text = (DOCS / f"{name}.md").read_text(encoding="utf-8")
    if name == INDEX:
        text = text.partition(END_OF_INDEX)[0]
    title, _, text = text.removeprefix("# ").partition("\n")
    html = MARKDOWN.render(text)
    chapters = [(anchor_of(words), _words_of(words)) for level, words in HEADING.findall(html) if level == "2"]
    html = HEADING.sub(lambda found: f'<h{found[1]} id="{anchor_of(found[2])}">{found[2]}</h{found[1]}>', html)
    html = LINK.sub(lambda found: f'{found[1]}="{_address_of_link(found[2], posixpath.dirname(name))}"', html)
    # Whatever may scroll sideways on a phone must be within reach of the keyboard.
    html = html.replace("<table>", '<div class="scroll" tabindex="0"><table>').replace("</table>", "</table></div>")
    html = html.replace("<pre>", '<pre tabindex="0">')
    opening, mark, body = html.partition("<h2")
    return Page(title, mark_safe(opening), mark_safe(mark + body), chapters)
