"""Free text inside a command: between quotes, or after a colon."""

import re
from itertools import pairwise

from tabletop.commands.tokens import DOUBLE_QUOTES, SINGLE_QUOTES, is_wrapped

_ESCAPE = re.compile(rf"\\(u[0-9a-f]{{4}}|\s+|[nst\\>＞&{DOUBLE_QUOTES}{SINGLE_QUOTES}—–-])")
# A line of Markdown that starts a heading, an item of a list or a row of a table.
_BLOCK = re.compile(r" *(?:#{1,6} |[-*] |\d{1,2}\. |\|(?!\|))")
_ESCAPED = {"n": "\n", "s": " ", "t": "\t"}
_NEEDS_ESCAPE = re.compile(
    rf"[\\{DOUBLE_QUOTES}\u200b\ufeff\ufffc]|[^\S ]"
    # A wrap would swallow these spaces,
    r"|(?<=[\s-]) | (?=\s|\Z)|\A "
    # and at the start of a line these would read as a quote or a signature.
    r"|(?<= )(?:[>＞]|&(?=gt;)|[—–](?= ))|(?<=-)-"
)
_LONGEST_RUN = 56


def quote(text: str) -> str:
    """The text on one line, in a form that no wrapping can change."""

    def escape(found: re.Match[str]) -> str:
        letter = found[0]
        names = {value: name for name, value in _ESCAPED.items()}
        unseen = letter.isspace() or not letter.isprintable()
        return "\\" + (names.get(letter) or (f"u{ord(letter):04x}" if unseen else letter))

    return '"' + " ".join(map(_breakable, _NEEDS_ESCAPE.sub(escape, text).split(" "))) + '"'


def _breakable(word: str) -> str:
    """A backslash and a space stand for nothing, and give a very long word somewhere to wrap."""
    if len(word) <= _LONGEST_RUN:
        return word
    return "\\ ".join(re.findall(r"(?:\\u....|\\.|.){1,9}", word) if "\\" in word else re.findall(".{1,56}", word))


def closing_quote(text: str, opening: int, reach: int) -> int | None:
    """Quotes inside the text needn't be escaped if they come in pairs. An apostrophe closes nothing."""
    marks = DOUBLE_QUOTES if text[opening] in DOUBLE_QUOTES else SINGLE_QUOTES
    depth = 1
    for found in re.compile(rf"\\.|[{marks}]", re.DOTALL).finditer(text, opening + 1, opening + reach):
        at = found.start()
        before, after = text[at - 1], text[at + 1 : at + 2]
        if found[0][0] == "\\" or (before.isalnum() and after.isalpha()):
            continue
        if (before.isspace() or before in "([" or at == opening + 1) and after.strip() and after not in ",;:=)":
            depth += 1
        elif (depth := depth - 1) == 0:
            return at
    return None


def unquote(text: str, opening: int, closing: int, *, prose: bool) -> str:
    def unescape(found: re.Match[str]) -> str:
        code = found[1]
        return chr(int(code[1:], 16)) if code[0] == "u" else _ESCAPED.get(code, code.strip())

    return _ESCAPE.sub(unescape, unwrap(text, opening + 1, closing, prose=prose))


def unwrap(text: str, start: int, end: int, *, prose: bool, markdown: bool = False) -> str:
    """This stretch of the text, without the line breaks that a mail program made. Only prose keeps any."""
    pieces = text[start:end].split("\n")
    if len(pieces) == 1:
        return pieces[0]
    whole_lines = (text[text.rfind("\n", 0, start) + 1 : end] + text[end : end + 80].split("\n")[0]).split("\n")
    joined = [pieces[0].rstrip()]
    for (above, below), piece in zip(pairwise(whole_lines), pieces[1:], strict=True):
        starts_a_block = markdown and (_BLOCK.match(below) or above.startswith("#"))
        if starts_a_block or (prose and not is_wrapped(above, below)):
            joined += ["\n", piece.rstrip()]
        else:
            joined += ["" if re.search(r"\w-$", above[-2:]) else " ", piece.strip()]
    return "".join(joined)
