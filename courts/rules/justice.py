"""Wrongdoing, hearing and trial (FH5), and what a bribe adds to them (F23)."""

from collections.abc import Mapping, Sequence
from typing import Any

from courts.rules.attempts import percent
from courts.rules.cards import spend
from courts.rules.chronicle import tell
from courts.rules.effects import Effect
from courts.rules.fortunes import confine, gain, kill
from courts.rules.headlines import News, about, lost_post, verdict
from courts.rules.results import Befall, befall, handles, read_row
from courts.rules.state import Person
from courts.rules.timely_bribes import BuyPardon, would_bribe
from courts.rules.view import CourtTable, View, look
from tabletop.fields import Number
from tabletop.news import bad, good, grave, minor, notable
from tabletop.offers import Move, Offer
from tabletop.roll_tables import RollTable
from tabletop.steps import Decision, Flow, Step, call, done
from tabletop.sums import added
from tabletop.wording import counted, signed

GRAVE = ("banish", "jail", "execute")


def odds_in_words(rows: RollTable[Effect], modifier: int) -> str:
    odds = zip(rows.rows, rows.odds(modifier), strict=True)
    return ", ".join(f"{row.label.lower()} {percent(chance)}" for row, chance in odds if chance).capitalize() + "."


@handles("accused")
def _wrongdoing(table: CourtTable, person: Person, blow: Befall) -> Flow:
    die, status = table.d6("wrongdoing"), look(table).status(person)
    working = f"{added([('die', die), ('the bribe', blow.bribe)])}, against Status {status}."
    sticks = die == 6 or die + blow.bribe > status
    if die == 6:
        working += " A 6 always sticks."
    crime = "corruption" if blow.bribe else "wrongdoing"
    fate, news = "the charge sticks: there will be a hearing", about(person, minor, f"was accused of {crime}")
    if not sticks:
        lost = gain(table, person.house, -table.tables.justice.suspicion_pp)
        fate, news = f"shrugs it off{lost}", about(person, bad, f"was accused of {crime}, and shrugged it off{lost}")
    text = f"{person.name} is accused of {crime}, and {fate}."
    tell(table, text, "F23" if blow.bribe else "FH5", person, working=[working], dice=[die], news=news)
    return call(befall(person, "hearing", "FH5", blow.bribe)) if sticks else None


@handles("hearing")
def _hearing(table: CourtTable, person: Person, blow: Befall) -> Flow:
    return call(Hearing(who=person.key, bribe=blow.bribe))


@handles("trial")
def _trial(table: CourtTable, person: Person, blow: Befall) -> Flow:
    return call(Trial(who=person.key))


class Hearing(Step[CourtTable], name="hearing"):
    """`returned`: the accused had fled it, and has come home to face it."""

    who: str
    bribe: int = 0
    returned: bool = False

    def start(self, table: CourtTable) -> Flow:
        person = table.state.court.people[self.who]
        if not (person.house and person.can_act):
            return call(then=self.hear)
        may_flee = not (self.returned or person.plight)
        return call(Summons(seat=person.house, who=self.who, bribe=self.bribe, may_flee=may_flee), then=self.hear)

    def hear(self, table: CourtTable) -> Flow:
        person, hearing = table.state.court.people.get(self.who), table.tables.hearing
        if person is None or table.result == "flee":
            return None
        alibi = table.tables.justice.alibi if table.result == "alibi" else 0
        working = [f"The bribe adds {self.bribe} (F23)."] if self.bribe else []
        working += [f"An Alibi card counts {signed(alibi)}."] if alibi else []
        rolled = hearing.roll(table, self.bribe + alibi)
        effects = [effect.do for effect in rolled.row.effects]
        # A trial has a headline of its own.
        weigh = minor if effects == ["trial"] else bad if effects else good

        def news(lost: str) -> News:
            return about(person, weigh, f"was {rolled.row.label.lower()} at a hearing{lost}")

        return call(*read_row(table, person, hearing, rolled, "FH5", working, news=news))


class Summons(Decision[CourtTable, View], name="summons"):
    who: str
    bribe: int = 0
    may_flee: bool = True

    def title(self) -> str:
        return "Summoned to a hearing"

    def offers(self, view: View) -> Sequence[Offer]:
        hearing, numbers, name = view.tables.hearing, view.tables.justice, view.court.people[self.who].name
        flight = f"{name} loses any office and stays abroad until pardoned. It costs {numbers.flight_pp} PP."
        alibi = Offer("alibi", "Play an Alibi", help=odds_in_words(hearing, self.bribe + numbers.alibi), rule="FH5")
        return [
            Offer(
                "stand",
                "Face the hearing",
                help=f"{name} is summoned. {odds_in_words(hearing, self.bribe)}",
                rule="FH5",
            ),
            *([alibi] if "alibi" in view.mine.hand else []),
            *([Offer("flee", "Flee abroad", help=flight, rule="FH5")] if self.may_flee else []),
        ]

    def about(self) -> Mapping[str, Any]:
        return {"who": self.who, "bribe": self.bribe}

    def standing(self, table: CourtTable) -> Move | None:
        answer = table.state.secrets[self.seat].standing.hearing
        stand = self.default(look(table, self.seat))
        return {"stand": stand, "flee": Move(verb="flee") if self.may_flee else stand}.get(answer)

    def default(self, view: View) -> Move:
        return stand_firm(view)

    def answer(self, table: CourtTable, move: Move) -> Flow:
        person = table.state.court.people[self.who]
        if move.verb == "alibi":
            spend(table, self.seat, "alibi")
            tell(table, f"{person.name} produces an alibi.", "FH5", person)
        elif move.verb == "flee":
            post = f", giving up the post of {table.tables.offices[person.office].name}" if person.office else ""
            vacancy, person.fled_bribe = confine(table, person, "fugitive"), self.bribe
            lost, place = gain(table, self.seat, -table.tables.justice.flight_pp), table.tables.place(person.place)
            text = f"{person.name} does not wait for the hearing, and flees to {place}{lost}.{vacancy}"
            tell(table, text, "FH5", person, news=about(person, grave, f"fled a hearing to {place}{post}{lost}"))
        return done(move.verb)


