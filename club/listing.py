"""Putting a campaign among the open games, keeping its listing true, and starting it when it is full."""

from typing import Any
from uuid import UUID

from accounts.limits import Limit
from accounts.models import Person
from campaigns import jobs, lobby, notices
from campaigns.change import locked
from campaigns.draft import Actor, Draft
from campaigns.lobby import Refused
from campaigns.models import Campaign, Job, Status
from club import admitting, agreeing, announcing, browsing, profiles, worlds
from club.models import Application, Listing, NamedInvitation, RatedGame

LISTINGS = Limit("listings", 60, 3600, "You can list games and post seats at most 60 times an hour.")
START = "club-start"
FOLLOWED = ("status", "turn_hours", "due_hour", "due_days")
WATCHABLE = "The GM has listed the campaign: any member of this server can come in to watch, and read the table’s talk."


def put(campaign_id: UUID, gm: Person, **chosen: Any) -> Listing:
    """`chosen` are columns of `Listing`, and the others stay as they were. The caller checks the GM."""
    LISTINGS.spend(gm.pk)
    with locked(campaign_id) as draft:
        campaign = draft.campaign
        lobby.must_not_be_a_battle(campaign)
        if campaign.status == Status.FINISHED:
            raise Refused("The game is over, so it can’t be listed.")
        listing = Listing.objects.filter(campaign=campaign).first()
        is_new = listing is None or not listing.shown
        allowed = worlds.players_of(campaign)
        listing = listing or Listing(campaign=campaign, ruleset=campaign.ruleset, players=allowed[-1])
        for name, value in chosen.items():
            setattr(listing, name, value)
        if "players" in chosen and listing.players not in allowed:
            raise Refused(f"This game takes {allowed[0]} to {allowed[-1]} players, not {listing.players}.")
        listing.shown, listing.watchable = True, listing.watchable or campaign.started
        _bring_up_to_date(listing, draft)
        profiles.of(gm)
        if is_new and campaign.started:
            draft.note(Actor("gm", gm), WATCHABLE)
        elif is_new:
            announcing.announce(draft)
    return listing


def take_off(campaign_id: UUID, gm: Person) -> None:
    """Whoever has come in stays. A repeat does nothing."""
    LISTINGS.spend(gm.pk)
    with locked(campaign_id) as draft:
        for listing in Listing.objects.filter(campaign=campaign_id, shown=True):
            if draft.campaign.started:
                draft.note(Actor("gm", gm), "The GM has taken the campaign off the open games.")
            _close_applications(draft.campaign, "has been taken off the open games")
            if listing.began_listed:
                Listing.objects.filter(pk=listing.pk).update(shown=False, watchable=False)
            else:
                listing.delete()


def follow(draft: Draft) -> None:
    """A step of every commit. In play, it makes a query only when what the list shows may have changed."""
    campaign, before = draft.campaign, draft.before[draft.campaign]
    was_lobby, is_over = before["status"] == Status.LOBBY, campaign.status == Status.FINISHED
    changed = any(before[name] != getattr(campaign, name) for name in FOLLOWED)
    if not (was_lobby or changed or any(entry.gm_stepped_in for entry, _ in draft.entries)):
        return
    starts = was_lobby and campaign.started
    if starts:
        NamedInvitation.objects.filter(campaign=campaign, plays=True, seat=None).delete()
    for listing in Listing.objects.filter(campaign=campaign):
        if starts:
            listing.began_listed, listing.shown = True, listing.watchable
            _close_applications(campaign, "has started without you")
        if is_over:
            listing.shown = False
        _bring_up_to_date(listing, draft)
        if _is_ready(listing, draft):
            draft.jobs.append(jobs.job(START, campaign, "", draft.now))


def _bring_up_to_date(listing: Listing, draft: Draft) -> None:
    campaign = draft.campaign
    allowed = worlds.players_of(campaign)
    listing.players = min(max(listing.players, allowed[0]), allowed[-1])
    listing.free_seats = 0 if campaign.started else max(0, listing.players - len(draft.seats))
    listing.world, listing.pace = worlds.name_of(campaign), browsing.pace_key(campaign)
    listing.started = campaign.started
    listing.rated = RatedGame.objects.filter(campaign=campaign, reason="").exists()
    listing.save()


def _close_applications(campaign: Campaign, why: str) -> None:
    admitting.close(Application.objects.filter(campaign=campaign, call=None), f"{campaign.name} {why}.")


def _is_ready(listing: Listing, draft: Draft) -> bool:
    """It waits for whoever has a seat kept for them, and for each player's answer if the game is to be rated."""
    if draft.campaign.started or not listing.starts_itself or listing.free_seats:
        return False
    return not any(seat.empty for seat in draft.seats) and not agreeing.awaited(draft.campaign, draft.seats)


def start_when_full(job: Job) -> None:
    assert job.campaign_id is not None
    with locked(job.campaign_id) as draft:
        campaign, listing = draft.campaign, Listing.objects.filter(campaign=job.campaign_id).first()
        if listing is None or campaign.gm is None or not _is_ready(listing, draft):
            return
        if reasons := lobby.reasons_not_to_start(campaign, draft.seats):
            # Or this commit would ask for another try.
            Listing.objects.filter(pk=listing.pk).update(starts_itself=False)
            text = " ".join(["The table is full, but the game can’t start.", *reasons, "Mend that, and start it."])
            notices.tell(draft, campaign.gm.pk, "full", "The game couldn’t start by itself", text)
        else:
            lobby.start(draft, campaign.gm)
            notices.tell(draft, campaign.gm.pk, "full", "The game has started", "The table is full, so play has begun.")
