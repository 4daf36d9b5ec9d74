"""A house's own arms, which every member sees in place of the generated ones."""

from collections.abc import Iterable

from campaigns.change import locked
from campaigns.models import Campaign, Seat
from campaigns.visit import Visit
from pictures import clearing, showing
from pictures.errors import BadPicture
from pictures.models import Picture, Showing
from pictures.references import address
from tabletop.drawing.arms import own_fields, own_shield
from tabletop.drawing.svg import Svg

ARMS = "arms"


def seats_for(visit: Visit) -> list[Seat]:
    """Those whose arms this person may change."""
    return [seat for seat in visit.seats if visit.is_gm or seat == visit.seat]


def set_arms(visit: Visit, seat: Seat, picture: Picture | None) -> None:
    """None goes back to the generated ones."""
    with locked(visit.campaign.pk) as draft:
        row = next((each for each in draft.seats if each.pk == seat.pk), None)
        if row is None or not (row.person_id == visit.person.pk or draft.is_gm(visit.person)):
            raise BadPicture("Only a seat’s player or a GM can change its arms.")
        row.arms = picture.key if picture else ""
        showing.show([picture] if picture else [], ARMS, "")
        borne = Showing.objects.filter(picture__campaign=draft.campaign, kind=ARMS)
        borne.exclude(picture__key__in=[each.arms for each in draft.seats]).delete()
        clearing.look_later(draft.campaign)


def carry_over(source: Seat, seat: Seat) -> None:
    """Gives an unsaved seat of another campaign the same arms. A picture belongs to one campaign, so it is copied."""
    for picture in Picture.objects.filter(campaign=source.campaign_id, key=source.arms):
        small = picture.copy_at("small")
        details = {"uploader_id": picture.uploader_id, "name": picture.name, "stored": len(small.data)}
        copied, is_new = Picture.objects.get_or_create(campaign=seat.campaign, key=picture.key, defaults=details)
        if is_new:
            copied.copies.create(
                side=small.side, width=small.width, height=small.height, format=small.format, data=small.data
            )
        showing.show([copied], ARMS, "")
        seat.arms = copied.key


def is_borne(visit: Visit, place: str, key: str) -> bool:
    return any(seat.arms == key for seat in visit.seats)


def shield_of(picture: Picture) -> Svg:
    return own_shield(picture.copy_at("small").data_url)


def for_a_page(seats: Iterable[Seat]) -> Svg:
    """What a page holds once, so that all its maps and charts show these seats' own arms."""
    return own_fields({seat.number: address(seat.campaign_id, seat.arms, "small") for seat in seats if seat.arms})


def for_a_file(campaign: Campaign) -> Svg:
    """The same with the pictures inside it, for a drawing that leaves the server."""
    fields = {}
    for seat in campaign.seats.exclude(arms=""):
        for picture in campaign.pictures.filter(key=seat.arms):
            fields[seat.number] = picture.copy_at("small").data_url
    return own_fields(fields)
