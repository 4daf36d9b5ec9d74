"""Whom the words of a reply are meant for. In doubt, nothing is posted."""

import re
from difflib import SequenceMatcher

from campaigns.visit import Visit
from postal.reading import is_greeting
from tabletop.commands.chat import is_slip_for
from tabletop.seats import GM
from talk import threads

_NOT_A_NAME = r"(?!(?:me|us|you|all|everyone|everybody)\b(?! ?(?:and|but|except|&) ))"
OPENING = re.compile(
    rf"/?(?:(?P<say>say)|tell[ \xa0]+{_NOT_A_NAME}(?P<names>[^:：\n]{{1,200}}?)) *[:：]", re.IGNORECASE
)

_PRIVATE_VERBS = {"tell", "whisper", "pm", "dm", "msg", "message", "private", "privately", "secret", "secretly", "psst"}
# A word, and then a name that a colon closes. Either may have been wrapped onto the next line.
_ADDRESSED = re.compile(r"(?<![^\W_])(?=([^\W\d_]{1,40}+)[*_]*+(\s[^:：.!?]{1,100}+)?[:：])")
_LINE_OPENING = re.compile(r"(?:^|[,.!?] )[\W\d_]{0,8}?(/?[^\W\d_]{1,40}+)(?=([^\n]{0,100}))", re.MULTILINE)
_ASIDE_TO_GM = re.compile(
    r"(?:(?:private|secret) )?petition *[:：]|(?:private|privately|whisper) *[:：]", re.IGNORECASE
)
_SMALL_WORDS = {"to", "for", "the", "only", "just", "note", "message"}
# The words before a colon, a dash or a closing bracket, at the head of a line or a sentence, or in brackets.
_LABEL = re.compile(
    r"(?:^|(?<=[.!?(\[]))[^\n.!?:：(\[\])–—-]{1,60}+(?:[(\[][^\n\])]{1,30}+)?(?:[:：\])–—-]|$)", re.MULTILINE
)
_NARROWING = {*_PRIVATE_VERBS, "only", "just", "alone", "note", "aside", "confidential", "confidence", "whispered"}
_JOINING = {*_SMALL_WORDS, "a", "an", "in", "and", "this", "is", "s", "eyes", "ears", "ps", "ooc"}
_WORDS_LIKE_TELL = {"bell", "cell", "dell", "fell", "hell", "sell", "tall", "tells", "till", "toll", "yell"}
_ALIKE = 0.65


class UnclearName(Exception):
    """The text says why, in words for the writer."""


def past_greeting(text: str) -> tuple[str, str]:
    """A greeting at the head of the text, if there is one, and the rest."""
    first, _, rest = text.strip().partition("\n")
    if is_greeting(first) and not re.search(r"(?i)\b(?:tell|say|petition)\b", first):
        return first.strip(), rest.strip()
    if (comma := re.search(r"[,.!] +", first)) and is_greeting(first[: comma.start()]):
        return first[: comma.start()], text.strip()[comma.end() :]
    return "", text.strip()


def _names(visit: Visit) -> dict[str, set[str]]:
    """Each seat's name and its player's. The writer and the bots count too, or "Ann" might be taken for Anna."""
    ways = {seat.key: {seat.name, seat.person.name if seat.person else seat.name} for seat in visit.seats}
    ways[GM] = {"GM"}
    return {key: {name.casefold().removeprefix("the ") for name in names} for key, names in ways.items()}


def _characters(visit: Visit) -> dict[str, str]:
    """The name of each seat's character, where the writer knows it to have just one."""
    if not visit.campaign.started:
        return {}
    played = {seat.key: visit.hosted.rules.characters(visit.view, seat.key) for seat in visit.seats}
    return {key: found[0].name.casefold().removeprefix("the ") for key, found in played.items() if len(found) == 1}


