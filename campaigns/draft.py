from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from accounts.models import LONGEST_NAME, Person
from accounts.quick_queries import column_names
from campaigns import game_cache, packing, punctuality, row_cache, storage, undoable
from campaigns.deadlines import start_turn
from campaigns.entry_columns import new_entry
from campaigns.journal import Body, Route, Undoable, body_at
from campaigns.loaded import Loaded
from campaigns.models import Campaign, Entry, Job, Prompt, Seat, Status
from tabletop.events import Event
from tabletop.game import Game
from tabletop.offers import Move
from tabletop.overruling import RULED
from tabletop.seats import GM
from tabletop.waiting import OpenPrompt


@dataclass(frozen=True)
class Actor:
    route: Route
    person: Person | None = None


BOT = Actor("bot")
CLOCK = Actor("clock")


class Draft(Loaded):
    """A campaign with changes that nobody has heard of yet. `campaigns.change` commits it or drops it."""

    def __init__(self, campaign: Campaign, from_cache: bool = False) -> None:
        super().__init__(campaign)
        self.from_cache = from_cache
        if from_cache and (kept := row_cache.rows_of(campaign)):
            self.seats, self.prompts = kept.seats, {prompt.key: prompt for prompt in kept.prompts}
        self.entries: list[tuple[Entry, Body]] = []
        self.jobs: list[Job] = []
        self.touched = False
        self._written = (bytes(campaign.snapshot), campaign.setup_id)
        rows: list[Campaign | Seat | Prompt] = [campaign, *self.seats, *self.prompts.values()]
        self.before = {row: vars(row).copy() for row in rows}

    @cached_property
    def game(self) -> Game:
        if self.from_cache:
            return game_cache.game_of(self.campaign).fork(storage.dice_of(self.campaign))
        return storage.load_game(self.campaign)

    @property
    def open_prompts(self) -> list[OpenPrompt]:
        return self.game.prompts() if self.campaign.started else []

    def as_committed(self) -> Loaded:
        """The campaign after this draft's commit, which needs nothing read again."""
        loaded = Loaded(self.campaign)
        loaded.seats, loaded.prompts, loaded.now = self.seats, self.prompts, self.now
        if self.campaign.started:
            loaded.game = self.game
        return loaded

    def forget_members(self) -> None:
        self.__dict__.pop("members", None)

    @property
    def last(self) -> Body:
        return self.entries[-1][1] if self.entries else body_at(self.campaign, self.campaign.seq)

    def changed_columns(self, row: Campaign | Seat | Prompt) -> dict[str, object]:
        before, now = self.before[row], vars(row)
        if now == before:
            return {}
        return {name: now[name] for name in column_names(type(row)) if now[name] != before[name]}

    def play(self, actor: Actor, prompt: str, move: Move, key: str | None = None) -> None:
        """The one place where a move is made, whoever makes it and by whatever route."""
        seat = self.game.seat_of(prompt)
        own = actor.person is not None and seat != GM and self.sitter(seat) == actor.person.pk
        step = next((each.step for each in self.game.prompts() if each.id == prompt), None) if own else None
        move = self.game.play(prompt, move)
        if prompt in self.prompts:
            punctuality.count_turn(self, self.prompts[prompt], actor.route)
        if prompt in self.prompts and actor.person:
            self.prompts[prompt].ordered = self.now
        if step and (row := self.seat(seat)) and step not in row.practised:
            row.practised = [*row.practised, step]
        offer = undoable.of_move(self, seat, prompt) if own else None
        self.write(actor, seat=seat, prompt=prompt, move=move, key=key, may_undo=offer)

    def note(self, actor: Actor, text: str, to: list[str] | None = None, key: str | None = None) -> None:
        """Journal something that the server did, and the rules didn't."""
        self.game.table.events.append(Event(text=text, phase=self.game.table.phase, to=to))
        self.write(actor, key=key)

    def write(
        self,
        actor: Actor,
        seat: str | None = None,
        prompt: str | None = None,
        move: Move | None = None,
        key: str | None = None,
        ruling: Sequence[Move] = (),
        back_to: int | None = None,
        may_undo: Undoable | None = None,
    ) -> None:
        """Add an entry for whatever has happened to `game` since the last one."""
        campaign, game, dice = self.campaign, self.game, self.game.table.dice
        packed_before, setup_before = self._written
        campaign.snapshot = packing.pack(game, packed_before)
        self._written = (campaign.snapshot, campaign.setup_id)
        ruled = any(event.kind == RULED for event in game.table.events)
        note = self._written == (packed_before, setup_before) and not (move or ruling or ruled or back_to)
        if note:
            may_undo = undoable.after_note(self, self.last.undoable)
        campaign.seq += 1
        campaign.draws = dice.count
        campaign.phase = game.table.phase[:200]
        if game.outcome:
            campaign.status = Status.FINISHED
        body = Body(
            version=game.rules.version,
            seq=campaign.seq,
            at=self.now,
            actor=str(actor.person.pk) if actor.person else "",
            route=actor.route,
            seat=seat,
            prompt=prompt,
            move=move,
            ruling=list(ruling),
            back_to=back_to,
            note=note,
            undoable=may_undo,
            setup=campaign.setup_id,
            draws=dice.draws,
            events=game.take_events(),
        )
        dice.draws = []
        entry = new_entry(campaign, body, key, packed_before)
        campaign.head = entry.hash
        self.entries.append((entry, body))
        self._follow_seats()
        self._follow_prompts()

    def _follow_seats(self) -> None:
        for key, place in self.game.table.seats.items():
            seat = self.seat(key)
            if seat is None:
                seat = Seat(campaign=self.campaign, key=key, number=place.number, bot=True)
                self.seats.append(seat)
            seat.name, seat.side, seat.retired = place.name[:LONGEST_NAME], place.side, place.retired
            seat.side_arms = place.arms

    def _follow_prompts(self) -> None:
        rows = {}
        for prompt in self.game.prompts():
            row = self.prompts.get(prompt.id) or Prompt(
                campaign=self.campaign,
                key=prompt.id,
                seat=prompt.seat,
                title=prompt.title[:200],
                window=prompt.window or "",
                discreet=prompt.discreet,
                opened=self.now,
                hours=prompt.hours,
            )
            sitter = self.sitter(prompt.seat)
            if prompt.id not in self.prompts or row.person_id != sitter:
                row.asked_at_seq = self.campaign.seq
            row.awaited, row.person_id = prompt.awaited, sitter
            rows[prompt.id] = row
        start_turn(self, [row for key, row in rows.items() if key not in self.prompts])
        self.prompts = rows
