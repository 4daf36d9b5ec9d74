"""Turns a notice into a letter when it falls due, from the campaign as it stands then."""

import hashlib
from collections.abc import Callable, Mapping
from typing import Any

from django.db import transaction
from django.http import Http404
from django.urls import reverse
from django.utils.text import get_text_list

from accounts import server
from accounts.models import Person
from campaigns.clock.holds import HELD
from campaigns.journal import MOVED_FOR, REWIND
from campaigns.models import Hold, Job
from campaigns.visit import Visit
from library.telling import PAGE
from postal import composing, conversation, outbox, seating
from postal.composing import letter_for, owed, titles
from postal.content import aside, items, link, warning, words
from postal.models import Letter, Subscription
from postal.pages import page_letter
from postal.rulings import petition_letter, stepped_in_letter
from rulings.petitions import PETITION
from tabletop.overruling import RULED
from tabletop.sealing import SEALED

Details = Mapping[str, Any]
Writer = Callable[[Visit, int, Details], Letter | None]
TELL_THE_STORY = ("turn", "reminder", "briefing", "result", REWIND)
MOVED = "The server’s mail was held up, so your deadline has moved out. You have missed nothing."


def _turn(visit: Visit, told: int, details: Details) -> Letter | None:
    if asks := owed(visit):
        blocks = composing.whole_turn(visit, told, newcomer=told == 0 and visit.seat is not None)
        return letter_for(visit, "turn", f"Your turn: {titles(asks)}", blocks)


def _reminder(visit: Visit, told: int, details: Details) -> Letter | None:
    if asks := owed(visit):
        why = [warning("The deadline has passed, and you have been given a little longer.")] * ("late" in details)
        why += [warning(MOVED)] if "moved" in details else []
        why += [words(f"{details['by']}, the GM, asks you to take your turn.")] if "by" in details else []
        blocks = why + composing.whole_turn(visit, told)
        return letter_for(visit, "reminder", f"Reminder: {titles(asks)}", blocks)


def _briefing(visit: Visit, told: int, details: Details) -> Letter | None:
    if visit.seat:
        blocks = [words(f"You now play {visit.seat.name}. This is all that the seat knows.")]
        if gm := details.get("seated_by"):
            welcome = f"{gm} has given you a seat in {visit.campaign.name}, which is under way. {visit.hosted.tagline}"
            blocks = [words(welcome), words(seating.BY_MAIL), *blocks]
        blocks += composing.whole_turn(visit, 0, "The story so far", newcomer=True)
        return letter_for(visit, "briefing", f"Briefing: the seat of {visit.seat.name}", blocks)


def _receipt(visit: Visit, told: int, details: Details) -> Letter | None:
    if details["route"] == "mail":
        return None  # The answer to the reply was its receipt.
    passages, _ = visit.journal(after=details["seq"] - 1, most=1)
    for event in [event for passage in passages if passage.seq == details["seq"] for event in passage.events]:
        if event.kind == SEALED:
            blocks = [words(event.text), items(event.working)]
            # A rewind gives a prompt another id, but its order keeps its salt.
            same = (ask.prompt for ask in visit.asks if ask.order and ask.order.salt == event.data["salt"])
            if prompt := next(same, None):
                blocks += [words("You can change it until the orders lock."), link("Change it", prompt=prompt)]
            else:
                blocks.append(words("The orders have since locked."))
            letter = letter_for(visit, "receipt", "Receipt: your order is sealed", blocks)
            letter.details = {"seq": details["seq"]}
            return letter


def _rewound(visit: Visit, told: int, details: Details) -> Letter | None:
    blocks = [
        warning("The GM has taken the game back to an earlier point. Links and orders from after it no longer count."),
        *composing.whole_turn(visit, min(told, details["seq"] - 1)),
    ]
    wanted = f"your turn: {titles(asks)}" if (asks := owed(visit)) else "the GM has taken the game back"
    return letter_for(visit, REWIND, f"Rewound: {wanted}", blocks)