def listeners(visit: Visit, typed: str) -> list[str]:
    """The keys of those whom `tell` names. A name may be shortened, but a misspelt one is never guessed."""
    names, reachable = _names(visit), threads.correspondents(visit)
    typed = " ".join(typed.casefold().split())
    is_one_name = any(typed in ways for ways in names.values())
    keys = []
    for each in [typed] if is_one_name else re.split(r", ?(?:and )?| and | & ", typed):
        wanted = each.removeprefix("the ")
        seats = [seat.key for seat in visit.seats if seat.name.casefold().removeprefix("the ") == wanted]
        exact = seats or [key for key, ways in names.items() if wanted in ways]
        shortened = [key for key, ways in names.items() if any(way.startswith(wanted) for way in ways)]
        playing = [key for key, name in _characters(visit).items() if wanted in (name, name.split()[0])]
        fitting = exact or (list({*shortened, *playing}) if len(wanted) > 1 else [])
        if len(fitting) != 1 or fitting[0] not in reachable:
            choices = ", ".join(reachable.values()) or "nobody yet"
            raise UnclearName(f"“{each}” doesn't name one player. You can tell: {choices}.")
        keys += fitting
    return keys


def private_line(visit: Visit, text: str, *, strictly: bool) -> str:
    """A line that seems meant for fewer readers than the rest, or nothing.

    "tell Bob:" counts anywhere, with a slip in either word. `strictly` adds the forms that might be plain talk, such as
    "Tell Bob I agree", "To Bob:", "Bob only:" and "tell" before a name that nobody has.
    """
    names = {word for ways in _names(visit).values() for way in ways for word in re.findall(r"\w+", way)}
    names |= {name.split()[0] for name in _characters(visit).values()}
    names = (names - _SMALL_WORDS) | {"gamemaster"}
    for found in _ADDRESSED.finditer(text):
        verb, whom = found[1].casefold(), found[2] or ""
        run_together = verb.startswith("tell") and verb[4:] in names
        if run_together or (_is_private_verb(verb) and _starts_with_name(whom, names)):
            return _line_at(text, found.start())
    for found in _LINE_OPENING.finditer(text):
        verb, rest = found[1].casefold(), found[2]
        if _ASIDE_TO_GM.match(found[1] + rest) or (verb[0] == "/" and (verb[1:] in {"w", "t", *_PRIVATE_VERBS})):
            return _line_at(text, found.start(1))
        if strictly and _might_address(verb, rest, names):
            return _line_at(text, found.start(1))
    labels = (found for found in _LABEL.finditer(text) if strictly and _narrows_the_audience(found[0], names))
    return next((_line_at(text, found.start()) for found in labels), "")


def _narrows_the_audience(label: str, names: set[str]) -> bool:
    """As "Bob only:" does, or "[Note to the GM]", or "Petition -"."""
    words = set(re.findall(r"\w+", label.casefold()))
    named = words & names and words & _NARROWING and words <= names | _NARROWING | _JOINING
    return bool(named) or words - {"private", "secret"} == {"petition"}


def _might_address(verb: str, rest: str, names: set[str]) -> bool:
    if verb in ("to", "for", "say"):
        return bool(re.match(r" [^:.!?]{1,40}:", rest)) and _starts_with_name(rest, names)
    if verb in _WORDS_LIKE_TELL or not _is_private_verb(verb):
        return False
    is_tell = is_slip_for(verb, "tell") or verb == "whisper"
    return _starts_with_name(rest, names) or bool(is_tell and OPENING.match(f"tell{rest}"))


def _is_private_verb(word: str) -> bool:
    return word in _PRIVATE_VERBS or is_slip_for(word, "tell") or is_slip_for(word, "whisper")


def _starts_with_name(text: str, names: set[str]) -> bool:
    first = next((word for word in re.findall(r"\w+", text.casefold()) if word not in _SMALL_WORDS), "")
    if len(first) < 2 or not re.match(_NOT_A_NAME, first):
        return first in names
    return any(name.startswith(first) or SequenceMatcher(None, first, name).ratio() >= _ALIKE for name in names)


def _line_at(text: str, place: int) -> str:
    return text[text.rfind("\n", 0, place) + 1 :].partition("\n")[0].strip()
