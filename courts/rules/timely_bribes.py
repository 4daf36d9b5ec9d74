"""The turn's bribe, tried at the very moment when it would help (F25, FH8)."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from courts.rules.bribes import MERCY, ODDS, Bribe, bribable, officials
from courts.rules.counsel import Counsel, urge
from courts.rules.view import CourtTable, View, look
from tabletop.fields import Choice, Number
from tabletop.offers import Move, Offer
from tabletop.steps import Decision, Flow, call, done

PASS = Move(verb="pass")


def would_bribe(table: CourtTable, seat: str, to: str, problem: str | None = None) -> bool:
    order = table.state.secrets[seat].bribe
    return order.to in (to, "ask") and (problem is None or order.problem in (None, problem))


class TimelyBribe(Decision[CourtTable, View]):
    def start(self, table: CourtTable) -> Flow:
        return self.ask() if self.offices(look(table, self.seat)) else None

    @abstractmethod
    def offices(self, view: View) -> list[str]:
        """Who could do what is wanted, the likeliest first."""

    @abstractmethod
    def moment(self, view: View) -> str: ...

    def discreet(self, table: CourtTable) -> bool:
        return True

    def offers(self, view: View) -> Sequence[Offer]:
        leave = Offer("pass", "Keep your money", rule="FH8")
        if not (offices := self.offices(view)):
            return [leave]
        fields = [
            Choice("official", "Official", officials(view, offices)),
            Number("ip", "Offer in IP", 1, view.house.ip),
        ]
        return [Offer("bribe", "Offer a bribe", fields, help=f"{self.moment(view)} {ODDS}", rule="F24"), leave]

    def standing(self, table: CourtTable) -> Move | None:
        view, order = look(table, self.seat), table.state.secrets[self.seat].bribe
        args = {"official": self.offices(view)[0], "ip": min(order.ip, view.house.ip)}
        return None if order.to == "ask" else Move(verb="bribe", args=args)

    def default(self, view: View) -> Move:
        return PASS


class BuyPardon(TimelyBribe, name="buy-pardon"):
    """The result is whether the sentence is set aside."""

    who: str

    def title(self) -> str:
        return "Buy a pardon"

    def offices(self, view: View) -> list[str]:
        holders = view.court.holders()
        return sorted(bribable(view), key=lambda office: -view.status(holders[office]))

    def moment(self, view: View) -> str:
        name, need = view.court.people[self.who].name, view.tables.counsels.pardon
        return f"{name} has been sentenced. A bought official would counsel a pardon: 2d6 and Status, to reach {need}."

    def about(self) -> Mapping[str, Any]:
        return {"who": self.who}

    def answer(self, table: CourtTable, move: Move) -> Flow:
        return call(Bribe(seat=self.seat, to=MERCY, **move.args), then=self.plead) if move.verb == "bribe" else None

    def plead(self, table: CourtTable) -> Flow:
        people = table.state.court.people
        if table.result:
            pardon = Counsel("pardon", people[self.who])
            return done(urge(table, self.seat, people[table.result], pardon, "F25", in_the_dock=True))


class BuyLean(TimelyBribe, name="buy-lean"):
    problem: str
    lean: Literal["help", "hinder"]

    def title(self) -> str:
        return "Tip a problem's roll"

    def offices(self, view: View) -> list[str]:
        return [office for office in bribable(view) if office in view.tables.problems[self.problem].offices]

    def moment(self, view: View) -> str:
        hangs = "one short" if self.lean == "help" else "only just enough"
        return f"The roll to end the {view.tables.problems[self.problem].name} is {hangs}. An official could tip it."

    def about(self) -> Mapping[str, Any]:
        return {"problem": self.problem, "lean": self.lean}

    def answer(self, table: CourtTable, move: Move) -> Flow:
        if move.verb == "bribe":
            return call(Bribe(seat=self.seat, to=f"{self.lean}-{self.problem}", **move.args))
