"""A campaign's battle, as the game that causes it and the game that fights it both know it (docs/gms/battles.md)."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal

from tabletop.events import Fact
from tabletop.fields import Allocation, Choice, Field, Option, Share, Text
from tabletop.game import Game
from tabletop.model import Model
from tabletop.news import minor
from tabletop.offers import Move, Offer
from tabletop.seats import GM, Seat
from tabletop.setup import Setup
from tabletop.snapshot import Snapshot
from tabletop.steps import Decision, Flow, TableT, ViewT, done
from tabletop.table import Table

Way = Literal["quick", "plans", "online", "table"]
Side = Literal["attackers", "defenders"]
Role = Literal["foot", "mixed", "light", "missile", "horse", "light-horse", "beast", "engine"]
Fate = Literal["unhurt", "wounded", "captured", "killed"]
SIDES: tuple[Side, Side] = ("attackers", "defenders")
WAYS: dict[Way, str] = {"quick": "the quick way", "plans": "by plans", "online": "online", "table": "at the table"}
LAPSE, RESULT = "lapse", "result"
DRAWN = "drawn"


class Ground(Model):
    """`terrain` is the game's own word for the hex. `walls` is what they add in the quick way, and 0 if none stand."""

    terrain: str
    river: bool = False
    walls: float = 0
    assault: bool = False


class Troops(Model):
    """The elements of one kind. `worth` is what each counts for, on this ground, in the quick way."""

    key: str
    name: str
    role: Role = "foot"
    count: int
    worth: float = 1


class Contingent(Model):
    """One that is `spared` fights, but its losses don't count: a militia goes home afterwards."""

    key: str
    name: str
    troops: list[Troops]
    spared: bool = False


class Leader(Model):
    """`ability` is what they add in the quick way, and `risks` their chance there of each fate, if beaten."""

    key: str
    name: str
    ability: float = 0
    risks: dict[Fate, float] = {}


class Army(Model):
    """`seat` commands it, or a bot if there is none. `arms` is the seed of its arms. Its own contingent is first.

    `advantages` are whatever else it adds in the quick way, by name.
    """

    key: str = ""
    name: str
    arms: str = ""
    seat: str | None = None
    leaders: list[Leader] = []
    contingents: list[Contingent]
    advantages: dict[str, float] = {}
    mean_losses: float = 0  # In elements, in the quick way.
    most_losses: int | None = None  # The most that the quick way can cost it, if that is less than all.

    @property
    def elements(self) -> int:
        return sum(troops.count for contingent in self.contingents for troops in contingent.troops)


class OrderOfBattle(Model):
    """Everyone in the campaign may read this. `fates` are those that its game knows.

    `chance` is the attackers' of winning in the quick way, given that someone does.
    Only with a `chance_of_draw` can it be drawn.
    """

    name: str
    ground: Ground
    attackers: Army
    defenders: Army
    chance: float = 0.5
    chance_of_draw: float = 0
    fates: list[Fate] = ["unhurt", "wounded", "captured", "killed"]

    @property
    def armies(self) -> dict[Side, Army]:
        return {"attackers": self.attackers, "defenders": self.defenders}


class BattleResult(Model):
    """`losses` is by side, contingent and kind, and `fates` by side and leader. What is left out came to no harm.

    `working` is told by `Fought`. `replay` is the key of its fixture, if it was fought by plans or online.
    """

    winner: Side | None
    losses: dict[Side, dict[str, dict[str, int]]] = {}
    fates: dict[Side, dict[str, Fate]] = {}
    working: list[str] = []
    replay: str = ""

    def lost(self, side: Side) -> int:
        return sum(sum(kinds.values()) for kinds in self.losses.get(side, {}).values())

    def captives(self, side: Side) -> list[str]:
        """The leaders of this side whom the other holds."""
        return [leader for leader, fate in self.fates.get(side, {}).items() if fate == "captured"]


class Fixture(Model):
    """A battle that waits to be fought. Its `key` is never used for another, even after a rewind."""

    key: str
    way: Way
    order: OrderOfBattle


def new_fixture(table: Table[Any, Any, Any], way: Way, order: OrderOfBattle) -> Fixture:
    return Fixture(key=table.snapshot.issue("battle"), way=way, order=order)


class Replayable(Fact, name="battle-replay"):
    """The journal links this event to the battle's replay."""

    fixture: str


class AwaitsBattle(Decision[TableT, ViewT], Generic[TableT, ViewT]):
    """Any step at which a battle waits. The server lists it among the fixtures, and keeps its date."""

    @abstractmethod
    def waits_for(self, table: TableT) -> Fixture: ...

    @abstractmethod
    def lapse(self) -> Move:
        """The move towards settling it the quick way. The server plays it at each step, until the battle is gone."""


