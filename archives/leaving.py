"""Deleting an account. Its campaigns go on without it."""

from functools import partial
from uuid import UUID

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Q
from django.urls import reverse

from accounts import server
from accounts.models import Person
from archives import pages
from archives.models import Claim
from campaigns import batches, clock, lobby, notices, push
from campaigns.change import locked, revise
from campaigns.clock.due import everyone_is_away
from campaigns.draft import CLOCK, Actor, Draft
from campaigns.gms import gm_ids
from campaigns.lobby import Refused
from campaigns.models import Campaign, Invitation, Job, Seat, Status
from desk import succession
from owner.models import Invitation as ServerInvitation
from pictures import owning
from postal.models import Letter
from rulings.models import Petition, State
from scenarios import keeping
from search import indexing
from talk import revising
from talk.models import Post

NAMELESS = "A former member"
ERASED = "*Erased by its writer.*"


def why_not(person: Person) -> str:
    """Someone who is alone on a server strands nobody, and its next start prints a link for a new owner."""
    others = Person.objects.filter(is_active=True).exclude(pk=person.pk)
    if person.is_superuser and others.exists() and not others.filter(is_superuser=True).exists():
        return "You are this server’s only owner. Make someone else an owner first."
    return ""


def delete_account(person: Person, erase_words: bool = False) -> None:
    """Each campaign is left in a transaction of its own. If this is cut short, the person can ask again."""
    _give_up_ownership(person)
    for campaign_id in _campaigns_of(person):
        _leave_campaign(campaign_id, person)
        batches.let_others_write()
    keeping.delete_all_of(person)
    owning.give_up(person, erase_words)
    key = str(person.pk)
    sessions = [each.pk for each in Session.objects.iterator() if each.get_decoded().get(SESSION_KEY) == key]
    with transaction.atomic():
        for joined_meanwhile in _campaigns_of(person):
            _leave_campaign(joined_meanwhile, person)
        _unsign(person, erase_words)
        _forget(person)
        Session.objects.filter(pk__in=sessions).delete()
        revise(Campaign.objects.filter(pk__in=person.seats.values("campaign")))
        Person.objects.filter(pk=person.pk).delete()


@transaction.atomic
def _give_up_ownership(person: Person) -> None:
    # Two owners who leave together mustn't each count on the other.
    list(Person.objects.select_for_update(no_key=True).filter(is_superuser=True).order_by("pk"))
    if reason := why_not(person):
        raise Refused(reason)
    Person.objects.filter(pk=person.pk).update(is_superuser=False)


def _campaigns_of(person: Person) -> list[UUID]:
    """Their battles follow these."""
    return list(
        person.memberships.filter(campaign__parent=None).order_by("campaign").values_list("campaign", flat=True)
    )


def _leave_campaign(campaign_id: UUID, person: Person) -> None:
    with locked(campaign_id) as draft:
        _leave(draft, person)
    # Their sockets then find that they are no longer a member, and close.
    transaction.on_commit(partial(push.nudge, campaign_id, [person.pk]))


def _leave(draft: Draft, person: Person) -> None:
    campaign = draft.campaign
    seat = next((seat for seat in draft.seats if seat.person_id == person.pk), None)
    in_play = campaign.status in (Status.RUNNING, Status.PAUSED)
    if seat and in_play:
        seat.person, seat.bot = None, True
    if campaign.status != Status.FINISHED:
        succession.pass_on(draft, Actor("web", person))
    elif campaign.gm_id == person.pk:
        # With no entry, so that the journal's head stays the one that the players noted.
        campaign.gm_id = next(iter(gm_ids(campaign)[1:]), None)
        campaign.members.filter(person=campaign.gm_id).update(co_gm=False)
    campaign.members.filter(person=person).delete()
    draft.forget_members()
    if seat:
        Claim.objects.filter(seat=seat).delete()
        Invitation.objects.filter(seat=seat, replaces=False).delete()
        seat.standing_orders = ""
        if in_play:
            _leave_to_a_bot(draft, seat)
        elif not campaign.started:
            lobby.remove_seat(draft, seat)
            _tell_gms(draft, seat, "Their seat has been taken out of the lobby.")
    if in_play and all(seat.bot or seat.retired for seat in draft.seats) and (seat or not draft.members):
        clock.pause(draft, Actor("web", person), "No player is left, so the campaign is paused.")


def _leave_to_a_bot(draft: Draft, seat: Seat) -> None:
    """At once, since a campaign with no deadlines would wait for an empty seat for ever."""
    seat.forgive()
    draft.note(CLOCK, f"The player of {seat.name} has left. A bot plays the seat until someone takes it.")
    clock.follow_settings(draft)
    if draft.campaign.paused_by_clock:
        clock.start_turn(draft, [prompt for prompt in draft.prompts.values() if prompt.seat == seat.key])
    if not everyone_is_away(draft):
        clock.go_on_if_able(draft, CLOCK, "The campaign goes on.")
    page = server.absolute(reverse("manage", args=[draft.campaign.pk]))
    _tell_gms(draft, seat, f"A bot plays the seat for now. You can invite a substitute at {page}")


def _tell_gms(draft: Draft, seat: Seat, what_now: str) -> None:
    text = f"The player of {seat.name} has deleted their account. {what_now}"
    for gm in gm_ids(draft.campaign):
        notices.tell(draft, gm, f"left:{seat.pk}", f"The player of {seat.name} has left", text)


def _unsign(person: Person, erase_words: bool) -> None:
    posts, petitions = Post.objects.filter(author=person), Petition.objects.filter(author=person)
    posts.update(name=NAMELESS)
    petitions.filter(state=State.WAITING).update(state=State.WITHDRAWN)
    pages.unsign(person, NAMELESS, ERASED if erase_words else None)
    if erase_words:
        indexing.forget_pages_by(person)
        revising.erase_words(person, ERASED)
        petitions.update(text=ERASED.strip("*"))


def _forget(person: Person) -> None:
    """What refers to a person by address or by id, and so wouldn't go with their row."""
    key = str(person.pk)
    addresses = {person.email, *EmailAddress.objects.filter(user=person).values_list("email", flat=True)}
    Letter.objects.filter(person=None, address__in=addresses).delete()
    ServerInvitation.objects.filter(email__in=addresses - {""}).delete()
    addresses |= set(Letter.objects.filter(person=person).values_list("address", flat=True))
    # Someone else may have taken over an address that this person once had.
    addresses -= set(
        Letter.objects.filter(address__in=addresses).exclude(person=person).values_list("address", flat=True)
    )
    Job.objects.filter(
        Q(name__contains=key) | Q(details__person=key) | Q(details__address__in=list(addresses))
    ).delete()
    LogEntry.objects.filter(object_id=key).delete()
