"""What the end of a listed or rated game puts on its players' profiles."""

from uuid import UUID

from campaigns.draft import Draft
from campaigns.models import Status
from club import agreeing, ratings
from club.models import Listing, RatedGame, Result, Sitting
from tabletop.seats import PUBLIC

State = RatedGame.State


def follow(draft: Draft) -> None:
    """A step of every commit. It makes a query only when a game ends, or is rewound from its end."""
    campaign = draft.campaign
    is_over, was_over = campaign.status == Status.FINISHED, draft.before[campaign]["status"] == Status.FINISHED
    if is_over == was_over:
        return
    rated = RatedGame.objects.filter(campaign=campaign).exclude(state=State.UNAGREED).first()
    if rated and rated.state == State.COUNTED:
        return  # Its first ending stands, or a GM who lost could rewind the loss away.
    Result.objects.filter(campaign=campaign).delete()
    listed = Listing.objects.filter(campaign=campaign).exists()
    if is_over and (listed or rated):
        _record(draft, listed, rated)


def _places(draft: Draft) -> dict[str, int]:
    """By seat. The winners come first, and then the public standings count."""
    outcome = draft.game.outcome
    assert outcome is not None
    standings = draft.campaign.hosted.rules.standings(draft.game.view(PUBLIC))
    merits = {}
    for seat in draft.seats:
        standing = standings.place_of(seat.key) if standings else None
        merits[seat.key] = 0 if seat.key in outcome.winners else standing or len(draft.seats) + 1
    return {key: 1 + sum(other < merit for other in merits.values()) for key, merit in merits.items()}


def _record(draft: Draft, listed: bool, rated: RatedGame | None) -> None:
    campaign, outcome, places = draft.campaign, draft.game.outcome, _places(draft)
    assert outcome is not None
    began = dict(rated.consents.values_list("person", "seat")) if rated else {}
    sittings = list(Sitting.objects.filter(campaign=campaign))
    left = {each.person_id for each in sittings if each.left}
    seats = {seat.person_id: seat.key for seat in draft.seats if seat.person_id} | began
    people = [person for person in dict.fromkeys([*seats, *left]) if listed or person in began]
    ranks = {person: len(places) + 1 if person in left else places[seat] for person, seat in began.items()}
    changes = _count(draft, rated, ranks) if rated else {}
    unplaced = agreeing.ended_by_vote(draft)
    substitutes = {each.person_id for each in sittings if each.rescued}
    remark = _remark(draft, rated)
    Result.objects.bulk_create(
        Result(
            campaign=campaign,
            person_id=person,
            listed=listed,
            place=None if unplaced or person in left else places[seats[person]],
            seats=len(places),
            won=person not in left and seats[person] in outcome.winners,
            left=person in left,
            change=changes.get(person),
            remark=f"As a substitute. {remark}".strip() if person in substitutes else remark,
            at=draft.now,
        )
        for person in people
    )


def _count(draft: Draft, rated: RatedGame, ranks: dict[UUID, int]) -> dict[UUID, int]:
    if len(ranks) < 2:
        agreeing.void(draft, "the other players have deleted their accounts")
        rated.refresh_from_db()
    if rated.state != State.AGREED:
        return {}
    rated.state = State.COUNTED
    rated.save()
    return ratings.rate(draft.campaign, ranks)


def _remark(draft: Draft, rated: RatedGame | None) -> str:
    remarks = []
    if bots := sum(seat.bot for seat in draft.seats):
        remarks.append("A bot played a seat." if bots == 1 else f"Bots played {bots} seats.")
    if rated and rated.state == State.VOID:
        remarks.append(f"Its rating was called off, because {rated.reason}.")
    elif draft.campaign.entries.filter(gm_stepped_in=True).exists() and not agreeing.ended_by_vote(draft):
        remarks.append("The GM stepped in.")
    return " ".join(remarks)
