"""What follows from a suspension. Pages, tokens, feeds, webhooks and mail each check `is_active` for themselves."""

from functools import partial

from django.db import transaction
from django.db.models import Q
from django.urls import reverse

from accounts import server
from accounts.models import Person
from campaigns import batches, jobs, lobby, notices, push
from campaigns.change import locked
from campaigns.draft import CLOCK, Actor, Draft
from campaigns.models import Campaign, Invitation, Seat, Status
from campaigns.models.people import new_code
from desk import succession
from desk.matters import run_by
from desk.models import CoGmLink
from members import resigning
from postal.models import Letter, State
from relays.models import Webhook


def cut_off(person: Person) -> None:
    """In the transaction that suspends them."""
    person.end_mailed_links()
    Letter.objects.filter(person=person, state=State.WAITING).update(state=State.KEPT, picture="")
    Letter.objects.filter(person=None, address=person.email, state=State.WAITING).delete()
    _change_the_links_they_know(person)
    for campaign_id in person.memberships.values_list("campaign", flat=True):
        # Their sockets then find that they are shut out, and close.
        transaction.on_commit(partial(push.nudge, campaign_id, [person.pk]))


def _change_the_links_they_know(person: Person) -> None:
    """They could make a new account by one. A GM knows all of a campaign's, and a member the one that let them in."""
    run, joined = run_by(person).values("pk"), person.memberships.values("campaign")
    CoGmLink.objects.filter(campaign__in=run).delete()
    for campaign in run_by(person):
        for claim in campaign.claims.all():
            campaign.claims.filter(pk=claim.pk).update(code=new_code())
    for invitation in Invitation.objects.filter(Q(campaign__in=run) | Q(campaign__in=joined, seat=None)):
        Invitation.objects.filter(pk=invitation.pk).update(code=new_code())
    for campaign in Campaign.objects.filter(pk__in=joined, parent=None).exclude(status=Status.FINISHED):
        _tell_of_new_links(Draft(campaign), person)


def tell_campaigns(person: Person, *, free_seats: bool) -> bool:
    """Each in a transaction of its own, and safe to repeat. Returns whether they gave anything up."""
    gave_up = False
    unfinished = person.memberships.filter(campaign__parent=None).exclude(campaign__status=Status.FINISHED)
    for campaign_id in list(unfinished.values_list("campaign", flat=True)):
        with locked(campaign_id) as draft:
            # A game of their own against bots holds nobody up.
            if draft.campaign.members.exclude(person=person).exists():
                if free_seats:
                    gave_up |= _give_up(draft, person)
                elif seat := draft.seat_of(person):
                    _tell_gms(draft, seat, "They keep the seat for now. You can hand it on at")
        batches.let_others_write()
    return gave_up


def _give_up(draft: Draft, person: Person) -> bool:
    campaign, seat, is_gm = draft.campaign, draft.seat_of(person), draft.is_gm(person)
    if campaign.status == Status.FINISHED or not (seat or is_gm):
        return False
    if campaign.gm_id == person.pk:
        Webhook.objects.filter(campaign=campaign, member=None).delete()
    succession.pass_on(draft, Actor("web", person))
    if seat and campaign.started:
        resigning.give_up(draft, seat, CLOCK, "has left")
    elif seat:
        lobby.remove_seat(draft, seat)
        _tell_gms(draft, seat, "Their seat has been taken out of the lobby. You can fill it at")
    campaign.members.filter(person=person).delete()
    draft.forget_members()
    return True


def _tell_of_new_links(draft: Draft, person: Person) -> None:
    text = "A member was suspended from this server, so the links to play and to watch have changed. Send the new ones."
    notices.tell_gms(draft, "new-links", "The invitation links have changed", text, but=person.pk)
    jobs.schedule(draft.jobs)


def _tell_gms(draft: Draft, seat: Seat, what_now: str) -> None:
    campaign = draft.campaign
    page = server.absolute(reverse("manage" if campaign.started else "campaign", args=[campaign.pk]))
    news = f"The player of {seat.name} is suspended"
    notices.tell_gms(draft, f"left:{seat.pk}", news, f"{news} from this server. {what_now} {page}")
