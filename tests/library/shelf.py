from dataclasses import replace

from library import editing, reading
from library.editing import Wording


def write(party, who, title, text="Words", audience="", readers_edit=False, **more):
    """A page's address follows from its title here, so twins' pages have the same ones."""
    return editing.create(party.visit(who), Wording(title, text, **more), audience, title, readers_edit)


def change(party, who, page, base=None, announce=False, **new):
    visit = party.visit(who)
    page = reading.find(visit, page.slug)
    base = base or len(reading.versions_for(visit, page))
    return editing.edit(visit, page, replace(editing.wording_of(visit, page), **new), base, announce)


def titles(party, who):
    return [page.title for page in reading.pages(party.visit(who))]
