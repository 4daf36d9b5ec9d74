"""What a reply holds besides its writer's text. The answer names it, and no order is played that it may be part of."""

import re

from campaigns.visit import Visit
from postal.content import Block, aside, heading, items, warning, words
from postal.hosts import one_line
from postal.models import Letter
from postal.reading import LAST_WORDS, LeftOut, Message, Why, has_signs_of_footer
from postal.replies.objections import Objection
from postal.replies.orders import offers_to
from postal.replies.timing import starts_with_verb
from tabletop.commands import read_commands
from tabletop.offers import Offer

MOST_SHOWN = 12
LONGEST_SHOWN = 600
MOST_LINES_TRIED = 40
SHORTEST_TELLTALE = 8

_NAMES = {
    Why.LETTER: "Inside the quoted letter",
    Why.QUOTE: "Quoted lines",
    Why.SPILL: "Among quoted lines",
    Why.GUESSED_QUOTE: "A forwarded or quoted message",
    Why.SIGNATURE: "A signature",
    Why.BELOW: "Below the quoted letter",
    Why.FOOTER: "Below the quoted letter",
}


def _as_words(text: str) -> str:
    """Mail programs rewrap a quote and change its marks, but keep its words."""
    return " " + " ".join(re.findall(r"[^\W_]+", text.casefold())) + " "


def refuse_unmarked_quote(letter: Letter, text: str) -> None:
    """Our small print among the writer's words means that the letter's examples and news may be there too."""
    small_print = [_as_words(block.text) for block in letter.blocks if block.kind == "aside"]
    written = _as_words(text)
    if any(each in written for each in [_as_words(LAST_WORDS), *small_print] if len(each.split()) >= SHORTEST_TELLTALE):
        mixed = "Your reply holds part of the letter with no mark of a quote, so your own words can't be told from it."
        raise Objection("the quote isn't marked", warning(mixed), words("Delete the quote, and send it again."))


def pieces_of(visit: Visit, letter: Letter, message: Message) -> list[LeftOut]:
    """What was left out of the message, less the words of the letter that it answers."""
    body = [f"{block.text} {' '.join(block.items)}" for block in letter.blocks]
    ours = _as_words(" ".join([visit.campaign.name, visit.hosted.name, letter.title, *body, LAST_WORDS]))
    # A time is written out as the letter is sent, after words such as "due by".
    timed = [_as_words(" ".join(block.text.split()[-2:])) for block in letter.blocks if block.at]
    pieces = []
    for piece in message.left_out:
        lines = piece.text.split("\n")
        if piece.why in (Why.LETTER, Why.QUOTE, Why.SPILL):
            lines = [line for line in lines if not _is_ours(line, ours, timed)]
        if piece.why == Why.LETTER:
            # Mail programs add words of their own to a quote, so only a command is sure to have been typed into it.
            is_this_letter = _as_words(letter.title) in _as_words(piece.text)
            lines = _commands_among(lines, offers_to(visit)) if is_this_letter else []
        if lines:
            pieces.append(LeftOut(piece.why, "\n".join(lines)))
    return pieces


def _is_ours(line: str, ours: str, timed: list[str]) -> bool:
    said = _as_words(line)
    return "://" in line or not said.strip() or said in ours or any(lead_in in said for lead_in in timed)


def _commands_among(lines: list[str], offers: list[Offer]) -> list[str]:
    verbs = [offer.verb for offer in offers]
    likely = [line for line in lines if starts_with_verb(line, verbs)][:MOST_LINES_TRIED]
    readings = [(line, read_commands(line, offers)) for line in likely]
    return [line for line, reading in readings if reading.commands or (reading.refused and re.search(r"\d", line))]


def with_orders_below(visit: Visit, text: str, pieces: list[LeftOut]) -> tuple[str, list[LeftOut]]:
    """What stands below the letter is no footer if it holds a command. Gives the whole text, and the other pieces."""
    orders = [
        each for each in pieces if each.why == Why.BELOW and _commands_among(each.text.split("\n"), offers_to(visit))
    ]
    return "\n\n".join([text, *(each.text for each in orders)]), [each for each in pieces if each not in orders]


def refuse_half_an_order(visit: Visit, pieces: list[LeftOut]) -> None:
    """Lines that the writer marked as quoted are the only ones that are sure not to be meant."""
    for piece in pieces:
        if piece.why != Why.QUOTE and (line := _order_in(piece, offers_to(visit))):
            doubt = f"“{one_line(line, 80)}” reads like part of your order, but it stands where nothing is read."
            advice = "Nothing was played. Send the whole order again, with no signature or quote."
            raise Objection("part of the order may be missing", warning(doubt), words(advice))


def _order_in(piece: LeftOut, offers: list[Offer]) -> str:
    lines = [line for line in piece.text.split("\n") if line.strip()]
    if commands := _commands_among(lines, offers):
        return commands[0]
    # Its writer can't remove a footer, so one that merely resembles an order mustn't stop them from playing.
    if piece.why == Why.FOOTER:
        return ""
    verbs = [offer.verb for offer in offers]
    for number, line in enumerate(lines[:MOST_LINES_TRIED]):
        if line.strip(" .!").lower() in ("final", "end"):
            return line
        if re.search(r"\d", line) and not has_signs_of_footer(line):
            reading = read_commands(line, offers)
            may_go_on = number == 0 or (piece.why != Why.BELOW and starts_with_verb(line, verbs))
            if reading.commands or reading.refused or (reading.problems and may_go_on):
                return line
    return ""


def notice(pieces: list[LeftOut], attachments: list[str]) -> list[Block]:
    named = [f"{_NAMES[piece.why]}: “{one_line(piece.text, LONGEST_SHOWN)}”" for piece in pieces]
    named = [*attachments, *named]
    if not named:
        return []
    more = [aside(f"And {len(named) - MOST_SHOWN} more.")] if len(named) > MOST_SHOWN else []
    return [heading("Left out of your reply"), items(named[:MOST_SHOWN]), *more]
