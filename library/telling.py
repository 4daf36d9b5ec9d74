"""Telling readers of a page: on its tab, on their home page, and by letter."""

from collections.abc import Collection
from functools import partial
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet

from accounts.models import Person
from accounts.quick_queries import prepared
from campaigns import jobs, notices, push
from campaigns.draft import Draft
from campaigns.models import Member
from campaigns.visit import Visit
from library import reading
from library.models import Heard, Page, Unread

PAGE = "page"


def readers(page: Page) -> set[UUID]:
    return {each.person for each in reading.members(page.campaign) if each.person and each.reads(page)}


def tell_readers(writer: Visit, page: Page, but: Collection[UUID] = (), changed: bool = False) -> int:
    """Inside the transaction that stores the page. Returns how many are told."""
    now = readers(page)
    page.unread.exclude(person__in=now).delete()
    told = now - {writer.person.pk, *but}
    Unread.objects.bulk_create([Unread(page=page, person_id=person) for person in told], ignore_conflicts=True)
    Heard.objects.bulk_create([Heard(campaign=page.campaign, person_id=each) for each in told], ignore_conflicts=True)
    Heard.objects.filter(campaign=page.campaign, person__in=told).update(times=F("times") + 1)
    draft = Draft(writer.campaign)  # Never committed: every member can see the revision.
    for person in told:
        details = {"page": page.slug, "by": writer.person.name, "changed": changed}
        notices.notify(draft, person, PAGE, page.slug, settings.REGNAL_MAIL_DELAY, **details)
    jobs.schedule(draft.jobs)
    transaction.on_commit(partial(push.nudge, page.campaign_id, told))
    return len(told)


@prepared
def _unread(campaign_id: UUID, person_id: UUID) -> QuerySet[Page]:
    return Page.objects.filter(campaign=campaign_id, unread__person=person_id).defer("text", "open_text")


def unread_pages(visit: Visit) -> list[Page]:
    return [page for page in _unread(visit.campaign.pk, visit.person.pk) if reading.may_read(visit, page)]


def unread_count(visit: Visit) -> int:
    return len(unread_pages(visit))


@prepared
def _with_unread_pages(person_id: UUID) -> QuerySet[Member]:
    campaigns = Unread.objects.filter(person=person_id).values("page__campaign")
    members = Member.objects.filter(person=person_id, campaign__in=campaigns)
    return members.select_related("campaign").defer("campaign__snapshot")


def unread_everywhere(person: Person) -> list[tuple[Visit, Page]]:
    visits = [Visit(member, person) for member in _with_unread_pages(person.pk)]
    return [(visit, page) for visit in visits for page in unread_pages(visit)]


@prepared
def _heard(campaign_id: UUID, person_id: UUID) -> QuerySet[Heard, tuple[int]]:
    return Heard.objects.filter(campaign=campaign_id, person=person_id).values_list("times")


def pages_heard(campaign_id: UUID, person_id: UUID) -> int:
    return sum(times for (times,) in _heard(campaign_id, person_id))
