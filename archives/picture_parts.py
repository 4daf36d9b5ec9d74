"""Pictures, to and from an export. A member's copy has only those that a spectator may see."""

import base64
from collections.abc import Iterator

from archives.container import BadFile
from archives.shapes import CopyLine, PictureLine, PlaceLine, PortraitLine
from campaigns.models import Campaign
from pictures import showing
from pictures.models import Copy, Picture, Portrait, Showing
from pictures.uploading import save_with_copies

FIRST_BYTES = {"jpeg": b"\xff\xd8\xff", "png": b"\x89PNG"}


def read(campaign: Campaign, private: bool) -> Iterator[PictureLine]:
    """An upload that nothing shows is its uploader's own, and stays behind."""
    spectator = showing.spectator(campaign)
    for picture in campaign.pictures.exclude(showings=None).order_by("key"):
        if private or showing.is_shown_to(spectator, picture):
            places = picture.showings.order_by("kind", "place") if private else []
            portraits = picture.portraits.all() if private else picture.portraits.filter(public=True)
            yield PictureLine(
                id=picture.key,
                copies=[_copy_line(copy) for copy in picture.copies.order_by("side")],
                shown_in=[PlaceLine.model_validate(place) for place in places],
                portrait_of=[PortraitLine.model_validate(each) for each in portraits.order_by("character")],
                arms_of=[number for number, seat in enumerate(spectator.seats) if seat.arms == picture.key],
            )


def _copy_line(copy: Copy) -> CopyLine:
    about = {name: getattr(copy, name) for name in ("side", "width", "height", "format")}
    return CopyLine(data=base64.b64encode(copy.data).decode(), **about)


def write(campaign: Campaign, lines: list[PictureLine]) -> None:
    for line in lines:
        picture = Picture(campaign=campaign, key=line.id)
        save_with_copies(picture, [_copy(line.id, each) for each in line.copies])
        Showing.objects.bulk_create(Showing(picture=picture, **each.model_dump()) for each in line.shown_in)
        Portrait.objects.bulk_create(
            Portrait(campaign=campaign, picture=picture, **each.model_dump()) for each in line.portrait_of
        )
        campaign.seats.filter(number__in=line.arms_of).update(arms=picture.key)


def _copy(key: str, line: CopyLine) -> Copy:
    try:
        data = base64.b64decode(line.data, validate=True)
    except ValueError:
        data = b""
    if not data.startswith(FIRST_BYTES[line.format]):
        raise BadFile(f"The picture {key} isn’t the {line.format.upper()} that it says it is.")
    return Copy(data=data, **line.model_dump(exclude={"data"}))
