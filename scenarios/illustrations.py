"""A scenario's pictures. Each stored scenario has its own rows, and can show no others."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet, Sum
from django.urls import reverse
from django.utils import timezone

from accounts.models import Person
from pictures import clearing, showing, uploading
from pictures.decoding import MEGABYTE, USUAL, Limits, decode
from pictures.errors import TooLarge
from pictures.models import Copy, Picture, Quota, Showing
from pictures.references import KEY_LENGTH
from prose.html import pictures_in
from scenarios.models import StoredScenario
from tabletop.scenario_files import MOST_PICTURES
from tabletop.scenarios import Problem

KIND = "scenario"
# An editor's undo can bring back a picture that the scenario has stopped showing.
KEPT_UNUSED = timedelta(days=1)


def _place(stored: StoredScenario) -> str:
    """A campaign has one scenario, whose id doesn't outlast an export."""
    return "" if stored.campaign_id else str(stored.pk)


def pictures_of(stored: StoredScenario) -> QuerySet[Picture]:
    return Picture.objects.filter(campaign=stored.campaign_id, showings__kind=KIND, showings__place=_place(stored))


def keys_of(scenario: Any) -> list[str]:
    """Of all that it shows, in its secret briefings too."""
    texts = [scenario.briefing, *(side.secret_briefing for side in scenario.sides)]
    return list(dict.fromkeys([*scenario.pictures(), *(key for text in texts for key in pictures_in(text))]))


def address(stored: StoredScenario, key: str, size: str = "large") -> str:
    """For its editors. Players get it from the campaign, as they do any picture."""
    return f"{reverse('scenario-picture', args=[stored.pk, key])}?size={size}"


def missing(scenario: Any, present: Iterable[str]) -> Iterator[Problem]:
    keys = keys_of(scenario)
    if keys and set(keys) - set(present):
        yield Problem("The scenario names a picture that it doesn’t have. Upload it again.", warning=True)


def upload(stored: StoredScenario, person: Person, data: bytes, name: str = "", limits: Limits = USUAL) -> Picture:
    """Call it outside any transaction. Raises `BadPicture` and `Limited`."""
    uploading.UPLOADS.spend(person.pk)
    copies = decode(data, name, limits=limits).copies
    key = hashlib.sha256(stored.pk.bytes + bytes(copies[0].data)).hexdigest()[:KEY_LENGTH]
    forget(stored, pictures_of(stored).filter(uploaded__lt=timezone.now() - KEPT_UNUSED), keys_of(stored.scenario))
    with transaction.atomic():
        list(StoredScenario.objects.select_for_update(no_key=True).filter(pk=stored.pk).values("pk"))
        add(stored, person, {key: copies})
    return pictures_of(stored).get(key=key)


def add(stored: StoredScenario, person: Person | None, pictures: Mapping[str, list[Copy]]) -> None:
    """Call it in a transaction, with unsaved copies. Raises `TooLarge`."""
    for key, copies in pictures.items():
        others = Picture.objects.filter(campaign=stored.campaign_id) if stored.campaign_id else pictures_of(stored)
        picture = others.filter(key=key).first()
        if picture is None:
            picture = Picture(campaign_id=stored.campaign_id, key=key, uploader=person)
            uploading.save_with_copies(picture, copies)
        elif not _is_the_same(picture, copies) and not pictures_of(stored).filter(key=key).exists():
            continue  # A file can name any key, and mustn't open someone's private picture by it.
        Picture.objects.filter(pk=picture.pk).update(uploaded=timezone.now())
        showing.show([picture], KIND, _place(stored))
    if pictures:
        _check_room(stored)


def _is_the_same(picture: Picture, copies: list[Copy]) -> bool:
    return bytes(picture.copy_at("large").data) in [bytes(copy.data) for copy in copies]


def _check_room(stored: StoredScenario) -> None:
    if pictures_of(stored).count() > MOST_PICTURES:
        raise TooLarge(f"A scenario can have at most {MOST_PICTURES} pictures.")
    everything = Picture.objects.filter(campaign=stored.campaign_id)
    if stored.campaign_id is None:
        everything = everything.filter(uploader=stored.owner_id)
    quota, whose = Quota.current().megabytes, "a campaign" if stored.campaign_id else "an account’s scenarios"
    if everything.aggregate(used=Sum("stored", default=0))["used"] > quota * MEGABYTE:
        raise TooLarge(f"There is no room: the quota for the pictures of {whose} is {quota:,} MB.")


def copies_of(stored: StoredScenario, keys: Iterable[str]) -> dict[str, list[Copy]]:
    return {picture.key: unsaved_copies(picture) for picture in pictures_of(stored).filter(key__in=list(keys))}


def unsaved_copies(picture: Picture) -> list[Copy]:
    """The largest first."""
    return [Copy(**row) for row in picture.copies.order_by("-side").values("side", "width", "height", "format", "data")]


def forget(stored: StoredScenario, pictures: QuerySet[Picture], but: Iterable[str] = ()) -> None:
    """Of the scenario's own. One that something else in its campaign shows stays there."""
    ids = list(pictures.exclude(key__in=list(but)).values_list("pk", flat=True))
    Showing.objects.filter(picture__in=ids, kind=KIND, place=_place(stored)).delete()
    clearing.delete(Picture.objects.filter(pk__in=ids, showings=None))
