"""The parts of an export besides the game itself. A file without one of these parts has none of those things."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import models

from archives import pages, picture_parts, scenario_part, talk_parts
from archives.container import BadFile
from archives.reading import usable
from archives.shapes import (
    BATTLES,
    OWN_TABLES,
    PAGES,
    PETITIONS,
    PICTURES,
    SCENARIO,
    TALK,
    THREADS,
    BattleLine,
    PageLine,
    PetitionLine,
    PictureLine,
    PostLine,
    ScenarioLine,
    TableLine,
    ThreadLine,
)
from battles.models import Battle
from campaigns.models import Campaign
from houserules.models import OwnTable
from houserules.own_tables import MOST_TABLES
from library.models import Page, Version
from pictures.models import Copy, Picture, Portrait, Showing
from rulings.models import Petition
from scenarios.models import StoredScenario
from tabletop.model import Model
from tabletop.notation.text_tables import TextTable
from talk.models import Post, Revision, Thread, Whisper


@dataclass(frozen=True)
class Part:
    """`read` is given whether to include what isn't public. `tables` are the models whose rows it carries.

    `write` is given the lines a few at a time, in order.
    """

    name: str
    shape: type[Model]
    tables: Sequence[type[models.Model]]
    read: Callable[[Campaign, bool], Iterable[Model]]
    write: Callable[[Campaign, list[Any]], None]


def _read_petitions(campaign: Campaign, private: bool) -> Iterable[PetitionLine]:
    columns = ["slug", "seat", "text", "markdown", "private", "at", "state", "seq"]
    rows = Petition.objects.filter(campaign=campaign).values(*columns)
    return [PetitionLine.model_validate({"id": row.pop("slug"), **row}) for row in map(dict, rows)] if private else []


def _write_petitions(campaign: Campaign, lines: list[PetitionLine]) -> None:
    seats = {seat.key for seat in campaign.seats.all()}
    if any(line.seat not in seats or (line.seq or 0) > campaign.seq for line in lines):
        raise BadFile("A petition is from a seat, or was answered in an entry, that the campaign doesn’t have.")
    petitions = (Petition(campaign=campaign, slug=line.id, **line.model_dump(exclude={"id"})) for line in lines)
    Petition.objects.bulk_create(petitions)


def _read_tables(campaign: Campaign, private: bool) -> Iterable[TableLine]:
    return (TableLine.model_validate(own.data()) for own in OwnTable.objects.filter(campaign=campaign).order_by("pk"))


def _write_tables(campaign: Campaign, lines: list[TableLine]) -> None:
    earlier = OwnTable.objects.filter(campaign=campaign).count()
    if earlier + len(lines) > MOST_TABLES:
        raise BadFile(f"The campaign has over the limit of {MOST_TABLES} tables of its own.")
    for number, line in enumerate(lines, earlier + 1):
        own = OwnTable(campaign=campaign)
        with usable(f"Line {number} of {OWN_TABLES}"):
            own.hold(TextTable.model_validate(line.model_dump()))
        own.save()


def _read_battles(campaign: Campaign, private: bool) -> Iterable[BattleLine]:
    return [BattleLine.model_validate(battle) for battle in campaign.battles.all()]


def _write_battles(campaign: Campaign, lines: list[BattleLine]) -> None:
    Battle.objects.bulk_create(Battle(campaign=campaign, **line.model_dump()) for line in lines)
    Campaign.objects.filter(pk=campaign.pk).update(has_battles=True)


PARTS = [
    Part(BATTLES, BattleLine, [Battle], _read_battles, _write_battles),
    Part(THREADS, ThreadLine, [Thread], talk_parts.read_threads, talk_parts.write_threads),
    Part(TALK, PostLine, [Post, Whisper, Revision], talk_parts.read_posts, talk_parts.write_posts),
    Part(PETITIONS, PetitionLine, [Petition], _read_petitions, _write_petitions),
    Part(PAGES, PageLine, [Page, Version], pages.read_pages, pages.write_pages),
    Part(OWN_TABLES, TableLine, [OwnTable], _read_tables, _write_tables),
    Part(SCENARIO, ScenarioLine, [StoredScenario], scenario_part.read, scenario_part.write),
    Part(PICTURES, PictureLine, [Picture, Copy, Showing, Portrait], picture_parts.read, picture_parts.write),
]
