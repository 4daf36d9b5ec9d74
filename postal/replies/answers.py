"""Works out what a player's reply asks for. Nothing is changed until the `Deed` is done."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial

from campaigns.change import commit, new_draft
from campaigns.draft import Draft
from campaigns.moves import play_all, submit
from campaigns.visit import Visit
from postal import composing, conversation
from postal.composing import letter_for
from postal.content import Block, aside, code, heading, items, label, warning, words
from postal.hosts import one_line
from postal.models import Letter
from postal.reading import LeftOut, Message
from postal.replies import fixtures, left_out, likenesses, membership, petitions, speech, timing
from postal.replies.absences import Absence, mentioned
from postal.replies.attached import Attached
from postal.replies.objections import Objection, mistakes
from postal.replies.orders import Play, offers_to, plays_for, rehearse
from tabletop.commands import Reading, read_commands
from tabletop.errors import Illegal, PromptClosed
from tabletop.offers import Caution, Move

MOST_SKIPPED_SHOWN = 12


@dataclass(frozen=True)
class Deed:
    """`do` makes the change, if there is one, and gives its receipt. It may still raise `Objection`."""

    do: Callable[[], Letter]
    prompts: list[str] = field(default_factory=list)


def deed_for(visit: Visit, letter: Letter, message: Message, reached: datetime, key: str) -> Deed:
    """Whatever the answer is, it names the parts of the message that weren't used."""
    left_out.refuse_unmarked_quote(letter, message.text)
    attached = Attached(visit, message.attachments)
    text, pieces = attached.without_stand_ins(message.text), left_out.pieces_of(visit, letter, message)
    try:
        deed = _prose(visit, letter, text, attached, key)
        if deed is None:
            if letter.about != conversation.TALK:
                text, pieces = left_out.with_orders_below(visit, text, pieces)
            deed = _commands(visit, letter, text, pieces, attached, reached, key)
    except Objection as objection:
        objection.blocks += left_out.notice(pieces, attached.left_out())
        raise
    return replace(deed, do=partial(_with_notice, deed.do, left_out.notice(pieces, attached.left_out())))


def _with_notice(do: Callable[[], Letter], notice: list[Block]) -> Letter:
    """The notice follows what was done, and comes before the news and the commands."""
    receipt = do()
    blocks = receipt.blocks
    place = next((number for number, block in enumerate(blocks) if block.kind == "heading"), len(blocks))
    receipt.blocks = [*blocks[:place], *notice, *blocks[place:]]
    return receipt


def _prose(visit: Visit, letter: Letter, text: str, attached: Attached, key: str) -> Deed | None:
    """A petition, a portrait, arms or a post, if the reply starts by saying so; or a member's or a GM's request."""
    if do := petitions.asked_for(visit, letter, text, attached, key):
        return Deed(do)
    if do := likenesses.asked_for(visit, letter, text, attached):
        return Deed(do)
    if said := speech.said_outright(visit, letter, text):
        return _post(visit, said, attached, key)
    if do := membership.asked_for(visit, letter, text):
        return Deed(do)
    if do := fixtures.asked_for(visit, letter, text):
        return Deed(do)
    return None


def _post(visit: Visit, said: speech.Said, attached: Attached, key: str) -> Deed:
    if said.asides and attached.waiting:
        doubt = "Your reply has a whisper and a picture, and doesn't say who is to see the picture. Send them apart."
        raise Objection("nothing was posted", warning(doubt))
    return Deed(partial(speech.say, visit, replace(said, text=attached.added_to(said.text)), key))


def _commands(
    visit: Visit, letter: Letter, text: str, pieces: list[LeftOut], attached: Attached, reached: datetime, key: str
) -> Deed:
    text, absences = _without_absences(visit, letter, text, reached)
    reading = _read(visit, text)
    if absences and not (reading.commands or reading.problems):
        return Deed(partial(_note_absences, visit, absences, reading))
    asks_only = (reading.wants_help or reading.wants_status) and not reading.commands
    if letter.about == conversation.TALK and not asks_only:
        return _post(visit, speech.said_in_answer(visit, letter, text), attached, key)
    speech.refuse_talk_among_orders(visit, text)
    timing.refuse_closed(visit, letter, reading)
    if reading.problems:
        raise mistakes(reading.problems)
    if asks_only:
        title = "Help: what you can send" if reading.wants_help else "Status: how the game stands"
        answer = letter_for(visit, "answer", title, [*_requested(visit, reading, ask_bot=True), *_skipped(reading)])
        # Or “say:” in reply to it would leave a private scene for the table.
        answer.details = {name: letter.details[name] for name in ("thread", "cast") if name in letter.details}
        return Deed(lambda: answer)
    if not reading.commands:
        nothing = words("No command was found in what you wrote. Quoted lines and attachments are never played.")
        raise Objection("no command found", nothing, *_skipped(reading))
    left_out.refuse_half_an_order(visit, pieces)
    plays = attached.added_to_orders(plays_for(visit, reading.commands, text))
    timing.refuse_overtaken(visit, letter, plays, reached)
    plays = rehearse(visit, plays)
    # The rules run now, since the deed is done under the lock.
    draft = new_draft(visit.campaign.pk)
    with _objecting(plays):
        play_all(draft, visit.person, _moves(plays), key, "mail")
    return Deed(partial(_play, visit, draft, plays, absences, reading, key), timing.replaced_by(plays))


