"""Which way a campaign's battle is fought: the GM's usual way, the players' preferences, and what they agree on."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from tabletop.actions import FreeAction
from tabletop.battles import WAYS, Fought, OrderOfBattle, Way, new_fixture
from tabletop.fields import Choice, Option
from tabletop.news import notable
from tabletop.offers import Move, Offer
from tabletop.options import option
from tabletop.steps import Step, TableT, ViewT
from tabletop.table import Table
from tabletop.table_battles import Report, order_lines

Preference = Literal["quick", "plans", "online", "table", "any"]
VERB, USUAL = "battles", "usual"
LABELS: dict[str, str] = {"quick": "Quick", "plans": "By plans", "online": "Online", "table": "At the table"}


def usual_way(chance: str) -> Way:
    """The option `battles`. `chance` is what the game's quick way uses: cards or dice."""
    labels = LABELS | {"quick": f"Quick, by {chance}"}
    default: Way = "quick"
    return option(default, "Battles", "The usual way. Two players can agree on another.", choices=labels)


@dataclass(frozen=True)
class Wishes:
    """`preferences` is by seat. A seat without one wants the `usual` way."""

    usual: Way
    preferences: Mapping[str, Preference]

    def between(self, seats: Iterable[str | None]) -> Way:
        """None stands for a side that nobody plays, which goes along with the other."""
        played = [self.preferences.get(seat, self.usual) for seat in seats if seat]
        wanted = {way for way in played if way != "any"}
        if not played or "quick" in wanted:
            return "quick"
        if len(wanted) > 1:
            return "plans"
        return wanted.pop() if wanted else self.usual

    def bot_move(self, seat: str) -> Move | None:
        """The rules never learn which seats are bots', so a bot says that it goes along, once that could matter."""
        if seat in self.preferences or set(self.preferences.values()) <= {self.usual, "any"}:
            return None
        return Move(verb=VERB, args={"by": "any"})


def slow_battle(table: Table[Any, Any, Any], wishes: Wishes, order: OrderOfBattle, rule: str, chance: str) -> Step[Any]:
    """Announce a battle that isn't quick. Its step finishes as `Fought` does."""
    seats = [army.seat for army in order.armies.values() if army.seat]
    fixture = new_fixture(table, wishes.between(seats), order)
    headline = f"{order.name}: {order.attackers.name} against {order.defenders.name}, {WAYS[fixture.way]}"
    news = notable(headline, topic=fixture.key)
    odds = f"The quick way, {order.attackers.name} would win about {order.chance:.0%} of the time"
    table.tell(
        f"{order.name} will be fought {WAYS[fixture.way]}. The campaign waits.",
        rule=rule,
        seat=seats[0],
        working=[*order_lines(order), odds],
        news=dict.fromkeys(seats, news),
    )
    if fixture.way != "table":
        return Fought(fixture=fixture, rule=rule)
    keenest = min(seats, key=lambda seat: wishes.preferences.get(seat) != "table")
    return Report(seat=keenest, fixture=fixture, rule=rule, chance=chance)


class WayChoice(Choice):
    def clean(self, value: Any) -> str | None:
        """Civilized Campaigns' players also know the quick way as `cards`."""
        return super().clean("quick" if value == "cards" else value)


class ChooseWay(FreeAction[TableT, ViewT]):
    """A seat's standing preference. Everyone is told of it."""

    rule: str
    chance: str

    @abstractmethod
    def wishes(self, view: ViewT) -> tuple[Wishes, str]:
        """With the viewer's seat."""

    def offer(self, view: ViewT) -> Offer:
        wishes, seat = self.wishes(view)
        ways = [
            Option(USUAL, "The usual way", f"here that is {WAYS[wishes.usual]}"),
            Option("quick", f"Quick, by {self.chance}", "at once"),
            Option("plans", LABELS["plans"], "each side seals one plan, and watches the replay"),
            Option("online", LABELS["online"], "turn by turn"),
            Option("table", LABELS["table"], "with your own figures and rules"),
            Option("any", "Any way", "as my enemy prefers"),
        ]
        how = WayChoice("by", "Fight my battles", ways, initial=wishes.preferences.get(seat, USUAL))
        help = "A battle is quick if either side wants that. If you want different slower ways, it is fought by plans."
        return Offer(VERB, "Choose how battles are fought", [how], help=help, rule=self.rule, standing=True)


def prefer(preferences: dict[str, Preference], seat: str, move: Move) -> str:
    """Keep a seat's choice, and give the words that follow its name in the journal."""
    if move["by"] == USUAL:
        preferences.pop(seat, None)
        return "will fight its battles the usual way."
    preferences[seat] = move["by"]
    how = "whichever way its enemy prefers" if move["by"] == "any" else WAYS[move["by"]]
    return f"would fight its battles {how}."
