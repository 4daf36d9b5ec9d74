"""Who may see a picture: its uploader, and whoever may read something that shows it. Knowing its key gives nothing.

Whatever stores a person's text calls `usable` on the keys in it, and then `show`. Its check in `CHECKS` is asked
afresh whenever one of those pictures is fetched.
"""

from collections.abc import Callable, Iterable
from uuid import UUID

from accounts.models import Person
from campaigns.models import Campaign, Member
from campaigns.visit import Visit
from pictures import clearing
from pictures.errors import BadPicture
from pictures.models import Picture, Showing

MOST_IN_ONE_TEXT = 40

# By the kind of thing. Given a reader, a place and a picture's key, each says whether they may read a part of that
# thing which shows the picture. `regnal/wiring.py` lists them.
CHECKS: dict[str, Callable[[Visit, str, str], bool]] = {}


def may_see(visit: Visit, picture: Picture) -> bool:
    return picture.uploader_id == visit.person.pk or is_shown_to(visit, picture)


def is_shown_to(visit: Visit, picture: Picture) -> bool:
    places = picture.showings.filter(kind__in=CHECKS).order_by("-pk").values_list("kind", "place")
    return any(CHECKS[kind](visit, place, picture.key) for kind, place in places)


def spectator(campaign: Campaign) -> Visit:
    """The sight of someone who only watches, and has uploaded nothing."""
    nobody = Person()
    return Visit(Member(campaign=campaign, person=nobody), nobody)


def seen(visit: Visit, key: str) -> Picture | None:
    """None alike for a picture that doesn't exist and for one that the reader may not see."""
    picture = visit.campaign.pictures.filter(key=key).first()
    return picture if picture and may_see(visit, picture) else None


def usable(visit: Visit, keys: Iterable[str]) -> list[Picture]:
    """The pictures that a writer has named. Raises `BadPicture` unless they may see them all."""
    keys = list(dict.fromkeys(keys))
    if len(keys) > MOST_IN_ONE_TEXT:
        raise BadPicture(f"One piece of writing may show at most {MOST_IN_ONE_TEXT} pictures.")
    found = []
    for key in keys:
        picture = seen(visit, key) if key.isascii() and key.isalnum() else None
        if picture is None:
            raise BadPicture(f"You have no picture “{key[:8]}…” in this campaign. Upload it again, or take it out.")
        found.append(picture)
    return found


def show(pictures: Iterable[Picture], kind: str, place: str) -> None:
    """`place` tells the check which thing it is, and must be the same after an export and an import."""
    rows = [Showing(picture=picture, kind=kind, place=place) for picture in pictures]
    Showing.objects.bulk_create(rows, ignore_conflicts=True)


def forget(campaign_id: UUID, kind: str, place: str) -> None:
    """For a thing that is gone, or no longer has its pictures."""
    deleted, _ = Showing.objects.filter(picture__campaign=campaign_id, kind=kind, place=place).delete()
    if deleted:
        clearing.look_later(Campaign(pk=campaign_id))