def _read(visit: Visit, text: str) -> Reading:
    return read_commands(text, offers_to(visit))


def _without_absences(visit: Visit, letter: Letter, text: str, reached: datetime) -> tuple[str, list[Absence]]:
    """A line about a holiday is left where it is if it belongs to a post, or to the prose of a command."""
    absences, is_talk = mentioned(visit, text, reached), letter.about == conversation.TALK
    if not absences or (is_talk and len(text.strip().splitlines()) > 1):
        return text, []
    whole = _read(visit, text)
    if is_talk or whole.commands or whole.problems:
        absences = [each for each in absences if not each.in_passing]
    taken = {each.line for each in absences}
    # Blanked, so that a mistake further down keeps its line's number.
    rest = "\n".join("" if line in taken else line for line in text.splitlines())
    same_moves = [each.move for each in whole.commands] == [each.move for each in _read(visit, rest).commands]
    return (rest, absences) if whole.problems or same_moves else (text, [])


def refusal(visit: Visit, answered: Letter, objection: Objection) -> Letter:
    """It shows the decisions that are open now, so that a reply to it can put things right."""
    owed = [heading("The game waits for you")] if composing.owed(visit) else []
    in_thread = "thread" in answered.details
    blocks = [*objection.blocks, *owed, *composing.wanted(visit), *composing.orders(visit)]
    if owed or not in_thread:
        blocks += composing.commands(visit, in_thread=in_thread)
    else:
        blocks.append(aside(composing.THREAD_HELP))
    return letter_for(visit, "answer", f"Not played: {objection.title}", blocks)


def _moves(plays: list[Play]) -> list[tuple[str, Move]]:
    return [(play.ask.prompt, play.move) for play in plays]


@contextmanager
def _objecting(plays: list[Play]) -> Iterator[None]:
    """For a game that has moved since the rehearsal."""
    try:
        yield
    except PromptClosed:
        raise timing.too_late(plays[0].ask.title) from None
    except Illegal as illegal:
        raise mistakes([plays[0].problem(str(illegal))]) from None


def _play(visit: Visit, draft: Draft, plays: list[Play], absences: list[Absence], reading: Reading, key: str) -> Letter:
    noted = [block for absence in absences for block in absence.do()]
    if not commit(draft):
        with _objecting(plays):
            submit(visit.campaign.pk, visit.person, _moves(plays), key=key, route="mail")
    after = Visit.of(visit.campaign.pk, visit.person)
    blocks = [block for play in plays for block in _understood(visit, after, play)]
    blocks += [*noted, *composing.story(after, visit.campaign.seq, "What followed"), *_skipped(reading)]
    blocks += _requested(after, reading) or _still_owed(after)
    receipt = letter_for(after, "answer", "Receipt: your reply was played", blocks)
    receipt.asked = composing.asked(visit) | receipt.asked
    return receipt


def _note_absences(visit: Visit, absences: list[Absence], reading: Reading) -> Letter:
    blocks = [block for absence in absences for block in absence.do()]
    after = Visit.of(visit.campaign.pk, visit.person)
    blocks += _requested(after, reading) or _still_owed(after)
    return letter_for(after, "answer", f"Receipt: {absences[-1].title}", [*blocks, *_skipped(reading)])


def _still_owed(visit: Visit) -> list[Block]:
    if not composing.owed(visit):
        return []
    return [heading("The game waits for you"), *composing.wanted(visit), *composing.commands(visit, ask_bot=False)]


def _understood(before: Visit, after: Visit, play: Play) -> list[Block]:
    offer = play.ask.offer(play.move.verb)
    blocks = [
        label(offer.label if play.ask.free else play.ask.title),
        code(composing.command_for(before, play.ask, play.move)),
    ]
    cautions = [_caution(each) for each in play.warnings]
    ask = next((ask for ask in after.asks if ask.prompt == play.ask.prompt), None)
    if ask and ask.order:
        change = words("Until the orders lock, a reply with a whole new order replaces it.")
        return [*blocks, *composing.sealed(ask, ask.order), *cautions, change]
    return [*blocks, items(offer.describe(play.move) or [offer.label]), *cautions]


def _caution(caution: Caution) -> Block:
    rule = f" (rule {caution.rule})" if caution.rule else ""
    return warning(f"Take care: {caution.text}{rule}")


def _requested(visit: Visit, reading: Reading, ask_bot: bool = False) -> list[Block]:
    if not (reading.wants_help or reading.wants_status):
        return []
    standing = [*composing.position(visit), *composing.orders(visit)] if reading.wants_status else []
    ending = [words(visit.outcome.text)] if visit.outcome else []
    commands = composing.commands(visit, reading.wants_help, ask_bot)
    return [*ending, *composing.wanted(visit), *standing, *commands]


def _skipped(reading: Reading) -> list[Block]:
    if not reading.skipped:
        return []
    shown, more = reading.skipped[:MOST_SKIPPED_SHOWN], len(reading.skipped) - MOST_SKIPPED_SHOWN
    rest = [aside(f"And {more} more.")] if more > 0 else []
    if any("holiday" in line.lower() or "vacation" in line.lower() for line in shown):
        rest.append(aside(f"These lines booked no holiday. {composing.HOLIDAY_HELP}"))
    return [heading("Lines taken for greetings or chat"), items([one_line(line) for line in shown]), *rest]
