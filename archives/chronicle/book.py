"""Writing the book, a piece at a time. It gets passed around, so it is the same whoever downloads it."""

import base64
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, replace
from tempfile import TemporaryFile
from typing import IO, Any

from django.conf import settings
from django.db.models import Min
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from accounts import server
from archives.chronicle.agreeing import agreed_length
from archives.chronicle.chapters import Chapter, chapters_of, position_in
from archives.chronicle.plates import Plates
from campaigns import hooks
from campaigns.forms import describe_options
from campaigns.sight import Sight
from campaigns.visit import Visit
from library import editing, reading
from pictures import arms, portraits, showing
from prose.parsing import name_key
from tabletop.drawing.arms import Arms
from tabletop.seats import PUBLIC
from talk import illustrations, readers, writing
from talk.models import Post, Thread
from talk.rolls import Result

STATIC = settings.ASSETS / "static"
MOST_POSITIONS = 12


@dataclass(frozen=True)
class Scene:
    """`length` is how many of its posts go in."""

    thread: Thread
    title: str
    length: int


def write_chronicle(visit: Visit, file: IO[bytes]) -> None:
    # The head and the contents come first, and are known only once the rest has been written.
    with timezone.override(visit.person.zone), TemporaryFile() as rest:
        book = Book(visit)
        rest.writelines(piece.encode() for piece in book.body())
        file.writelines(piece.encode() for piece in book.front())
        rest.seek(0)
        shutil.copyfileobj(rest, file)


class Book:
    def __init__(self, visit: Visit) -> None:
        self.campaign = visit.campaign
        self.visit = showing.spectator(visit.campaign)
        self.sight = Sight(PUBLIC, PUBLIC, visit.widest_sight.opened, hush=hooks.hush(visit.campaign.pk))
        self.chapters: list[Chapter] = []
        self.scenes = _scenes(self.visit)
        self.pages = sorted(reading.listed(self.visit), key=lambda page: (page.kind, page.title.casefold()))
        links = {name_key(page.title): f"#page-{page.slug}" for page in reading.listed(self.visit)[::-1]}
        self.plates = Plates(self.campaign, links)

    def _piece(self, name: str, **context: Any) -> str:
        shared = {"visit": self.visit, "campaign": self.campaign, "game": self.visit.hosted, "plates": self.plates}
        shared["site"] = server.absolute("/").removesuffix("/")
        return render_to_string(f"archives/{name}.html", shared | context)

    def front(self) -> Iterator[str]:
        contents = {"chapters": self.chapters, "scenes": self.scenes, "pages": self.pages}
        people = bool(portraits.keys(self.visit))
        front = self._piece("chronicle", own_arms=arms.for_a_file(self.campaign), people=people, **contents)
        head, _, opening = front.partition("/* styles */")
        yield head
        yield _site_styles()
        yield from self._arms_styles()
        yield from self.plates.portrait_styles()
        yield opening

    def body(self) -> Iterator[str]:
        rules, view = self.visit.hosted.rules, self.visit.view
        yield from self._story()
        people = [(name, self.plates.portrait(key)) for name, key in portraits.gallery(self.visit)]
        yield self._piece("_chronicle_ending", picture=rules.picture(view), summary=rules.summary(view), people=people)
        for number, scene in enumerate(self.scenes, 1):
            opening, _, closing = self._piece("_chronicle_scene", scene=scene, number=number).partition(
                "<!-- posts -->"
            )
            yield opening
            posts = scene.thread.posts.filter(number__lte=scene.length).order_by("number")
            yield from map(self._post, posts.iterator(chunk_size=50))
            yield closing
        for page in self.pages:
            text = self.plates.html(reading.text_for(self.visit, page), editing.PICTURES, page.slug)
            portrait, first = self.plates.portrait(page.portrait), page is self.pages[0]
            yield self._piece("_chronicle_page", page=page, text=text, portrait=portrait, first=first)
        yield self._piece("_chronicle_colophon", options=describe_options(self.visit.setup.options))

    def _story(self) -> Iterator[str]:
        """Positions are spread evenly over the journal. The last is left for the ending."""
        campaign = self.campaign
        latest = final = campaign.hosted.rules.picture(self.visit.view)
        due = 1
        for chapter in chapters_of(campaign, self.sight):
            position = position_in(campaign, chapter) if final and chapter.last >= due else None
            if position:
                due = chapter.last + campaign.seq // MOST_POSITIONS + 1
            if position in (latest, final):
                position = None
            latest = position or latest
            new_day = not self.chapters or timezone.localdate(self.chapters[-1].at) != timezone.localdate(chapter.at)
            yield self._piece("_chronicle_chapter", chapter=chapter, new_day=new_day, position=position)
            if not chapter.continued:
                self.chapters.append(replace(chapter, stretches=[]))

    def _post(self, post: Post) -> str:
        parts: list[SafeString | Result] = []
        for part in writing.parts(post):
            if not isinstance(part, str):
                parts.append(part)
            elif post.old_markup:
                parts.append(writing.render(part, post, None, old=True))
            else:
                parts.append(self.plates.html(part, illustrations.KIND, f"{post.thread.slug}/{post.number}"))
        portrait = self.plates.portrait(post.shown_portrait)
        return self._piece("_chronicle_post", post=post, parts=parts, marker=writing.marker(post), portrait=portrait)

    def _arms_styles(self) -> Iterator[str]:
        for seat in self.visit.seats:
            own = self.campaign.pictures.filter(key=seat.arms).first()
            shield = arms.shield_of(own) if own else Arms(seat.arms_seed, seat.number).picture(100)
            yield f".arms-{seat.number} {{ background-image: {_data_url('image/svg+xml', shield.encode())}; }}\n"


def _scenes(visit: Visit) -> list[Scene]:
    """In the order in which they began, with the talk at the table last."""
    threads = visit.campaign.threads.annotate(began=Min("posts__at")).order_by("began", "slug")
    scenes = [Scene(thread, _title(thread, visit), agreed_length(thread)) for thread in threads]
    return sorted((scene for scene in scenes if scene.length), key=lambda scene: scene.thread.is_the_table)


def _title(thread: Thread, visit: Visit) -> str:
    if thread.is_the_table:
        return "Talk at the table"
    if thread.title or thread.side:
        return thread.title or f"Among {thread.side}"
    return f"Between {readers.names_of(thread.keys, visit)}"


def _data_url(kind: str, data: bytes) -> str:
    return f'url("data:{kind};base64,{base64.b64encode(data).decode()}")'


def _site_styles() -> str:
    """With their fonts inside them."""
    sheets = "".join((STATIC / name).read_text("utf-8") for name in ("regnal/regnal.css", "archives/chronicle.css"))

    def inlined(found: re.Match[str]) -> str:
        kind = "font/woff2" if found[1].endswith(".woff2") else "image/svg+xml"
        return _data_url(kind, (STATIC / "regnal" / found[1]).read_bytes())

    return re.sub(r'url\("(?!data:)([^"]+)"\)', inlined, sheets)