def _result(visit: Visit, told: int, details: Details) -> Letter | None:
    if visit.outcome:
        blocks = [words(visit.outcome.text), *composing.scores(visit)]
        blocks += [*composing.story(visit, told), *composing.position(visit)]
        if parent := visit.campaign.parent:
            blocks.append(link("Watch the replay", reverse(visit.hosted.replay_route, args=[visit.campaign.pk])))
            blocks.append(link(f"Back to {parent.name}", parent.get_absolute_url()))
            return letter_for(visit, "result", "Result: the battle is over", blocks)
        blocks.append(link("See it on the web", visit.campaign.get_absolute_url()))
        blocks.append(aside(f"Keep this, the journal’s head, to check the game later: {visit.campaign.head}"))
        return letter_for(visit, "result", "Result: the game is over", blocks)


def _paused(visit: Visit, told: int, details: Details) -> Letter | None:
    if visit.campaign.paused_by_clock:
        late = get_text_list([place.seat.name for place in visit.places if place.late], "and")
        blocks = [
            words(f"{late} let a deadline pass, and the game can't go on without that decision.")
            if late
            else words("A deadline has passed, and the game can't go on by itself."),
            words("You can wait, give more time, let the bot decide, or hand a seat to a substitute."),
            link("Manage the campaign", reverse("manage", args=[visit.campaign.pk])),
            *composing.position(visit),
        ]
        return letter_for(visit, "paused", "Paused: a deadline was missed", blocks)


def _held(visit: Visit, told: int, details: Details) -> Letter | None:
    if visit.timetable.hold == Hold.MAILBOX:
        blocks = [
            warning(f"The clock is waiting, because {Hold.MAILBOX.label}. Nobody misses a deadline meanwhile."),
            words("Ask the server’s owner to mend it: their desk says what is wrong. Moves on the web still count."),
            link("Manage the campaign", reverse("manage", args=[visit.campaign.pk])),
        ]
        return letter_for(visit, HELD, "Waiting: replies can’t be read", blocks)


WRITERS: dict[str, Writer] = {
    "turn": _turn,
    "reminder": _reminder,
    "briefing": _briefing,
    "receipt": _receipt,
    "result": _result,
    "paused": _paused,
    HELD: _held,
    REWIND: _rewound,
    PETITION: petition_letter,
    PAGE: page_letter,
    RULED: stepped_in_letter,
    MOVED_FOR: stepped_in_letter,
    conversation.TALK: conversation.talk_letter,
}


def write_letter(job: Job) -> None:
    person, about = Person.objects.filter(pk=job.details["person"], is_active=True).first(), job.details["about"]
    if person is None or job.campaign is None:
        return
    subscription = Subscription.of(job.campaign.pk, person)
    letter: Letter | None
    if about == "message":
        letter = Letter(person=person, campaign=job.campaign, about=about, title=job.details["subject"][:200])
        away = server.reply_address() and any(seat.absent for seat in job.campaign.seats.filter(person=person))
        letter.blocks = [words(job.details["text"]), *([words(composing.AWAY)] if away else [])]
    else:
        try:
            letter = WRITERS[about](Visit.of(job.campaign.pk, person), subscription.told, job.details)
        except Http404:
            return  # They have left the campaign since.
    if letter and letter.campaign:
        letter.name = name_for(job)
        if about in TELL_THE_STORY:
            letter.details = {"since": subscription.told, "due": job.details.get("first_due", job.due.isoformat())}
        with transaction.atomic():
            outbox.post(letter)
            if about in TELL_THE_STORY and subscription.wants(about):
                seq = letter.campaign.seq
                Subscription.objects.filter(pk=subscription.pk, told__lt=seq).update(told=seq)


def name_for(job: Job, *more: object) -> str:
    return hashlib.sha256(repr((job.name, job.stamp, *more)).encode()).hexdigest()
