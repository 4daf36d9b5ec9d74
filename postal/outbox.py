"""Every letter is a row before it is mail. `postal.sending` then mails it."""

import hashlib
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts import server
from campaigns import jobs
from postal.models import Letter, State, Subscription

SEND = "send-mail"


def post(letter: Letter) -> None:
    """Keep a letter, and mail it if there is a server and its reader wants it. A second of one `name` is dropped."""
    # `regnal mail receive` may run without the settings by which the server will send its answer.
    wanted = server.sends_mail() or letter.about == "answer"
    wanted = wanted or (bool(letter.asked) and counts_on_mail(letter.campaign_id, letter.person_id))
    if letter.person:
        letter.address = letter.person.email
        if letter.campaign:
            wanted &= Subscription.of(letter.campaign.main_id, letter.person).wants(letter.about)
    if not wanted:
        letter.state, letter.picture = State.KEPT, ""
    with transaction.atomic():
        Letter.objects.bulk_create([letter], ignore_conflicts=True)
        if wanted:
            _schedule(letter, timezone.now())


def counts_on_mail(campaign_id: UUID | None, person_id: UUID | None) -> bool:
    """Someone who has had a campaign's letters by mail expects the next, though the SMTP host has been removed."""
    theirs = Letter.objects.filter(campaign=campaign_id, person=person_id, state__in=[State.SENT, State.WAITING])
    return theirs.exclude(about="answer").exists()


def post_again(letter: Letter, problem: str, due: datetime) -> None:
    """For a letter that the mail server took, and then didn't deliver."""
    row = Letter.objects.filter(pk=letter.pk, state=State.SENT)
    theirs = Letter.objects.filter(campaign=letter.campaign_id, person=letter.person_id)
    with transaction.atomic():
        # Each late turn letter moves its deadline, which brings a reminder. Only the newest of those is worth sending.
        if letter.about == "reminder":
            theirs.filter(about="reminder", state=State.WAITING, pk__lt=letter.pk).update(state=State.KEPT)
            if theirs.filter(about="reminder", pk__gt=letter.pk).exclude(state=State.KEPT).exists():
                row.update(state=State.KEPT)
        if row.update(state=State.WAITING, problem=problem[:300]):
            _schedule(letter, due)


def _schedule(letter: Letter, due: datetime) -> None:
    queue = hashlib.sha256(letter.address.encode()).hexdigest()
    jobs.schedule([jobs.job(SEND, letter.campaign, queue, due, address=letter.address)])
