"""A person's own pictures, for their data and for the deletion of their account."""

import base64
from collections.abc import Iterator
from typing import Any

from django.db import transaction

from accounts.models import Person
from campaigns.change import revise
from campaigns.models import Campaign, Seat
from pictures import clearing
from pictures.models import Picture


def data_of(person: Person) -> Iterator[dict[str, Any]]:
    """Each at its largest size."""
    for picture in Picture.objects.filter(uploader=person).order_by("pk"):
        for copy in picture.copies.order_by("-side")[:1]:
            about = {"id": picture.key, "campaign": picture.campaign_id, "name": picture.name, "at": picture.uploaded}
            yield about | {"format": copy.format, "data": base64.b64encode(copy.data).decode()}


def give_up(person: Person, erase: bool) -> None:
    """What a campaign shows stays there without its file's name, unless it is to be erased."""
    theirs = Picture.objects.filter(uploader=person)
    if erase:
        bearers = Seat.objects.filter(arms__in=theirs.values("key"), campaign__in=theirs.values("campaign"))
        with transaction.atomic():
            revise(Campaign.objects.filter(pk__in=bearers.values("campaign")))
            bearers.update(arms="")
    clearing.delete(theirs if erase else theirs.filter(showings=None))
    theirs.update(name="")
