"""Coming into a campaign by an invitation."""

from django.core.signing import BadSignature

from accounts.limits import Limit
from accounts.models import Person
from campaigns import clock, hooks, lobby, substitutes
from campaigns.change import locked
from campaigns.draft import Actor, Draft
from campaigns.lobby import Refused
from campaigns.models import Invitation, Member, Seat
from campaigns.models.people import invitation_signer

INVITATIONS = Limit("invitations", 100, 3600, "You can make at most 100 campaigns and invitations an hour.")


def find_invitation(token: str) -> Invitation | None:
    try:
        code = invitation_signer().unsign(token)
    except BadSignature:
        return None
    return Invitation.objects.select_related("campaign__gm", "seat").filter(code=code).first()


def why_closed(draft: Draft, invitation: Invitation) -> str:
    """Why nobody can take up the invitation now, or nothing if they can."""
    campaign, rules = draft.campaign, draft.campaign.hosted.rules
    if not invitation.plays:
        return ""
    if invitation.seat_id:
        seat = next((seat for seat in draft.seats if seat.pk == invitation.seat_id), None)
        if seat and invitation.replaces:
            return substitutes.why_not(draft, seat)
        return "" if seat and seat.empty else "The seat is taken."
    if not campaign.started:
        return "Every seat is taken." if len(draft.seats) >= lobby.setup_to_start(campaign).most_players else ""
    if draft.game.outcome or not rules.takes_newcomers(draft.game.table):
        return "The campaign has started, and takes no new players now."
    return ""


def accept(invitation: Invitation, person: Person) -> None:
    with locked(invitation.campaign_id) as draft:
        if not Invitation.objects.filter(pk=invitation.pk, code=invitation.code).exists():
            raise Refused("The invitation has just been used or withdrawn.")
        admit(draft, invitation, person)


def admit(draft: Draft, invitation: Invitation, person: Person) -> None:
    """The invitation needn't be a saved one. Raises `Refused`. The draft must be under its lock."""
    Member.objects.get_or_create(campaign=draft.campaign, person=person)
    seated = any(seat.person_id == person.pk for seat in draft.seats)
    if invitation.plays and not seated:
        if reason := why_closed(draft, invitation):
            raise Refused(reason)
        check_may_sit(draft, person, invitation.seat)
        _seat(draft, invitation, person)


def check_may_sit(draft: Draft, person: Person, seat: Seat | None) -> None:
    """In `seat`, or else in a new one. Raises `Refused`. The draft must be under its lock."""
    for why_not in hooks.WHY_NO_SEAT:
        if reason := why_not(draft, person, seat):
            raise Refused(reason)


def _seat(draft: Draft, invitation: Invitation, person: Person) -> None:
    if invitation.seat_id:
        seat = next(seat for seat in draft.seats if seat.pk == invitation.seat_id)
        if draft.campaign.started:
            substitutes.seat_person(draft, seat, person)
        else:
            seat.person = person
    elif draft.campaign.started:
        place = draft.game.join(lobby.unused_name(draft.seats, person.name))
        draft.seats.append(Seat(campaign=draft.campaign, key=place.key, number=place.number, person=person))
        draft.write(Actor("web", person), seat=place.key)
        clock.follow_settings(draft)
    else:
        lobby.add_seat(draft, person.name, person)
