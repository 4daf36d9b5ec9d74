"""Making, withdrawing and finding petitions. None of it moves the revision, which every member can see."""

import secrets
from collections.abc import Iterable
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.limits import limit_rows
from accounts.models import Person
from accounts.quick_queries import prepared
from campaigns import hooks, notices, push
from campaigns.change import unrevised
from campaigns.gms import gm_ids
from campaigns.lobby import Refused
from campaigns.models import Campaign, Member, Seat, Status
from campaigns.moves import request_digest
from campaigns.visit import Visit
from pictures import showing
from pictures.errors import BadPicture
from pictures.models import Picture
from pictures.references import keys_in
from rulings.models import Petition, State
from tabletop.fields import Text
from tabletop.fields.base import clean_fields

PETITION = "petition"
TEXT = Text("text", "Your petition", longest=5000, prose=True, markdown=True)
MOST_A_DAY = 20


def waiting(campaign_ids: Iterable[UUID]) -> QuerySet[Petition]:
    """The oldest first, private ones too: for those campaigns' GMs. A petition lapses when its game ends."""
    petitions = Petition.objects.filter(campaign__in=campaign_ids, state=State.WAITING)
    return petitions.exclude(campaign__status=Status.FINISHED)


def readable(visit: Visit) -> QuerySet[Petition]:
    petitions = Petition.objects.filter(campaign=visit.campaign)
    return petitions if visit.is_gm else petitions.filter(Q(private=False) | Q(seat=visit.viewer))


def judges(campaign: Campaign, petitioner: Person) -> list[UUID]:
    return [gm for gm in gm_ids(campaign) if gm != petitioner.pk]


def petition(campaign_id: UUID, person: Person, text: str, *, private: bool = True, key: str | None = None) -> Petition:
    """The same `key` from the same person gives the first petition again. Raises `Illegal`, `Refused`, `Limited`."""
    text = clean_fields([TEXT], {"text": text})["text"]
    shown = _pictures_in(text, campaign_id, person)
    slug = (request_digest(person, key) or secrets.token_hex())[:20]
    with unrevised(campaign_id) as draft:
        petitions = Petition.objects.filter(campaign=campaign_id)
        if earlier := petitions.filter(slug=slug).first():
            return earlier
        seat = next((seat for seat in draft.seats if seat.person_id == person.pk), None)
        if draft.campaign.status not in (Status.RUNNING, Status.PAUSED):
            raise Refused("A petition can be made only while the game is being played.")
        if seat is None:
            raise Refused("Only a player can make a petition.")
        if not private and (reason := hooks.why_no_writing(draft.campaign, person)):
            raise Refused(f"{reason} You can petition the GM in private.")
        if not (gms := judges(draft.campaign, person)):
            raise Refused("This campaign has no other GM to answer you.")
        rule = f"A seat can make at most {MOST_A_DAY} petitions a day."
        limit_rows(petitions.filter(seat=seat.key), "at", MOST_A_DAY, timedelta(days=1), rule)
        new = Petition.objects.create(
            campaign=draft.campaign, slug=slug, seat=seat.key, author=person, text=text, markdown=True, private=private
        )
        showing.show(shown, PETITION, slug)
        for gm in gms:
            notices.notify(draft, gm, PETITION, slug, petition=slug)
        _nudge(new)
    return new


def _pictures_in(text: str, campaign_id: UUID, person: Person) -> list[Picture]:
    keys = keys_in(text)
    try:
        return showing.usable(Visit.of(campaign_id, person), keys) if keys else []
    except BadPicture as refusal:
        raise Refused(str(refusal)) from None


def shows(visit: Visit, slug: str, key: str) -> bool:
    return readable(visit).filter(slug=slug, text__contains=key).exists()


def withdraw(petition: Petition, person: Person) -> None:
    """Doing it twice does no harm. Raises `Refused`."""
    if not Seat.objects.filter(campaign=petition.campaign_id, key=petition.seat, person=person).exists():
        raise Refused("Only the seat that made a petition can withdraw it.")
    unanswered = Petition.objects.filter(pk=petition.pk, state__in=[State.WAITING, State.WITHDRAWN])
    if not unanswered.update(state=State.WITHDRAWN):
        raise Refused("The GM has already answered that petition.")
    petition.state = State.WITHDRAWN
    _nudge(petition)


def close(campaign_id: UUID, slug: str, granted: bool, seq: int) -> bool:
    """False if it no longer waits."""
    row = Petition.objects.filter(campaign=campaign_id, slug=slug)
    if closed := row.filter(state=State.WAITING).update(state=State.GRANTED if granted else State.DECLINED, seq=seq):
        _nudge(row.get())
    return bool(closed)


def _nudge(petition: Petition) -> None:
    campaign = petition.campaign
    if petition.private:
        sitter = Seat.objects.filter(campaign=campaign, key=petition.seat).values_list("person", flat=True)
        readers = [*gm_ids(campaign), *filter(None, sitter)]
    else:
        readers = list(campaign.members.values_list("person", flat=True))
    transaction.on_commit(lambda: push.nudge(campaign.pk, readers))


@prepared
def _petitions(campaign_id: UUID) -> QuerySet[Petition, tuple[str, bool, str]]:
    return Petition.objects.filter(campaign=campaign_id).values_list("seat", "private", "state")


def news(campaign_id: UUID, person_id: UUID) -> int:
    """How often a petition that this member may read has been made or closed."""
    rows = _petitions(campaign_id)
    if any(private for _, private, _ in rows):
        as_gm = Member.objects.filter(Q(co_gm=True) | Q(campaign__gm=person_id), campaign=campaign_id, person=person_id)
        if not as_gm.exists():
            own = Seat.objects.filter(campaign=campaign_id, person=person_id).values_list("key", flat=True).first()
            rows = [(seat, private, state) for seat, private, state in rows if not private or seat == own]
    return sum(1 + (state != State.WAITING) for _, _, state in rows)
