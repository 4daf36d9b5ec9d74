"""Chooses between a message's plain and HTML bodies, and gives the sender's own words."""

import re
from email.message import EmailMessage

from postal.reading.errors import MessageTooComplex
from postal.reading.footers import footer_start, goes_on_below
from postal.reading.markers import Envelope
from postal.reading.markup import html_lines
from postal.reading.message import LeftOut, Why
from postal.reading.mime import body_parts, text_of
from postal.reading.plain import requote_spills, unflow
from postal.reading.quotes import Separated, is_quoted, separate
from postal.reading.signatures import is_phone_line, signature_start

MAX_BODY_LINES = 50_000
MAX_BODY_CHARACTERS = 10_000_000
_HTML_DOCUMENT = re.compile(r"\s*+<(?:!doctype html|html|body|div)[\s>]", re.IGNORECASE)
_RULE = re.compile(r"\s*+(?:[-_=—–*~]{2,}+|[—–])?\s*+")
_WRAPPED_WIDTH = 60


def body_lines(mail: EmailMessage, prefer: str) -> list[str]:
    lines: list[str] = []
    texts = [(part, text_of(part)) for part in body_parts(mail, prefer)]
    if sum(len(text) for _, text in texts) > MAX_BODY_CHARACTERS:
        raise MessageTooComplex(f"The message's text has more than {MAX_BODY_CHARACTERS:,} characters.")
    for part, text in texts:
        if part.get_content_type() == "text/html" or _HTML_DOCUMENT.match(text):
            lines += html_lines(text)
        elif str(part.get_param("format")).lower() == "flowed":
            lines += unflow(text, delete_space=str(part.get_param("delsp")).lower() == "yes")
        else:
            lines += requote_spills(text) if text.count("\n") <= MAX_BODY_LINES else text.split("\n")
        if len(lines) > MAX_BODY_LINES:
            raise MessageTooComplex(f"The message's text has more than {MAX_BODY_LINES:,} lines.")
    return lines


def own_text(mail: EmailMessage) -> tuple[str, tuple[LeftOut, ...]]:
    """What the sender wrote, and the rest of the body."""
    envelope = Envelope.of(mail)
    plain_lines = body_lines(mail, "text/plain")
    plain, left_out = own_words(plain_lines, envelope)
    if body_parts(mail, "text/html") == body_parts(mail, "text/plain"):
        return plain, left_out
    rich_lines = body_lines(mail, "text/html")
    rich, rich_left_out = own_words(rich_lines, envelope)
    if not "".join(plain_lines).strip() or _leaks_quote(plain, rich, rich_lines) or _is_wrapped_copy(plain, rich):
        return rich, rich_left_out
    return plain, left_out


def own_words(lines: list[str], envelope: Envelope) -> tuple[str, tuple[LeftOut, ...]]:
    separated = separate(lines, envelope)
    *above, last = separated.passages
    passages = [_without_signature(passage, separated) for passage in above]
    if above:
        footer = footer_start(last)
        separated.leave_out(Why.FOOTER, last[footer:])
        last = last[:footer]
    last = _without_signature(last, separated)
    if separated.last_quote_is_untrimmed and not goes_on_below([line for each in passages for line in each], last):
        separated.leave_out(Why.BELOW, last)
    else:
        passages.append(last)
    text = "\n\n".join("\n".join(line.rstrip() for line in passage).strip("\n") for passage in passages)
    return re.sub(r"\n{3,}", "\n\n", text.replace("\xa0", " ")).strip(), tuple(separated.left_out)


def _without_signature(passage: list[str], separated: Separated) -> list[str]:
    start = signature_start(passage)
    separated.leave_out(Why.SIGNATURE, passage[start + 1 :])
    kept = []
    for line in passage[:start]:
        if is_phone_line(line):
            separated.leave_out(Why.SIGNATURE, [line])
        else:
            kept.append(line)
    while kept and _RULE.fullmatch(kept[-1]):
        kept.pop()
    return kept


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text)


def _leaks_quote(plain: str, rich: str, rich_lines: list[str]) -> bool:
    """Some programs mark the quote in the HTML alone."""
    quoted = _letters("".join(filter(is_quoted, rich_lines)))
    own = _letters(rich)
    return any(line not in own and line in quoted for line in map(_letters, plain.split("\n")[:300]))


def _is_wrapped_copy(plain: str, rich: str) -> bool:
    """The HTML has the lines as they were typed, where the plain text has them broken to fit."""
    lines, typed = list(filter(None, plain.split("\n"))), list(filter(None, rich.split("\n")))
    return plain.split() == rich.split() and len(typed) < len(lines) and max(map(len, lines)) >= _WRAPPED_WIDTH
