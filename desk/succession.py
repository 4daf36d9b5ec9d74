"""Changing who the GMs are. Each of these needs a draft under its lock, and raises `Refused` with words for people."""

from collections.abc import Sequence
from uuid import UUID

from django.urls import reverse

from accounts import server
from accounts.models import Person
from campaigns import clock, notices
from campaigns.change import locked
from campaigns.clock.due import everyone_is_away
from campaigns.draft import Actor, Draft
from campaigns.gms import gm_ids
from campaigns.lobby import Refused
from campaigns.models import Campaign, Member, Seat, Status
from desk.models import CoGmLink, FormerGm, Vote
from tabletop.seats import GM


def why_not(campaign: Campaign, seats: Sequence[Seat], person: Person) -> str:
    """Why someone can't be the GM or a co-GM, or nothing if they can."""
    if not person.is_active:
        return f"The account of {person.name} is closed."
    if campaign.moderated and any(seat.person_id == person.pk for seat in seats):
        return f"{person.name} has a seat, and the GMs of this campaign see every player’s secrets."
    return ""


def candidates(campaign: Campaign, seats: Sequence[Seat]) -> list[Member]:
    """The members who could be made the GM."""
    members = campaign.members.select_related("person").order_by("pk")
    return [each for each in members if each.person_id != campaign.gm_id and not why_not(campaign, seats, each.person)]


def why_no_seat(draft: Draft, person: Person, seat: Seat | None) -> str:
    if draft.campaign.moderated and (
        draft.is_gm(person) or FormerGm.objects.filter(campaign=draft.campaign, person=person).exists()
    ):
        return "Someone who has seen this game's secrets as its GM can't take a seat in it."
    return ""


def appoint(draft: Draft, actor: Actor, person: Person) -> None:
    """Make someone a co-GM, and a member if they aren't one."""
    if draft.is_gm(person):
        raise Refused(f"{person.name} is already one of the GMs.")
    _admit(draft, person, co_gm=True)
    news = f"{person.name} is now a co-GM."
    _announce(draft, actor, news)
    text = f"You can now do all that the GM of {draft.campaign.name} can, except choose its GMs. {_your_desk()}"
    _tell(draft, actor, person.pk, "You are now a co-GM", text)
    _tell(draft, actor, draft.campaign.gm_id, "You have a new co-GM", news)


def take_up(link: CoGmLink, person: Person) -> None:
    """Use the link for a co-GM. This one takes the lock itself."""
    with locked(link.campaign_id) as draft:
        if not CoGmLink.objects.filter(pk=link.pk, code=link.code).delete()[0]:
            raise Refused("The link has just been used or withdrawn.")
        appoint(draft, Actor("web", person), person)


def remove(draft: Draft, actor: Actor, person: Person) -> None:
    """A co-GM is removed, or steps down. They keep their seat if they have one, and otherwise watch."""
    if person.pk not in gm_ids(draft.campaign)[1:]:
        raise Refused(f"{person.name} is not a co-GM.")
    _retire(draft, person.pk)
    news = f"{person.name} {'has stepped down as' if actor.person == person else 'is no longer'} a co-GM."
    _announce(draft, actor, news)
    text = f"The GM has taken back your part in running {draft.campaign.name}. You can still open it."
    _tell(draft, actor, person.pk, "You are no longer a co-GM", text)
    _tell(draft, actor, draft.campaign.gm_id, "A co-GM has stepped down", news)


def hand_over(draft: Draft, actor: Actor, person: Person, how: str = "") -> None:
    """Make someone the GM. The old one, if there is one, stays as a co-GM. `how` starts the journal's entry."""
    campaign, old = draft.campaign, draft.campaign.gm_id
    if person.pk == old:
        raise Refused(f"{person.name} is already the GM.")
    _admit(draft, person, co_gm=False)
    campaign.members.filter(person=old).update(co_gm=True)
    news = f"{how or 'The GM has handed the campaign over.'} {person.name} is now the GM."
    _succeed(draft, actor, person.pk, news)
    text = f"{news} The GM’s decisions and letters in {campaign.name} now come to you. {_your_desk()}"
    _tell(draft, actor, person.pk, "You are now the GM", text)


def pass_on(draft: Draft, actor: Actor) -> None:
    """`actor.person`, or else the GM, is leaving for good. It does nothing for someone who isn't one of the GMs.

    The first co-GM takes over. With none, the campaign goes on as `desk.vacancy` says. The journal doesn't name the
    leaver, whose account may be about to be deleted.
    """
    campaign, gms = draft.campaign, gm_ids(draft.campaign)
    leaver = actor.person.pk if actor.person else campaign.gm_id
    if leaver is None or leaver not in gms:
        return
    _retire(draft, leaver)
    if leaver != campaign.gm_id:
        return _announce(draft, actor, "A co-GM has left.")
    campaign.gm = None
    co_gms = (each.person for each in candidates(campaign, draft.seats) if each.co_gm)
    if heir := next(co_gms, None):
        return hand_over(draft, actor, heir, "The GM has left.")
    _succeed(draft, actor, None, "The GM has left. Until the players choose another, a stand-in makes the GM’s moves.")
    if not campaign.paused_by_clock:
        clock.resume(draft, actor, "The campaign goes on, since no GM is left to resume it.")


def _admit(draft: Draft, person: Person, co_gm: bool) -> None:
    if reason := why_not(draft.campaign, draft.seats, person):
        raise Refused(reason)
    Member.objects.update_or_create(campaign=draft.campaign, person=person, defaults={"co_gm": co_gm})


def _retire(draft: Draft, person: UUID) -> None:
    draft.campaign.members.filter(person=person).update(co_gm=False, viewing_as="")
    if draft.campaign.moderated:
        FormerGm.objects.get_or_create(campaign=draft.campaign, person_id=person)


def _succeed(draft: Draft, actor: Actor, gm: UUID | None, news: str) -> None:
    """The journal's entry passes the GM's open prompts to `gm`, who is then written to about them."""
    campaign = draft.campaign
    campaign.gm_id = gm
    CoGmLink.objects.filter(campaign=campaign).delete()
    Vote.objects.filter(voter__campaign=campaign).delete()
    _announce(draft, actor, news)
    if gm:
        clock.start_turn(draft, [prompt for prompt in draft.prompts.values() if prompt.seat == GM and prompt.awaited])
        if not everyone_is_away(draft):
            clock.go_on_if_able(draft, actor, "The campaign goes on.")
        if campaign.paused_by_clock:
            notices.notify(draft, gm, "paused")
    else:
        news += f" You can choose one at {server.absolute(reverse('desk:vacancy', args=[campaign.pk]))}"
    players = {seat.person_id for seat in draft.seats}
    for person in players.union(gm_ids(campaign)) - {gm}:
        _tell(draft, actor, person, "The campaign has a new GM" if gm else "The campaign needs a new GM", news)


def _announce(draft: Draft, actor: Actor, news: str) -> None:
    """A lobby has no journal yet, and a finished one must keep the last hash that its players noted."""
    draft.forget_members()
    if draft.campaign.status in (Status.RUNNING, Status.PAUSED):
        draft.note(actor, news)


def _tell(draft: Draft, actor: Actor, person: UUID | None, subject: str, text: str) -> None:
    if person and not (actor.person and actor.person.pk == person):
        notices.tell(draft, person, "gms", subject, text)


def _your_desk() -> str:
    return f"Whatever needs you is on your desk, at {server.absolute(reverse('desk:desk'))}"
