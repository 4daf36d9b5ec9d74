"""The free activities that a table can hand out (F11)."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, cast

from courts.rules import targets
from courts.rules.activities import expose, marry, turn_coat
from courts.rules.cards import steal
from courts.rules.chronicle import tell
from courts.rules.headlines import about
from courts.rules.results import Befall, befall, handles
from courts.rules.state import SEA, Person
from courts.rules.view import CourtTable, View, look
from courts.rules.worth import threat, worth_of
from tabletop.fields import Choice, Option
from tabletop.news import bad, good, notable
from tabletop.offers import Move, Offer
from tabletop.steps import Decision, Flow, call

Free = Literal["proposal", "intrigue", "expose", "denounce", "treachery"]


class Chance(NamedTuple):
    verb: str
    label: str
    targets: Callable[[View], list[Person]]
    wasted: str


def _turnable_if_there_is_room(view: View) -> list[Person]:
    return targets.turnable(view) if view.room(view.me) > 0 else []


CHANCES: dict[Free, Chance] = {
    "proposal": Chance("marry", "Marry", targets.matches, "can make no match"),
    "intrigue": Chance("intrigue", "Steal a card", targets.card_holders, "finds no card to steal"),
    "expose": Chance("expose", "Expose a scandal", targets.accusable, "has nobody to expose"),
    "denounce": Chance(
        "denounce", "Send a rival's ally to a hearing", targets.accusable_allies, "has nobody to accuse"
    ),
    "treachery": Chance("turn", "Turn a rival's ally", _turnable_if_there_is_room, "can take in no turncoat"),
}


@handles(*CHANCES)
def _free_activity(table: CourtTable, person: Person, blow: Befall) -> Flow:
    kind = cast(Free, blow.effect.do)
    if not person.house or person.rank != "noble":
        return None
    if not CHANCES[kind].targets(look(table, person.house)):
        text = f"{person.name} {CHANCES[kind].wasted}, and the moment passes."
        news = about(person, notable, f"could not use a free chance to {CHANCES[kind].label.lower()}")
        tell(table, text, "F11", person, news=news)
        return None
    return call(FreeActivity(seat=person.house, kind=kind))


class FreeActivity(Decision[CourtTable, View], name="free-activity"):
    kind: Free

    def title(self) -> str:
        return f"A free activity: {CHANCES[self.kind].label.lower()}"

    def offers(self, view: View) -> Sequence[Offer]:
        chance = CHANCES[self.kind]
        people = [Option(each.key, view.title(each), describe(view, each)) for each in chance.targets(view)]
        help = "It costs nothing and needs no roll, but it is now or never."
        take = [Offer(chance.verb, chance.label, [Choice("who", "Who", people)], help=help, rule="F11")]
        return [*(take if people else []), Offer("decline", "Let the moment pass", rule="F11")]

    def about(self) -> dict[str, str]:
        return {"kind": self.kind}

    def standing(self, table: CourtTable) -> Move | None:
        answer = table.state.secrets[self.seat].standing.free
        return {"take": self.default(look(table, self.seat)), "decline": Move(verb="decline")}.get(answer)

    def default(self, view: View) -> Move:
        return best_use(view, self.kind)

    def answer(self, table: CourtTable, move: Move) -> Flow:
        court = table.state.court
        noble = court.noble(self.seat)
        target = None if move.verb == "decline" else court.people[move["who"]]
        # A captain is turned in secret (F14), so to the court that must look like declining.
        if target is None or (self.kind == "treachery" and target.place == SEA):
            tell(table, f"{noble.name} lets the moment pass.", "F11", noble)
        if target is None:
            return None
        if self.kind == "expose":
            return expose(table, self.seat, target, "F11")
        if self.kind == "denounce":
            text = f"{noble.name} lays papers about {target.name} before the magistrates."
            news = about(target, bad, f"was denounced by {noble.name}") | about(noble, good, f"denounced {target.name}")
            tell(table, text, "F11", noble, target, news=news)
            return call(befall(target, "hearing", "F11"))
        if self.kind == "proposal":
            marry(table, self.seat, target)
        elif self.kind == "treachery":
            turn_coat(table, self.seat, target, "F11")
        elif target.house:
            steal(table, self.seat, target.house, "F11")


def describe(view: View, person: Person) -> str:
    ally = f", with {view.court.noble(person.house).name}" if person.house and person.rank != "noble" else ""
    return f"Status {view.status(person)}, Ability {person.ability}{ally}"


def best_use(view: View, kind: Free) -> Move:
    def appeal(person: Person) -> float:
        if kind == "proposal":
            return worth_of(view, person) + person.status / 4
        return threat(view, person.house) * (1 + 2 * person.counselor if kind == "intrigue" else worth_of(view, person))

    people = CHANCES[kind].targets(view)
    return Move(verb=CHANCES[kind].verb, args={"who": max(people, key=appeal).key}) if people else Move(verb="decline")
