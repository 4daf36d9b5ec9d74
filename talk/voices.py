"""The characters as whom someone can write. A GM can also speak as anyone whom they care to name."""

from dataclasses import replace

from campaigns.lobby import Refused
from campaigns.visit import Visit
from library.reading import npcs
from pictures import portraits, references
from prose.parsing import name_key
from tabletop.characters import Character
from tabletop.fields import tidy_text
from talk.models import LONGEST_VOICE


def voices_of(visit: Visit) -> list[Character]:
    found: list[Character] = []
    if visit.campaign.started:
        found += [each for seat in visit.answers_for for each in visit.hosted.rules.characters(visit.view, seat)]
    if visit.is_gm:
        found += [Character(f"page:{page.slug}", page.title, page.portrait) for page in npcs(visit)]
    return found


def _ready(visit: Visit, voice: Character) -> Character:
    portrait = portraits.keys(visit).get(voice.key) or voice.portrait.removeprefix(references.SCHEME)
    return replace(voice, name=voice.name[:LONGEST_VOICE], portrait=portrait)


def with_key(visit: Visit, key: str) -> Character:
    for voice in voices_of(visit):
        if voice.key == key:
            return _ready(visit, voice)
    raise Refused("You can no longer write as that character.")


def known_as(visit: Visit, name: str) -> Character | None:
    """One of the writer's characters, by whole name, key or first name. Raises `Refused` if several fit."""
    voices, wanted = voices_of(visit), name_key(name)
    fitting = [each for each in voices if name_key(each.name) == wanted]
    fitting = fitting or [each for each in voices if each.key == name]
    fitting = fitting or [each for each in voices if name_key(each.name).split()[:1] == [wanted]]
    if len(fitting) > 1:
        raise Refused(f"“{tidy_text(name)}” fits more than one of your characters. Choose one on the web.")
    if fitting:
        return _ready(visit, fitting[0])
    if visit.seat and name_key(visit.seat.name) == wanted:
        return Character(visit.seat.key, visit.seat.name)
    return None


def named(visit: Visit, name: str) -> Character:
    name = tidy_text(name)
    if len(name) > LONGEST_VOICE:
        raise Refused(f"A character's name can have at most {LONGEST_VOICE} characters.")
    if known := known_as(visit, name):
        return known
    if not visit.is_gm or not name:
        raise Refused(f"“{name}” isn't one of your characters. {choices(visit)}")
    if any(name_key(seat.name) == name_key(name) for seat in visit.seats):
        raise Refused(f"{name} is a player, and only they can write as themselves.")
    return Character("", name)


def choices(visit: Visit) -> str:
    names = [each.name for each in voices_of(visit)]
    return f"You can write as: {', '.join(names[:30])}." if names else "You have none in this campaign."
