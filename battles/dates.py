"""The date at which a battle is settled the quick way. It is its prompt's deadline, which the clock keeps."""

from datetime import timedelta

from django.utils import timezone

from accounts import server
from battles.models import Battle, State
from campaigns import clock, jobs, notices
from campaigns.change import locked
from campaigns.clock.wording import counted
from campaigns.deadlines import clock_time
from campaigns.draft import CLOCK, Actor, Draft
from campaigns.gms import gm_ids
from campaigns.hours import DAY, HOUR
from campaigns.lobby import Refused
from campaigns.models import Campaign, Job, Prompt, Status
from tabletop.battles import waiting_at

WARN = "battle-date"
DAYS = {"plans": 7, "online": 14, "table": 14}
LEAST_TURNS = 3
MOST_DAYS_MORE = 60


def time_allowed(campaign: Campaign, way: str) -> timedelta:
    turn = HOUR * (campaign.turn_hours or 0) if campaign.due_hour is None else DAY * 7 / len(campaign.due_days)
    return max(DAY * DAYS[way], turn * LEAST_TURNS)


def keep(draft: Draft, battle: Battle, prompt: Prompt) -> None:
    """Give a new prompt its battle's date, and otherwise note where the clock has moved that date to."""
    if prompt.key != battle.prompt or prompt.hours is None:
        allowed = time_allowed(draft.campaign, battle.way)
        rewound = any(body.back_to and body.seat is None for _, body in draft.entries)
        # Whoever must confirm a result that came at the last minute still has a day.
        least = clock_time(draft) + (allowed if rewound or battle.due is None else DAY)
        prompt.hours, prompt.remind_at = allowed / HOUR, None
        clock.set_deadline(draft, prompt, max(least, battle.due or least))
    if (battle.prompt, battle.due) != (prompt.key, prompt.deadline) and prompt.deadline:
        battle.prompt, battle.due = prompt.key, prompt.deadline
        battle.save(update_fields=["prompt", "due"])
        draft.jobs.append(jobs.job(WARN, draft.campaign, str(battle.number), battle.due - DAY, number=battle.number))


def warn(job: Job) -> None:
    """Tell the GMs, a day ahead."""
    assert job.campaign_id
    with locked(job.campaign_id, from_cache=True) as draft:
        campaign = draft.campaign
        battle = campaign.battles.filter(number=job.details["number"], state=State.WAITING).first()
        if not (battle and battle.due and campaign.status == Status.RUNNING and battle.due > timezone.now()):
            return
        by_mail = f", or reply “extend battle {battle.number} by 7 days”" if server.reply_address() else ""
        text = (
            f"{battle.name}, {battle.armies}, is still to be fought {battle.way_in_words}. Within a day it will be "
            f"settled the quick way, unless a result has been entered. "
            f"To give it longer, open {server.absolute(battle.fixtures_url)}{by_mail}."
        )
        for gm in gm_ids(campaign):
            notices.tell(draft, gm, f"battle:{battle.number}", f"{battle.name} is nearly due", text)


def extend(draft: Draft, gm: Actor, number: int, days: int, key: str | None = None) -> str:
    """Returns what was done. A second request with the same `key` adds nothing. The draft must be under its lock."""
    battle = _waiting(draft, gm, number)
    if not 1 <= days <= MOST_DAYS_MORE:
        raise Refused(f"A battle can be given 1 to {MOST_DAYS_MORE} days more, not {days}.")
    news = f"{battle.name}: the GM has given it {counted(days, 'day')} more."
    if not (key and draft.campaign.entries.filter(key=key).exists()):
        prompt, now = draft.prompts[battle.prompt], clock_time(draft)
        clock.set_deadline(draft, prompt, max(prompt.deadline or now, now) + DAY * days)
        draft.note(gm, news, key=key)
    return news


def settle_now(draft: Draft, gm: Actor, number: int) -> str:
    """The quick way. The draft must be under its lock."""
    battle = _waiting(draft, gm, number)
    if battle.child and battle.child.status == Status.FINISHED:
        raise Refused(f"{battle.name} has just been fought, and its result is on its way.")
    news = f"{battle.name}: the GM has had it settled the quick way."
    draft.note(gm, news)
    while waiting := waiting_at(draft.game, battle.key):
        draft.play(CLOCK, waiting.prompt, waiting.step.lapse())
    return news


def _waiting(draft: Draft, gm: Actor, number: int) -> Battle:
    if not (gm.person and draft.is_gm(gm.person)):
        raise Refused("Only the GM can change when a battle is settled.")
    battle = draft.campaign.battles.filter(number=number).first()
    if battle is None:
        raise Refused(f"This campaign has no battle {number}.")
    if battle.state != State.WAITING:
        raise Refused(f"{battle.name} is no longer waiting.")
    return battle
