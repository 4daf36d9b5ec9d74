"""The letter that carries a library page to a new reader."""

from collections.abc import Mapping
from typing import Any

from campaigns.visit import Visit
from library import reading, sections, wording
from library.telling import PAGE
from pictures.references import markdown
from postal.composing import letter_for
from postal.content import aside, label, link, prose, words
from postal.models import Letter


def page_letter(visit: Visit, told: int, details: Mapping[str, Any]) -> Letter | None:
    """None if the reader has opened the page meanwhile, or may no longer read it."""
    page = reading.find(visit, details["page"])
    if page is None or not page.unread.filter(person=visit.person).exists():
        return None
    deed = "has changed this page of the library" if details["changed"] else "has shown you a page of the library"
    blocks = [words(f"{details['by']} {deed}.")]
    if page.portrait:
        blocks.append(prose(markdown(page.portrait, page.title), visit))
    for stretch in sections.stretches(reading.text_for(visit, page)):
        if stretch.gm_only:
            blocks += [label("GM only"), prose(stretch.text, visit), aside("The GM-only section ends here.")]
        else:
            blocks.append(prose(stretch.text, visit))
    blocks += [aside(wording.who_can_read(visit, page)), link("Open it in the library", page.get_absolute_url())]
    return letter_for(visit, PAGE, f"Library: {page.title}", blocks)
