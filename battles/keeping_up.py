"""What a battle's campaign takes from its parent while it is fought. Each needs the child's draft under its lock."""

from battles.members import copy_members
from battles.models import Battle
from campaigns import clock, notices, substitutes
from campaigns.draft import CLOCK, Draft
from campaigns.loaded import Loaded
from campaigns.models import Campaign, Holiday, Status


def follow_people(draft: Draft, parent: Loaded) -> None:
    """Its members, their holidays, and its GM."""
    child = draft.campaign
    copy_members(parent.campaign, [child.pk])
    draft.forget_members()
    wanted = {(each.member.person_id, each.starts, each.ends) for each in parent.holidays}
    if wanted != {(each.member.person_id, each.starts, each.ends) for each in draft.holidays}:
        Holiday.objects.filter(member__campaign=child).delete()
        Holiday.objects.bulk_create(
            Holiday(member=draft.members[person], starts=starts, ends=ends, days=0)
            for person, starts, ends in wanted
            if person in draft.members
        )
        draft.forget_members()
        for prompt in draft.prompts.values():
            clock.set_deadline(draft, prompt, prompt.plain)
    if child.gm_id != parent.campaign.gm_id:
        child.gm_id = parent.campaign.gm_id
        draft.note(CLOCK, f"{parent.campaign.name} has changed its GM, and so has this battle.")


def follow_seats(draft: Draft, battle: Battle, parent: Loaded) -> None:
    for seat in draft.seats:
        followed = parent.seat(battle.seats.get(seat.key, ""))
        if followed is None or (seat.person_id, seat.bot) == (followed.person_id, followed.bot):
            continue
        was_unclaimed = seat.empty
        if seat.person_id:
            notices.cancel_for(draft.campaign, seat.person_id)
        # The parent has already told whoever had the seat, and settled whether they may stay to watch.
        seat.person = None
        if followed.person:
            substitutes.seat_person(draft, seat, followed.person, own_orders=was_unclaimed)
        else:
            substitutes.vacate(draft, seat, CLOCK, f"A bot now plays {seat.name}, as it does in the campaign.")


def follow_pause(draft: Draft, battle: Battle, main: Campaign) -> None:
    """A battle that was paused by itself stays so, until its campaign is next resumed."""
    is_paused = main.status == Status.PAUSED
    if is_paused:
        clock.pause(draft, CLOCK, f"{main.name} is paused, and this battle with it.")
        draft.campaign.paused_by_clock = False  # Or the next move would start it again.
    elif battle.paused_with_campaign:
        clock.resume(draft, CLOCK, f"{main.name} goes on, and this battle with it.")
    Battle.objects.filter(pk=battle.pk).update(paused_with_campaign=is_paused)
