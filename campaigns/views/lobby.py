from itertools import zip_longest

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns import lobby
from campaigns.change import locked
from campaigns.clock.wording import describe_clock
from campaigns.draft import Draft
from campaigns.forms import SeatNameForm, describe_options
from campaigns.gms import gm_ids
from campaigns.lobby import Refused
from campaigns.models import Member, Seat
from campaigns.pages import campaign_page, show
from campaigns.visit import Visit


def lobby_page(request: HttpRequest, visit: Visit) -> HttpResponse:
    campaign, setup, seats = visit.campaign, lobby.setup_to_start(visit.campaign), visit.seats
    seat_notes = campaign.hosted.seat_notes
    notes = seat_notes(setup.tables, seats) if seat_notes else [""] * len(seats)
    return show(
        request,
        visit,
        "campaigns/lobby.html",
        roster=list(zip_longest(seats, notes, lobby.sides_to_be(setup, seats))),
        in_seat_order=setup.scenario is None or setup.scenario.teams,
        setup=setup,
        full=len(seats) >= setup.most_players,
        reasons=lobby.reasons_not_to_start(campaign, seats),
        options=describe_options(setup.options),
        clock_facts=describe_clock(campaign),
        spectators=spectators(visit),
        co_gms=campaign.members.filter(co_gm=True).order_by("pk").values_list("person__name", flat=True),
        moderated=lobby.is_moderated(campaign, seats),
        invitations=campaign.invitations.select_related("seat").order_by("pk") if visit.is_gm else (),
    )


def spectators(visit: Visit) -> list[Member]:
    busy = [*gm_ids(visit.campaign), *(seat.person_id for seat in visit.seats)]
    return [member for member in visit.campaign.members.select_related("person") if member.person_id not in busy]


@require_POST
@campaign_page(in_lobby=True)
def arrange(request: HttpRequest, visit: Visit, action: str) -> HttpResponse:
    """The lobby's buttons. A player may rename or give up their own seat; the rest is the GM's."""
    try:
        with locked(visit.campaign.pk) as draft:
            seat = next((seat for seat in draft.seats if str(seat.pk) == request.POST.get("seat")), None)
            own = seat is not None and seat.person_id == visit.person.pk
            if not (visit.is_gm or (own and action in ("rename", "remove"))):
                raise PermissionDenied
            _arrange(request, visit, draft, action, seat)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(visit.campaign)
    return redirect("home" if action == "remove" and not visit.is_gm else visit.campaign)


def _arrange(request: HttpRequest, visit: Visit, draft: Draft, action: str, seat: Seat | None) -> None:
    match action:
        case "start":
            lobby.start(draft, visit.person)
        case "add-bot":
            lobby.add_bot(draft)
        case "sit":
            lobby.add_seat(draft, visit.person.name, visit.person)
        case "remove" if seat:
            lobby.remove_seat(draft, seat)
        case "move-up" if seat:
            lobby.move_seat_up(draft, seat)
        case "rename" if seat:
            form = SeatNameForm(request.POST)
            if not form.is_valid():
                raise Refused(f"That name can't be used. {form.errors['name'][0]}")
            lobby.rename_seat(draft, seat, form.cleaned_data["name"])
        case _:
            raise Refused("That seat is no longer there.")
