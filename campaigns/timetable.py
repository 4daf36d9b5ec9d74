"""Who is waited for and until when, as far as one reader may know."""

from datetime import datetime
from operator import attrgetter
from typing import NamedTuple

from django.utils import timezone
from django.utils.functional import cached_property

from campaigns.clock.downtime import down_since
from campaigns.clock.due import held_among, late_among, locks_at
from campaigns.deadlines import in_groups
from campaigns.loaded import Loaded
from campaigns.models import Hold, Holiday, Prompt, Seat
from tabletop.battles import WAYS, Fixture, Waiting
from tabletop.waiting import OpenPrompt


class Place(NamedTuple):
    """A seat in the list of players, with as much of its standing as the reader may know."""

    seat: Seat
    awaited: bool
    sealed: bool
    late: bool = False
    away: bool = False
    holidays: tuple[Holiday, ...] = ()

    @property
    def holiday_ends(self) -> datetime | None:
        """If a holiday is under way."""
        return next((holiday.ends for holiday in self.holidays if holiday.starts <= timezone.now()), None)


class BattleAhead(NamedTuple):
    """`awaited` has whoever must answer `title` in this campaign. It has no `date` while the clock is stopped."""

    fixture: Fixture
    title: str
    date: datetime | None
    awaited: list[str]
    own_army: bool

    @property
    def way(self) -> str:
        return WAYS[self.fixture.way]


class Timetable:
    """`prompts` are the open prompts that the reader may know of."""

    def __init__(self, loaded: Loaded, prompts: list[OpenPrompt], answers_for: list[str], sees_all: bool) -> None:
        self._loaded = loaded
        self._prompts = prompts
        self._answers_for = answers_for
        self._sees_all = sees_all
        self._stands = loaded.campaign.paused_at or timezone.now()

    @property
    def places(self) -> list[Place]:
        sealed = {prompt.seat for prompt in self._prompts if prompt.sealed}
        waiting = {prompt.seat for prompt in self._prompts if prompt.awaited}
        late, holidays = self.late_seats, self._loaded.holidays
        return [
            Place(
                seat,
                awaited=seat.key in waiting,
                sealed=seat.key in sealed,
                late=seat.key in late,
                away=self.knows_away(seat),
                holidays=tuple([each for each in holidays if each.member.person_id == seat.person_id]),
            )
            for seat in self._loaded.seats
        ]

    def battle_ahead(self, waiting: Waiting) -> BattleAhead:
        awaited = [each.seat for each in self._prompts if each.id == waiting.prompt and each.awaited]
        own_army = any(army.seat in self._answers_for for army in waiting.fixture.order.armies.values())
        return BattleAhead(waiting.fixture, waiting.step.title(), self.deadline_of(waiting.prompt), awaited, own_army)

    def knows_away(self, seat: Seat) -> bool:
        return seat.absent if self._sees_all or seat.key in self._answers_for else seat.away

    @cached_property
    def _clocks(self) -> list[Prompt]:
        clocks = self._loaded.prompts
        return [clocks[each.id] for each in self._prompts if each.id in clocks]

    @cached_property
    def _awaited_clocks(self) -> list[Prompt]:
        clocks = self._loaded.prompts
        return [clocks[each.id] for each in self._prompts if each.awaited and each.id in clocks]

    @cached_property
    def _late(self) -> list[Prompt]:
        late = late_among(self._clocks, self._stands)
        if late and not self._loaded.campaign.paused_at and down_since():
            return [row for row in late if row.late]
        return late

    @property
    def late_seats(self) -> list[str]:
        return list(dict.fromkeys(row.seat for row in self._late))

    @property
    def own_late(self) -> Prompt | None:
        """A decision that the reader is late for."""
        return next((row for row in self._late if row.seat in self._answers_for), None)

    @property
    def hold(self) -> Hold | None:
        """Why the clock is waiting for the post, if it is."""
        reasons = {row.held for row in self._clocks if row.held}
        if not reasons or self._loaded.campaign.paused_at:
            return None
        return Hold.MAILBOX if Hold.MAILBOX in reasons else Hold.LETTER

    @property
    def holiday_waits(self) -> list[Prompt]:
        """The decisions whose deadlines are put off by their players' holidays."""
        put_off = [row for row in self._awaited_clocks if row.but_for_holiday]
        return [row for row in put_off if row.deadline and row.deadline > self._stands]

    @property
    def own_deadline_has_passed(self) -> bool:
        own = [row.deadline for row in self._awaited_clocks if row.seat in self._answers_for]
        return any(deadline and deadline <= self._stands for deadline in own)

    @cached_property
    def sealed_in(self) -> set[str | None]:
        """The windows in which the reader has sealed an order."""
        return {each.window for each in self._prompts if each.sealed and each.seat in self._answers_for}

    @cached_property
    def locks(self) -> datetime | None:
        """When the reader's sealed order locks, if every order is in and they may know it."""
        own = self.sealed_in - {each.window for each in self._prompts if each.discreet}
        if not own:
            return None
        full = [window for window in self._loaded.game.windows() if window.id in own and window.complete]
        return min((locks_at(self._loaded, window) for window in full), default=None)

    @property
    def locks_later(self) -> bool:
        return self.locks is not None and self.locks > self._loaded.now

    @property
    def everyone_is_away(self) -> bool:
        return all(seat.away for seat in self._loaded.seats if not (seat.bot or seat.retired))

    def _is_held(self, prompt: str) -> bool:
        return prompt in held_among(self._loaded.prompts.values())

    def deadline_of(self, prompt: str) -> datetime | None:
        row = self._loaded.prompts.get(prompt)
        if row is None or row.deadline is None or self._loaded.campaign.paused_at:
            return None
        return None if row.deadline <= self._stands and self._is_held(prompt) else row.deadline

    @property
    def deadline(self) -> datetime | None:
        """The reader's own next deadline, or else the next that they may know of."""
        own = [prompt.id for prompt in self._prompts if prompt.awaited and prompt.seat in self._answers_for]
        # A window waits for the last of its players, who may be on holiday.
        timed = in_groups(row for row in self._awaited_clocks if row.deadline)
        last = [max(group, key=attrgetter("deadline")).key for group in timed]
        known = own or last or [prompt.id for prompt in self._prompts]
        return min((deadline for prompt in known if (deadline := self.deadline_of(prompt))), default=None)
