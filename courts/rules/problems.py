"""The troubles of the realm: one arises each turn, and each is rolled for until it is solved."""

from collections import Counter

from courts.rules.bribes import LEANS
from courts.rules.chronicle import tell
from courts.rules.fortunes import gain, unseat
from courts.rules.headlines import News, lost_post
from courts.rules.state import Person
from courts.rules.tables import Problem
from courts.rules.timely_bribes import BuyLean, would_bribe
from courts.rules.view import CourtTable
from courts.rules.voyages import peace_at_sea
from tabletop.dice import Roll
from tabletop.news import good, minor, notable
from tabletop.seats import PUBLIC
from tabletop.steps import Flow, Step, call
from tabletop.sums import added
from tabletop.wording import listed


def harm(problem: Problem) -> str:
    return (
        listed([f"{amount} {unit}" for amount, unit in ((problem.pp, "PP"), (problem.ip, "IP")) if amount]) or "nothing"
    )


def draw_problem(table: CourtTable) -> None:
    court, problems = table.state.court, table.tables.problems
    if unseen := [key for key in problems if key not in court.problems]:
        court.problems.append(table.pick(unseen, "a new problem"))
        problem = problems[court.problems[-1]]
        text = f"{problem.story}. A new problem, {problem.name}, costs every house {harm(problem)} a turn."
        headline = f"New problem: {problem.name}, costing {harm(problem)} a turn"
        tell(table, text, "FH3", news={PUBLIC: minor(headline, problem.name)})


class Tackle(Step[CourtTable], name="problem"):
    """`leans` is what each house told its officers. `waiting` is the houses that may yet try a timely bribe."""

    problem: str
    leans: dict[str, str]
    face: int = 0
    waiting: list[str] = []

    def start(self, table: CourtTable) -> Flow:
        self.face = int(table.d6(table.tables.problems[self.problem].name))
        self.waiting = list(table.state.court.order)
        return self.tip(table)

    def tip(self, table: CourtTable) -> Flow:
        while self.waiting:
            seat, short = self.waiting.pop(0), self._short(table)
            if short in (0, 1) and would_bribe(table, seat, "solve" if short else "prolong", self.problem):
                return call(BuyLean(seat=seat, problem=self.problem, lean="help" if short else "hinder"), then=self.tip)
        self._settle(table)

    def chance(self, table: CourtTable) -> float:
        """Of its being solved, asked before the die is rolled."""
        return max(0, min(6, 7 - self._short(table))) / 6

    def _leaning(self, table: CourtTable) -> list[tuple[Person, int]]:
        court, holders = table.state.court, table.state.court.holders()
        bought = {f"{lean}-{self.problem}": shift for lean, shift in LEANS.items()}
        officers = [holders[key] for key in table.tables.problems[self.problem].offices if key in holders]
        shifts = [
            LEANS.get(self.leans.get(each.house, ""), 0)
            if each.house
            else bought.get(court.bought.get(each.key, ""), 0)
            for each in officers
        ]
        return [(officer, shift) for officer, shift in zip(officers, shifts, strict=True) if shift]

    def _short(self, table: CourtTable) -> int:
        shift = sum(shift for _, shift in self._leaning(table))
        return table.tables.problems[self.problem].solved_on - self.face - shift

    def _settle(self, table: CourtTable) -> None:
        court, problem, leaning = table.state.court, table.tables.problems[self.problem], self._leaning(table)
        parts = [("die", self.face), *((officer.name, shift) for officer, shift in leaning)]
        working = [f"{added(parts)}, needing {problem.solved_on}."]
        solved = self._short(table) <= 0
        news: News = {}
        if solved:
            court.problems.remove(self.problem)
            reward = table.tables.house.solver_pp
            thanked = [f"{each.name}{gain(table, each.house, reward)}" for each, shift in leaning if shift > 0]
            text = f"{problem.name}: the trouble is over{f', thanks to {listed(thanked)}' if thanked else ''}."
            news[PUBLIC] = minor(f"{problem.name}: the trouble is over", problem.name)
            for seat, helpers in Counter(each.house for each, shift in leaning if shift > 0).items():
                news[seat] = good(f"You helped to end the {problem.name} (+{helpers * reward} PP)")
        else:
            for seat in court.order:
                gain(table, seat, -problem.pp, -problem.ip)
            text = f"{problem.name}: the trouble drags on, and costs every house {harm(problem)}."
            headline = f"{problem.name} dragged on, and cost every house {harm(problem)}"
            news[PUBLIC] = minor(headline, problem.name)
            news |= {officer.house: notable(headline, problem.name) for officer, _ in leaning}
            if idlers := [officer.name for officer, shift in leaning if shift < 0]:
                text += f" No help came from {listed(idlers)}."
        officers = [officer for officer, _ in leaning]
        tell(table, text, "FH3", *officers, working=working, dice=[Roll([self.face], 6, problem.name)], news=news)
        blamed = not solved and self.face <= table.tables.house.blame_on
        if blamed and (scapegoat := court.holders().get(problem.offices[0])):
            office = unseat(table, scapegoat)
            text = f"{scapegoat.name} takes the blame, and is dismissed as {office}."
            tell(table, text, "FH3", scapegoat, news=lost_post(scapegoat, office, f" over the {problem.name}"))
        peace_at_sea(table)
