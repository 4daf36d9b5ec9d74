"""Being rid of a campaign that nobody else is in, such as a game against bots or a lobby that never filled."""

from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import CASCADE, Exists, F, ManyToOneRel, Model, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import Person
from campaigns import batches, jobs, push
from campaigns.lobby import Refused
from campaigns.models import Campaign, Entry, Job, Member, RecordStep, Status
from campaigns.record import record_models

ERASE = "erase"
ROWS_AT_ONCE = 50


def run_alone_by(person: Person | UUID) -> QuerySet[Campaign]:
    others = Member.objects.filter(campaign=OuterRef("pk")).exclude(person=person)
    return Campaign.objects.filter(~Exists(others), gm=person, parent=None).defer("snapshot")


def remove(campaign_id: UUID, person: Person) -> None:
    with transaction.atomic():
        # Locked before the members are counted, so that nobody can join in between.
        list(Campaign.objects.select_for_update().filter(pk=campaign_id).values("pk"))
        campaign = run_alone_by(person).filter(pk=campaign_id).first()
        if campaign is None:
            raise Refused("Other people are in this campaign, so it can’t be removed.")
        going = [*campaign.children.defer("snapshot"), campaign]
        for each in going:
            _cut_off(each)
            # In case this process dies before it has finished.
            jobs.schedule([jobs.job(ERASE, each, "", timezone.now() + jobs.LEASE)])
            transaction.on_commit(partial(push.nudge, each.pk, [person.pk]))
    for each in going:
        delete_history(each)
        each.delete()


def erase(job: Job) -> None:
    for campaign in Campaign.objects.filter(jobs=job):
        delete_history(campaign)
        campaign.delete()


def delete_history(campaign: Campaign) -> None:
    batches.delete([model._base_manager.filter(campaign=campaign) for model in _history(campaign)], ROWS_AT_ONCE)


def _history(campaign: Campaign) -> list[type[Model]]:
    """What grows for as long as a campaign is played, in an order in which it can be deleted."""
    return [*reversed(record_models(campaign.hosted)), RecordStep, Entry]


def _cut_off(campaign: Campaign) -> None:
    """Leave only its history, in a lobby that has no member, seat, link or job."""
    history = _history(campaign)
    for relation in Campaign._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel) and relation.on_delete is CASCADE:
            model = relation.field.model
            if model not in history:
                model._base_manager.filter(**{relation.field.name: campaign}).delete()
    row = Campaign.objects.filter(pk=campaign.pk)
    row.update(status=Status.LOBBY, gm=None, parent=None, seq=0, revision=F("revision") + 1)
