"""What the public record is written from. Every change to a person or a settlement is told with `tell`."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from settlements.rules.family import rank
from settlements.rules.state import Character, Court, Realm, RoyalTable, Settlement
from tabletop.events import Chance, Fact
from tabletop.hexes import Hex
from tabletop.model import Model
from tabletop.names import Sex
from tabletop.news import Mark, Marks

Status = Literal["ruled", "vassal", "occupied", "free"]


class Likeness(Model):
    key: str
    name: str
    seat: str
    house: str
    sex: Sex
    born: int
    died: int | None
    parents: list[str]
    spouse: str | None
    faith: str
    rank: str
    court: str
    captive: bool
    constitution: int
    charisma: int
    prowess: int


class Survey(Model):
    key: str
    name: str
    hex: Hex
    seat: str | None
    status: Status
    growth: int
    faith: str


class Chronicled(Fact, name="chronicled"):
    """The people and settlements that an event concerns, as it left them. `income` is the settlement's this round.

    `loss` marks something wasted or given up, of which a preview warns.
    """

    round: int
    year: int
    people: list[Likeness]
    towns: list[Survey]
    income: int | None = None
    loss: bool = False


class Retired(Chronicled, name="retired"):
    """Its people have left the game for a private life (BH10)."""


class Banner(Model):
    """An army or a settlement on the map. `size` is its troops or its growth."""

    key: str
    name: str
    seat: str | None
    hex: Hex
    size: int


class Turn(Model):
    """`replays` names the battles that were fought by plans or online, by their fixtures' keys."""

    number: int
    armies: list[Banner]
    towns: list[Banner]
    battles: list[Hex]
    news: list[str]
    replays: dict[str, str] = Field({}, exclude_if=lambda replays: not replays)


class Marched(Fact, name="marched"):
    round: int
    year: int
    turns: list[Turn]


class Scored(Fact, name="scored"):
    """Each seat's score as a round ends."""

    round: int
    scores: dict[str, int]


def status(realm: Realm, town: Settlement) -> Status:
    if town.occupier:
        return "occupied"
    court = realm.courts.get(town.key)
    return "free" if court is None else "vassal" if court.liege else "ruled"


def seat_of(court: Court | None) -> str | None:
    return court.seat if court else None


def town_topic(realm: Realm, town: Settlement, story: str) -> str:
    """Of what one round's campaign does to a settlement, the news keeps the last assault and the last loss."""
    return f"{story}-{town.key}-{realm.round}"


def likeness(table: RoyalTable, who: Character, dying: bool) -> Likeness:
    realm = table.state.realm
    return Likeness(
        key=who.key,
        name=who.name,
        seat=who.seat,
        house=realm.houses[who.seat].name,
        sex=who.sex,
        born=who.born,
        died=realm.year if dying else None,
        parents=who.parents,
        spouse=who.spouse,
        faith=table.tables.faiths[who.faith].name,
        rank=rank(realm, table.tables, who),
        court=realm.courts[who.court].name,
        captive=bool(who.captor),
        constitution=who.constitution,
        charisma=who.charisma,
        prowess=who.prowess,
    )


def survey(table: RoyalTable, town: Settlement) -> Survey:
    realm = table.state.realm
    master = realm.master(town)
    return Survey(
        key=town.key,
        name=town.name,
        hex=town.hex,
        seat=master.seat if master else None,
        status=status(realm, town),
        growth=town.growth,
        faith=table.tables.faiths[town.faith].name,
    )


def tell(
    table: RoyalTable,
    text: str,
    rule: str,
    *,
    seat: str | None = None,
    people: Iterable[Character] = (),
    towns: Iterable[Settlement | None] = (),
    working: Iterable[str] = (),
    dice: Iterable[Chance] = (),
    dying: Character | None = None,
    income: int | None = None,
    loss: bool = False,
    news: Mark | Marks | None = None,
) -> None:
    """Tell everyone, once the change has been made. The event takes the arms of the first it concerns.

    A lone mark of `news` is for the seat whose arms those are.
    """
    realm = table.state.realm
    fact = Chronicled(
        round=realm.round,
        year=realm.year,
        people=[likeness(table, who, who is dying) for who in people],
        towns=[survey(table, town) for town in towns if town],
        income=income,
        loss=loss,
    )
    concerned = [each.seat for each in fact.people] + [each.seat for each in fact.towns]
    seat = seat or next(iter(concerned), None)
    marks = {seat: news} if isinstance(news, Mark) else news
    recorded = fact if concerned or loss else None
    table.tell(text, rule=rule, seat=seat, working=working, dice=dice, fact=recorded, news=marks)
