"""What the parts of an export hold. These are the format: to change one, see `archives.upgrades`."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AwareDatetime, ConfigDict, Field

from tabletop.fields import tidy_text
from tabletop.model import Model

CAMPAIGN = "campaign.json"
JOURNAL = "journal.jsonl"
STATES = "states.jsonl"
SETUPS = "setups.jsonl"
THREADS = "threads.jsonl"
TALK = "talk.jsonl"
PETITIONS = "petitions.jsonl"
PICTURES = "pictures.jsonl"
PAGES = "pages.jsonl"
OWN_TABLES = "own-tables.jsonl"
SCENARIO = "scenario.jsonl"
BATTLES = "battles.jsonl"
BATTLE_FILES = "battle-files.jsonl"

Line = Annotated[str, AfterValidator(tidy_text)]
Prose = Annotated[str, Field(max_length=100_000, pattern=r"^[^\x00]*$")]
Name = Annotated[Line, Field(min_length=1, max_length=40)]
SeatKey = Annotated[str, Field(pattern=r"^[a-z0-9-]{0,20}$")]
Hash = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
Count = Annotated[int, Field(ge=0, lt=2**31)]
Small = Annotated[int, Field(ge=0, lt=2**15)]


class Shape(Model):
    model_config = ConfigDict(from_attributes=True)


class Clock(Shape):
    turn_hours: Small | None
    due_hour: Annotated[int, Field(ge=0, le=23)] | None
    due_days: Annotated[str, Field(pattern=r"^[0-6]{1,7}$")]
    time_zone: Annotated[str, Field(max_length=64)]
    waking_hours: Annotated[int, Field(ge=0, le=48)]
    reminder_hours: Small | None
    late_hours: Small
    on_miss: Literal["standing", "bot", "default"]
    holiday_days: Small
    grace_minutes: Small


class Sitter(Shape):
    """`gm` marks the seat of a GM who plays."""

    key: SeatKey
    name: Name
    bot: bool
    gm: bool


class Cover(Shape):
    """`secrets` are oldest first. `setup` is the hash of the one in force, and `fingerprint` the exporter's."""

    name: Annotated[Line, Field(min_length=1, max_length=80)]
    ruleset: Name
    fingerprint: str
    status: Literal["lobby", "running", "paused", "finished"]
    created: AwareDatetime
    moderated: bool
    blind: bool
    clock: Clock
    seats: Annotated[list[Sitter], Field(max_length=1000)]
    setup: Hash
    entries: Count
    draws: Count
    head: Hash | Literal[""]
    secrets: list[Hash]


class StateLine(Shape):
    """`state` is the snapshot after the entry: JSON, compressed with zlib, in Base64. Its first `shared` bytes are
    those of the snapshot before, and are left out.

    Only a member's copy has entries that are `withheld`, and only those can have an empty `hash` or `state`.
    """

    seq: Count
    hash: Hash | Literal[""]
    state: str
    withheld: bool = False
    shared: Count = 0


class DiceShown(Shape):
    why: str
    kind: str
    faces: list[str]


class FaceShown(Shape):
    text: str
    kind: str
    dropped: bool = False


class PostedRoll(Shape):
    """`line` is that of its command in the post, from 0. `called` are the rolls that a table's row asked for."""

    line: int
    asked: str
    reason: str
    dice: list[DiceShown]
    working: str
    total: int
    table: str = ""
    outcome: str = ""
    called: list["PostedRoll"] = []
    faces: list[FaceShown] = []
    counted: bool = False


Keys = Annotated[str, Field(pattern=r"^[a-z0-9 -]*$", max_length=10_000)]
PictureKey = Annotated[str, Field(pattern=r"^[0-9a-f]{0,64}$")]


class ThreadLine(Shape):
    """`since` and `sealed` count the posts that those who were brought in may not read."""

    slug: Annotated[str, Field(pattern=r"^[0-9a-f]{20}$")]
    audience: Annotated[Line, Field(min_length=1, max_length=10_000)]
    title: Annotated[Line, Field(max_length=60)]
    latest: AwareDatetime
    starter: SeatKey
    recast: bool
    since: dict[SeatKey, Count]
    sealed: Count
    pinned: bool
    closed: bool
    waiting: Keys


class RevisionLine(Shape):
    text: Prose
    old_markup: bool
    replaced: AwareDatetime


