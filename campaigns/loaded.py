from collections.abc import Hashable
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.functional import cached_property  # Python 3.11's has one lock for all instances.

from accounts.models import Person
from accounts.quick_queries import prepared
from campaigns import game_cache
from campaigns.models import Campaign, Holiday, Member, Prompt, Seat
from tabletop.game import Game
from tabletop.seats import GM
from tabletop.waiting import OpenPrompt


class Loaded:
    """A campaign at one moment, secrets and all. Each part is read once, when it is first needed.

    A `Visit` is one member's sight of it, and a `Draft` is one that is being changed.
    """

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.now: datetime = timezone.now()
        # What has been worked out for one reader and may serve another. Each key holds all that its value depends on.
        self.shared: dict[Hashable, Any] = {}

    @cached_property
    def game(self) -> Game:
        """Other requests share it, so only a `Draft` may change its own."""
        return game_cache.game_of(self.campaign)

    @cached_property
    def seats(self) -> list[Seat]:
        return _seats(self.campaign.pk)

    @cached_property
    def prompts(self) -> dict[str, Prompt]:
        """The open prompts' rows, which have their clocks."""
        return {prompt.key: prompt for prompt in _prompts(self.campaign.pk)}

    @cached_property
    def open_prompts(self) -> list[OpenPrompt]:
        return self.game.prompts() if self.campaign.started else []

    @cached_property
    def members(self) -> dict[UUID, Member]:
        """By person, with their holidays. It costs two queries, so only a deadline that is being set should ask."""
        members, holidays = _members(self.campaign.pk), _holidays(self.campaign.pk)
        for member in members:
            member.booked_holidays = [holiday for holiday in holidays if holiday.member_id == member.pk]
        return {member.person_id: member for member in members}

    @cached_property
    def holidays(self) -> list[Holiday]:
        """Those under way or to come."""
        return [holiday for holiday in _holidays(self.campaign.pk) if holiday.ends > self.now]

    def seat(self, key: str) -> Seat | None:
        return next((seat for seat in self.seats if seat.key == key), None)

    def seat_of(self, person: Person) -> Seat | None:
        person_id = person.pk
        return next((seat for seat in self.seats if seat.person_id == person_id), None)

    def sitter(self, key: str) -> UUID | None:
        """The account that answers for a seat, or for GM."""
        if key == GM:
            return self.campaign.gm_id
        seat = self.seat(key)
        return seat.person_id if seat else None

    def is_bot(self, key: str) -> bool:
        seat = self.seat(key)
        return seat is not None and seat.bot

    def is_gm(self, person: Person, member: Member | None = None) -> bool:
        """The GM, or a co-GM. Giving their `member` row saves reading every member's."""
        if self.campaign.gm_id == person.pk:
            return True
        member = member or self.members.get(person.pk)
        return member is not None and member.co_gm

    def sees_all(self, person: Person, member: Member | None = None) -> bool:
        """A GM sees the players' secrets only in a campaign that began with no GM in a seat."""
        return self.campaign.moderated and self.seat_of(person) is None and self.is_gm(person, member)


def read_campaign(campaign_id: UUID) -> Campaign:
    for campaign in _campaigns(campaign_id):
        return campaign
    raise Campaign.DoesNotExist


@prepared
def _campaigns(campaign_id: UUID) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk=campaign_id)


@prepared
def _seats(campaign_id: UUID) -> QuerySet[Seat]:
    return Seat.objects.filter(campaign=campaign_id)


@prepared
def _prompts(campaign_id: UUID) -> QuerySet[Prompt]:
    return Prompt.objects.filter(campaign=campaign_id)


@prepared
def _members(campaign_id: UUID) -> QuerySet[Member]:
    return Member.objects.filter(campaign=campaign_id).select_related("person")


@prepared
def _holidays(campaign_id: UUID) -> QuerySet[Holiday]:
    return Holiday.objects.filter(member__campaign=campaign_id).select_related("member")
