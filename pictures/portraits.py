"""Portraits for a game's characters. Each is seen by those who know of its character."""

from collections.abc import Iterable
from typing import Any
from weakref import WeakKeyDictionary

from django.db import transaction

from campaigns.visit import Visit
from pictures import showing
from pictures.errors import BadPicture
from pictures.models import Picture, Portrait
from tabletop.characters import Character
from tabletop.seats import GM

PORTRAIT = "portrait"

# A page may show many portraits, which are looked up once for all of them.
_seen: WeakKeyDictionary[Visit, dict[str, str]] = WeakKeyDictionary()


def _characters(visit: Visit, view: Any, owners: Iterable[str]) -> list[Character]:
    if not visit.campaign.started:
        return []
    found = {each.key: each for owner in owners for each in visit.hosted.rules.characters(view, owner)}
    return list(found.values())


def _known(visit: Visit, view: Any) -> list[Character]:
    return _characters(visit, view, [GM, *visit.seats_by_key])


def characters_for(visit: Visit) -> list[Character]:
    """Those whose portraits this person may change: their own first, and for a GM all that they know of."""
    return _characters(visit, visit.view, [*visit.answers_for, *(visit.seats_by_key if visit.is_gm else [])])


def keys(visit: Visit) -> dict[str, str]:
    """The key of the picture for each character whose portrait this reader may see."""
    if visit not in _seen:
        rows = Portrait.objects.filter(campaign=visit.campaign).values_list("character", "picture__key", "public")
        secret = any(not public for _, _, public in rows)
        known = {each.key for each in _known(visit, visit.view)} if secret else set()
        _seen[visit] = {character: key for character, key, public in rows if public or character in known}
    return _seen[visit]


def gallery(visit: Visit) -> list[tuple[str, str]]:
    """The name and the picture's key for each portrait that this reader may see, those of the dead too."""
    names = dict(Portrait.objects.filter(campaign=visit.campaign).values_list("character", "name"))
    names |= {each.key: each.name for each in _known(visit, visit.view)}
    return sorted((names[character], key) for character, key in keys(visit).items())


@transaction.atomic
def set_portrait(visit: Visit, character: str, picture: Picture | None) -> None:
    """None takes it away."""
    names = {each.key: each.name for each in characters_for(visit)}
    if character not in names:
        raise BadPicture("That isn’t one of your characters.")
    campaign = visit.campaign
    showing.forget(campaign.pk, PORTRAIT, character)
    if picture:
        public = character in [each.key for each in _known(visit, visit.public_view)]
        values = {"picture": picture, "public": public, "name": names[character][:200]}
        Portrait.objects.update_or_create(campaign=campaign, character=character, defaults=values)
        showing.show([picture], PORTRAIT, character)
    else:
        Portrait.objects.filter(campaign=campaign, character=character).delete()
    _seen.pop(visit, None)


def is_known(visit: Visit, character: str, key: str) -> bool:
    return keys(visit).get(character) == key
