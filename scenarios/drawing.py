"""A scenario's world as a file of its own, with its pictures inside it."""

from collections.abc import Callable
from random import Random
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpResponse

from pictures.models import Picture
from scenarios import illustrations
from scenarios.sources import Source
from tabletop.drawing.arms import own_fields, with_own_fields
from tabletop.setup import Setup

# From a picture's key and a size to a `data:` address, or to nothing if it is missing.
Embed = Callable[[str, str], str]


def embedding(pictures: QuerySet[Picture]) -> Embed:
    def embed(key: str, size: str) -> str:
        picture = pictures.filter(key=key).first()
        return picture.copy_at(size).data_url if picture else ""

    return embed


def world_picture(setup: Setup, world: Any, embed: Embed) -> HttpResponse:
    """`world` has been filled in."""
    rules = setup.rules.scenarios
    assert rules
    drawn = rules.picture(world, setup.tables, embed(world.picture_under, "large") if world.picture_under else "")
    arms = {world.numbers[side.key]: embed(side.arms_picture, "small") for side in world.sides if side.arms_picture}
    fields = own_fields({number: address for number, address in arms.items() if address})
    return HttpResponse(with_own_fields(drawn, fields), content_type="image/svg+xml")


def cover_of(source: Source, setup: Setup | None = None) -> HttpResponse:
    """Raises `Http404` for one with a fault, which can't be filled in."""
    setup = setup or source.setup
    if setup.rules.scenarios is None or setup.faults():
        raise Http404
    world = setup.rules.scenarios.fill(setup.scenario, Random(0), setup.options, setup.tables)
    pictures = illustrations.pictures_of(source.stored) if source.stored else Picture.objects.none()
    return world_picture(setup, world, embedding(pictures))
