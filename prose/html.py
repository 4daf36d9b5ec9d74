"""Markdown as HTML, for pages and for letters.

A text is parsed once for all its readers, into markup with gaps for its [[names]] and pictures. Each reader's own links
are put into the gaps afterwards, so the cache holds nothing that depends on who is reading.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from typing import Literal

import nh3
from django.utils.safestring import SafeString
from markdown_it.token import Token

from prose.parsing import MARKDOWN, parse, picture_id, words_of

TAGS = {
    *("a", "blockquote", "br", "code", "em", "hr", "li", "ol", "p", "pre", "s", "span", "strong", "ul"),
    *("h2", "h3", "h4", "h5", "h6", "table", "thead", "tbody", "tr", "th", "td"),
}
CLEANER = nh3.Cleaner(
    tags=TAGS | {"slot"},
    attributes={"a": {"href"}, "ol": {"start"}, "th": {"class"}, "td": {"class"}, "*": set()},
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow noopener noreferrer",
)
SHORT_TEXT = 2000
GAP = re.compile(r"<slot>(\d+)</slot>")
ON_A_PAGE = {
    "<table>": '<div class="scroll" tabindex="0"><table>',
    "</table>": "</table></div>",
    "<span>": '<span class="spoiler" tabindex="0"><span class="unseen">Spoiler: </span>',
}
# Mail programs drop style sheets, so every style is on its element.
CELL = "padding:4px 8px;border-bottom:1px solid #ddd0b4;vertical-align:top;text-align:"
IN_A_LETTER = {
    "<p>": '<p style="margin:0 0 10px">',
    "<h3>": '<h3 style="margin:14px 0 6px;font:600 19px/1.2 Georgia,serif">',
    "<h4>": '<h4 style="margin:12px 0 4px;font:600 17px/1.2 Georgia,serif">',
    "<blockquote>": '<blockquote style="margin:0 0 10px;padding-left:12px;border-left:2px solid #ddd0b4">',
    "<pre>": '<pre style="white-space:pre-wrap">',
    "<table>": '<table style="border-collapse:collapse;margin:0 0 10px">',
    "<span>": '<small>(Spoiler: select it to read it)</small> <span style="background:#2a2118;color:#2a2118">',
    **{f"<{cell}>": f'<{cell} style="{CELL}left">' for cell in ("th", "td")},
    **{
        f'<{cell} class="{side}">': f'<{cell} style="{CELL}{side}">'
        for cell in ("th", "td")
        for side in ("left", "center", "right")
    },
}


@dataclass(frozen=True)
class Picture:
    """Where a picture is. `whole` is what a click on it opens."""

    src: str
    whole: str = ""


@dataclass(frozen=True)
class Gap:
    kind: Literal["name", "picture"]
    key: str
    words: str
    in_link: bool


@dataclass(frozen=True)
class Parsed:
    pieces: tuple[str | Gap, ...]

    def keys(self, kind: str) -> list[str]:
        return list(dict.fromkeys(each.key for each in self.pieces if isinstance(each, Gap) and each.kind == kind))


def names_in(text: str) -> list[str]:
    """Its [[names]], each as `name_key` gives it."""
    return _parsed(text, 3).keys("name") if "[[" in text else []


def pictures_in(text: str) -> list[str]:
    """The ids of the pictures that it shows. One that is only talked about, in `code`, isn't among them."""
    return _parsed(text, 3).keys("picture") if "![" in text else []


def page_html(
    text: str, links: Mapping[str, str] = {}, pictures: Mapping[str, Picture] = {}, top_heading: int = 3
) -> SafeString:
    """`links` has an address for each name that this reader may follow. Any other name is plain words."""
    return _filled(_parsed(text, top_heading), ON_A_PAGE, links, pictures, _page_picture)


def letter_html(text: str, links: Mapping[str, str] = {}, pictures: Mapping[str, Picture] = {}) -> SafeString:
    return _filled(_parsed(text, 3), IN_A_LETTER, links, pictures, _letter_picture)


def _parsed(text: str, top_heading: int) -> Parsed:
    """Fewer long texts are kept, to bound the memory."""
    return (_kept_short if len(text) <= SHORT_TEXT else _kept_long)(text, top_heading)


def _parse(text: str, top_heading: int) -> Parsed:
    tokens = parse(text)
    levels = sorted({token.tag for token in tokens if token.type == "heading_open"})
    gaps: list[Gap] = []
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(top_heading + levels.index(token.tag), 6)}"
        elif "style" in token.attrs:  # A column's alignment. Pages allow no inline style.
            token.attrs = {"class": str(token.attrs["style"]).removeprefix("text-align:")}
        elif token.children:
            token.children = list(_with_gaps(token.children, gaps))
    cleaned = CLEANER.clean(MARKDOWN.renderer.render(tokens, MARKDOWN.options, {}))
    return Parsed(tuple(gaps[int(piece)] if place % 2 else piece for place, piece in enumerate(GAP.split(cleaned))))


_kept_short, _kept_long = lru_cache(maxsize=1000)(_parse), lru_cache(maxsize=150)(_parse)


def _with_gaps(tokens: list[Token], gaps: list[Gap]) -> Iterator[Token]:
    in_link = False
    for token in tokens:
        if token.type in ("link_open", "link_close"):
            in_link = token.type == "link_open"
        if token.type == "name":
            gaps.append(Gap("name", token.meta["key"], token.content, in_link))
        elif token.type == "image" and picture_id(token):
            gaps.append(Gap("picture", picture_id(token), words_of(token), in_link))
        else:
            yield from _as_link(token, in_link) if token.type == "image" else [token]
            continue
        yield Token("html_inline", "", 0, content=f"<slot>{len(gaps) - 1}</slot>")


def _as_link(image: Token, in_link: bool) -> list[Token]:
    """Fetching a picture from another site would tell that site who was reading."""
    words = Token("text", "", 0, content=words_of(image) or str(image.attrs["src"]))
    if in_link:
        return [words]
    return [Token("link_open", "a", 1, attrs={"href": image.attrs["src"]}), words, Token("link_close", "a", -1)]


def _filled(
    parsed: Parsed,
    dress: Mapping[str, str],
    links: Mapping[str, str],
    pictures: Mapping[str, Picture],
    draw: Callable[[Gap, Picture], str],
) -> SafeString:
    markup = []
    for piece in parsed.pieces:
        if isinstance(piece, str):
            markup.append(re.sub(r"<[^<>]+>", lambda tag: dress.get(tag[0], tag[0]), piece))
        elif piece.kind == "picture" and piece.key in pictures:
            markup.append(draw(piece, pictures[piece.key]))
        elif piece.kind == "picture":
            markup.append(escape(f"[Picture: {piece.words}]" if piece.words else "[Picture]"))
        elif piece.key in links and not piece.in_link:
            markup.append(f'<a href="{escape(links[piece.key])}">{escape(piece.words)}</a>')
        else:
            markup.append(escape(piece.words))
    return SafeString("".join(markup))


def _page_picture(gap: Gap, picture: Picture) -> str:
    image = f'<img src="{escape(picture.src)}" alt="{escape(gap.words or "A picture")}" loading="lazy"'
    return f'<a href="{escape(picture.whole)}">{image}></a>' if picture.whole and not gap.in_link else f"{image}>"


def _letter_picture(gap: Gap, picture: Picture) -> str:
    return f'<img src="{escape(picture.src)}" alt="{escape(gap.words or "A picture")}" style="max-width:100%">'
