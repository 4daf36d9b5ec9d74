"""Who has a profile that others can see, and its picture."""

import secrets

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Person
from club.models import Profile
from pictures import clearing, uploading
from pictures.decoding import decode
from pictures.models import Picture
from pictures.references import KEY_LENGTH, SIZES


def of(person: Person) -> Profile:
    """It is made if there is none, so call it only for something that the person has done in the club."""
    return Profile.objects.get_or_create(person=person)[0]


def shown() -> QuerySet[Profile]:
    return Profile.objects.filter(hidden=False, person__is_active=True).select_related("person")


def set_picture(person: Person, data: bytes, name: str) -> str:
    """Returns what was left out of it, if anything was. Raises `BadPicture` and `Limited`."""
    uploading.UPLOADS.spend(person.pk)
    decoded = decode(data, name, [SIZES["small"]])
    picture = Picture(key=secrets.token_hex(KEY_LENGTH // 2), uploader=person)
    with transaction.atomic():
        uploading.save_with_copies(picture, decoded.copies)
        _replace_picture(person, picture)
    return uploading.STILL if decoded.moved else ""


@transaction.atomic
def remove_picture(person: Person) -> None:
    _replace_picture(person, None)


def _replace_picture(person: Person, picture: Picture | None) -> None:
    profile = Profile.objects.select_for_update().get(pk=of(person).pk)
    old, profile.picture = profile.picture_id, picture
    profile.save(update_fields=["picture"])
    if old:
        clearing.delete(Picture.objects.filter(pk=old))
