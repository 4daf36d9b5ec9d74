"""Inviting a member by name, and their answer. All raise `Refused`."""

import re
from uuid import UUID

from django.db.models import Q, QuerySet

from accounts.models import Person
from campaigns import joining, lobby
from campaigns.change import locked
from campaigns.draft import Draft
from campaigns.joining import INVITATIONS
from campaigns.lobby import Refused
from campaigns.models import Campaign, Invitation, Member, Seat
from club import admitting, blocking, browsing, letters
from club.models import NamedInvitation
from postal.content import aside, link, words

PLAY, WATCH = "*play", "*watch"  # Or else a seat's key.
MOST_NAMESAKES, MOST_SUGGESTIONS = 20, 100


def named(name: str) -> list[Person]:
    """Only the whole name finds someone, so it can't be used to list the members."""
    # SQLite, and PostgreSQL in the C locale, know only the cases of ASCII.
    pattern = "".join(f"(?:{'|'.join(map(re.escape, {each, each.swapcase()}))})" for each in name)
    found = Person.objects.filter(name__regex=f"^{pattern}$", is_active=True)
    return list(found.select_related("profile").order_by("joined")[:MOST_NAMESAKES])


def suggestions(gm: Person, campaign: Campaign) -> list[str]:
    """The names of those who have shared a campaign with the GM, or show a profile."""
    known = Member.objects.filter(campaign__members__person=gm).values("person")
    seated = Seat.objects.filter(campaign=campaign, person__isnull=False).values("person")
    people = Person.objects.filter(Q(pk__in=known) | Q(profile__hidden=False), is_active=True)
    names = people.exclude(pk__in=seated).exclude(pk=gm.pk).values_list("name", flat=True)
    return sorted(set(names[:MOST_SUGGESTIONS]))


def _as_link(invitation: NamedInvitation) -> Invitation:
    columns = {name: getattr(invitation, name) for name in ("campaign", "plays", "seat", "replaces")}
    return Invitation(**columns)


def why_closed(draft: Draft, invitation: NamedInvitation) -> str:
    return joining.why_closed(draft, _as_link(invitation))


def invite(campaign_id: UUID, gm: Person, person: Person, part: str) -> None:
    """A repeat sends no second letter. The caller checks the GM."""
    INVITATIONS.spend(gm.pk)
    with locked(campaign_id) as draft:
        seat = None if part in (PLAY, WATCH) else draft.seat(part)
        if part not in (PLAY, WATCH) and not (seat and draft.campaign.started):
            raise Refused("That seat is no longer there.")
        if draft.seat_of(person) or (part == WATCH and person.pk in draft.members):
            raise Refused(f"{person.name} is already in this campaign.")
        if blocking.blockers(gm, [person.pk]):
            raise Refused(f"{person.name} doesn’t take invitations from you.")
        new = NamedInvitation(campaign=draft.campaign, person=person, sender=gm, plays=part != WATCH, seat=seat)
        new.replaces = seat is not None
        if reason := why_closed(draft, new):
            raise Refused(reason)
        if new.plays:
            joining.check_may_sit(draft, person, seat)
        earlier = NamedInvitation.objects.filter(campaign=campaign_id, person=person).first()
        if earlier and not earlier.declined:
            if (earlier.plays, earlier.seat_id) == (new.plays, new.seat_id):
                return
            raise Refused(f"{person.name} is already invited to {earlier.to_do}. Withdraw that first.")
        if earlier:
            earlier.delete()
        send(new)


def send(invitation: NamedInvitation, again: bool = False) -> None:
    invitation.save()
    campaign = invitation.campaign
    asked = f"{invitation.sender.name} invites you to {invitation.to_do}{' again' if again else ''}"
    blocks = [
        words(f"{asked}, in {campaign.name}: a game of {campaign.hosted.name}."),
        words(f"Each turn: {browsing.pace_of(campaign)}."),
        link("Accept or decline", invitation.get_absolute_url()),
        aside("That page can also block the sender."),
    ]
    letters.send(invitation.person, f"Invitation: {campaign.name}", blocks)


def open_to(person: Person | UUID) -> QuerySet[NamedInvitation]:
    seated = Seat.objects.filter(person=person).values("campaign")
    found = NamedInvitation.objects.filter(person=person, declined=False, sender__is_active=True)
    found = found.exclude(campaign__in=seated).select_related("campaign__gm", "sender", "seat")
    return found.defer("campaign__snapshot").order_by("-pk")


def answer(campaign_id: UUID, person: Person, accepted: bool) -> None:
    admitting.ANSWERS.spend(person.pk)
    with locked(campaign_id) as draft:
        invitation = open_to(person).filter(campaign=campaign_id).first()
        if invitation is None:
            raise Refused("That invitation has been answered or withdrawn.")
        if accepted:
            joining.admit(draft, _as_link(invitation), person)
            invitation.delete()
        else:
            NamedInvitation.objects.filter(pk=invitation.pk).update(declined=True, seat=None)
            _free_kept_seat(draft, invitation)
        verb = "accepted" if accepted else "declined"
        text = f"{person.name} has {verb} the invitation to {invitation.to_do}."
        admitting.tell_gms(draft, person, f"{person.name} has {verb}", text)


def withdraw(campaign_id: UUID, number: int) -> None:
    with locked(campaign_id) as draft:
        for invitation in NamedInvitation.objects.filter(campaign=campaign_id, pk=number):
            invitation.delete()
            _free_kept_seat(draft, invitation)


def _free_kept_seat(draft: Draft, invitation: NamedInvitation) -> None:
    for seat in list(draft.seats):
        if seat.pk == invitation.seat_id and seat.empty and not draft.campaign.started:
            lobby.remove_seat(draft, seat)