class WhisperLine(Shape):
    to: Keys
    text: Prose
    edited: AwareDatetime | None
    earlier: list[RevisionLine]


class PostLine(Shape):
    """A thread's posts are in the order of their lines. Without a `thread`, its `audience` and `title` tell it."""

    audience: Annotated[Line, Field(min_length=1, max_length=10_000)]
    title: Annotated[Line, Field(max_length=60)]
    name: Name
    seat: SeatKey
    by_gm: bool
    at: AwareDatetime
    text: Prose
    rolls: list[PostedRoll]
    thread: Annotated[str, Field(pattern=r"^(?:[0-9a-f]{20})?$")] = ""
    event: Literal["", "joined", "left", "closed", "reopened"] = ""
    newcomer: SeatKey = ""
    voice: Annotated[Line, Field(max_length=100)] = ""
    portrait: PictureKey = ""
    ooc: bool = False
    old_markup: bool = True
    edited: AwareDatetime | None = None
    withdrawn: bool = False
    hidden: bool = False
    hidden_pictures: list[PictureKey] = []
    whispers: list[WhisperLine] = []
    earlier: list[RevisionLine] = []


class PetitionLine(Shape):
    """`seq` is the entry that answered it."""

    id: Annotated[str, Field(pattern=r"^[0-9a-z]{1,20}$")]
    seat: SeatKey
    text: Prose
    private: bool
    at: AwareDatetime
    state: Literal["waiting", "withdrawn", "granted", "declined"]
    seq: Count | None
    markdown: bool = False


class PageLine(Shape):
    """One version of a page of the library. A page is all the lines of one `id`, and stands as the last of them."""

    id: Annotated[str, Field(pattern=r"^[0-9a-f]{20}$")]
    seat: SeatKey
    by_gm: bool
    readers_edit: bool
    audience: Annotated[Line, Field(max_length=10_000)]
    title: Annotated[Line, Field(min_length=1, max_length=80)]
    kind: Literal["setting", "handout", "npc", "gazette", "other"]
    text: Prose
    portrait: Annotated[str, Field(pattern=r"^[0-9a-f]{0,64}$")]
    name: Name
    at: AwareDatetime


class TableRow(Shape):
    low: int
    high: int
    label: Prose
    description: Prose


class TableLine(Shape):
    name: Prose
    dice: Line
    description: Prose
    rows: list[TableRow]


class CopyLine(Shape):
    """`side` is the longest that a side may be at this size, and `data` is the file in Base64."""

    side: Small
    width: Small
    height: Small
    format: Literal["jpeg", "png"]
    data: str


class PlaceLine(Shape):
    kind: Annotated[Line, Field(max_length=20)]
    place: Annotated[Line, Field(max_length=200)]


class PortraitLine(Shape):
    character: Annotated[Line, Field(max_length=200)]
    name: Annotated[Line, Field(max_length=200)]
    public: bool


class PictureLine(Shape):
    """Only the readers of what it is `shown_in` can see it. `arms_of` counts the seats from 0."""

    id: Annotated[str, Field(pattern=r"^[0-9a-f]{36}$")]
    copies: Annotated[list[CopyLine], Field(min_length=1, max_length=10)]
    shown_in: list[PlaceLine]
    portrait_of: list[PortraitLine]
    arms_of: Annotated[list[Small], Field(max_length=1000)]


class BattleLine(Shape):
    """`closed_seq` is the entry that settled it. `seats` gives the campaign's seat for each of the battle's own."""

    number: Annotated[int, Field(ge=1, lt=2**30)]
    key: Annotated[str, Field(pattern=r"^[a-z0-9-]{1,60}$")]
    way: Literal["plans", "online", "table"]
    name: Annotated[Line, Field(max_length=200)]
    armies: Annotated[Line, Field(max_length=200)]
    state: Literal["waiting", "fought", "settled", "called-off"]
    closed_seq: Count | None
    undone: bool
    seats: dict[SeatKey, SeatKey]


class BattleFileLine(Shape):
    """A piece of the export of the campaign in which battle `number` is fought, in Base64."""

    number: Count
    data: str


class ScenarioLine(Shape):
    """`version` is its game's. In a lobby, `chosen` has the key of each seat's side, or nothing."""

    version: Annotated[int, Field(ge=1)]
    scenario: dict[str, Any]
    chosen: Annotated[list[Annotated[str, Field(pattern=r"^[a-z0-9-]{0,30}$")]], Field(max_length=100)]
