"""Showing one post to the GMs or to the owners. They see the reporter's copy of it, and nothing of its thread."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts import owners, server
from accounts.letters import write_to
from accounts.limits import Limit
from campaigns import jobs, notices
from campaigns.draft import Draft
from campaigns.lobby import Refused
from moderation.models import Report
from pictures import references
from pictures.models import Copy, Picture
from talk.reading import Seen

REPORTS = Limit("reports", 10, 3600, "You can report at most 10 posts an hour.")
MOST_SHOWN = 20
PICTURE = re.compile(rf"!\[([^\[\]\n]{{0,300}})\]\({re.escape(references.SCHEME)}\w+\)")


def report(seen: Seen, reason: str, *, to_owner: bool, with_whispers: bool) -> None:
    """`seen` has only the whispers that the reporter heard. A repeat does nothing."""
    post, visit = seen.post, seen.visit
    if post.is_gone:
        raise Refused("That post has been withdrawn or hidden, so there is nothing to show.")
    if not (to_owner or visit.campaign.gm_id):
        raise Refused("This campaign has no GM just now. Report it to the owner.")
    whispers = [each.whisper.words for each in seen.whispers] if with_whispers else []
    pictures = references.keys_in("\n".join([post.words, *whispers]))
    copy = {
        "campaign": visit.campaign,
        "writer": post.author,
        "reason": reason,
        "voice": post.shown_voice,
        "text": _with_pictures_named(post.words),
        "whispers": [_with_pictures_named(each) for each in whispers],
        "pictures": [*pictures, post.shown_portrait] if post.shown_portrait else pictures,
    }
    with transaction.atomic():
        _, is_new = Report.objects.get_or_create(copy, post=post, reporter=visit.person, to_owner=to_owner, closed=None)
        if is_new:
            REPORTS.spend(visit.person.pk)
            if to_owner:
                _tell_owners()
            else:
                _tell_gms(Draft(visit.campaign))


def _with_pictures_named(text: str) -> str:
    return PICTURE.sub(lambda found: f"(Picture: {found[1]})" if found[1] else "(Picture)", text)


def _tell_owners() -> None:
    text = f"A member has reported a post. Read it at {server.absolute(reverse('owner:reports'))}"
    for owner in owners.everyone():
        write_to(owner, "A post has been reported", text)


def _tell_gms(draft: Draft) -> None:
    text = f"A member has reported a post. Read it at {server.absolute(reverse('order', args=[draft.campaign.pk]))}"
    notices.tell_gms(draft, "report", "A post has been reported", text)
    jobs.schedule(draft.jobs)


def waiting(*, to_owner: bool) -> QuerySet[Report]:
    return Report.objects.filter(to_owner=to_owner, closed=None).order_by("pk")


@dataclass(frozen=True)
class Shown:
    report: Report
    pictures: list[Copy]


def shown(reports: QuerySet[Report]) -> Iterable[Shown]:
    """The oldest. Their pictures go inside the page, since its reader may have no right to their addresses."""
    for each in reports.select_related("reporter", "writer", "post__thread")[:MOST_SHOWN]:
        pictures = Picture.objects.filter(campaign=each.campaign_id, key__in=each.pictures)
        yield Shown(each, [picture.copy_at("small") for picture in pictures])


def close(reports: QuerySet[Report]) -> bool:
    return bool(reports.update(closed=timezone.now(), reason="", voice="", text="", whispers=[], pictures=[]))