def stand_firm(view: View) -> Move:
    return Move(verb="alibi" if "alibi" in view.mine.hand else "stand")


class Trial(Step[CourtTable], name="trial"):
    who: str
    sentence: list[Befall] = []

    def start(self, table: CourtTable) -> Flow:
        court = table.state.court
        holders = court.holders()
        judge = next(
            (holders[key] for key, each in table.tables.offices.items() if each.judges and key in holders), None
        )
        if judge and judge.house and judge.house != court.people[self.who].house:
            return call(Lean(seat=judge.house, who=self.who), then=self.judge)
        return call(then=self.judge)

    def judge(self, table: CourtTable) -> Flow:
        person, trial = table.state.court.people.get(self.who), table.tables.trial
        if person is None:
            return None
        rolled = trial.roll(table, table.result or 0)
        news = verdict(person, rolled.row)
        self.sentence = read_row(table, person, trial, rolled, "FH5", news=lambda _: news)
        is_grave = any(step.effect.do in GRAVE for step in self.sentence)
        if is_grave and person.house and would_bribe(table, person.house, "pardon"):
            return call(BuyPardon(seat=person.house, who=self.who), then=self.punish)
        return call(*self.sentence)

    def punish(self, table: CourtTable) -> Flow:
        return None if table.result else call(*self.sentence)


class Lean(Decision[CourtTable, View], name="lean-on-trial"):
    who: str

    def title(self) -> str:
        return "Lean on a trial"

    def offers(self, view: View) -> Sequence[Offer]:
        most, name = view.tables.justice.most_lean, view.court.people[self.who].name
        shift = Number("by", "Shift", -most, most, help="Higher is harsher.", initial=0)
        help = f"Your house holds Justice, and {name} is in the dock. Left alone: {odds_in_words(view.tables.trial, 0)}"
        return [Offer("lean", "Lean on the judges", [shift], help=help, rule="FH5")]

    def about(self) -> Mapping[str, Any]:
        return {"who": self.who}

    def standing(self, table: CourtTable) -> Move | None:
        answer, most = table.state.secrets[self.seat].standing.trial, table.tables.justice.most_lean
        rival = table.state.court.people[self.who].house is not None
        shift = {"harsh": most if rival else 0, "fair": 0, "lenient": -most}.get(answer)
        return None if shift is None else Move(verb="lean", args={"by": shift})

    def default(self, view: View) -> Move:
        return Move(verb="lean", args={"by": 0})

    def answer(self, table: CourtTable, move: Move) -> Flow:
        court, shift = table.state.court, move["by"]
        noble, person = court.noble(self.seat), court.people[self.who]
        if shift:
            wish = "severity" if shift > 0 else "mercy"
            text = f"{noble.name} has a word with {person.name}'s judges, and recommends {wish} ({signed(shift)})."
            news = about(person, notable, f"had {noble.name} lean on the judges for {wish}")
            news[self.seat] = notable(f"You leaned on {person.name}'s judges for {wish}")
            tell(table, text, "FH5", noble, person, news=news)
        return done(shift)


@handles("fine")
def _fine(table: CourtTable, person: Person, blow: Befall) -> Flow:
    purse = table.state.court.houses[person.house].ip if person.house else 0
    paid = gain(table, person.house, ip=-(purse * blow.effect.amount // 100))
    tell(table, f"{person.name} pays the fine{paid}.", "FH5", person)


@handles("banish")
def _banish(table: CourtTable, person: Person, blow: Befall) -> Flow:
    news = _unseating(table, person, " on being banished")
    vacancy = confine(table, person, "banished", blow.effect.amount)
    place, term = table.tables.place(person.place), counted(blow.effect.amount, "turn")
    tell(table, f"{person.name} is banished to {place} for {term}.{vacancy}", "FH5", person, news=news)


@handles("jail")
def _jail(table: CourtTable, person: Person, blow: Befall) -> Flow:
    news = _unseating(table, person, " on being jailed")
    vacancy = confine(table, person, "jailed", blow.effect.amount)
    text = f"{person.name} goes to the fortress for {counted(blow.effect.amount, 'turn')}.{vacancy}"
    tell(table, text, "FH5", person, news=news)


def _unseating(table: CourtTable, person: Person, why: str) -> News:
    return lost_post(person, table.tables.offices[person.office].name if person.office else None, why)


@handles("execute")
def _execute(table: CourtTable, person: Person, blow: Befall) -> Flow:
    kill(table, person, f"{person.name} goes to the block.", "FH5", "was executed")
