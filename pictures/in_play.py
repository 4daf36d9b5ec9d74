"""Pictures in a game's own text: orders, reports, write-ups and rulings.

The rules carry such text into events and views without knowing of pictures. So it is checked as it goes in, and a
picture is then shown to whoever has its key in their view, or in an event that they may read.
"""

from uuid import UUID

from django.http import Http404

from accounts.models import Person
from campaigns import journal
from campaigns.draft import Draft
from campaigns.journal import Body
from campaigns.visit import Visit
from pictures import showing
from pictures.errors import BadPicture
from pictures.models import Picture
from pictures.references import SCHEME, keys_in

ENTRY, VIEW = "entry", "view"


def why_not(campaign_id: UUID, writer: Person, text: str) -> str:
    """Otherwise a player could put a rival's picture into their own view by typing its key."""
    if SCHEME not in text:
        return ""
    try:
        showing.usable(Visit.of(campaign_id, writer), keys_in(text))
    except BadPicture as refusal:
        return str(refusal)
    return ""


def note_pictures(draft: Draft) -> None:
    """A step of a commit. Notes are passed over: they repeat words that no check has read, such as a roll's reason."""
    for entry, body in draft.entries:
        if SCHEME in entry.body and not body.note:
            named = draft.campaign.pictures.filter(key__in=keys_in(entry.body))
            found = [picture for picture in named if _belongs_in_play(draft, body, picture)]
            showing.show(found, VIEW, "")
            showing.show(found, ENTRY, str(body.seq))


def _belongs_in_play(draft: Draft, body: Body, picture: Picture) -> bool:
    if picture.showings.filter(kind=VIEW).exists():
        return True
    account = body.actor or draft.sitter(body.seat or "")
    writer = Person.objects.filter(pk=account).first() if account else None
    try:
        return writer is not None and showing.may_see(Visit.of(draft.campaign.pk, writer), picture)
    except Http404:
        return False


def in_view(visit: Visit, place: str, key: str) -> bool:
    return visit.campaign.started and SCHEME + key in visit.view.model_dump_json()


def in_entry(visit: Visit, place: str, key: str) -> bool:
    if not place.isdecimal() or not 0 < int(place) <= visit.campaign.seq:
        return False
    sight = visit.widest_sight
    passage = journal.passage_of(journal.body_at(visit.campaign, int(place)), sight.viewers, sight.of)
    return any(SCHEME + key in event.model_dump_json() for event in passage.events)
