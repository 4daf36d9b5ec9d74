"""Someone's deadlines in all their campaigns, as an iCalendar feed."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from uuid import uuid5

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.signing import BadSignature
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from icalendar import Alarm, Calendar, Event, Timezone, vDuration

from accounts import server
from accounts.models import Person
from accounts.sessions import signed_in
from campaigns.models import Member, Status
from campaigns.visit import Visit
from relays.models import Feed, feed_signer, new_code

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


@require_safe
@never_cache
def feed(request: HttpRequest, token: str) -> HttpResponse:
    try:
        code = feed_signer().unsign(token)
    except BadSignature:
        raise Http404 from None
    found = get_object_or_404(Feed, code=code, person__is_active=True)
    return HttpResponse(calendar_of(found.person), content_type="text/calendar; charset=utf-8")


@login_required
@require_POST
def change_feed(request: HttpRequest) -> HttpResponse:
    person = signed_in(request)
    if "off" in request.POST:
        Feed.objects.filter(person=person).delete()
        messages.success(request, "Your calendar's address no longer works.")
    else:
        _, first = Feed.objects.update_or_create(person=person, defaults={"code": new_code()})
        messages.success(request, "Your calendar's address is below." if first else "The old address no longer works.")
    return redirect("account")
