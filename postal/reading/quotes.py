"""Separates what a person wrote from what they quoted. When in doubt a line is quoted: our letters hold examples."""

import re

from postal.reading.attributions import attribution_length, is_divider, is_groupwise_attribution, starts_header_block

REPLY_MARKER = "~~ Regnal: write your reply above this line ~~"
"""The first line of every letter, in its text and its HTML. Unless it is prefixed, all from here on is quoted."""

_MARKER = re.compile(r"regnal:?\s{1,9}write\s{1,9}your\s{1,9}reply\s{1,9}above\s{1,9}this\s{1,9}line", re.IGNORECASE)
_PREFIX = re.compile(r"[\s\u200e\u200f]*+(?:[>＞]|&gt;)")
_RULE = re.compile(r"\s*+[-_=—–*~]{3,}+\s*+")
_GLUED_DIVIDER = re.compile(r"(?<=[^-\s>]) ?(?=-{4,10} ?original message ?-{4})", re.IGNORECASE)
_MOST_WRAPPED = 4


def is_quoted(line: str) -> bool:
    return bool(_PREFIX.match(line))


def own_passages(lines: list[str]) -> list[list[str]]:
    """The runs of the sender's own lines: above, between and below the quotes."""
    lines = _above_marker([piece for line in lines for piece in _unglued(line)])
    quote_follows = _quote_follows(lines)
    passages: list[list[str]] = [[]]
    for number, line in enumerate(lines):
        passage = passages[-1]
        if is_groupwise_attribution(line) or starts_header_block(lines, number):
            break
        if is_quoted(line):
            if passage:
                passages.append([])
            continue
        passage.append(line)
        if not line.strip():
            continue
        before_quote = quote_follows[number]
        length = 1 if is_divider(line) else attribution_length(passage[-_MOST_WRAPPED:], before_quote=before_quote)
        if length:
            del passage[-length:]
            if not (before_quote or _introduces_prefixed_quote(lines, number + 1, quote_follows)):
                break
    return [_without_closing_rule(passage) for passage in passages]


def _unglued(line: str) -> list[str]:
    """Some phones run the divider on from the last word of the reply."""
    return [line] if is_quoted(line) else _GLUED_DIVIDER.split(line, maxsplit=1)


def _above_marker(lines: list[str]) -> list[str]:
    text = "\n".join(">" if is_quoted(line) else line for line in lines)
    if not (marker := _MARKER.search(text)):
        return lines
    *above, same_line = text[: marker.start()].split("\n")
    same_line = (
        same_line.rstrip("~*_|#: \t") if not attribution_length([same_line.rstrip("~ ")], before_quote=True) else ""
    )
    kept = lines[: len(above)] + [same_line] * (not same_line.endswith(">"))
    while kept and not kept[-1].strip("~ "):
        kept.pop()
    return [*kept, ">"]


def _quote_follows(lines: list[str]) -> list[bool]:
    """For each line, whether the next one that isn't blank is quoted."""
    follows, quoted = [], False
    for line in reversed(lines):
        follows.append(quoted)
        if line.strip():
            quoted = is_quoted(line)
    return follows[::-1]


def _introduces_prefixed_quote(lines: list[str], start: int, quote_follows: list[bool]) -> bool:
    """A divider may have an attribution between it and the quote."""
    for end in range(start, min(start + _MOST_WRAPPED, len(lines))):
        if quote_follows[end] and (between := [line for line in lines[start : end + 1] if line.strip()]):
            return attribution_length(between, before_quote=True) == len(between)
    return False


def _without_closing_rule(passage: list[str]) -> list[str]:
    while passage and (not passage[-1].strip() or _RULE.fullmatch(passage[-1])):
        passage.pop()
    return passage
