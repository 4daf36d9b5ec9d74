"""Someone's deadlines in all their campaigns, as an iCalendar feed."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from uuid import uuid5

from django.utils import timezone
from icalendar import Alarm, Calendar, Event, Timezone, vDuration

from accounts import server
from accounts.models import Person
from campaigns.models import Member, Status
from campaigns.visit import Visit

REFRESH_HOURS = 1
WARNING = timedelta(hours=3)


def calendar_of(person: Person) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Regnal//Deadlines//EN")
    calendar.add("version", "2.0")
    calendar.add("method", "PUBLISH")
    for name in ("name", "x-wr-calname"):
        calendar.add(name, "Regnal deadlines")
    calendar.add("refresh-interval", vDuration(timedelta(hours=REFRESH_HOURS)), parameters={"VALUE": "DURATION"})
    calendar.add("x-published-ttl", f"PT{REFRESH_HOURS}H")
    members = Member.objects.filter(person=person, campaign__status=Status.RUNNING).select_related("campaign")
    for member in members.order_by("campaign__created"):
        for event in _deadlines(Visit(member, person)):
            calendar.add_component(event)
    if not calendar.subcomponents:
        # A calendar must hold something, and some programs drop a subscription to one that doesn't.
        calendar.add_component(Timezone.from_tzid("UTC"))
    return bytes(calendar.to_ical())


def _deadlines(visit: Visit) -> Iterator[Event]:
    owed = [(ask, deadline) for ask in visit.asks if ask.awaited and (deadline := visit.deadline_of(ask.prompt))]
    for ask, deadline in owed:
        event = _event(visit, ask.prompt, f"Due: {ask.title}", deadline)
        alarm = Alarm()
        alarm.add("action", "DISPLAY")
        alarm.add("description", event["summary"])
        alarm.add("trigger", -WARNING)
        event.add_component(alarm)
        yield event
    if not owed and visit.answers_for and visit.deadline:
        yield _event(visit, "next", "Next deadline, nothing owed", visit.deadline)


def _event(visit: Visit, name: str, title: str, deadline: datetime) -> Event:
    campaign, event = visit.campaign, Event()
    link = server.absolute(campaign.get_absolute_url())
    event.add("uid", str(uuid5(campaign.pk, f"{visit.person.pk}:{name}")))
    event.add("dtstamp", timezone.now())
    event.add("dtstart", deadline.astimezone(UTC))
    event.add("summary", f"{title} ({campaign.name})")
    event.add("description", f"{visit.hosted.name}: {campaign.phase}\n{link}")
    event.add("url", link)
    event.add("transp", "TRANSPARENT")
    return event