class Fought(AwaitsBattle[Any, Any], name="battle-fought"):
    """Waits for a battle by plans or online. Finishes with a `BattleResult` as JSON, or with None for the quick way.

    Nobody is waited for here: the players are, in the battle's own game. To fight several at once, `fork` them.
    """

    is_awaited: ClassVar[bool] = False
    seat: str = GM
    fixture: Fixture
    rule: str | None = None

    def title(self) -> str:
        return self.fixture.order.name

    def waits_for(self, table: Any) -> Fixture:
        return self.fixture

    def offers(self, view: Any) -> Sequence[Offer]:
        fields = [*result_fields(self.fixture.order), Text("working", "How it went", optional=True, prose=True)]
        return [
            Offer(LAPSE, "Settle it the quick way", rule=self.rule, for_server=True),
            Offer(RESULT, "Its result", fields, rule=self.rule, for_server=True),
        ]

    def default(self, view: Any) -> Move:
        return self.lapse()

    def lapse(self) -> Move:
        return Move(verb=LAPSE)

    def answer(self, table: Any, move: Move) -> Flow:
        fixture, name = self.fixture, self.fixture.order.name
        news = minor(topic=fixture.key)  # It takes the place of the news that the campaign waits.
        if move.verb == RESULT:
            text = f"{name} has been fought {WAYS[fixture.way]}."
            table.tell(
                text,
                rule=self.rule,
                working=(move["working"] or "").splitlines(),
                fact=Replayable(fixture=fixture.key),
                news=news,
            )
            return done(read_result(fixture.order, move).model_dump(mode="json") | {"replay": fixture.key})
        table.tell(f"{name} is settled the quick way.", rule=self.rule, news=news)
        return None


@dataclass(frozen=True)
class Waiting:
    prompt: str
    fixture: Fixture
    step: AwaitsBattle[Any, Any]


def waiting_battles(game: Game) -> list[Waiting]:
    return [
        Waiting(frame.prompts[0].id, frame.step.waits_for(game.table), frame.step)
        for _, frame in game.snapshot.waiting()
        if isinstance(frame.step, AwaitsBattle)
    ]


def waiting_at(game: Game, key: str) -> Waiting | None:
    return next((each for each in waiting_battles(game) if each.fixture.key == key), None)


def any_waiting(snapshot: Snapshot) -> bool:
    return any(isinstance(frame.step, AwaitsBattle) for _, frame in snapshot.waiting())


def result_fields(order: OrderOfBattle) -> list[Field]:
    """A result, as the fields of a move."""
    winners = [Option(side, army.name) for side, army in order.armies.items()]
    if order.chance_of_draw:
        winners.append(Option(DRAWN, "Neither"))
    fields: list[Field] = [Choice("winner", "Winner", winners)]
    fates = [Option(fate, fate.capitalize()) for fate in dict.fromkeys(["unhurt", *order.fates])]
    for side, army in order.armies.items():
        shares = [
            Share(f"{contingent.key}-{troops.key}", f"{troops.name} of {contingent.name}", most=troops.count)
            for contingent in army.contingents
            for troops in contingent.troops
            if not contingent.spared
        ]
        fields.append(Allocation(f"{side}-lost", f"Losses of {army.name}", shares, army.elements, unit="elements"))
        fields += [Choice(f"{side}-{each.key}", each.name, fates, optional=True) for each in army.leaders]
    return fields


def result_move(result: BattleResult) -> Move:
    args: dict[str, Any] = {"winner": result.winner or DRAWN, "working": "\n".join(result.working)}
    for side in SIDES:
        losses = result.losses.get(side, {})
        args[f"{side}-lost"] = {f"{key}-{kind}": count for key in losses for kind, count in losses[key].items()}
        args |= {f"{side}-{leader}": fate for leader, fate in result.fates.get(side, {}).items()}
    return Move(verb=RESULT, args=args)


def read_result(order: OrderOfBattle, move: Move) -> BattleResult:
    """From a cleaned move. It names every contingent and every leader."""
    result = BattleResult(winner=None if move["winner"] == DRAWN else move["winner"])
    for side, army in order.armies.items():
        lost = move[f"{side}-lost"]
        result.fates[side] = {leader.key: move[f"{side}-{leader.key}"] or "unhurt" for leader in army.leaders}
        result.losses[side] = {
            each.key: {kind.key: count for kind in each.troops if (count := lost.get(f"{each.key}-{kind.key}"))}
            for each in army.contingents
        }
    return result


@dataclass(frozen=True)
class Staging:
    """A battle's own game, ready to start. `sides` says for which army each seat fights."""

    setup: Setup
    seats: Sequence[Seat]
    sides: Mapping[str, Side]


class Battlefield(ABC):
    """What a game needs in order to fight other games' battles. Its hosted game holds one."""

    @abstractmethod
    def stage(self, fixture: Fixture) -> Staging:
        """The same fixture always gives the same game, which has no GM."""

    @abstractmethod
    def result(self, fixture: Fixture, game: Game) -> BattleResult | None:
        """Of a game that has ended. None if it was called off, which leaves the battle to the quick way."""
