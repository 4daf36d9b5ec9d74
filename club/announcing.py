"""Telling those who asked of a new game, or of a seat that wants a substitute."""

from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from campaigns import jobs
from campaigns.draft import Draft
from campaigns.models import Campaign, Job, Seat
from club import browsing, letters, sittings
from club.models import Block, Call, Profile
from postal import content
from postal.content import aside, items, link, words

ANNOUNCE = "club-announce"
LETTERS_AT_ONCE = 50


def announce(draft: Draft, call: Call | None = None) -> None:
    draft.jobs.append(_job(draft.campaign, call.pk if call else None, ""))


def _job(campaign: Campaign, call: int | None, after: str) -> Job:
    return jobs.job(ANNOUNCE, campaign, str(call or ""), timezone.now(), call=call, after=after)


def write_letters(job: Job) -> datetime | None:
    """A few at a time. It stops if the game or the seat is no longer open, and nobody is told twice of either."""
    campaign, call = job.campaign, job.details["call"]
    assert campaign is not None
    letter = _of_call(campaign, call) if call else _of_game(campaign)
    if letter is None:
        return None
    readers = _readers(campaign, volunteers=bool(call))
    if job.details["after"]:
        readers = readers.filter(pk__gt=job.details["after"])
    batch = list(readers[:LETTERS_AT_ONCE])
    title, blocks, once = letter
    draft = Draft(campaign)
    blocks += [aside("You asked for these letters."), link("Stop them", reverse("club:settings"))]
    with transaction.atomic():
        for profile in batch:
            if not (call and sittings.knows_secrets(draft, profile.person)):
                letters.send(profile.person, title, blocks, once)
        if len(batch) == LETTERS_AT_ONCE:
            jobs.schedule([_job(campaign, call, str(batch[-1].pk))])
    return None


def _readers(campaign: Campaign, volunteers: bool) -> QuerySet[Profile]:
    asked = Profile.objects.filter(volunteers=True) if volunteers else Profile.objects.filter(hears_of_games=True)
    seated = Seat.objects.filter(campaign=campaign, person__isnull=False).values("person")
    blockers = Block.objects.filter(blocked=campaign.gm_id).values("person")
    asked = asked.exclude(pk__in=seated).exclude(pk__in=blockers).exclude(pk=campaign.gm_id)
    return asked.select_related("person").order_by("pk")


def _of_game(campaign: Campaign) -> tuple[str, list[content.Block], str] | None:
    listing = browsing.listings().filter(campaign=campaign, free_seats__gt=0).first()
    if listing is None:
        return None
    facts = [f"World: {listing.world}", f"Each turn: {browsing.pace_of(campaign)}", f"Free seats: {listing.free_seats}"]
    blocks = [words(f"{campaign.gm} is looking for players of {campaign.hosted.name}.")]
    if listing.pitch:
        blocks.append(content.post("\n".join(f"| {line}" for line in listing.pitch.splitlines())))
    blocks += [items(facts), link("See the game", listing.get_absolute_url())]
    return f"New game: {campaign.name}", blocks, f"game:{campaign.pk}"


def _of_call(campaign: Campaign, number: int) -> tuple[str, list[content.Block], str] | None:
    call = browsing.calls().filter(pk=number).first()
    if call is None:
        return None
    blocks = [
        words(f"The seat of {call.seat.name} wants a player, in a game of {campaign.hosted.name} that is under way."),
        items([f"Now: {campaign.phase}", f"Each turn: {browsing.pace_of(campaign)}"]),
        link("See the position", call.get_absolute_url()),
    ]
    return f"Substitute wanted: {campaign.name}", blocks, f"call:{call.seat_id}:{timezone.now().date()}"
