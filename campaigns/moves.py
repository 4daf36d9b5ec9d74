"""The door by which people's moves come in, from the browser, the API and the post."""

import hashlib
from collections.abc import Callable, Sequence
from uuid import UUID

from django.db import IntegrityError
from django.http import Http404

from accounts.models import Person
from campaigns import hooks
from campaigns.change import change
from campaigns.clock.missed import heard_from
from campaigns.draft import Actor, Draft
from campaigns.journal import MOVED_FOR, Route
from campaigns.models import Campaign, Entry, Member
from campaigns.notices import notify
from campaigns.own_words import own_words
from tabletop.errors import Fault, Illegal, PromptClosed
from tabletop.events import Event
from tabletop.offers import Move, Offer
from tabletop.seats import GM


def request_digest(person: Person, key: str | None) -> str | None:
    return hashlib.sha256(f"{person.pk}:{key}".encode(errors="replace")).hexdigest() if key else None


def entry_made(campaign_id: UUID, digest: str | None) -> int | None:
    """The entry that an earlier copy of this request wrote."""
    earlier = Entry.objects.filter(campaign=campaign_id, key=digest).values_list("seq", flat=True)
    return earlier.first() if digest else None


def submit(
    campaign_id: UUID,
    person: Person,
    moves: Sequence[tuple[str, Move]],
    *,
    key: str | None,
    route: Route,
    for_seat: str = "",
    alongside: Callable[[Draft], None] | None = None,
) -> int:
    """Make moves, each on its prompt, all or none. Returns the journal's new length once it is committed.

    The same key from the same person gets the same answer and does nothing, however much later it comes. Raises
    `Illegal`, `PromptClosed` (for someone else's prompt too, so that prompts can't be probed) and `Http404`.

    By the route "gm", a GM who sees all moves for a seat: `for_seat`, or the one being viewed as, or else any.
    `alongside` is given the draft as it is committed, and isn't called for a repeat.
    """
    try:
        return change(campaign_id, lambda draft: play_all(draft, person, moves, key, route, for_seat), alongside)
    except (Illegal, PromptClosed, IntegrityError, Campaign.DoesNotExist):
        if not Member.objects.filter(campaign=campaign_id, person=person).exists():
            raise Http404 from None
        if (seq := entry_made(campaign_id, request_digest(person, key))) is None:
            raise
        return seq


def play_all(
    draft: Draft, person: Person, moves: Sequence[tuple[str, Move]], key: str | None, route: Route, for_seat: str = ""
) -> int:
    """What `submit` does to its draft. Returns the number of the last move's entry."""
    for index, (prompt, move) in enumerate(moves, start=1):
        if not draft.campaign.started:
            raise PromptClosed(prompt)
        seat = draft.game.seat_of(prompt)
        digest = request_digest(person, key) if index == len(moves) else None
        if route == "gm" and _may_move_for(draft, person, seat, for_seat):
            _refuse_without_telling(draft, prompt, move)
            move_for(draft, person, prompt, move, "made a move", digest)
        elif route != "gm" and _may_answer(draft, person, seat):
            if seat == GM:
                # This refuses a move that only the server may make.
                draft.game.ask(prompt).offer(move.verb)
            offers = draft.game.ask(prompt).offers
            draft.play(Actor(route, person), prompt, move, digest)
            _refuse_if_muted(draft, person, offers)
        else:
            raise PromptClosed(prompt)
        # As it was cleaned, which is what the rules were given.
        if reason := hooks.why_no_text(draft.campaign.pk, person, str(draft.last.move)):
            raise Illegal([Fault(reason)])
    seq = draft.campaign.seq
    heard_from(draft, person)
    return seq


def _refuse_if_muted(draft: Draft, person: Person, offers: Sequence[Offer]) -> None:
    """A muted player still plays, but their own words in a move, sealed or not, are talk by another door."""
    move = draft.last.move
    assert move
    fields = [field for offer in offers if offer.verb == move.verb for field in offer.fields]
    written = own_words(fields, move.args)
    if written and (reason := hooks.why_no_writing(draft.campaign, person)):
        raise Illegal(Fault(f"{reason} Leave “{field.label}” as it was.", at=at) for field, at in written)


def _may_answer(draft: Draft, person: Person, seat: str) -> bool:
    return draft.sitter(seat) == person.pk or (seat == GM and draft.is_gm(person))


def _may_move_for(draft: Draft, person: Person, seat: str, for_seat: str) -> bool:
    """A form left open while the GM turned to another seat is sent without its values, and mustn't be played."""
    if seat == GM or not draft.sees_all(person):
        return False
    return (for_seat or draft.members[person.pk].viewing_as) in ("", seat)


def _refuse_without_telling(draft: Draft, prompt: str, move: Move) -> None:
    """Why a move is illegal could tell a GM what is left of the seat's orders, where those are hidden from them."""
    if draft.campaign.blind and (veiled := draft.game.veiled()) is not draft.game:
        try:
            draft.game.check(prompt, move)
        except Illegal:
            veiled.check(prompt, move)
            raise Illegal([Fault("That doesn’t fit the seat’s earlier orders, which are hidden from you.")]) from None


def move_for(draft: Draft, gm: Person, prompt: str, move: Move, deed: str, key: str | None = None) -> None:
    """Play for a seat. Everyone is told that the GM did, and only the seat what. The caller checks the GM."""
    game = draft.game
    ask, row = game.ask(prompt), draft.prompts.get(prompt)
    offer, name = ask.offer(move.verb), game.table.name(ask.seat)
    # A sealed order has an event of its own, whose content is kept from a GM who may not read it.
    lines = [] if ask.sealed else [offer.label, *offer.describe(game.check(prompt, move))]
    what = f"{name}: {offer.label if ask.free else ask.title}"
    # A free action has no row, and whose it was may be a secret too.
    public = "a player" if row is None or row.discreet else what
    phase = game.table.phase
    game.table.events.append(Event(text=f"The GM {deed} for {public}.", phase=phase, kind=MOVED_FOR))
    if lines or public != what:
        text = f"What was played for {what}."
        game.table.events.append(Event(text=text, phase=phase, to=[ask.seat], seat=ask.seat, working=lines))
    draft.play(Actor("gm", gm), prompt, move, key)
    if sitter := draft.sitter(ask.seat):
        notify(draft, sitter, MOVED_FOR, str(draft.campaign.seq), seq=draft.campaign.seq)


def come_back(campaign_id: UUID, person: Person) -> int:
    """Be waited for again, without making a move. Returns the journal's length. The caller checks membership."""

    def act(draft: Draft) -> int:
        heard_from(draft, person)
        return draft.campaign.seq

    return change(campaign_id, act)
