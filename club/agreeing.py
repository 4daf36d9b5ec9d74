"""Whether a game is rated: the GM proposes it, every player agrees before the start, and the GM then keeps out."""

from collections.abc import Sequence
from uuid import UUID

from django.utils.text import get_text_list

from accounts.limits import Limit
from accounts.models import Person
from campaigns import journal, notices
from campaigns.change import locked
from campaigns.draft import Draft
from campaigns.lobby import Refused
from campaigns.models import Campaign, Seat, Status
from club import profiles, worlds
from club.models import Consent, RatedGame
from tabletop.overruling import RULED

State = RatedGame.State
CHANGES = Limit("rating-agreements", 60, 3600, "You can change what is rated at most 60 times an hour.")
ENDED_BY_VOTE = "the players voted to end it"
STEPPING_IN = {
    RULED: "the GM made a ruling",
    journal.MOVED_FOR: "the GM moved for a player",
    journal.REWIND: "the GM rewound the game",
    journal.HOUSE_RULES: "the GM changed the rules during play",
}


def choose(campaign_id: UUID, person: Person, choice: str) -> None:
    """A GM may `propose` or `drop` it, and a player may `agree` or `refuse`. Raises `Refused`."""
    CHANGES.spend(person.pk)
    with locked(campaign_id) as draft:
        campaign, is_gm, seat = draft.campaign, draft.is_gm(person), draft.seat_of(person)
        if campaign.started:
            raise Refused("The game has started, so whether it is rated is settled.")
        if choice == "propose" and is_gm:
            RatedGame.objects.get_or_create(campaign=campaign)
        elif choice == "drop" and is_gm:
            RatedGame.objects.filter(campaign=campaign).delete()
        elif choice == "refuse" and seat:
            Consent.objects.filter(game=campaign_id, person=person).delete()
        elif not (choice == "agree" and seat):
            raise Refused("Only the GM can propose a rated game, and only its players can agree to one.")
        if seat and choice in ("propose", "agree"):
            record(campaign, person)


def record(campaign: Campaign, person: Person) -> None:
    for game in RatedGame.objects.filter(campaign=campaign, state=State.PROPOSED):
        Consent.objects.get_or_create(game=game, person=person)
        profiles.of(person)


def awaited(campaign: Campaign, seats: Sequence[Seat]) -> list[Seat]:
    """Those that have yet to agree to a proposal. With a bot at the table, there is nothing to agree to."""
    if any(seat.bot for seat in seats) or not RatedGame.objects.filter(campaign=campaign).exists():
        return []
    agreed = set(Consent.objects.filter(game=campaign.pk).values_list("person", flat=True))
    return [seat for seat in seats if seat.person_id not in agreed]


def obstacle(campaign: Campaign, seats: Sequence[Seat]) -> str:
    """Why the game wouldn't be rated if it started now. It follows "because"."""
    if any(seat.bot for seat in seats):
        return "a bot has a seat"
    if worlds.needs_bots(campaign, len(seats)):
        return "a bot would play one of the scenario’s sides"
    if names := [seat.name for seat in awaited(campaign, seats)]:
        return f"{get_text_list([*names], 'and')} {'has' if len(names) == 1 else 'have'} not agreed"
    return "it has fewer than two players" if len(seats) < 2 else ""


def follow(draft: Draft) -> None:
    """A step of every commit. It makes a query only at the start, and when the GM steps in."""
    if draft.campaign.started and draft.before[draft.campaign]["status"] == Status.LOBBY:
        _settle(draft)
    if draft.campaign.status == Status.FINISHED and ended_by_vote(draft):
        void(draft, ENDED_BY_VOTE)
    for entry, body in draft.entries:
        if entry.gm_stepped_in:
            void(draft, next(STEPPING_IN[event.kind] for event in body.events if event.kind in STEPPING_IN))


def ended_by_vote(draft: Draft) -> bool:
    ballots = (body.route in journal.OWN_ROUTES and not (body.move or body.note) for _, body in draft.entries)
    return any(ballots) and draft.game.outcome is not None and not draft.game.outcome.winners


def _settle(draft: Draft) -> None:
    for game in RatedGame.objects.filter(campaign=draft.campaign):
        game.reason = obstacle(draft.campaign, draft.seats)[:300]
        game.state = State.UNAGREED if game.reason else State.AGREED
        game.save()
        game.consents.all().delete()
        if game.reason:
            _tell_players(draft, f"The game has started, but isn’t rated, because {game.reason}.")
        else:
            consents = (Consent(game=game, person_id=seat.person_id, seat=seat.key) for seat in draft.seats)
            Consent.objects.bulk_create(consents)


def void(draft: Draft, reason: str) -> None:
    """It does nothing to a game that isn't rated, or has been counted."""
    if RatedGame.objects.filter(campaign=draft.campaign, state=State.AGREED).update(state=State.VOID, reason=reason):
        _tell_players(draft, f"The game no longer counts for ratings, because {reason}. Your profile will say so.")


def _tell_players(draft: Draft, text: str) -> None:
    for seat in draft.seats:
        if seat.person_id:
            notices.tell(draft, seat.person_id, "rating", "The game isn’t rated", text)
