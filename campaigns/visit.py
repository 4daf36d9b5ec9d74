from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import islice
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404
from django.utils.functional import cached_property

from accounts.models import Person
from accounts.quick_queries import prepared
from campaigns import hooks, journal, storage
from campaigns.journal import Passage
from campaigns.loaded import Loaded
from campaigns.models import Campaign, Member, Seat, Status
from campaigns.sight import Sight
from campaigns.timetable import BattleAhead, Place, Timetable
from tabletop.battles import waiting_battles
from tabletop.events import Event
from tabletop.game import Game
from tabletop.offers import Ask, Move, Order
from tabletop.seats import GM, PUBLIC
from tabletop.setup import Setup
from tabletop.snapshot import Outcome
from tabletop.waiting import OpenPrompt

LATEST_ENTRIES = 6


@prepared
def _membership(campaign_id: UUID, person_id: UUID) -> QuerySet[Member]:
    return Member.objects.filter(campaign=campaign_id, person=person_id).select_related("campaign")


class Visit:
    """One person's sight of one campaign. Pages, the API and letters are built from this and nothing else."""

    def __init__(self, member: Member, person: Person, loaded: Loaded | None = None) -> None:
        self._loaded = loaded or Loaded(member.campaign)
        self.shared = self._loaded.shared
        self.member = member
        self.person = person
        self.campaign: Campaign = member.campaign
        self.hosted = self.campaign.hosted
        self.seats = self._loaded.seats
        self.seat = self._loaded.seat_of(person)
        self.is_gm = self._loaded.is_gm(person, member)
        self.sees_all = self.is_gm and self._loaded.sees_all(person, member)
        self.all_is_open = self.campaign.status == Status.FINISHED and not self.hosted.rules.lasting_secrets
        self.blindfolded = self.sees_all and self.campaign.blind and not self.all_is_open
        self._lender: Visit | None = None
        self.viewer = self.seat.key if self.seat else GM if self.sees_all else PUBLIC
        self.answers_for = [*([self.seat.key] if self.seat else []), *([GM] if self.is_gm else [])]

    @classmethod
    def of(cls, campaign_id: UUID, person: Person) -> "Visit":
        """Raises `Http404` for anyone outside the campaign, a superuser too."""
        for member in _membership(campaign_id, person.pk):
            return cls(member, person)
        raise Http404

    def as_chosen(self) -> "Visit":
        """The sight of the seat that a GM has chosen to view the game as, or else this one. `own` leads back."""
        seat = self.seats_by_key.get(self.member.viewing_as) if self.sees_all else None
        if seat is None:
            return self
        borrowed = Visit(self.member, self.person, self._loaded)
        borrowed.seat, borrowed.viewer, borrowed.answers_for = seat, seat.key, [seat.key]
        borrowed.is_gm, borrowed.sees_all, borrowed._lender = False, False, self
        return borrowed

    @property
    def own(self) -> "Visit":
        """Not an attribute: a visit that referred to itself would keep its game until garbage was next collected."""
        return self._lender or self

    @property
    def borrowed(self) -> bool:
        return self._lender is not None

    @property
    def against_bots(self) -> bool:
        """Whether the reader is a GM who plays, with only bots for rivals."""
        return self.is_gm and self.seat is not None and all(seat.bot for seat in self.seats if seat != self.seat)

    @property
    def is_practice(self) -> bool:
        """Whether it is one that “Try it against bots” made."""
        return self.against_bots and self.campaign.name == self.hosted.practice(self.campaign.name).name

    @cached_property
    def _game(self) -> Game:
        return self._loaded.game.veiled() if self.blindfolded else self._loaded.game

    @property
    def setup(self) -> Setup:
        return storage.setup_of(self.campaign)

    @property
    def view(self) -> Any:
        return self._game.view(self.viewer) if self.campaign.started else None

    @property
    def view_digest(self) -> str:
        """Changes when the view or the tables do, and at no other time."""
        view = self._game.view_digest(self.viewer) if self.campaign.started else ""
        return view + self.campaign.setup_id[:8]

    @property
    def public_view(self) -> Any:
        """What a spectator sees. Whatever is drawn from it can be shown to everyone."""
        return self._loaded.game.view(PUBLIC)

    @property
    def public_digest(self) -> str:
        return self._loaded.game.view_digest(PUBLIC)

    @property
    def outcome(self) -> Outcome | None:
        return self._game.outcome if self.campaign.started else None

    @property
    def takes_newcomers(self) -> bool:
        return self.campaign.started and not self.outcome and self.hosted.rules.takes_newcomers(self._game.table)

    @cached_property
    def heard(self) -> int:
        return hooks.heard(self.campaign.pk, self.person.pk)

    @cached_property
    def seats_by_key(self) -> dict[str, Seat]:
        return {seat.key: seat for seat in self.seats}

    @cached_property
    def asks(self) -> list[Ask]:
        """Those that are awaited come first."""
        asks = [ask for seat in self.answers_for for ask in self._game.asks(seat)] if self.campaign.started else []
        asks = [replace(ask, order=None) for ask in asks] if self.blindfolded else asks
        return sorted(asks, key=lambda ask: (not ask.awaited, ask.free))

    @property
    def locked_orders(self) -> list[Order]:
        return self._game.locked_orders(self.seat.key) if self.seat and not self.blindfolded else []

    @cached_property
    def kept_order(self) -> list[str]:
        return self._game.kept_order(self.seat.key) if self.seat and not self.blindfolded else []

    def suggest(self, ask: Ask) -> Move | None:
        """None for a GM who may not read a seat's orders: it is what the bot would seal for that seat."""
        move = None if self.blindfolded and ask.seat != GM else self._game.suggest(ask)
        return ask.offer(move.verb).clean(move) if move else None

    def check(self, ask: Ask, move: Move) -> Move:
        """The cleaned move, or `Illegal`. Nothing is played."""
        return self._game.check(ask.prompt, move)

    def amended(self, ask: Ask, sealed: Move) -> Move:
        return self._game.amended(ask.prompt, sealed)

    @cached_property
    def timetable(self) -> Timetable:
        return Timetable(self._loaded, self._known_prompts, self.answers_for, self.sees_all)

    @cached_property
    def _known_prompts(self) -> list[OpenPrompt]:
        prompts = self._loaded.open_prompts
        return [each for each in prompts if self.sees_all or not each.discreet or each.seat in self.answers_for]

    @cached_property
    def own_prompts(self) -> list[OpenPrompt]:
        return [prompt for prompt in self._known_prompts if prompt.seat in self.answers_for]

    @property
    def is_awaited(self) -> bool:
        return any(prompt.awaited for prompt in self.own_prompts)

    @property
    def first_awaited(self) -> OpenPrompt | None:
        return next((prompt for prompt in self.own_prompts if prompt.awaited), None)

    @property
    def free_prompt(self) -> str | None:
        """The id of the seat's standing prompt, on which it takes free actions."""
        return self._game.snapshot.standing.get(self.viewer)

    @property
    def waiting_on(self) -> list[str]:
        return list(dict.fromkeys(prompt.seat for prompt in self._known_prompts if prompt.awaited))

    @cached_property
    def battles(self) -> list[BattleAhead]:
        """Those that the campaign is waiting for."""
        waiting = waiting_battles(self._loaded.game) if self.campaign.has_battles else []
        return [self.timetable.battle_ahead(each) for each in waiting]

    @property
    def places(self) -> list[Place]:
        return self.timetable.places

    def knows_away(self, seat: Seat) -> bool:
        return self.timetable.knows_away(seat)

    def deadline_of(self, prompt: str) -> datetime | None:
        return self.timetable.deadline_of(prompt)

    @property
    def deadline(self) -> datetime | None:
        return self.timetable.deadline

    @property
    def knows_all_states(self) -> bool:
        """Whether the reader may know every position that the game has been in, and every order."""
        return self.all_is_open or (self.sees_all and not self.blindfolded)

    @property
    def left_to_open(self) -> str | None:
        """What a GM may still choose to show everyone, now that the game has ended."""
        return self.hosted.rules.left_to_open(self._game.table) if self.outcome else None

    @cached_property
    def _hush(self) -> Callable[[Event], Event]:
        return hooks.hush(self.campaign.pk)

    @property
    def sight(self) -> Sight:
        """What the reader was told at the time."""
        blind = self.hosted.rules.blind_gm_reads if self.blindfolded else None
        return Sight(self.own.viewer, self.viewer, blind=blind, hush=self._hush)

    @property
    def widest_sight(self) -> Sight:
        """With the secrets that the end of the game has opened."""
        if self.campaign.status != Status.FINISHED or self.borrowed:
            return self.sight
        return replace(self.sight, opened=partial(self.hosted.rules.opens, self._game.table))

    def whole_journal(self, after: int | None, before: int | None, most: int) -> tuple[list[Passage], bool]:
        """With what was undone, marked as such, and with the secrets that have been opened."""
        sight = self.widest_sight
        return journal.read(
            self.campaign, sight.viewers, after=after, before=before, most=most, screen=sight.of, with_undone=True
        )

    @cached_property
    def latest(self) -> tuple[list[Passage], bool]:
        """The last few entries, oldest first, and whether there are earlier ones."""
        return self.journal(most=LATEST_ENTRIES)

    def journal_backwards(self, most: int) -> Iterator[Passage]:
        """The latest first. They come from one query, and each is opened only when it is taken."""
        return islice(journal.passages(self.campaign, [self.viewer], screen=self.sight.of, batch=most), most)

    def journal(
        self, after: int | None = None, before: int | None = None, most: int = 50, with_undone: bool = False
    ) -> tuple[list[Passage], bool]:
        viewers, screen = [self.viewer], self.sight.of
        return journal.read(
            self.campaign, viewers, after=after, before=before, most=most, screen=screen, with_undone=with_undone
        )
