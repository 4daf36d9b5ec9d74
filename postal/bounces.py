"""Mail that came back. It never stops later letters: the GM is told, and can reach the player some other way."""

import re
from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from campaigns.gms import gm_to_tell_about
from postal import addresses, outbox
from postal.content import link, words
from postal.hosts import one_line
from postal.models import Letter, State, Subscription
from postal.refusals import Fault, fault_of

LONGEST_RETURN = timedelta(days=7)
SOONEST_AGAIN = timedelta(minutes=30)
LATEST_AGAIN = timedelta(hours=12)
_STATUS_CODES = re.compile(r"^(?:smtp; ?)?(?:[45]\d\d[ -]|[45]\.\d+\.\d+ )+(?=\S)", re.IGNORECASE)


def returned_letter(report: str, recipient: str) -> Letter | None:
    """The letter whose id is in the report. Some servers return no headers, and then it is the last to that address."""
    if letter := addresses.letter_named(report):
        return letter
    name = recipient.lower().rpartition("@")[0]
    recent = Letter.objects.filter(state=State.SENT, written__gt=timezone.now() - LONGEST_RETURN)
    # A report may spell the domain in its ASCII form.
    alike = recent.filter(address__startswith=f"{name}@").order_by("-pk").values_list("pk", "address")
    same = (pk for pk, address in alike if addresses.is_same(address, recipient))
    return recent.filter(pk=next(same, 0)).first()


def refused_at_once(letter: Letter) -> None:
    _bounce(letter, letter.problem)


def record(letter: Letter, reason: str) -> None:
    """A report that a letter wasn't delivered. Some providers take a letter first, and only then say that it is one
    too many. Such a letter goes again, after as long as it has already waited."""
    if fault_of(reason) in (Fault.SENDER, Fault.LETTER):
        now = timezone.now()
        wait = min(max(now - letter.written, SOONEST_AGAIN), LATEST_AGAIN)
        outbox.post_again(letter, f"A letter came back, saying: {one_line(reason, 300)}", now + wait)
    else:
        _bounce(letter, reason)


@transaction.atomic
def _bounce(letter: Letter, reason: str) -> None:
    reason = _STATUS_CODES.sub("", one_line(reason, 1000))
    # Players' addresses aren't shown to each other, and a reply address holds a token.
    reason = re.sub(r"\S+@\S+", "their address", reason)[:300] or "No reason was given."
    Letter.objects.filter(pk=letter.pk).update(state=State.BOUNCED, problem=reason)
    campaign, person = letter.campaign, letter.person
    if campaign is None or person is None:
        return
    campaign = campaign.parent or campaign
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
