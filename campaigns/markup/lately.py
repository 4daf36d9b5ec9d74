"""The latest entries of the journal, which are drawn again for whoever can read a new one."""

from datetime import tzinfo

from campaigns.journal import Passage
from campaigns.markup import writing
from campaigns.markup.events import event_item, replay_link
from campaigns.markup.links import href
from campaigns.markup.times import time_in
from campaigns.visit import Visit
from tabletop.events import Event

MOST_EVENTS = 10


def passage_block(passage: Passage, visit: Visit, zone: tzinfo, seen: int) -> str:
    is_new = 0 < seen < passage.seq
    tag = '<span class="tag accent">New</span> ' if is_new else ""
    items = "".join([_item(event, visit) for event in passage.events[:MOST_EVENTS]])
    rest, more = len(passage.events) - MOST_EVENTS, ""
    if rest > 0:
        more = f'<p><a href="{href("journal", visit.campaign.pk)}?after={passage.seq - 1}">Read {rest} more</a></p>'
    return (
        f'<div class="passage{" new" if is_new else ""}" id="entry-{passage.seq}">\n'
        f'<p class="dateline">{tag}{time_in(zone, passage.at)}</p>\n'
        f'<ol class="events">{items}</ol>\n{more}</div>\n'
    )


def _item(event: Event, visit: Visit) -> str:
    prose = writing.as_html(event.prose, visit, 3) if event.prose else ""
    return event_item(event, visit.hosted.key, visit.seats_by_key, False, prose + replay_link(event, visit.campaign.pk))
