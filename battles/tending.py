"""The job that looks after one battle by plans or online, from making its campaign to bringing back its result.

It works everything out from the rows as they stand, so running it twice, or early, does no harm.
"""

import hashlib
import logging
from datetime import datetime
from functools import partial
from uuid import UUID

from django.db.models import QuerySet

from accounts.quick_queries import prepared
from battles import keeping_up, starting
from battles.models import Battle, State
from campaigns import games, jobs, storage
from campaigns.change import change, locked
from campaigns.draft import CLOCK, Draft
from campaigns.loaded import Loaded, read_campaign
from campaigns.models import Campaign, Job, Status
from tabletop.battles import result_move, waiting_at
from tabletop.game import BROKEN_OFF

log = logging.getLogger(__name__)

TEND = "battle"


def job_for(battle: Battle, due: datetime) -> Job:
    return jobs.job(TEND, battle.campaign, str(battle.number), due, number=battle.number)


def tend(job: Job) -> None:
    for battle in Battle.objects.filter(campaign=job.campaign_id, number=job.details["number"]):
        parent = Loaded(read_campaign(battle.campaign_id))
        if battle.child is None:
            if waiting := waiting_at(parent.game, battle.key):
                starting.start(battle, parent, waiting.fixture)
        elif battle.child.status == Status.FINISHED:
            _bring_back(battle, battle.child)
        else:
            _keep_up(battle.child.pk, parent)


def bring_back_results(campaign_id: UUID) -> bool:
    """Just before a deadline is kept: a battle that ended in time counts, though its job may be behind."""
    for battle in _ended(campaign_id):
        assert battle.child
        try:
            _bring_back(battle, battle.child)
        except Exception:
            # Its date is what keeps such a fault from stopping the campaign for good.
            log.exception("The result of the battle %s couldn't be brought back", battle.child_id)
    return False


@prepared
def _ended(campaign_id: UUID) -> QuerySet[Battle]:
    return Battle.objects.filter(campaign=campaign_id, state=State.WAITING, child__status=Status.FINISHED)


def _keep_up(child_id: UUID, parent: Loaded) -> None:
    with locked(child_id, from_cache=True) as draft:
        if draft.campaign.status == Status.FINISHED:
            return  # Its ending has queued this job again.
        battle = Battle.objects.get(child=child_id)
        keeping_up.follow_people(draft, parent)
        if battle.state == State.WAITING:
            keeping_up.follow_seats(draft, battle, parent)
            keeping_up.follow_pause(draft, battle, parent.campaign)
        else:
            why = "has settled it the quick way" if battle.state == State.SETTLED else "no longer waits for it"
            draft.note(CLOCK, f"The battle goes no further, since {parent.campaign.name} {why}.")
            draft.game.call_off(BROKEN_OFF)
            draft.write(CLOCK)


def _bring_back(battle: Battle, child: Campaign) -> None:
    change(battle.campaign_id, partial(_give_result, battle=battle, child=child))


def _give_result(draft: Draft, battle: Battle, child: Campaign) -> None:
    """The row is closed in the result's own transaction, and the entry's key can be stored only once."""
    waiting = waiting_at(draft.game, battle.key)
    # Read after the draft was, since a rewind may have opened the same fixture in another row.
    if waiting is None or not Battle.objects.filter(pk=battle.pk, state=State.WAITING).exists():
        return
    result = games.battlefield().result(waiting.fixture, storage.load_game(child))
    key = hashlib.sha256(f"battle:{child.pk}".encode()).hexdigest()
    draft.play(CLOCK, waiting.prompt, result_move(result) if result else waiting.step.lapse(), key)
