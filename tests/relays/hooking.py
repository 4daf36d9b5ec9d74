from django.utils import timezone

from campaigns import jobs
from campaigns.change import locked
from campaigns.draft import CLOCK
from campaigns.models import Job
from relays.models import Webhook


def run_webhooks(most=100):
    """Runs the webhooks' jobs as though each wait were over, at most `most` times each."""
    Job.objects.exclude(kind__in=["webhook", "advance"]).delete()
    for _ in range(most):
        Webhook.objects.update(not_before=timezone.now())
        if not Job.objects.filter(kind="webhook").update(due=timezone.now()):
            break
        jobs.sweep("post")
        assert not Job.objects.filter(failures__gt=0).exists()


def connect(party, url, seat=None, **more):
    """As the GM for the campaign, or as a seat for its own turns."""
    page = party.url + ("webhooks/mine/" if seat else "webhooks/public/")
    return party.browser(seat or "gm").post(page, {"action": "connect", "url": url, **more})


def connected(party, chat, url, seat=None, **more):
    assert connect(party, url, seat, **more).status_code == 302
    run_webhooks()
    return chat.take()


def proclaim(party, *texts, to=None):
    with locked(party.id) as draft:
        for text in texts:
            draft.note(CLOCK, text, to)
