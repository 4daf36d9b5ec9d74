from datetime import datetime
from typing import Any, Literal
from uuid import UUID

from pydantic import BaseModel, Field


class MoveIn(BaseModel):
    prompt: str
    verb: str
    args: dict[str, Any] = {}
    key: str | None = Field(
        None, description="Any text of your own. A repeat of it acts once, and gets the same answer."
    )
    final: bool = Field(False, description="This sealed order won't be changed, so the window may lock without grace.")


class Committed(BaseModel):
    seq: int


class FaultOut(BaseModel):
    field: str
    message: str
    rule: str | None = None


class Problem(BaseModel):
    detail: str


class Refusal(Problem):
    errors: list[FaultOut]


class OfferOut(BaseModel):
    prompt: str
    verb: str
    label: str
    json_schema: dict[str, Any] = Field(alias="schema")


class MoveOut(BaseModel):
    prompt: str
    verb: str
    args: dict[str, Any]
    command: str


class OrderOut(BaseModel):
    prompt: str
    verb: str
    args: dict[str, Any]
    final: bool
    receipt: str


class SeatOut(BaseModel):
    seat: str
    name: str
    side: str
    bot: bool
    away: bool


class HeadlineOut(BaseModel):
    seq: int
    text: str


class BattleOut(BaseModel):
    campaign: UUID | None = Field(description="The campaign in which it is fought, if by plans or online.")
    settled: bool
    name: str
    way: Literal["plans", "online", "table"]


class CampaignHead(BaseModel):
    id: UUID
    name: str
    ruleset: str
    status: Literal["lobby", "running", "paused", "finished"]
    seq: int
    phase: str


class CampaignList(BaseModel):
    campaigns: list[CampaignHead]


class CampaignOut(CampaignHead):
    seat: str | None = Field(description="The caller's seat, `gm`, or null for a spectator.")
    seats: list[SeatOut]
    deadline: datetime | None
    held: Literal["letter", "mailbox"] | None = Field(description="What the clock waits for, if the post has failed.")
    waiting_on: list[str]
    view: dict[str, Any]
    news: list[HeadlineOut] = Field(description="At most five lines since the caller last moved, the weightiest first.")
    offers: list[OfferOut]
    orders: list[OrderOut] = Field(description="The caller's own sealed orders.")
    suggested: MoveOut | None
    parent: UUID | None = Field(description="The campaign whose battle this is.")
    battles: list[BattleOut] = Field(description="Those that it waits for, or has waited for, oldest first.")
    winners: list[str] | None


class EntryOut(BaseModel):
    seq: int
    text: str
    at: datetime
    events: list[dict[str, Any]]
    undone: bool


class JournalOut(BaseModel):
    entries: list[EntryOut]
    more: bool
