"""Who has held a seat, and so knows its secrets, and how reliable they were."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import Count, Q, Sum

from accounts import owners
from accounts.models import Person
from campaigns import hooks
from campaigns.draft import Draft
from campaigns.models import Campaign, Seat, Status
from club import agreeing
from club.models import Sitting
from members.models import Resignation


@dataclass(frozen=True)
class Reliability:
    on_time: int
    late: int
    left: int
    rescued: int

    @property
    def turns(self) -> int:
        return self.on_time + self.late


def reliability_of(person: Person) -> Reliability:
    past = Sitting.objects.filter(person=person).aggregate(
        kept=Sum("on_time", default=0),
        missed=Sum("late", default=0),
        seats_left=Count("pk", filter=Q(left=True)),
        seats_rescued=Count("pk", filter=Q(rescued=True)),
    )
    on_time, late = past["kept"], past["missed"]
    seats = Seat.objects.filter(person=person, campaign__parent=None)
    for key, turns in seats.order_by().values_list("key", "campaign__turns"):
        kept, missed = (turns or {}).get(key, (0, 0))
        on_time, late = on_time + kept, late + missed
    return Reliability(on_time, late, past["seats_left"], past["seats_rescued"])


def knows_secrets(draft: Draft, person: Person) -> bool:
    """As one of its players, now or before, as a GM who saw everything, or at an ending that was rewound."""
    return bool(draft.seat_of(person)) or any(why_not(draft, person, None) for why_not in hooks.WHY_NO_SEAT)


def why_no_seat(draft: Draft, person: Person, seat: Seat | None) -> str:
    """The GM can give a seat back to its own player, who learns nothing by it."""
    earlier = Sitting.objects.filter(campaign=draft.campaign, person=person).first()
    if earlier and not earlier.seat:
        return "Someone who has seen this game’s secrets can’t take a seat in it."
    if earlier and not (seat and seat.key == earlier.seat):
        return "Someone who has played one seat of this game has seen its secrets, and can’t take another."
    return ""


def follow(draft: Draft) -> None:
    """A step of every commit. It makes a query only when a seat changes hands, or the game ends or is reopened."""
    was = draft.before[draft.campaign]["status"]
    if was == Status.LOBBY or draft.campaign.parent_id:
        return
    # At the end itself too, since a spectator may leave before it is rewound.
    if (was == Status.FINISHED) != (draft.campaign.status == Status.FINISHED):
        _note_who_saw_the_end(draft)
    for seat in draft.seats:
        before = draft.before.get(seat) if seat.pk else None
        if before is None or before["person_id"] == seat.person_id:
            continue
        if isinstance(old := before["person_id"], UUID):
            _gave_up(draft, seat, old, was_away=bool(before["away"]))
        if seat.person_id:
            sitting, is_new = _sitting(draft, seat, seat.person_id)
            sitting.left = False
            sitting.rescued |= is_new and bool(old or before["bot"])
            sitting.save()


def _note_who_saw_the_end(draft: Draft) -> None:
    """An ending opens the secrets to spectators too."""
    if not draft.campaign.hosted.rules.lasting_secrets:
        onlookers = set(draft.members) - {seat.person_id for seat in draft.seats}
        rows = [Sitting(campaign=draft.campaign, person_id=person) for person in onlookers]
        Sitting.objects.bulk_create(rows, ignore_conflicts=True)


def _sitting(draft: Draft, seat: Seat, person: UUID) -> tuple[Sitting, bool]:
    return Sitting.objects.get_or_create(campaign=draft.campaign, person_id=person, defaults={"seat": seat.key})


def _gave_up(draft: Draft, seat: Seat, person: UUID, was_away: bool) -> None:
    """Their turns go with them, and the seat's count starts again."""
    campaign, sitting = draft.campaign, _sitting(draft, seat, person)[0]
    turns = dict(campaign.turns or {})
    on_time, late = turns.pop(seat.key, (0, 0))
    campaign.turns = turns
    Campaign.objects.filter(pk=campaign.pk).update(turns=turns)
    resigned = Resignation.objects.filter(seat=seat, person=person, at=draft.now).exists()
    others_played = any(not each.bot for each in draft.seats if each is not seat)
    others_played = others_played or Sitting.objects.filter(campaign=campaign).exclude(person=person).exists()
    sitting.left = (resigned or was_away) and others_played and not seat.retired
    sitting.on_time += on_time
    sitting.late += late
    sitting.save()
    by_the_gm = seat.person_id is not None or any(body.route == "gm" for _, body in draft.entries)
    if by_the_gm and not (was_away or seat.retired):
        agreeing.void(draft, "the GM gave away the seat of someone who was still playing")
    elif _may_be_a_rivals_doing(draft, person):
        agreeing.void(draft, "a player was removed from the server while its owner had a seat")


def _may_be_a_rivals_doing(draft: Draft, leaver: UUID) -> bool:
    """An owner could win by suspending whoever is ahead."""
    is_suspended = Person.objects.filter(pk=leaver, is_active=False).exists()
    return is_suspended and owners.everyone().filter(seats__campaign=draft.campaign).exists()
