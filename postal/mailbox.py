"""Reads replies from an ordinary mailbox, by IMAP. A person may read it too: nothing is deleted or judged by flags."""

import hashlib
import imaplib
import logging
import re
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from email.utils import format_datetime, parsedate_to_datetime
from typing import Any
from uuid import UUID

import imap_tools
from django.conf import settings
from django.db import InterfaceError, InternalError, OperationalError
from django.dispatch import receiver
from django.utils import timezone
from imap_tools.errors import ImapToolsError, MailboxFolderSelectError, MailboxLoginError

from accounts import server
from campaigns import hooks, jobs
from campaigns.models import Job
from postal import outbox
from postal.hosts import Host, MailFailed
from postal.models import Letter, Mailbox, State
from postal.reading import MAX_BYTES, MessageRefused
from postal.replies import Outcome, receive

log = logging.getLogger(__name__)

POLL = "read-mailbox"
PATIENCE_SECONDS = 15
FIRST_LOOK_BACK = timedelta(days=14)
LONGEST_HOLD = timedelta(hours=1)


@contextmanager
def opened(host: Host) -> Iterator[imap_tools.BaseMailBox]:
    """Raises `MailFailed`."""
    password = host.plain_password()
    try:
        box = _connect(host)
        try:
            login = box.login if (host.user + password).isascii() else box.login_utf8
            yield login(host.user, password, host.folder or "INBOX")
        finally:
            with suppress(OSError, ImapToolsError, imaplib.IMAP4.error):
                box.client.logout()
    except MailboxLoginError:
        advice = "Check the user and the password; many providers want an app password."
        raise MailFailed(f"{host} refused the sign-in. {advice}") from None
    except MailboxFolderSelectError:
        raise MailFailed(f"The mailbox at {host} has no folder “{host.folder}”.") from None
    except (OSError, UnicodeError, ImapToolsError, imaplib.IMAP4.error) as error:
        raise host.failed(error) from None


def _connect(host: Host) -> imap_tools.BaseMailBox:
    if host.security == "none":
        return imap_tools.MailBoxUnencrypted(host.name, host.port, PATIENCE_SECONDS)
    # Without a context of ours, imaplib doesn't check the server's certificate.
    secured = imap_tools.MailBox if host.security == "tls" else imap_tools.MailBoxStartTls
    return secured(host.name, host.port, PATIENCE_SECONDS, ssl_context=ssl.create_default_context())


def state_of(host: Host) -> Mailbox:
    account = hashlib.sha256(repr((host.name, host.port, host.user, host.folder)).encode()).hexdigest()
    return Mailbox.objects.get_or_create(account=account)[0]


def read_mailbox(host: Host) -> Mailbox:
    """Take each new message, oldest first. Two readers at once do no harm, since a message acts once."""
    state = state_of(host)
    row = Mailbox.objects.filter(pk=state.pk)
    try:
        with opened(host) as box:
            validity = int(box.client.response("UIDVALIDITY")[1][-1] or 0)
            if validity != state.validity:
                state.last_uid = 0
                row.update(validity=validity, last_uid=0)
            for uid in _new_uids(box, state.last_uid):
                _take(box, str(uid))
                row.filter(validity=validity, last_uid__lt=uid).update(last_uid=uid)
    except MailFailed as failure:
        if state.problem != str(failure)[:300]:
            log.warning("Replies can't be read. %s", failure)
        row.update(failing_since=state.failing_since or timezone.now(), problem=str(failure)[:300])
    else:
        if state.failing_since:
            row.update(failing_since=None, problem="")
    return row.get()


def _new_uids(box: imap_tools.BaseMailBox, last: int) -> list[int]:
    since = "-".join(format_datetime(timezone.now() - FIRST_LOOK_BACK).split()[1:4])
    found = box.uids(f"UID {last + 1}:*" if last else f"SINCE {since}", charset=None)
    # A range that ends in * always holds the newest message, however high it starts.
    return sorted(uid for uid in map(int, found) if uid > last)


def _take(box: imap_tools.BaseMailBox, uid: str) -> None:
    status, answer = box.client.uid("FETCH", uid, f"(INTERNALDATE BODY.PEEK[]<0.{MAX_BYTES + 1}>)")
    if status != "OK":
        raise imaplib.IMAP4.error(f"message {uid} couldn't be fetched")
    raw = next((piece[1] for piece in answer if isinstance(piece, tuple)), b"")
    about = b" ".join(piece[0] if isinstance(piece, tuple) else piece or b"" for piece in answer)
    try:
        if receive(raw, _reached(about)) not in (Outcome.STRANGER, Outcome.AUTOMATIC):
            box.client.uid("STORE", uid, "+FLAGS.SILENT", r"(\Seen)")
    except MessageRefused as refusal:
        log.warning("Message %s in the mailbox was refused. %s", uid, refusal)
    except (OperationalError, InterfaceError, InternalError, OSError, imaplib.IMAP4.error):
        raise
    except Exception:
        log.exception("Message %s in the mailbox couldn't be dealt with, and is passed over", uid)


def _reached(about: bytes) -> datetime | None:
    found = re.search(rb'INTERNALDATE "\s*(\d+)-(\w+)-([^"]+)"', about)
    with suppress(ValueError):
        moment = parsedate_to_datetime(b" ".join(found.groups()).decode() if found else "")
        return moment if moment.tzinfo else None
    return None


@jobs.handles(POLL, lane="post")
def poll(job: Job) -> datetime:
    """It goes on with no mailbox too, so that one set later is read without a new letter."""
    if url := server.imap_url():
        read_mailbox(Host.at(url))
    return _next_poll()


def _next_poll() -> datetime:
    return timezone.now() + timedelta(seconds=max(settings.REGNAL_IMAP_INTERVAL, 1))


@receiver(outbox.mailed)
def keep_polling(**_: Any) -> None:
    Job.objects.bulk_create([jobs.job(POLL, None, "", _next_poll())], ignore_conflicts=True)


@receiver(hooks.about_to_lock)
def read_before_locking(campaign_id: UUID, **_: Any) -> bool:
    """True asks the clock to wait: the mailbox has lately stopped answering, and may hold a reply that came in time."""
    url = server.imap_url()
    if not (url and Letter.objects.filter(campaign=campaign_id, state=State.SENT).exists()):
        return False
    # Once it has failed, finding that it is back is left to the poll: this is the lane that moves every game.
    since = state_of(Host.at(url)).failing_since or read_mailbox(Host.at(url)).failing_since
    return since is not None and timezone.now() - since < LONGEST_HOLD
