"""A notice that falls due becomes one job for each of its reader's devices, which sends it by RFC 8030 and 8291."""

from datetime import datetime, timedelta

from django.http import Http404
from django.utils import timezone

from campaigns import jobs
from campaigns.models import Campaign, Job
from campaigns.visit import Visit
from devices import hosts, messages, vapid
from devices.messages import Push
from devices.models import Device
from devices.subscribing import is_signed_in
from relays import calling
from relays.origins import origin_of, read_url

PUSH, GREETING = "push", "greeting"
KEPT_BY_SERVICE = timedelta(days=2)
TRIED_FOR = timedelta(days=1)
LONGEST_WAIT = timedelta(hours=1)
GONE = (404, 410)


def queue_pushes(notice: Job) -> None:
    about = notice.details["about"]
    if about in messages.PUSHED and notice.campaign:
        devices = Device.objects.filter(person=notice.details["person"], person__is_active=True)
        talk = {name: notice.details[name] for name in ("post", "waiting") if name in notice.details}
        jobs.schedule([_job_for(device, notice.campaign, about, **talk) for device in devices])


def greet(device: Device) -> None:
    jobs.schedule([_job_for(device, None, GREETING)])


def _job_for(device: Device, campaign: Campaign | None, about: str, **talk: str) -> Job:
    """Each post has a job of its own, or one that buzzes nobody could take the place of a whisper's."""
    now = timezone.now()
    details = {"device": device.pk, "person": str(device.person_id), "about": about, "queued": now.isoformat()}
    return jobs.job(PUSH, campaign, ":".join([str(device.pk), about, *talk.values()]), now, **details, **talk)


def deliver(job: Job) -> datetime | None:
    """A refusal is noted on the device and not raised, since a failed job would show a player's doings to the GM."""
    row = Device.objects.filter(pk=job.details["device"], person=job.details["person"], person__is_active=True)
    device = row.select_related("person", "session").first()
    if device is None:
        return None
    if not is_signed_in(device):
        row.delete()
        return None
    if not hosts.is_listed(read_url(device.endpoint)):
        row.update(fault="The owner of this server no longer lets notifications go to this browser’s push service.")
        return None
    push = _push_for(job, device)
    if push is None:
        return None
    status, asked_wait = _send(device, push)
    if status in GONE:
        row.delete()
        return None
    row.update(fault=_fault(status))
    now = timezone.now()
    tried = now - datetime.fromisoformat(job.details["queued"])
    if calling.may_pass(status) and tried < TRIED_FOR:
        return now + min(max(asked_wait, tried, jobs.FIRST_RETRY), LONGEST_WAIT)
    return None


def _push_for(job: Job, device: Device) -> Push | None:
    """It is written anew for each try, so that a late one never speaks of a turn that has since been taken."""
    if job.campaign_id is None:
        return messages.greeting()
    try:
        visit, about = Visit.of(job.campaign_id, device.person), job.details["about"]
        if about == messages.TALK:
            return messages.push_for_talk(visit, job.details)
        return messages.push_for(visit, about)
    except Http404:
        return None  # They have left the campaign or the scene, or have been replaced.


def _send(device: Device, push: Push) -> tuple[int, timedelta]:
    """pywebpush encrypts it. Its own sending would follow redirects and use a proxy."""
    from pywebpush import WebPusher  # It brings in two HTTP clients, and many servers never need it.

    url = read_url(device.endpoint)
    pusher = WebPusher({"endpoint": device.endpoint, "keys": {"p256dh": device.p256dh, "auth": device.auth}})
    # There is no Topic, which is optional, and which Apple's service has been known to refuse.
    headers = {
        "Authorization": vapid.authorization(origin_of(url)),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(int(KEPT_BY_SERVICE.total_seconds())),
        "Urgency": "high",  # Or a sleeping phone may hold it back.
    }
    return calling.post(url, content=pusher.encode(push.as_json())["body"], headers=headers)


def _fault(status: int) -> str:
    if 200 <= status < 300:
        return ""
    if status == 0:
        return "The last notification didn’t go: this browser’s push service couldn’t be reached."
    return f"The last notification didn’t go: this browser’s push service answered with HTTP {status}."
