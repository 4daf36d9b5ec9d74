"""Mail that came back. It never stops later letters: the GM is told, and can reach the player some other way."""

import re
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from campaigns.gms import gm_to_tell_about
from postal import addresses, outbox
from postal.content import link, words
from postal.hosts import one_line
from postal.models import Letter, State, Subscription

LONGEST_RETURN = timedelta(days=7)
_STATUS_CODES = re.compile(r"^(?:smtp; ?)?(?:[45]\d\d[ -]|[45]\.\d+\.\d+ )+(?=\S)", re.IGNORECASE)


def returned_letter(report: str, recipient: str) -> Letter | None:
    """The letter whose id is in the report. Some servers return no headers, and then it is the last to that address."""
    recent = Letter.objects.filter(address=recipient.lower(), written__gt=timezone.now() - LONGEST_RETURN)
    return addresses.letter_named(report) or recent.filter(state=State.SENT).order_by("pk").last()


@receiver(outbox.undeliverable)
def _refused_at_once(letter: Letter, **_: Any) -> None:
    record(letter, letter.problem)


@transaction.atomic
def record(letter: Letter, reason: str) -> None:
    reason = _STATUS_CODES.sub("", one_line(reason, 1000))
    # Players' addresses aren't shown to each other, and a reply address holds a token.
    reason = re.sub(r"\S+@\S+", "their address", reason)[:300] or "No reason was given."
    Letter.objects.filter(pk=letter.pk).update(state=State.BOUNCED, problem=reason)
    campaign, person = letter.campaign, letter.person
    if campaign is None or person is None:
        return
    subscription = Subscription.of(campaign.pk, person)
    Subscription.objects.filter(pk=subscription.pk).update(bounced=timezone.now(), bounce_reason=reason)
    if subscription.bounced is None and (gm := gm_to_tell_about(campaign, person.pk)):
        notice = Letter(person_id=gm, campaign=campaign, about="bounce", title=f"Bounce: mail to {person.name}")
        notice.blocks = [
            words(f"A letter to {person.name} came back, so they may not know when it is their turn."),
            words(f"Their mail server said: {reason}"),
            link("Manage the campaign", reverse("manage", args=[campaign.pk])),
        ]
        outbox.post(notice)
