"""What people have written, as one reader sees it: with links only to what that reader may read."""

from uuid import UUID
from weakref import WeakKeyDictionary

from django.utils.safestring import SafeString

from campaigns import hooks
from campaigns.markup.fragments import PublicVisit
from campaigns.visit import Visit
from prose.html import Picture, names_in, page_html, pictures_in
from prose.parsing import name_key
from prose.text import plain_text
from tabletop.events import Event
from tabletop.fields import Text
from tabletop.offers import Ask, Order

# A page shows many texts, and its reader's names are looked up once for all of them.
_known: WeakKeyDictionary[Visit, dict[str, str]] = WeakKeyDictionary()


def links_in(text: str, visit: Visit) -> dict[str, str]:
    """The path for each of its [[names]] that this reader may follow."""
    names = names_in(text)
    if not names:
        return {}
    if visit not in _known:
        _known[visit] = {name_key(name): path for name, path in reversed(named_things(visit))}
    return {name: _known[visit][name] for name in names if name in _known[visit]}


def named_things(visit: Visit) -> list[tuple[str, str]]:
    """Each name that this reader can link to, with its path. Of two with one name, the first is meant."""
    named = [pair for source in hooks.NAMES for pair in source(visit)]
    if visit.hosted.names and visit.campaign.started:
        named.extend(visit.hosted.names(visit))
    return named


def pictures_of(text: str, campaign_id: UUID) -> dict[str, Picture]:
    """The same for every reader: a picture's address does its own checking."""
    return {
        key: Picture(address(campaign_id, key, "medium"), whole=address(campaign_id, key, "large"))
        for key in pictures_in(text)
        for address in hooks.PICTURE_ADDRESS
    }


def as_html(text: str, visit: Visit | PublicVisit, top_heading: int = 3) -> SafeString:
    """A fragment that readers share has only a `PublicVisit`, so every name is plain words there."""
    links = links_in(text, visit) if isinstance(visit, Visit) else {}
    markup = page_html(text, links, pictures_of(text, visit.campaign.pk), top_heading)
    return SafeString(f'<div class="prose">{markup}</div>')


def as_words(event: Event) -> str:
    """For where Markdown can't be shown, and a spoiler can't be covered."""
    return event.lead + plain_text(event.prose, spoilers=False) if event.prose else event.text


def order_lines(ask: Ask, order: Order) -> list[tuple[str, str]]:
    """Each line of a sealed order as plain words, and the Markdown that follows them, if any does."""
    fields = [field for offer in ask.offers if offer.verb == order.move.verb for field in offer.fields]
    written = [(f"{each.label}: ", order.move.args.get(each.name)) for each in fields if _is_markdown(each)]
    split = {f"{lead}{text}": (lead, str(text)) for lead, text in written}
    return [split.get(line, (line, "")) for line in order.lines]


def _is_markdown(field: object) -> bool:
    return isinstance(field, Text) and field.markdown
