"""A campaign's battle on a real table: its orders of battle in words, entering its result, and confirming that."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tabletop.battles import Army, AwaitsBattle, BattleResult, Contingent, Fixture, OrderOfBattle, Side, Troops
from tabletop.fields import Allocation, Choice, Field, Option, Share
from tabletop.offers import Ask, Move, Offer
from tabletop.seats import GM
from tabletop.snapshot import Snapshot
from tabletop.steps import Flow, call, done
from tabletop.table import Table
from tabletop.wording import listed

ROLES: dict[Side, str] = {"attackers": "attacker", "defenders": "defender"}
PASS = "pass"


def ground_words(order: OrderOfBattle) -> str:
    ground = order.ground
    features = [name for name, there in (("a river", ground.river), ("walls", ground.walls)) if there]
    return f"{ground.terrain}, with {listed(features)}" if features else ground.terrain


def order_lines(order: OrderOfBattle) -> list[str]:
    lines = [f"Ground: {ground_words(order)}"]
    for army in order.armies.values():
        for contingent in army.contingents:
            whose = army.name if contingent.name == army.name else f"{contingent.name}, for {army.name}"
            lines.append(f"{whose}: {listed(f'{each.count} × {each.name}' for each in contingent.troops)}")
        helps = {f"led by {each.name}": each.ability for each in army.leaders} | army.advantages
        if helps:
            lines.append(f"{army.name}: {'; '.join(f'{name} ({value:+g})' for name, value in helps.items())}")
    return lines


def summaries(orders: Mapping[str, OrderOfBattle]) -> list[str]:
    """For a letter, a line for each battle."""
    return [f"{order.name}. {'. '.join(order_lines(order))}." for order in orders.values()]


def result_lines(order: OrderOfBattle, result: BattleResult) -> list[str]:
    lines = [f"{order.armies[result.winner].name} won"] if result.winner else []
    for side, army in order.armies.items():
        for contingent in (each for each in army.contingents if not each.spared):
            lost = result.losses.get(side, {}).get(contingent.key, {})
            fallen = listed(f"{lost[each.key]} × {each.name}" for each in contingent.troops if each.key in lost)
            lines.append(f"{contingent.name} lost {fallen or 'nothing'}")
        fates = result.fates.get(side, {})
        lines += [f"{each.name} of {army.name} is {fates.get(each.key, 'unhurt')}" for each in army.leaders]
    return lines


def _loss_key(army: Army, contingent: Contingent, troops: Troops) -> str:
    return troops.key if contingent.key == army.key else f"{contingent.key}-{troops.key}"


def _fate_key(side: Side, place: int) -> str:
    return f"{ROLES[side]}-general" + (f"-{place + 1}" if place else "")


def _result_form(order: OrderOfBattle) -> list[Field]:
    fields: list[Field] = [Choice("winner", "Winner", [Option(army.key, army.name) for army in order.armies.values()])]
    fates = [Option(fate, fate.capitalize()) for fate in order.fates]
    for side, army in order.armies.items():
        shares = [
            Share(_loss_key(army, contingent, troops), f"{troops.name} of {contingent.name}", most=troops.count)
            for contingent in army.contingents
            for troops in contingent.troops
            if not contingent.spared
        ]
        if shares:
            label = f"Losses of {army.name}"
            fields.append(Allocation(f"{ROLES[side]}-lost", label, shares, army.elements, unit="elements"))
        for place, leader in enumerate(army.leaders):
            label = leader.name if place else f"General of {army.name}, {leader.name}"
            fields.append(Choice(_fate_key(side, place), label, fates, optional=True, initial="unhurt"))
    return fields


def _read_form(order: OrderOfBattle, move: Move) -> BattleResult:
    result = BattleResult(winner="attackers" if move["winner"] == order.attackers.key else "defenders")
    for side, army in order.armies.items():
        lost = move.args.get(f"{ROLES[side]}-lost", {})
        result.losses[side] = {
            each.key: {kind.key: count for kind in each.troops if (count := lost.get(_loss_key(army, each, kind)))}
            for each in army.contingents
        }
        leaders = enumerate(army.leaders)
        result.fates[side] = {leader.key: move[_fate_key(side, place)] or "unhurt" for place, leader in leaders}
    return result


class AtTable(AwaitsBattle[Any, Any]):
    """These steps take each other's place. The last finishes with a `BattleResult` as JSON, or None for the quick way.

    `chance` is what the game's quick way uses, cards or dice, and is the verb that asks for it.
    """

    fixture: Fixture
    rule: str
    chance: str

    def waits_for(self, table: Any) -> Fixture:
        return self.fixture

    def about(self) -> Mapping[str, Any]:
        return {"fixture": self.fixture.key, "order": self.fixture.order.model_dump(mode="json")}

    @property
    def opponent(self) -> Army | None:
        """The army of the other player."""
        others = (army for army in self.fixture.order.armies.values() if army.seat not in (None, self.seat))
        return None if self.seat == GM else next(others, None)

    def _quick_way(self) -> Offer:
        return Offer(self.chance, f"Settle it by {self.chance} instead", rule=self.rule)

    def _settle_quickly(self, table: Table[Any, Any, Any]) -> None:
        table.tell(f"{self.fixture.order.name} is left to the {self.chance}.", rule=self.rule)

    def _hand_on(self, step: "type[AtTable]", seat: str, **more: Any) -> Flow:
        return call(step(seat=seat, fixture=self.fixture, rule=self.rule, chance=self.chance, **more))


class Report(AtTable, name="battle-report"):
    """It was `passed` to this seat by the other, and can't be passed back."""

    passed: bool = False

    def title(self) -> str:
        return self.fixture.order.name

    def offers(self, view: Any) -> Sequence[Offer]:
        offers = [Offer("result", "Enter the result", _result_form(self.fixture.order), rule=self.rule)]
        if self.opponent and not self.passed:
            offers.append(Offer(PASS, f"Let {self.opponent.name} enter it", rule=self.rule))
        return [*offers, self._quick_way()]

    def default(self, view: Any) -> Move:
        return self.lapse()

    def lapse(self) -> Move:
        return Move(verb=self.chance)

    def answer(self, table: Table[Any, Any, Any], move: Move) -> Flow:
        """The other player confirms a result, or else the GM. Someone who plays alone is taken at their word."""
        witness = self.opponent.seat if self.opponent else None
        if move.verb == self.chance:
            self._settle_quickly(table)
            return None
        if move.verb == PASS:
            return self._hand_on(Report, witness or GM, passed=True)
        result = _read_form(self.fixture.order, move)
        if len(table.seats) == 1 or self.seat == GM:
            return done(result.model_dump(mode="json"))
        return self._hand_on(Confirmation, witness or GM, result=result)


