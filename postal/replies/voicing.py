"""The marks in a post by mail: `as NAME:` and `ooc:` at its head, and `whisper NAME:` at the head of a line."""

import re

from campaigns.lobby import Refused
from campaigns.visit import Visit
from tabletop.characters import Character
from talk import voices

WHISPER = re.compile(r"/?whisper[ \xa0]+(?:to[ \xa0]+)?(?P<names>[^:：\n]{1,200}?) *[:：]", re.IGNORECASE)
_OPENING_AS = re.compile(
    r"(?P<opening>/?say|/?tell[ \xa0][^:：\n]{1,200}?)[ \xa0]+as[ \xa0]+(?P<name>[^:：\n]{1,110}?) *[:：]",
    re.IGNORECASE,
)
_AS = re.compile(r"/?as[ \xa0]+(?P<name>[^:：\n]{1,110}?) *[:：]", re.IGNORECASE)
_OOC = re.compile(r"/?ooc *[:：]|\(ooc\)|\[ooc\]", re.IGNORECASE)
_QUOTES = '"“”'
# A mail program breaks a line only when it is about this long.
_WRAPPED = 60
_LONGEST_NAME_IN_WORDS = 3


def without_voice(text: str) -> tuple[str, str]:
    """Turns `say as NAME:` into `say:`, and likewise `tell`. Gives the name too."""
    found = _OPENING_AS.match(text)
    return (f"{found['opening']}:{text[found.end() :]}", found["name"]) if found else (text, "")


def voice_named(visit: Visit, name: str) -> Character:
    """A GM's new NPC needs quotation marks, or a slip in a name would make one."""
    bare = name.strip(_QUOTES)
    if bare != name or not visit.is_gm:
        return voices.named(visit, bare)
    if known := voices.known_as(visit, name):
        return known
    raise Refused(f"No NPC is called {name}. To speak as a new one, put the name in quotation marks.")


def leading_voice(visit: Visit, text: str, *, strictly: bool) -> tuple[Character | None, str]:
    """A story can start with "As". `strictly` refuses what looks like a name, but is none of the writer's."""
    found = _AS.match(text)
    if found is None:
        return None, text
    name, rest = found["name"], text[found.end() :].strip()
    if name[0] in _QUOTES or (strictly and len(name.split()) <= _LONGEST_NAME_IN_WORDS):
        try:
            return voice_named(visit, name), rest
        except Refused as refusal:
            raise Refused(f"{refusal} If you meant no character, start with “say:”.") from None
    known = voices.known_as(visit, name)
    return (known, rest) if known else (None, text)


def leading_ooc(text: str) -> tuple[bool, str]:
    found = _OOC.match(text)
    return (True, text[found.end() :].strip()) if found else (False, text)


def split_whispers(text: str) -> tuple[str, list[tuple[str, str]]]:
    """What is for everyone, and each whisper's names and words. A whisper runs on to the next, or to the end.

    A line that may be the wrapped middle of a sentence starts none. The check for private lines then refuses it.
    """
    names: list[str] = []
    stretches: list[list[str]] = [[]]
    before = ""
    for line in text.split("\n"):
        found = WHISPER.match(line.strip())
        if found and not (len(before) >= _WRAPPED and before[-1].isalnum()):
            names.append(found["names"])
            stretches.append([line.strip()[found.end() :]])
        else:
            stretches[-1].append(line)
        before = line.rstrip()
    for_all, *whispered = ("\n".join(lines).strip() for lines in stretches)
    return for_all, list(zip(names, whispered, strict=True))
