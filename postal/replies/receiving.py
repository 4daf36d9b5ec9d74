"""Who a message is from, and whether it is acted on. The act, its receipt and the note that it came commit together."""

import hashlib
import logging
import re
from contextlib import suppress
from datetime import datetime, timedelta
from enum import StrEnum

from django.db import InterfaceError, InternalError, OperationalError, transaction
from django.http import Http404
from django.utils import timezone

from accounts.limits import Limited, limit_rows
from accounts.models import Person
from campaigns.visit import Visit
from postal import addresses, bounces, outbox
from postal.arrival_time import last_received
from postal.content import warning, words
from postal.models import Arrival, Letter, Subscription
from postal.proof import TEST
from postal.reading import Message, MessageRefused, MessageTooComplex, MessageTooLarge, MessageUnreadable, read_message
from postal.replies import answers, timing
from postal.replies.answers import Deed
from postal.replies.objections import Objection

log = logging.getLogger(__name__)

# An auto-responder that doesn't say what it is would answer each refusal for ever.
MOST_REFUSALS_RUNNING = 10
MOST_AN_HOUR = 300
HEAD_BYTES = 200_000

_FIELD = re.compile(rb"^[!-9;-~]+:.*(?:\n[ \t].*)*", re.MULTILINE)
_ABOUT_THE_BODY = re.compile(rb"content-(?!type:\s*multipart/report)", re.IGNORECASE)


class Outcome(StrEnum):
    ANSWERED = "The reply was taken, and its receipt is in the outbox."
    REFUSED = "Nothing was played. The reason goes to the player's own address."
    REPEATED = "This message has come before, and nothing more was done."
    AUTOMATIC = "This is an automatic message, so it was neither played nor answered."
    BOUNCE = "This is a bounce, and was noted for the GM."
    STRANGER = "This answers no letter of this server's, and was ignored."


def receive(raw: bytes, reached: datetime | None = None) -> Outcome:
    """Raises `MessageRefused`, or a database's error: then try it again.

    `reached` is when it came to the mail system, for a route that knows better than the message's last Received header.
    """
    now = timezone.now()
    reached = min(reached or last_received(raw) or now, now)
    try:
        message = read_message(raw)
    except (MessageTooLarge, MessageTooComplex, MessageUnreadable) as refusal:
        fault = "could not be read" if isinstance(refusal, MessageUnreadable) else "is too large"
        with suppress(MessageRefused):
            head = read_message(_head_alone(raw))
            if head.kind == "reply":
                _take(head, reached, Objection(f"the message {fault}", warning(str(refusal))))
        raise
    if message.kind == "reply":
        return _take(message, reached)
    if message.bounce and message.bounce.permanent:
        report = message.bounce.original_message_id or raw[:HEAD_BYTES].decode("latin-1")
        letter = addresses.letter_addressed(message.recipients) or bounces.returned_letter(
            report, message.bounce.recipient
        )
        if letter is None:
            return Outcome.STRANGER
        bounces.record(letter, message.bounce.reason)
        return Outcome.BOUNCE
    return Outcome.AUTOMATIC


def _head_alone(raw: bytes) -> bytes:
    """Enough of a refused message to tell whose it is, without the headers that may have had it refused."""
    head = re.split(rb"\n\r?\n", raw[:HEAD_BYTES], maxsplit=1)[0]
    fields = [field for field in _FIELD.findall(head) if not _ABOUT_THE_BODY.match(field)]
    return b"\n".join(fields) + b"\n\n"