class Confirmation(AtTable, name="battle-confirmation"):
    result: BattleResult

    def title(self) -> str:
        name = self.fixture.order.name
        return f"Confirm {name[0].lower()}{name[1:]}"

    def about(self) -> Mapping[str, Any]:
        return {**super().about(), "result": result_lines(self.fixture.order, self.result)}

    def offers(self, view: Any) -> Sequence[Offer]:
        entered = ". ".join(result_lines(self.fixture.order, self.result))
        confirm = Offer("confirm", "Confirm the result", help=f"{entered}.", rule=self.rule)
        if self.seat == GM:
            return [confirm, Offer("overrule", "Enter another result", rule=self.rule), self._quick_way()]
        return [confirm, Offer("refer", "Refer it to the GM", rule=self.rule)]

    def default(self, view: Any) -> Move:
        return Move(verb="confirm" if self.seat == GM else "refer")

    def lapse(self) -> Move:
        """A player who has lost may not choose the quick way, so it goes by way of the GM's prompt."""
        return Move(verb=self.chance if self.seat == GM else "refer")

    def answer(self, table: Table[Any, Any, Any], move: Move) -> Flow:
        if move.verb == "confirm":
            return done(self.result.model_dump(mode="json"))
        if move.verb == "refer":
            return self._hand_on(Confirmation, GM, result=self.result)
        if move.verb == "overrule":
            table.tell(f"{self.fixture.order.name}: the GM sets aside the reported result.", rule=self.rule)
            return self._hand_on(Report, GM)
        self._settle_quickly(table)
        return None


def on_the_table(snapshot: Snapshot) -> dict[str, OrderOfBattle]:
    """The battles that wait for a result from a real table, by their fixtures' keys."""
    steps = (frame.step for _, frame in snapshot.waiting())
    return {step.fixture.key: step.fixture.order for step in steps if isinstance(step, AtTable)}


def not_asked_of(asks: Iterable[Ask], orders: Mapping[str, OrderOfBattle]) -> dict[str, OrderOfBattle]:
    """Those that no decision of the reader's shows already."""
    shown = [ask.about.get("fixture") for ask in asks]
    return {key: order for key, order in orders.items() if key not in shown}


def bot_at_table(ask: Ask) -> Move:
    """A bot saw nothing of the table. It leaves the result to the other side, and any doubt to the GM."""
    if ask.step == Confirmation.step_name:
        return Move(verb="confirm" if ask.seat == GM else "refer")
    verbs = [offer.verb for offer in ask.offers]
    return Move(verb=PASS if PASS in verbs else verbs[-1])
