"""Taking a picture into a campaign. Until something shows it, only its uploader can see it."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Q, Sum
from django.utils import timezone

from accounts.limits import Limit
from accounts.models import Person
from campaigns.models import Campaign
from campaigns.visit import Visit
from pictures import clearing
from pictures.decoding import LARGEST_FILE, MEGABYTE, Decoded, decode, tidy_name
from pictures.errors import BadPicture, TooLarge
from pictures.models import Copy, Picture, Quota
from pictures.references import KEY_LENGTH

UPLOADS = Limit("pictures", 200, 3600, "You may send 200 pictures an hour.")
STILL = "It was an animation, and only its first frame is kept."


@dataclass(frozen=True)
class Taken:
    """`note` says what was left out of it, if anything was."""

    picture: Picture
    note: str


def take(visit: Visit, data: bytes, name: str = "") -> Taken:
    """Call it outside any transaction. Raises `BadPicture` and `Limited`. A repeat gives the same picture."""
    decoded = read(visit, data, name)
    return Taken(store(visit.campaign, visit.person, decoded, name), STILL if decoded.moved else "")


def read(visit: Visit, data: bytes, name: str = "") -> Decoded:
    if not (visit.own.is_gm or visit.seat):
        raise BadPicture("Only players and GMs can send pictures.")
    UPLOADS.spend(visit.person.pk)
    return decode(data, name)


def take_file(visit: Visit, file: "UploadedFile[Any]") -> Taken:
    return take(visit, file.read(LARGEST_FILE + 1), file.name or "")


def upload(visit: Visit, file: "UploadedFile[Any]") -> Picture:
    return take_file(visit, file).picture


def attach(visit: Visit, files: "Iterable[UploadedFile[Any]]") -> str:
    """What to add to the end of a text, so that it shows the files of its form."""
    return "".join(f"\n\n{upload(visit, file).markdown}" for file in files)


def store(campaign: Campaign, uploader: Person, decoded: Decoded, name: str) -> Picture:
    key = hashlib.sha256(uploader.pk.bytes + bytes(decoded.copies[0].data)).hexdigest()[:KEY_LENGTH]
    with transaction.atomic():
        # The lock keeps two uploads from both taking the last of the room.
        list(Campaign.objects.select_for_update().filter(pk=campaign.pk).values("pk"))
        picture = campaign.pictures.filter(key=key).first()
        if picture:
            picture.uploader, picture.uploaded = uploader, timezone.now()
            picture.save()
        else:
            picture = Picture(campaign=campaign, key=key, uploader=uploader, name=tidy_name(name))
            _check_room(campaign, decoded)
            save_with_copies(picture, decoded.copies)
        clearing.look_later(campaign)
    return picture


def save_with_copies(picture: Picture, copies: list[Copy]) -> None:
    picture.stored = sum(len(copy.data) for copy in copies)
    picture.save()
    for copy in copies:
        copy.picture = picture
    Copy.objects.bulk_create(copies)


def _check_room(campaign: Campaign, decoded: Decoded) -> None:
    quota = Quota.current().megabytes
    with_battles = Q(campaign=campaign.main_id) | Q(campaign__parent=campaign.main_id)
    used = Picture.objects.filter(with_battles).aggregate(used=Sum("stored", default=0))["used"]
    if used + sum(len(copy.data) for copy in decoded.copies) > quota * MEGABYTE:
        raise TooLarge(
            f"There is no room for this picture: a campaign’s quota is {quota:,} MB. The server’s owner can raise it."
        )
