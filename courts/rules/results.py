"""Carries out a row's effects. Results call other results, so each rule enters its own in `HANDLERS`."""

from collections.abc import Callable, Sequence

from courts.rules.cards import draw_card, draw_counter, steal
from courts.rules.chronicle import story, tell
from courts.rules.effects import Does, Effect
from courts.rules.fortunes import gain, unseat
from courts.rules.headlines import News, about, lost_post, row_news
from courts.rules.state import Person
from courts.rules.view import CourtTable
from tabletop.news import bad
from tabletop.roll_tables import Rolled, RollTable
from tabletop.steps import Flow, Step, call


class Befall(Step[CourtTable], name="befall"):
    """One effect on one person, unless an earlier one has killed them. `bribe` is what counts against them (F23)."""

    who: str
    effect: Effect
    rule: str
    bribe: int = 0

    def start(self, table: CourtTable) -> Flow:
        person = table.state.court.people.get(self.who)
        return HANDLERS[self.effect.do](table, person, self) if person else None


Handler = Callable[[CourtTable, Person, Befall], Flow]
HANDLERS: dict[Does, Handler] = {}


def handles(*effects: Does) -> Callable[[Handler], Handler]:
    def enter(handler: Handler) -> Handler:
        HANDLERS.update(dict.fromkeys(effects, handler))
        return handler

    return enter


def befall(person: Person, do: Does, rule: str, bribe: int = 0) -> Befall:
    return Befall(who=person.key, effect=Effect(do=do), rule=rule, bribe=bribe)


def read_row(
    table: CourtTable,
    person: Person,
    rows: RollTable[Effect],
    rolled: Rolled[Effect],
    rule: str,
    working: Sequence[str] = (),
    captain: str = "",
    news: Callable[[str], News] | None = None,
) -> list[Befall]:
    """Tell a row, with its PP and IP paid in the same breath. Gives the steps for its other effects.

    `news` is given those PP and IP in words, for a row that needs a headline of its own.
    """
    effects = rolled.row.effects
    pp, ip = (sum(effect.amount for effect in effects if effect.do == unit) for unit in ("pp", "ip"))
    tale = story(table, rolled, person, captain) or f"{person.name} rolls the dice"
    gained = gain(table, person.house, pp, ip)
    text = f"{tale}. {rows.name}: {rolled.row.label}{gained}."
    marks = news(gained) if news else row_news(person, rows.name, rolled.row, gained)
    row = (rows.name, rolled.row.low)
    tell(table, text, rule, person, working=[rolled.working, *working], dice=[rolled.dice], row=row, news=marks)
    return [Befall(who=person.key, effect=effect, rule=rule) for effect in effects if effect.do not in ("pp", "ip")]


@handles("card", "counter")
def _draw(table: CourtTable, person: Person, blow: Befall) -> Flow:
    if person.house:
        (draw_card if blow.effect.do == "card" else draw_counter)(table, person.house, blow.rule)


@handles("robbed")
def _lose_a_card_to_the_left(table: CourtTable, person: Person, blow: Befall) -> Flow:
    if person.house:
        order = table.state.court.order
        steal(table, order[(order.index(person.house) + 1) % len(order)], person.house, blow.rule)


@handles("gout")
def _gout(table: CourtTable, person: Person, blow: Befall) -> Flow:
    court = table.state.court
    if person.house and person.rank == "noble":
        court.houses[person.house].gout = court.turn + 1
        text = f"{person.name} will be laid up with gout next turn, and have one activity fewer."
        news = about(person, bad, f"got gout, and lose an activity in turn {court.turn + 1}")
        tell(table, text, "FH6", person, news=news)


@handles("lose-office", "lose-post")
def _lose_post(table: CourtTable, person: Person, blow: Befall) -> Flow:
    if office := unseat(table, person):
        tell(table, f"{person.name} is no longer {office}.", blow.rule, person, news=lost_post(person, office))
    elif blow.effect.do == "lose-post" and person.counselor:
        person.counselor = False
        tell(table, f"{person.name} is no longer a Counselor.", blow.rule, person, news=lost_post(person, "Counselor"))


@handles("scandal")
def _scandal(table: CourtTable, person: Person, blow: Befall) -> Flow:
    scandal = table.tables.scandal
    return call(*read_row(table, person, scandal, scandal.roll(table), "FH6"))
