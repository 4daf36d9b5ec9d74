"""What the bot expects from each activity and counsel, in points of power."""

from courts.rules.counsel import Counsel
from courts.rules.effects import Effect
from courts.rules.menu import Activity, menu
from courts.rules.state import HOME, SEA, Person
from courts.rules.strength import backing, crown_strength, usurper_strength
from courts.rules.tables import PRIVATEERING
from courts.rules.view import View
from courts.rules.worth import threat, worth_of
from tabletop.odds import chance_to_beat
from tabletop.roll_tables import Row
from tabletop.sums import total

WIN = 22.0
MOST_SUITED = 5


class Appraisal:
    def __init__(self, view: View) -> None:
        self.view, self.court, self.tables = view, view.court, view.tables
        house, noble = view.house, view.noble
        self.turns_left = view.options.turns - view.court.turn
        self.future = min(1, self.turns_left / 4)
        self.room = view.room(view.me)
        self.pp = (
            0.1 + self.future * (0.3 if self.room < 1 else 0.15 if self.room < 3 else 0.03) + 0.2 * (self.room < 0)
        )
        self.ip = 0.01 + self.future * (
            0.5 if house.ip < 3 else 0.36 if house.ip < 9 else 0.22 if house.ip < 14 else 0.08
        )
        self.card = 0.6 * self.future
        # A lost office can often be won back at the next council.
        self.post = self.office_worth(noble.office, noble) * (1 - self.future / 3) if noble.office else 0
        self.trial = (
            0.45 * (self.post + 2.5 * self.future) + 0.15 * house.ip * self.ip + 0.08 * (house.pp * self.pp + 3)
        )
        self.hearing = 0.3 * (self.post + 3 * self.pp) + 0.28 * self.trial
        self.claimants = [person for person in view.court.allies(view.me) if person.rank == "royal"]
        self.effects = self._effects()

    def office_worth(self, key: str, holder: Person) -> float:
        office = self.tables.offices[key]
        worth = office.power + office.income * min(self.turns_left, 5) * 0.12
        worth += sum(goal.points for goal in self.view.house.goals if goal.kind == "office" and goal.office == key)
        if holder.rank == "noble":
            worth += office.status * (1 + self.future / 2) - (3 * self.future if office.country != HOME else 0)
        return worth

    def accusation(self, bribe: int = 0) -> float:
        status = self.view.status(self.view.noble)
        sticks = sum(face == 6 or face + bribe > status for face in range(1, 7)) / 6
        return sticks * self.hearing * (1 + 0.35 * bribe) + (1 - sticks) * self.pp

    def _effects(self) -> dict[str, float]:
        return {
            "card": self.card,
            "counter": 0.3 * self.future,
            "robbed": -self.card,
            "gout": -self.future,
            "lose-office": -self.post,
            "lose-post": -(self.post or 2.5),
            "duel": -0.6,
            "scandal": -(2.7 * self.pp + self.post / 6),
            "accused": -self.accusation(),
            "hearing": -self.hearing,
            "trial": -self.trial,
            "proposal": 0 if self.view.house.spouse else 4,
            "intrigue": 1.4 * self.card,
            "expose": 0.7,
            "denounce": 1.2,
            "treachery": 5 if self.room > 0 else 0,
        }

    def effect(self, effect: Effect) -> float:
        if effect.do in ("pp", "ip"):
            return effect.amount * (self.pp if effect.do == "pp" else self.ip)
        return self.effects.get(effect.do, 0)

    def person(self, person: Person) -> float:
        """What winning someone over would bring."""
        if person.rank != "royal":
            return worth_of(self.view, person) + (self.future * 0.7 if person.office else 0)
        heir = person.key == self.court.line[0]
        urgent = self.court.ruler not in (None, self.view.me) and not self.claimants
        hope = (0.5 if self.claimants else 2) + heir * (4 if self.court.ill else 1.5)
        return worth_of(self.view, person) + self.future * hope + 4 * urgent

    def activity(self, activity: Activity) -> float:
        if activity.kind == PRIVATEERING:
            gained = self._voyage(activity)
        elif activity.kind in self.tables.pastimes:
            gained = self._pastime(activity.kind)
        elif activity.target:
            gained = self._scheme(activity, activity.target)
        else:
            gained = self._travel(activity)
        return gained - activity.cost * self.ip

    def _pastime(self, key: str) -> float:
        """A bad start can be dropped and a good one followed up, so a roll is worth more than its mean."""
        pastime, modifier = self.tables.pastimes[key], self.view.house.modifiers.get(key, 0)
        offices = sum(person.office is not None for person in self.court.members(self.view.me))
        favour = self.tables.counsels.audience_bonus * (0.2 + 0.1 * offices) * (self.turns_left > 0)

        def worth(row: Row[Effect]) -> float:
            return sum(self.effect(effect) for effect in row.effects) + favour * pastime.wins_favour(row)

        now = pastime.mean(worth, modifier)
        if modifier < 0 or not any(row.modifier for row in pastime.rows):
            return now
        best = pastime.mean(worth, self.tables.printed.most_modifier)
        return now + 0.3 * self.future * (best - now)

    def _voyage(self, activity: Activity) -> float:
        problems = [self.tables.problems[key] for key in self.court.problems]
        lasting = sum(problem.solved_on - 4 for problem in problems if problem.privateers)
        return (5 + lasting) * self.ip * (self.turns_left > 2) - (0.2 if activity.agent else 0)

    def _scheme(self, activity: Activity, target: Person) -> float:
        view, chance = self.view, activity.attempt.chance if activity.attempt else 1
        harm = threat(view, target.house) if target.house else 0
        match activity.kind:
            case "recruit" | "court" | "treachery":
                if target.place == SEA:
                    return 0
                return chance * (self.person(target) + harm * worth_of(view, target) - 1.5 * self.pp * self.future)
            case "propose":
                return chance * (self.person(target) + target.status * self.pp) - (1 - chance) * self.pp
            case "intrigue":
                counselor = target.counselor / (view.hands[target.house or ""] + 1)
                return chance * (1 + harm) * (self.card + 3 * counselor)
            case "expose":
                return harm * (0.7 + self._loss(target) / 6)
            case "duel":
                fatal, lead = self.tables.duels.fatal_margin, view.noble.ability - target.ability
                kills, dies = chance_to_beat(lead - fatal + 1, 1), chance_to_beat(1 - lead - fatal, 1)
                return kills * harm * self._loss(target) + 0.6 * lead * self.pp - dies * (self.post + 6)
            case "assassinate":
                caught = self.trial if activity.agent is view.noble else 0.5
                return chance * self._death(target, harm) - (1 - chance) * caught - self.accusation()
        return self._rising()

    def _loss(self, target: Person) -> float:
        return worth_of(self.view, target) + (self.view.status(target) - 2 if target.rank == "noble" else 0)

    def _death(self, target: Person, harm: float) -> float:
        court, me = self.court, self.view.me
        if target.key != court.monarch:
            return harm * self._loss(target)
        heir = court.people[court.line[0]].house
        return (self._throne() if heir == me else 0) + (self._danger() if heir != court.ruler else 0)

    def _throne(self) -> float:
        in_time = self.turns_left + 1 >= self.tables.house.turns_to_hold
        return 0.6 * WIN if in_time else self.tables.power.monarch - self.tables.power.royal

    def _danger(self) -> float:
        """What it is worth to end a rival's hold on the monarch."""
        return 0 if self.court.ruler in (None, self.view.me) else WIN * (0.2 + 0.2 * self.court.reign)

    def _rising(self) -> float:
        view = self.view
        lead = total(usurper_strength(view, view.me, view.mine.hand.count("support"))) - total(crown_strength(view))
        for seat in view.rivals:
            weight = backing(view, seat, view.hands[seat] // 3)
            lead += weight if self.court.ruler not in (None, seat) else -weight
        chance = chance_to_beat(lead, 2)
        stake = (self.trial + self.tables.power.royal) * (0.2 if self.court.reign > 1 else 1)
        return chance * (self._throne() + self._danger()) - (1 - chance) * stake

    def _travel(self, activity: Activity) -> float:
        pretender = self.court.people[self.court.pretender]
        if activity.agent is self.view.noble:
            wanted = self.hearing if self.view.noble.plight else 0
            return 3 * self.future - wanted if activity.place == HOME else -2
        claimed = pretender.key in self.view.mine.counters and pretender.house != self.view.me
        return self.future * (activity.place == pretender.place and claimed) - 0.2

    def counsel(self, counsel: Counsel, speaker: Person) -> float:
        view, target = self.view, counsel.target
        mine, harm = target.house == view.me, threat(view, target.house)
        if counsel.kind == "honour":
            rises = target.status < self.tables.house.most_status
            gained = self.tables.counsels.honour_pp * self.pp + rises * (1.5 if target.rank == "noble" else 0.1)
            gained = gained if mine else -1
        elif counsel.kind in ("pardon", "recall"):
            gained = (3 * self.future if target.rank == "noble" else 0.3) if mine else -1
        else:
            opening = 0.8 if target.office and self.turns_left else 0
            gained = harm * (self._loss(target) - 1) + opening
            if counsel.kind == "inquiry":
                gained *= 0.6 if "evidence" in view.mine.hand else 0.15
        return gained * counsel.attempt(view, speaker).chance


def suited(view: View) -> list[Activity]:
    """The best of each of a few kinds, as the bot values them."""
    appraisal = Appraisal(view)
    best: dict[str, Activity] = {}
    for activity in sorted((each for each in view.once(menu) if not each.barred), key=appraisal.activity, reverse=True):
        best.setdefault(activity.kind, activity)
    return list(best.values())[:MOST_SUITED]
