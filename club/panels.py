"""What the club adds to pages that other apps own."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.template import Context

from accounts.models import Person
from accounts.quick_queries import prepared
from campaigns import games
from campaigns.gms import gm_ids
from campaigns.models import Member, Seat
from club import admitting, agreeing, browsing, calls, inviting, rematch
from club.models import Application, Block, Call, Consent, Listing, NamedInvitation, Profile, RatedGame, Result

ON_THE_HOME_PAGE = 3


def masthead(page: Context) -> dict[str, Any]:
    """Only once someone has taken part. A campaign's pages make no query, so they go by the last other page."""
    session = page["request"].session
    if not page.get("visit"):
        has_club = Profile.objects.filter(hidden=False).exists()
        if has_club != session.get("has_club", False):
            session["has_club"] = has_club
    return {"has_club": session.get("has_club", False)}


def links(page: Context) -> dict[str, Any]:
    return {"first_game": games.all_games()[0]}


def home(page: Context) -> dict[str, Any]:
    person_id = page["user"].pk
    return {
        "invitations": _invitations(person_id),
        "applications": _applications(person_id),
        "calls": _others_calls(person_id),
        "listings": _others_listings(person_id),
    }


_invitations = prepared(inviting.open_to)


@prepared
def _applications(person_id: UUID) -> QuerySet[Application]:
    applications = Application.objects.filter(person=person_id).select_related("campaign")
    return applications.defer("campaign__snapshot").order_by("-pk")


@prepared
def _others_calls(person_id: UUID) -> QuerySet[Call]:
    theirs = Member.objects.filter(person=person_id).values("campaign")
    return browsing.calls().exclude(campaign__in=theirs)[:ON_THE_HOME_PAGE]


@prepared
def _others_listings(person_id: UUID) -> QuerySet[Listing]:
    theirs = Member.objects.filter(person=person_id).values("campaign")
    return browsing.listings().filter(free_seats__gt=0).exclude(campaign__in=theirs)[:ON_THE_HOME_PAGE]


def seating(page: Context) -> dict[str, Any]:
    """For a GM, in the lobby or among the seats on the Manage page."""
    campaign = page["campaign"]
    seats = Seat.objects.filter(campaign=campaign).select_related("person", "call") if campaign.started else []
    seated = [seat.person_id for seat in page["visit"].seats if seat.person_id]
    invited = NamedInvitation.objects.filter(campaign=campaign).exclude(person__in=seated)
    return {
        "listing": Listing.objects.filter(campaign=campaign, shown=True).first(),
        "unplayed": [seat for seat in seats if calls.is_unplayed(seat)],
        "applications": admitting.waiting([campaign.pk]).exclude(person__in=seated),
        "invited": invited.select_related("person", "seat").order_by("pk"),
    }


def rating_offer(page: Context) -> dict[str, Any] | None:
    """Once a rated game is proposed, it is shown among the seats."""
    visit = page["visit"]
    return {} if visit.is_gm and not RatedGame.objects.filter(campaign=visit.campaign).exists() else None


def lobby(page: Context) -> dict[str, Any]:
    visit = page["visit"]
    campaign, rated = visit.campaign, RatedGame.objects.filter(campaign=visit.campaign).first()
    return {
        "listing": Listing.objects.filter(campaign=campaign).first(),
        "rated": rated,
        "obstacle": agreeing.obstacle(campaign, visit.seats) if rated else "",
        "agreed": rated and Consent.objects.filter(game=rated, person=visit.person).exists(),
    }


def ending(page: Context) -> dict[str, Any]:
    visit = page["visit"].own
    later = rematch.lobbies_after(visit.campaign)
    return {
        "rated": RatedGame.objects.filter(campaign=visit.campaign).first(),
        "result": Result.objects.filter(campaign=visit.campaign, person=visit.person).first(),
        "invitation": inviting.open_to(visit.person).filter(campaign__in=later).first(),
        "joined": next((each for each in later if each.members.filter(person=visit.person).exists()), None),
    }


def preferences(page: Context) -> dict[str, Any]:
    visit = page["visit"]
    at_the_table = {*gm_ids(visit.campaign), *(seat.person_id for seat in visit.seats)} - {visit.person.pk, None}
    others = Person.objects.filter(pk__in=at_the_table).select_related("profile").order_by("name", "pk")
    blocked = set(Block.objects.filter(person=visit.person).values_list("blocked", flat=True))
    return {
        "rated": RatedGame.objects.filter(campaign=visit.campaign).first() if visit.campaign.started else None,
        "others": [(each, each.pk in blocked) for each in others],
    }
