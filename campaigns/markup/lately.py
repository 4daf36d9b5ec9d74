"""The latest entries of the journal. Each one's events are a part, so a page is sent only those that it lacks."""

from collections.abc import Sequence
from datetime import tzinfo

from campaigns.journal import Passage
from campaigns.markup import writing
from campaigns.markup.events import event_item, replay_link
from campaigns.markup.links import href
from campaigns.markup.parts import Held, digest_of_text, unless_held
from campaigns.markup.seats import arms_of
from campaigns.markup.times import time_in
from campaigns.visit import Visit
from tabletop.events import Event

MOST_EVENTS = 10
PART = "lately-"


def passage_blocks(passages: Sequence[Passage], visit: Visit, zone: tzinfo, seen: int, held: Held) -> str:
    names = [f"{PART}{passage.seq}" for passage in passages]
    for gone in [name for name in held if name.startswith(PART) and name not in names]:
        del held[gone]
    arms = "".join([arms_of(seat) for seat in visit.seats])
    blocks = []
    for name, passage in zip(names, passages, strict=True):
        blocks.append(_block(passage, _event_list(passage, visit, name, arms, held), visit, zone, seen))
    return "".join(blocks)


def _block(passage: Passage, events: str, visit: Visit, zone: tzinfo, seen: int) -> str:
    is_new = 0 < seen < passage.seq
    tag = '<span class="tag accent">New</span> ' if is_new else ""
    rest, more = len(passage.events) - MOST_EVENTS, ""
    if rest > 0:
        more = f'<p><a href="{href("journal", visit.campaign.pk)}?after={passage.seq - 1}">Read {rest} more</a></p>'
    return (
        f'<div class="passage{" new" if is_new else ""}" id="entry-{passage.seq}">\n'
        f'<p class="dateline">{tag}{time_in(zone, passage.at)}</p>\n{events}\n{more}</div>\n'
    )


def _event_list(passage: Passage, visit: Visit, name: str, arms: str, held: Held) -> str:
    """An entry never changes. What may is the seats' arms, how much of it is shown, and what its prose links to."""
    events = passage.events[:MOST_EVENTS]
    proses = [writing.as_html(event.prose, visit, 3) if event.prose else "" for event in events]
    shown = [f"{event.text} {len(event.working)}" for event in events]
    digest = digest_of_text("\n".join([str(passage.at), arms, *shown, *proses]))

    def draw() -> str:
        items = "".join([_item(event, prose, visit) for event, prose in zip(events, proses, strict=True)])
        return f'<ol class="events" id="{name}">{items}</ol>'

    return unless_held(held, name, digest, draw)


def _item(event: Event, prose: str, visit: Visit) -> str:
    return event_item(event, visit.hosted.key, visit.seats_by_key, False, prose + replay_link(event, visit.campaign.pk))
