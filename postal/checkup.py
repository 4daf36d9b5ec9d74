"""Tries each thing that the server leans on, and says what to mend."""

import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.utils import timezone
from django.utils.text import get_text_list

from accounts import server
from accounts.database import make_ready
from campaigns import jobs
from campaigns.models import Job
from postal import addresses, health, holds, imap, smtp, webhook_state
from postal.hosts import Host, MailFailed, one_line
from postal.models import Letter, State

PROBE = "probe"
WORKER_SECONDS = 10
TICKER_SECONDS = 3


@dataclass(frozen=True)
class Finding:
    """A `note` is something that isn't set up or running, and needn't be."""

    part: str
    verdict: Literal["ok", "note", "mend"]
    words: str


def answer_probe(job: Job) -> None:
    """The doctor watches for its row to go."""


def examine() -> Iterator[Finding]:
    yield (found := database())
    yield (broker := redis())
    if found.verdict == "ok":
        yield workers() if broker.verdict != "mend" else Finding("Workers", "mend", "They can't work without Redis.")
        yield from (public_address(), outgoing(), incoming())
        yield from held_clocks()
    else:
        yield Finding("The rest", "note", "Workers and mail can be tried only once the database works.")


def database() -> Finding:
    try:
        make_ready()
        failing = Job.objects.filter(failures__gt=0).count()
    except (CommandError, DatabaseError) as error:
        return Finding("Database", "mend", f"{one_line(str(error))} Check DATABASE_URL, or else REGNAL_DATA.")
    retried = f" Jobs that failed and will be tried again: {failing}. The server's log says why." * bool(failing)
    return Finding("Database", "ok", f"{connection.display_name}, {connection.settings_dict['NAME']}.{retried}")


def redis() -> Finding:
    if not settings.REDIS_URL:
        return Finding("Redis", "note", "Not used: `regnal serve` needs none.")
    from redis import Redis, RedisError

    try:
        with Redis.from_url(settings.REDIS_URL, socket_timeout=3, socket_connect_timeout=3) as client:
            client.ping()
    except (RedisError, ValueError) as error:
        return Finding("Redis", "mend", f"{one_line(str(error))} Start Redis, or check REDIS_URL.")
    return Finding("Redis", "ok", "It answers.")


def workers() -> Finding:
    """The probe is saved with no hint, so only a sweep can find it: that proves beat as well as a worker."""
    probe = jobs.job(PROBE, None, secrets.token_hex(8), timezone.now())
    probe.save()
    row, ends = (
        Job.objects.filter(pk=probe.pk),
        time.monotonic() + (WORKER_SECONDS if settings.REDIS_URL else TICKER_SECONDS),
    )
    while row.exists() and time.monotonic() < ends:
        time.sleep(0.1)
    if not row.delete()[0]:
        return Finding("Workers", "ok", "A test job was run.")
    if not settings.REDIS_URL:
        return Finding("Workers", "note", "No server is running. Deadlines, bots and letters wait for `regnal serve`.")
    advice = "Start both `celery -A regnal worker` and `celery -A regnal beat`, with these same settings."
    return Finding("Workers", "mend", f"A test job wasn't run in {WORKER_SECONDS} seconds. {advice}")


def public_address() -> Finding:
    url = server.public_url()
    if server.is_local():
        return Finding("Address", "note", f"Links to {url} work only on this machine. Set REGNAL_URL for others.")
    if url.startswith("http:"):
        return Finding("Address", "note", f"{url} isn't HTTPS, which mail programs want for one-click unsubscribing.")
    return Finding("Address", "ok", url)


def outgoing() -> Finding:
    stuck = " ".join(health.sending_troubles())
    if not (url := server.email_url()):
        unset = "Not set, so letters show only in the app. Set EMAIL_URL, or use the set-up page."
        return Finding("SMTP", "note", f"{unset} {stuck}".strip())
    if problem := addresses.reply_address_problem(server.reply_address()):
        return Finding("SMTP", "mend", problem)
    host, waiting = Host.at(url), Letter.objects.filter(state=State.WAITING).count()
    queue = f" Letters waiting: {waiting}." if waiting else ""
    try:
        smtp.try_sender(host)
    except MailFailed as failure:
        return Finding("SMTP", "mend", f"{failure} It is set by {_source('EMAIL_URL')}.{queue}")
    if stuck:
        # A quota shows only once a whole letter has been sent.
        advice = "If that is mended, Save on the set-up page tries them at once."
        return Finding("SMTP", "mend", f"{host} answers, but the last try failed. {stuck} {advice}")
    return Finding("SMTP", "ok", f"{host} takes mail from {addresses.sender()}.{queue}")


def incoming() -> Finding:
    url, address = server.imap_url(), server.reply_address()
    if webhook := webhook_state.failing():
        return Finding("Webhook", "mend", webhook.problem)
    if url:
        try:
            with imap.opened(host := Host.at(url)) as mailbox:
                junk = mailbox.junk_folders()
                for folder in junk:
                    mailbox.validity(folder)
        except MailFailed as failure:
            return Finding("IMAP", "mend", f"{failure} It is set by {_source('REGNAL_IMAP_URL')}.")
        if not address:
            return Finding("IMAP", "mend", "The mailbox opens, but letters don't name it. Set REGNAL_REPLY_ADDRESS.")
        if unread := health.unread_messages():
            return Finding("IMAP", "mend", " ".join(unread))
        folders = get_text_list([f"“{folder}”" for folder in (mailbox.inbox, *junk)], "and")
        return Finding("IMAP", "ok", f"Replies to {address} are read from {host}, in {folders}.")
    if address:
        return Finding(
            "IMAP", "note", f"Not set: replies to {address} must come by a webhook or `regnal mail receive`."
        )
    return Finding(
        "IMAP", "note", "Not set, so nobody can play by reply. Set REGNAL_REPLY_ADDRESS and REGNAL_IMAP_URL."
    )


def held_clocks() -> Iterator[Finding]:
    for held in holds.held_clocks():
        name, since = one_line(held.campaign.name), f"{held.since:%d %B, %H:%M} UTC"
        yield Finding("Clock", "mend", f"“{name}” has waited since {since}, because {held.why}.")


def _source(name: str) -> str:
    return name if getattr(settings, name) else "the set-up page"
