"""A battle's campaign has its parent's members and GMs, so that all can watch it, and nobody else can."""

from collections.abc import Collection
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import F

from campaigns import push
from campaigns.models import Campaign, Job, Member, Status
from relays.models import Webhook

FOLLOW = "battle-members"
COPIED = ("co_gm", "wakes", "sleeps")


def follow_in_ended(job: Job) -> None:
    """Those that are still being fought are left to `battles.tending`."""
    with transaction.atomic():
        for parent in Campaign.objects.filter(jobs=job).defer("snapshot"):
            ended = parent.children.filter(status=Status.FINISHED)
            ended.exclude(gm=parent.gm_id).update(gm=parent.gm_id, revision=F("revision") + 1)
            Webhook.objects.filter(campaign__in=ended, member__isnull=False).delete()
            copy_members(parent, list(ended.values_list("pk", flat=True)))


def copy_members(parent: Campaign, children: Collection[UUID]) -> None:
    """Call it in a transaction."""
    wanted = {member.person_id: member for member in parent.members.all()}
    present = set()
    for member in Member.objects.filter(campaign__in=children):
        present.add((member.campaign_id, member.person_id))
        model = wanted.get(member.person_id)
        if model is None:
            # Their sockets then find that they are no longer a member, and close.
            transaction.on_commit(partial(push.nudge, member.campaign_id, [member.person_id]))
            member.delete()
        elif _settings(member) != _settings(model):
            Member.objects.filter(pk=member.pk).update(**_settings(model))
    missing = [
        Member(campaign_id=child, person_id=person, **_settings(model))
        for child in children
        for person, model in wanted.items()
        if (child, person) not in present
    ]
    Member.objects.bulk_create(missing, ignore_conflicts=True)


def _settings(member: Member) -> dict[str, object]:
    return {name: getattr(member, name) for name in COPIED}
