"""Taking one's place in an imported campaign."""

from accounts.models import Person
from archives.models import Claim
from campaigns import joining, substitutes
from campaigns.change import locked
from campaigns.draft import Actor, Draft
from campaigns.lobby import Refused
from campaigns.models import Campaign, Member, Status


def is_open(claim: Claim) -> bool:
    """The place may have been filled in another way: by a substitute or a bot, or by a new GM."""
    return not (claim.gm and claim.campaign.gm_id) and (claim.seat is None or claim.seat.empty)


def take_up(claim: Claim, person: Person) -> None:
    with locked(claim.campaign_id) as draft:
        campaign = claim.campaign = draft.campaign
        seat = claim.seat = next((seat for seat in draft.seats if seat.pk == claim.seat_id), None)
        if not (is_open(claim) and Claim.objects.filter(pk=claim.pk).delete()[0]):
            raise Refused("The place has just been taken.")
        _check_person(draft, claim, person)
        Member.objects.get_or_create(campaign=campaign, person=person)
        # A finished journal gains nothing, so that its head stays the one that the players noted.
        in_play = campaign.status in (Status.RUNNING, Status.PAUSED)
        if claim.gm:
            campaign.gm = person
            if in_play:
                draft.note(Actor("gm", person), f"{person.name} takes the GM’s place.")
        if seat and in_play:
            substitutes.seat_person(draft, seat, person, own_orders=True)
        elif seat:
            seat.person = person


def _check_person(draft: Draft, claim: Claim, person: Person) -> None:
    seated = any(seat.person_id == person.pk for seat in draft.seats)
    if claim.seat and seated:
        raise Refused("You already have a seat in this campaign. This link is for someone else.")
    if claim.gm and seated and draft.campaign.moderated:
        raise Refused("This campaign’s GM sees every secret, so can’t also have a seat. This link is for someone else.")
    if claim.seat:
        joining.check_may_sit(draft, person, claim.seat)


def why_no_vote(campaign: Campaign) -> str:
    """The first player to arrive would be a majority, and as GM would be shown the links to the other seats."""
    if Claim.objects.filter(campaign=campaign, gm=True).exists():
        return "The campaign was imported, and its GM has been sent a link. It waits for them to use it."
    return ""
