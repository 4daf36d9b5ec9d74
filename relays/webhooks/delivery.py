"""One job to a webhook, which sends one message a run, so that they arrive in order and hold up nothing else."""

from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from accounts.quick_queries import prepared
from campaigns import jobs
from campaigns.draft import Draft
from campaigns.journal import REWIND
from campaigns.models import Job
from campaigns.visit import Visit
from relays import calling
from relays.models import Webhook
from relays.origins import read_url
from relays.webhooks import hosts, messages
from relays.webhooks.services import SERVICES

WEBHOOK = "webhook"
# Slack takes a message a second. Discord doesn't publish a figure, and says so by a 429.
PACE = timedelta(seconds=2)
LONGEST_WAIT = timedelta(hours=1)
MOST_FAILURES = 32


def job_for(hook: Webhook, due: datetime) -> Job:
    return jobs.job(WEBHOOK, hook.campaign, str(hook.pk), due, webhook=hook.pk)


@prepared
def _working(campaign_id: UUID) -> QuerySet[Webhook]:
    return Webhook.objects.filter(campaign=campaign_id, stopped=False).select_related("member")


def queue_webhooks(draft: Draft) -> None:
    """An ordinary sealed order has no public event and opens no prompt, and so costs no query here."""
    public = any(event.to is None for _, body in draft.entries for event in body.events)
    called = {
        prompt.person_id
        for prompt in draft.prompts.values()
        if prompt.awaited and prompt.person_id and (prompt.pk is None or "person_id" in draft.changed_columns(prompt))
    }
    if not (public or called):
        return
    if rewound := any(event.kind == REWIND for _, body in draft.entries for event in body.events):
        draft.campaign.webhooks.filter(stopped=False).exclude(member=None).update(unsent=[])
    for hook in _working(draft.campaign.pk):
        if hook.member is None and public:
            draft.jobs.append(job_for(hook, draft.now))
        elif hook.member and (rewound or hook.member.person_id in called):
            delay = 0 if hook.greet else settings.REGNAL_MAIL_DELAY
            draft.jobs.append(job_for(hook, draft.now + timedelta(seconds=delay)))


def deliver(job: Job) -> datetime | None:
    """A refusal is noted on the webhook and not raised, since a failed job would show a player's doings to the GM."""
    row = Webhook.objects.filter(pk=job.details["webhook"], stopped=False)
    hook = row.select_related("campaign", "member__person", "campaign__gm").first()
    if hook is None:
        return None
    keeper = hook.member.person if hook.member else hook.campaign.gm
    if keeper and not keeper.is_active:
        return None
    if hook.not_before > timezone.now():
        return hook.not_before
    waiting = _waiting(hook)
    if not waiting:
        return None
    url = read_url(hook.url)
    if not hosts.is_listed(url):
        row.update(stopped=True, fault="The owner of this server no longer lets webhooks go to that host.")
        return None
    status, asked_wait = calling.post(url, json=SERVICES[hook.service].payload(waiting[0], hook.mention))
    now = timezone.now()
    if 200 <= status < 300 or (status == 400 and not hook.greet):
        # A 400 is about this one message, which a channel's word filter may have caught.
        outcome = {"fault": "The last message was refused."} if status == 400 else {"fault": "", "last_sent": now}
        told = {"told_seq": hook.told_seq, "told_prompts": hook.told_prompts, "unsent": waiting[1:]}
        row.update(**outcome, **({"greet": False} if hook.greet else told), failures=0, not_before=now + PACE)
        return now + PACE
    again = now + min(max(asked_wait, jobs.FIRST_RETRY * 2**hook.failures), LONGEST_WAIT)
    stopped = not calling.may_pass(status) or hook.failures + 1 >= MOST_FAILURES
    row.update(failures=hook.failures + 1, fault=_fault(status), stopped=stopped, not_before=again)
    return None if stopped else again


def _waiting(hook: Webhook) -> list[str]:
    """Nothing is saved until a message has gone, so a retry never speaks of a turn that has since been taken."""
    if hook.greet:
        return messages.greeting(hook)
    if hook.unsent:
        return list(hook.unsent)
    if hook.member:
        return messages.your_turn(hook, Visit(hook.member, hook.member.person))
    return messages.public_events(hook)


def _fault(status: int) -> str:
    if status == 0:
        return "The host couldn't be reached."
    if status == 429:
        return "The host asked for fewer messages."
    if 300 <= status < 400:
        return "The host pointed to another address, and Regnal follows no redirects."
    if status in (401, 403, 404, 410):
        return f"The webhook or its channel is gone, or its address is wrong (HTTP {status})."
    return f"The host answered with an error (HTTP {status})."
