"""Giving up a seat, and leaving a campaign."""

from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.urls import reverse

from accounts import server
from accounts.models import Person
from campaigns import lobby, notices, push, substitutes
from campaigns.change import locked
from campaigns.draft import Actor, Draft
from campaigns.journal import Route
from campaigns.lobby import Refused
from campaigns.models import Campaign, Member, Seat, Status
from members import votes
from members.models import Resignation


def resign(campaign_id: UUID, person: Person, route: Route, *, watch: bool = False) -> int:
    """Give any seat to a bot, and leave unless they are one of the GMs or wish to `watch`.

    In a battle they give up only its command.
    Returns the journal's length. A repeat changes nothing more. Raises `Refused` and `Http404`.
    """
    earlier = Resignation.objects.filter(campaign=campaign_id, person=person).order_by("pk").last()
    if not Member.objects.filter(campaign=campaign_id, person=person).exists():
        if earlier is None:
            raise Http404
        return earlier.seq
    with locked(campaign_id) as draft:
        seat, is_gm = draft.seat_of(person), draft.is_gm(person)
        if seat and draft.campaign.status == Status.FINISHED:
            raise Refused("The game is over, so there is no seat to resign.")
        if draft.campaign.parent_id:
            _give_up_command(draft, seat, Actor(route, person))
            return draft.campaign.seq
        if is_gm and not (seat or earlier):
            raise Refused("You have no seat to resign. A GM leaves by handing the campaign over, on its Manage page.")
        if seat and not draft.campaign.started:
            lobby.remove_seat(draft, seat)
        elif seat:
            give_up(draft, seat, Actor(route, person))
        if not (is_gm or watch):
            Member.objects.filter(campaign=campaign_id, person=person).delete()
            notices.cancel_for(draft.campaign, person.pk)
            draft.forget_members()
        # Their sockets then find that they have another place, or none.
        transaction.on_commit(partial(push.nudge, campaign_id, [person.pk]))
    return draft.campaign.seq


def _give_up_command(draft: Draft, seat: Seat | None, actor: Actor) -> None:
    if seat is None or seat.person_id is None:
        raise Refused("You have no army in this battle. To leave altogether, do that in its campaign.")
    notices.cancel_for(draft.campaign, seat.person_id)
    substitutes.vacate(draft, seat, actor, f"A bot commands {seat.name} for the rest of the battle.")


def give_up(draft: Draft, seat: Seat, actor: Actor, did: str = "has resigned") -> None:
    """A bot takes a person's seat, and a substitute is wanted. The draft must be under its lock."""
    campaign, leaver = draft.campaign, seat.person_id
    assert leaver
    notices.cancel_for(campaign, leaver)
    if seat.retired:
        substitutes.vacate(draft, seat, actor, f"The player of {seat.name} has left.")
        return
    news = f"The player of {seat.name} {did}. A bot plays the seat until someone takes it."
    substitutes.vacate(draft, seat, actor, news)
    votes.count(draft, actor)
    if campaign.status == Status.RUNNING and all(each.bot or each.retired for each in draft.seats):
        # The bots would finish the game in seconds, and leave nothing for a substitute.
        votes.pause_for_players(draft, actor, "No player is left, so the campaign is paused.")
    Resignation.objects.create(campaign=campaign, seat=seat, person_id=leaver, at=draft.now, seq=campaign.seq)
    manage = server.absolute(reverse("manage", args=[campaign.pk]))
    text = f"{news} You can invite a substitute at {manage}"
    notices.tell_gms(draft, f"left:{seat.pk}", f"The player of {seat.name} {did}", text, but=leaver)


def record_substitutes(draft: Draft) -> None:
    """A step of every commit. It makes a query only when a person has just taken a seat from a bot."""
    for seat in draft.seats:
        if seat.pk and seat.person_id and seat in draft.before and draft.before[seat]["bot"]:
            seat.resignations.filter(filled=None).update(substitute=seat.person_id, filled=draft.now)


def substitutes_wanted(campaigns: QuerySet[Campaign] | list[UUID]) -> QuerySet[Resignation]:
    """The resigned seats that a person could still take."""
    in_play = (Status.RUNNING, Status.PAUSED)
    wanted = Resignation.objects.filter(campaign__in=campaigns, campaign__status__in=in_play, filled=None)
    return wanted.filter(seat__retired=False).select_related("seat")
