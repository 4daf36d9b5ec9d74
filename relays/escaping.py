"""Players' words, made inert in other programs' markup."""

import re

# It shows as nothing, and keeps "@everyone" or "[url]" from being recognised.
GAP = "\u200b"
MARKDOWN_MARKS = re.compile(r"[\\`*_~|<>\[\]#&]")
LIST_MARK = re.compile(r"^([0-9]+(?=[.)])|(?=[-+=]))")


def no_mentions(text: str) -> str:
    return text.replace("@", f"@{GAP}")


def markdown(text: str) -> str:
    """For one line, which doesn't start with a space."""
    return LIST_MARK.sub(r"\1\\", MARKDOWN_MARKS.sub(r"\\\g<0>", no_mentions(text)))


def bbcode(text: str) -> str:
    """BBCode has no escape that every forum knows."""
    return no_mentions(text).replace("[", f"[{GAP}")


def slack(text: str) -> str:
    return no_mentions(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def lines_of(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]
