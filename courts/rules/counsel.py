"""Counselling the monarch, through one's own officer or a bought one."""

from collections.abc import Iterator
from typing import NamedTuple

from courts.rules import targets
from courts.rules.attempts import Attempt, Parts, percent
from courts.rules.cards import spend
from courts.rules.chronicle import tell
from courts.rules.fortunes import gain, raise_status, set_free, unseat
from courts.rules.headlines import News, about, lost_post, whom
from courts.rules.results import befall
from courts.rules.state import Person
from courts.rules.view import CourtTable, View, look
from tabletop.fields import Option
from tabletop.news import bad, good, notable, triumph
from tabletop.steps import Flow, Step, call

VERBS = {
    "honour": "honour",
    "dismiss": "dismiss",
    "inquiry": "order an inquiry into",
    "pardon": "pardon",
    "recall": "recall",
}


class Counsel(NamedTuple):
    kind: str
    target: Person

    @property
    def key(self) -> str:
        return f"{self.kind}-{self.target.key}"

    def attempt(self, view: View, speaker: Person) -> Attempt:
        numbers = view.tables.counsels
        parts: Parts = (("Status", view.status(speaker)),)
        if self.kind not in ("pardon", "recall"):
            parts += (("their Status", -view.status(self.target)),)
        if self.kind == "inquiry" and "evidence" in view.mine.hand:
            parts += (("Evidence card", numbers.evidence_bonus),)
        if speaker.house and speaker.house == view.court.ruler:
            parts += (("the ruling house", numbers.throne_bonus),)
        if view.court.in_favour(speaker.house):
            parts += (("in favour", numbers.audience_bonus),)
        if self.kind in ("dismiss", "inquiry") and view.court.in_favour(self.target.house):
            parts += (("their house is in favour", -numbers.audience_bonus),)
        return Attempt(getattr(numbers, self.kind), parts)

    def option(self, view: View, speaker: Person | None) -> Option:
        odds = percent(self.attempt(view, speaker).chance) if speaker else ""
        return Option(self.key, f"{VERBS[self.kind].capitalize()} {view.title(self.target)}", odds)


def counsels(view: View) -> list[Counsel]:
    return list(_fitting(view))


def _fitting(view: View) -> Iterator[Counsel]:
    people = view.court.people.values()
    for person in people:
        mine = person.house == view.me and person.rank == "courtier"
        if (mine or person.rank == "noble") and not person.plight:
            yield Counsel("honour", person)
    yield from (Counsel("dismiss", person) for person in people if person.office and person.house != view.me)
    yield from (Counsel("inquiry", person) for person in targets.accusable(view))
    yield from (Counsel("pardon", person) for person in people if person.plight in ("jailed", "fugitive"))
    yield from (Counsel("recall", person) for person in people if person.plight == "banished")


def find_counsel(view: View, key: str) -> Counsel | None:
    return next((counsel for counsel in _fitting(view) if counsel.key == key), None)


def spokesman(view: View) -> Person | None:
    """Whoever in the house may counsel and has the highest Status."""
    return max((each for each in view.court.members(view.me) if each.may_counsel), key=view.status, default=None)


def urge(table: CourtTable, seat: str, speaker: Person, counsel: Counsel, rule: str, in_the_dock: bool = False) -> bool:
    """Put a counsel to the monarch, and tell whether it is heeded."""
    court, target = table.state.court, counsel.target
    tried = counsel.attempt(look(table, seat), speaker).roll(table, "counsel")
    name = f"{target.him}, of all people" if target is speaker else target.name
    text = f"{speaker.name} urges {court.name(court.people[court.monarch])} to {VERBS[counsel.kind]} {name}"
    text += ", and is heeded." if tried.won else ", but is not heeded."
    verb, weigh = VERBS[counsel.kind], good if tried.won else bad
    answer = "was heeded" if tried.won else "was not heeded"
    news = {target.house: notable(f"{speaker.name}'s counsel to {verb} {whom(target)} {answer}")}
    news[seat] = weigh(f"Your counsel to {verb} {whom(target) if target.house == seat else target.name} {answer}")
    if tried.won and counsel.kind != "inquiry" and target.house:
        del news[target.house]  # What is granted has its own headline.
    if tried.won and in_the_dock:
        news = about(target, triumph, "was pardoned for a bribe, and the sentence was set aside")
    tell(table, text, rule, speaker, target, working=[tried.working], dice=[tried.dice], news=news)
    return tried.won


class GiveCounsel(Step[CourtTable], name="counsel"):
    """`official` is a bought neutral who speaks in place of the house's own spokesman."""

    seat: str
    key: str
    official: str | None = None

    def start(self, table: CourtTable) -> Flow:
        view = look(table, self.seat)
        speaker = view.court.people[self.official] if self.official else spokesman(view)
        counsel = find_counsel(view, self.key)
        if not speaker or not counsel:
            why = "it no longer fits" if speaker else "nobody in the house may now counsel"
            mark = bad(f"Your counsel was not given: {why}")
            table.whisper(f"{view.noble.name}'s counsel is not given: {why}.", self.seat, rule="FH4", news=mark)
            return None
        heeded = urge(table, self.seat, speaker, counsel, "F25" if self.official else "FH4")
        evidence = counsel.kind == "inquiry" and spend(table, self.seat, "evidence")
        if heeded and counsel.kind == "inquiry":
            return call(befall(counsel.target, "hearing" if evidence else "accused", "FH4"))
        if heeded:
            fate, news = _grant(table, counsel, speaker)
            tell(table, f"{counsel.target.name} {fate}.", "FH4", counsel.target, news=news)


def _grant(table: CourtTable, counsel: Counsel, speaker: Person) -> tuple[str, News]:
    target = counsel.target
    if counsel.kind == "dismiss":
        office = unseat(table, target)
        return f"is dismissed as {office}", lost_post(target, office, f", on {speaker.name}'s counsel")
    if counsel.kind == "honour":
        prestige = gain(table, target.house, table.tables.counsels.honour_pp)
        rise = raise_status(table, target)
        news = about(target, good, f"was honoured{', and rose in Status' if rise else ''}{prestige}")
        return f"is given a ribbon{rise}{prestige}", news
    set_free(target)
    if counsel.kind == "pardon":
        return "is pardoned, and returns to court", about(target, good, "was pardoned")
    return "is recalled from exile", about(target, good, "was recalled from exile")