def _take(message: Message, reached: datetime, objection: Objection | None = None) -> Outcome:
    addressed = addresses.letter_addressed(message.recipients)
    letter = addressed or addresses.letter_named(" ".join([message.in_reply_to or "", *message.references[-20:]]))
    if letter is None or letter.person is None or not letter.person.is_active:
        return Outcome.STRANGER
    person, name = letter.person, message.message_id
    if not addresses.is_same(message.sender, person.email):
        if addressed is None:
            return Outcome.STRANGER
        # The player hears of it once for each letter, and the sender never.
        name = f"another sender to {letter.key}"
        came = f"A reply to your letter came from {message.sender or 'no clear address'}, and wasn't read."
        objection = Objection("another address", warning(came), words(f"If it was yours, send it from {person.email}."))
    elif addressed is None:
        name = f"no token in {name}"
        lost = "Your message didn't go to the letter's own reply address, and wasn't read. Use Reply on this letter."
        objection = Objection("the wrong address", warning(lost))
    digest = _digest(person, name)
    if Arrival.objects.filter(digest=digest).exists():
        return Outcome.REPEATED
    if flood := _flood(person):
        # They hear of it once an hour, or a program that answers every letter would never stop.
        digest, objection = _digest(person, f"flood {timezone.now():%F %H}"), flood
    arrival = Arrival(digest=digest, person=person, campaign=letter.campaign, reached=reached)
    visit = _visit(letter, person)
    try:
        if objection:
            raise objection
        return _commit(arrival, letter, message, _understand(visit, letter, message, arrival), Outcome.ANSWERED)
    except Objection as raised:
        objection = raised
    except Limited as limited:
        objection = Objection("too many at once", warning(str(limited)))
    except (OperationalError, InterfaceError, InternalError):
        raise
    except Exception:
        # One message that meets a bug mustn't stop the mailbox for everyone.
        log.exception("A reply to letter %s couldn't be played", letter.pk)
        fault = "The server failed at your reply, and nothing was played. Try the web, or tell the GM."
        objection, visit = Objection("a fault in the server", warning(fault)), None
    refusal = (
        answers.refusal(Visit.of(visit.campaign.pk, person), letter, objection) if visit else _bare(letter, objection)
    )
    refusal.details = objection.details
    return _commit(arrival, letter, message, Deed(lambda: refusal), Outcome.REFUSED)


def _digest(person: Person, name: str) -> str:
    return hashlib.sha256(f"{person.pk}:{name}".encode(errors="replace")).hexdigest()


def _flood(person: Person) -> Objection | None:
    rule = f"At most {MOST_AN_HOUR} of your replies are read in an hour, and this one wasn't."
    try:
        limit_rows(Arrival.objects.filter(person=person), "handled", MOST_AN_HOUR, timedelta(hours=1), rule)
    except Limited as limited:
        more = words("Until then, further replies may get no answer. You can still play on the web.")
        return Objection("too many replies", warning(str(limited)), more)
    return None


def _visit(letter: Letter, person: Person) -> Visit | None:
    try:
        return Visit.of(letter.campaign_id, person) if letter.campaign_id else None
    except Http404:
        return None


def _understand(visit: Visit | None, letter: Letter, message: Message, arrival: Arrival) -> Deed:
    if visit:
        return answers.deed_for(visit, letter, message, arrival.reached, arrival.digest)
    if letter.campaign_id:
        raise Objection("you have left the campaign", warning("You are no longer in this campaign."))
    if letter.about != TEST:
        raise Objection("this letter takes no reply", warning("Nothing was done. Use the letter’s link."))
    proof = Letter(person=letter.person, about="answer", title="Receipt: replies work")
    proof.blocks = [words("Your reply reached Regnal. Players can now play by mail.")]
    return Deed(lambda: proof)


def _bare(letter: Letter, objection: Objection) -> Letter:
    title = f"Not played: {objection.title}"
    refusal = Letter(person=letter.person, campaign=letter.campaign, about="answer", title=title, asked=letter.asked)
    refusal.blocks = objection.blocks
    return refusal


@transaction.atomic
def _commit(arrival: Arrival, letter: Letter, message: Message, deed: Deed, outcome: Outcome) -> Outcome:
    columns = {"person": arrival.person, "campaign": arrival.campaign, "reached": arrival.reached}
    arrival, is_new = Arrival.objects.get_or_create(digest=arrival.digest, defaults=columns)
    if not is_new:
        return Outcome.REPEATED
    timing.refuse_superseded(arrival, deed.prompts)
    answer = deed.do()
    arrival.outcome, arrival.prompts, arrival.handled = outcome.name.lower(), deed.prompts, timezone.now()
    arrival.save()
    refusals = letter.details.get("refusals", 0) + 1 if outcome == Outcome.REFUSED else 0
    if outcome == Outcome.ANSWERED:
        Letter.objects.filter(pk=letter.pk).update(answered=arrival.handled)
        Subscription.objects.filter(campaign=letter.campaign_id, person=arrival.person).update(bounced=None)
    if refusals <= MOST_REFUSALS_RUNNING:
        if refusals:
            # A post that is sent again in reply to its refusal must go to the same thread.
            kept = {name: value for name, value in letter.details.items() if name != "post"}
            answer.details = kept | answer.details | {"refusals": refusals}
        answer.in_reply_to = message.message_id if re.fullmatch(r"<[!-~]{1,300}>", message.message_id) else ""
        outbox.post(answer)
    return outcome
