"""The job that mails one reader's waiting letters about one campaign, in the order written."""

from datetime import datetime, timedelta
from email.errors import MessageError
from email.headerregistry import Address

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import server
from accounts.models import Person
from campaigns.models import Job, Member
from postal import addresses, bounces, holds, mailbox, proof, smtp, tokens
from postal.content import warning
from postal.hosts import Host, MailFailed
from postal.models import Letter, State
from postal.refusals import Fault
from postal.rendering import as_mail

LONGEST_REFUSAL = timedelta(days=5)
LOOK_FOR_A_SERVER = timedelta(minutes=5)
HELD_UP = warning("This letter was held up, so its deadline may have moved. The game's page has the present one.")


def _waiting(job: Job) -> QuerySet[Letter]:
    queue = Letter.objects.filter(address=job.details["address"], campaign=job.campaign_id, state=State.WAITING)
    return queue.order_by("pk")


def send_next(job: Job) -> datetime | None:
    """A failure is raised, so that the job is tried again with backoff and the GM sees it."""
    if not (url := server.email_url()):
        for letter in _waiting(job).filter(about__in=["account", "answer"]):
            _settle(letter, State.KEPT)
        return timezone.now() + LOOK_FOR_A_SERVER if _waiting(job).exists() else None
    refused = None
    for pk in _waiting(job).values_list("pk", flat=True):
        try:
            for letter in _waiting(job).filter(pk=pk):
                _try(letter, Host.at(url))
        except smtp.LetterRefused as refusal:
            if refusal.fault != Fault.LETTER:
                raise
            refused = refusal  # What is wrong with one letter doesn't hold up the next.
        else:
            return timezone.now() if _waiting(job).exists() else None
    if refused:
        raise refused
    return None


def _try(letter: Letter, host: Host) -> None:
    """Only a refusal of its reader ends a letter's tries. Any other failure is raised."""
    row, now = Letter.objects.filter(pk=letter.pk), timezone.now()
    try:
        _send(letter, host)
    except MailFailed as failure:
        if not (isinstance(failure, smtp.LetterRefused) and failure.fault == Fault.RECIPIENT):
            row.update(problem=str(failure)[:300], refused_since=None)
            raise
        since = letter.refused_since or now
        if not failure.for_good and now - since <= LONGEST_REFUSAL:
            row.update(problem=str(failure)[:300], refused_since=since)
            raise
        letter.problem = failure.reply[:300]
        with transaction.atomic():
            _settle(letter, State.BOUNCED)
            bounces.refused_at_once(letter)


def _reader_has_left(letter: Letter) -> bool:
    """They are still told so, and answered if they write."""
    about_the_game = letter.campaign_id and letter.about not in ("message", "answer")
    return bool(about_the_game and not Member.objects.filter(campaign=letter.campaign, person=letter.person).exists())


def _send(letter: Letter, host: Host) -> None:
    raw = tokens.unseal(bytes(letter.raw)) if letter.raw else b""
    person = letter.person
    if _reader_has_left(letter) or raw is None or (person and not person.is_active):
        return _settle(letter, State.KEPT)
    if person and not person.email:
        raise MailFailed(f"{person.name} has no email address. The owner can give one with `regnal address`.")
    try:
        recipient = addresses.in_ascii(person.email if person else letter.address)
        recipient.encode("ascii")
        Address(addr_spec=recipient)
    except (ValueError, MessageError):
        raise smtp.LetterRefused(553, "5.1.3 The address can't be written in a mail header.") from None
    smtp.send(host, recipient, lambda: _written(letter, person) if person else raw)
    _settle(letter, State.SENT)
    mailbox.keep_polling()
    holds.start_the_turn_from_delivery(letter)
    proof.note_settings(letter)


def _written(letter: Letter, person: Person) -> bytes:
    blocks = letter.blocks
    overtaken = any(block.at and letter.written < block.at <= timezone.now() for block in blocks)
    if overtaken and letter.asked and HELD_UP not in blocks:
        letter.blocks = [HELD_UP, *blocks]
        Letter.objects.filter(pk=letter.pk).update(content=letter.content)
    return as_mail(letter, person).as_bytes()


def _settle(letter: Letter, state: State) -> None:
    row = Letter.objects.filter(pk=letter.pk)
    if letter.raw:
        row.delete()
    else:
        row.update(state=state, picture="", problem=letter.problem if state == State.BOUNCED else "")
