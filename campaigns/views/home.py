import logging
from dataclasses import dataclass, field
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.models import Person
from accounts.quick_queries import prepared
from accounts.sessions import signed_in
from campaigns import games
from campaigns.endings import winners_of
from campaigns.headlines import Headline
from campaigns.models import Campaign, Member, Seat, Status
from campaigns.news import news_of
from campaigns.owed import owed_by, seats_left_by, standing_of
from campaigns.removing import run_alone_by
from campaigns.visit import Visit
from tabletop.wording import listed

log = logging.getLogger(__name__)


@dataclass
class Card:
    campaign: Campaign
    news: list[Headline] = field(default_factory=list)
    result: str = ""


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    person = request.user
    if not isinstance(person, Person):
        return render(request, "campaigns/front.html", {"games": games.all_games()})
    cards = {card.campaign.pk: card for card in _cards(person)}
    # A campaign's headlines are on the first card that it has.
    unshown = {key: card.news for key, card in cards.items()}
    owed = [(each, unshown.pop(each.prompt.campaign_id, [])) for each in standing_of(person)]
    away_from = [(seat, unshown.pop(seat.campaign_id, [])) for seat in seats_left_by(person)]
    for key, card in cards.items():
        card.news = unshown.get(key, [])
    context = {
        "owed": owed,
        "away_from": away_from,
        "current": [card for card in cards.values() if card.campaign.status != Status.FINISHED],
        "finished": [card for card in cards.values() if card.campaign.status == Status.FINISHED],
        "removable": set(_run_alone(person.pk)),
        "games": games.all_games(),
    }
    return render(request, "campaigns/home.html", context)


@prepared
def _run_alone(person_id: UUID) -> QuerySet[Campaign, UUID]:
    return run_alone_by(person_id).values_list("pk", flat=True)


@prepared
def _memberships(person_id: UUID) -> QuerySet[Member]:
    members = Member.objects.filter(person=person_id).select_related("campaign").defer("campaign__snapshot")
    return members.order_by("-campaign__created")


@prepared
def _seat_keys(person_id: UUID) -> QuerySet[Seat, tuple[UUID, str]]:
    return Seat.objects.filter(person=person_id).values_list("campaign", "key")


def _cards(person: Person) -> list[Card]:
    seats = dict(_seat_keys(person.pk))
    cards = []
    for member in _memberships(person.pk):
        is_fighting = member.campaign_id in seats and member.campaign.status != Status.FINISHED
        if member.campaign.parent_id and not is_fighting:
            continue  # Its campaign's fixtures lead to it.
        card = Card(member.campaign)
        if member.campaign.status == Status.FINISHED:
            card.result = _result(member.campaign, seats.get(member.campaign_id))
        elif member.campaign_id in seats and member.campaign.started:
            card.news = _headlines(member, person)
        cards.append(card)
    return cards


def _headlines(member: Member, person: Person) -> list[Headline]:
    try:
        return news_of(Visit(member, person)).lines
    except Exception:
        # One campaign that can't be opened mustn't keep its players from their others.
        log.exception("No news could be given of %s", member.campaign_id)
        return []


def _result(campaign: Campaign, own_seat: str | None) -> str:
    winners = winners_of(campaign)
    others = [name for seat, name in winners.items() if seat != own_seat]
    if own_seat in winners:
        return f"You won, with {listed(others)}" if others else "You won"
    return f"Won by {listed(others)}" if others else "Ended with no winner"


@never_cache
@login_required
def next_game(request: HttpRequest) -> HttpResponse:
    """The campaign with the most urgent decision, or else one that the reader is away from."""
    person = signed_in(request)
    if prompt := owed_by(person).first():
        return redirect(prompt.campaign)
    if seats := seats_left_by(person):
        return redirect(seats[0].campaign)
    messages.info(request, "No game is waiting for you.")
    return redirect("home")
