"""Changing a game from outside its rules: by a ruling, or with other tables. After `Illegal`, drop the game."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tabletop.errors import Fault, Illegal, PromptClosed, RulesBroke
from tabletop.events import Event
from tabletop.game import Game
from tabletop.offers import Move, Offer, offer_for
from tabletop.rulings import Ruling
from tabletop.seats import GM, PUBLIC
from tabletop.setup import Setup

RULED = "ruling"
CONFIDED = "The GM’s reason: "  # Stored journals are read by this, so it can never change.
ABSENT = "none"
UNSPOKEN = "The game can’t go on from that position, for a reason that a player may not know."


class Unspoken(Illegal):
    """A refusal that comes from the state, for a GM who may not see it. That there was one can itself tell a secret."""

    def __init__(self) -> None:
        super().__init__([Fault(UNSPOKEN)])


@dataclass(frozen=True)
class Difference:
    label: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.label}: {self.before} → {self.after}"


@dataclass(frozen=True)
class Made:
    """One change as cleaned, and what each seat, GM and PUBLIC can see of its effect."""

    move: Move
    differences: dict[str, list[Difference]]


@dataclass(frozen=True)
class Ruled:
    """`told` is the ruling's own events, without those of whatever it set going."""

    made: list[Made]
    told: list[Event]

    @property
    def changes(self) -> list[Move]:
        return [each.move for each in self.made]

    @property
    def differences(self) -> dict[str, list[Difference]]:
        found: defaultdict[str, list[Difference]] = defaultdict(list)
        for each in self.made:
            for viewer, differences in each.differences.items():
                found[viewer] += differences
        return found


def ruling_offers(game: Game) -> list[Offer]:
    return [offer for _, offer in _offered(game)]


def grouped_offers(game: Game) -> dict[str, list[Offer]]:
    groups: dict[str, list[Offer]] = {}
    for ruling, offer in _offered(game):
        groups.setdefault(ruling.group, []).append(offer)
    return groups


def _offered(game: Game) -> list[tuple[Ruling[Any, Any], Offer]]:
    rulings = () if game.outcome else game.rules.rulings
    return [(ruling, offer) for ruling in rulings if (offer := ruling.offer(game.view(GM)))]


def rule(game: Game, changes: Sequence[Move], reason: str, confided: Sequence[str] | None = None) -> Ruled:
    """Make changes, one after another. Everyone learns that there was a ruling, and sees what their view shows of it.

    The reason is for everyone, or only for the seats in `confided`. A fault's `at` starts with its change's index.
    """
    if game.outcome:
        raise PromptClosed("The game is over.")
    table, first = game.table, len(game.table.events)
    made = make_changes(game, changes)
    table.events[first:first] = announcement(game, made, reason, confided)
    ruled = Ruled(made, table.events[first:])
    _refuse(game, list(game.rules.broken(table)))
    game.settle()
    _refuse(game, list(_dead_ends(game)))
    return ruled


def make_changes(game: Game, changes: Sequence[Move]) -> list[Made]:
    made = []
    for index, move in enumerate(changes):
        try:
            made.append(make_change(game, move))
        except Illegal as illegal:
            raise Illegal(illegal.under(index)) from None
    return made


def make_change(game: Game, move: Move) -> Made:
    """Invariants aren't asked, since the next change may mend them."""
    game.own_state()
    pairs = _offered(game)
    offer = offer_for([offer for _, offer in pairs], move.verb)
    ruling = next(ruling for ruling, offered in pairs if offered is offer)
    move = offer.clean(move)
    ruling.check(game.view(GM), move)
    before = {viewer: dict(ruling.shows(game.view(viewer), move)) for viewer in [PUBLIC, *game.table.seats, GM]}
    draws = game.table.dice.count
    ruling.make(game.table, move)
    game.forget_views()
    if game.table.dice.count != draws:
        raise RulesBroke(f"The ruling {move.verb} drew from the dice, so its preview would not be true.")
    found = {each: _differences(old, ruling.shows(game.view(each), move)) for each, old in before.items()}
    if game.outcome and not any(each.after == "over" for each in found[PUBLIC]):
        # A view needn't show that the game is over, and it is the greatest change that a ruling can make.
        winners = " and ".join(game.table.name(seat) for seat in game.outcome.winners)
        ending = Difference("The game", "going on", f"over, won by {winners or 'nobody'}")
        found = {viewer: [*own, ending] for viewer, own in found.items()}
    return Made(move, found)


def _differences(before: Mapping[str, str], after: Mapping[str, str]) -> list[Difference]:
    pairs = (Difference(label, before.get(label, ABSENT), after.get(label, ABSENT)) for label in {**before, **after})
    return [each for each in pairs if each.before != each.after]


def announcement(game: Game, made: Sequence[Made], reason: str, confided: Sequence[str] | None) -> list[Event]:
    def event(text: str, to: list[str] | None, kind: str | None = None) -> Event:
        return Event(text=text, phase=game.table.phase, to=to, kind=kind)

    events = [event(f"The GM made a ruling: {reason}" if confided is None else "The GM made a ruling.", None, RULED)]
    if confided is not None:
        events.append(event(CONFIDED + reason, list(confided)))
    for change in made:
        for difference in dict.fromkeys(each for found in change.differences.values() for each in found):
            knowing = [viewer for viewer, found in change.differences.items() if difference in found and viewer != GM]
            events.append(event(f"{difference}.", None if PUBLIC in knowing else knowing))
    return events


def with_tables(game: Game, tables: Any) -> Game:
    """The same game under other tables, which apply from now on. `game` itself must not be used again."""
    game.own_state()
    changed = Game(Setup(game.rules, game.setup.options, tables, game.setup.scenario), game.snapshot, game.table.dice)
    changed.table.events = game.take_events()
    if faults := list(game.rules.table_faults(changed.table, game.table.tables)):
        raise Illegal(Fault(fault) for fault in faults)
    _refuse(changed, list(game.rules.broken(changed.table)) or list(_dead_ends(changed)))
    return changed


def _dead_ends(game: Game) -> Iterator[str]:
    """Open decisions that could no longer be answered. A game should refuse such a change itself, in better words."""
    for prompt in game.prompts():
        if prompt.awaited and not _can_be_answered(game, prompt.id):
            yield f"“{prompt.title}” waits for {game.table.name(prompt.seat)}, and depends on this. Settle it first."


def _can_be_answered(game: Game, prompt: str) -> bool:
    try:
        ask = game.ask(prompt)
        for move in filter(None, [game.default(prompt), game.suggest(ask)]):
            game.check(prompt, move)
    except (Illegal, LookupError, ValueError, StopIteration):
        return False
    return bool(ask.offers)


def _refuse(game: Game, reasons: list[str]) -> None:
    """The words of an invariant come from the state, so only a GM who may see all of that is given them."""
    if reasons:
        sees_all = game.table.moderated and not (game.snapshot.blind and game.veiled() is not game)
        raise Illegal(Fault(reason) for reason in reasons) if sees_all else Unspoken()
