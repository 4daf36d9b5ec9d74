"""The game from the nobles' arrival to its end."""

from collections.abc import Mapping, Sequence

from courts.rules.cards import deal, draw_card, draw_counter, hand_in_words
from courts.rules.cast import christen
from courts.rules.chronicle import tell
from courts.rules.council import Council
from courts.rules.facts import Fortune, Reckoning
from courts.rules.fortunes import enlist, gain, set_free
from courts.rules.headlines import about
from courts.rules.plans import Plans
from courts.rules.problems import draw_problem
from courts.rules.state import HOME, SEA, Person
from courts.rules.view import CourtTable, View, look
from courts.rules.voyages import Sail
from courts.rules.worth import worth_of
from tabletop.fields import Choice, Option, Text
from tabletop.news import bad, good, grave, minor, notable, triumph
from tabletop.offers import Move, Offer
from tabletop.seats import PUBLIC
from tabletop.standings import Score, Standings
from tabletop.steps import Flow, Step, Window, call
from tabletop.sums import added
from tabletop.wording import counted, listed


class Arrival(Window[CourtTable, View], name="arrival"):
    def start(self, table: CourtTable) -> Flow:
        table.phase, court = "Arrival at court", table.state.court
        monarch, pretender = court.people[court.monarch], court.people[court.pretender]
        line = listed([court.name(court.people[key]) for key in court.line])
        year, holders = court.realm.year if court.realm else None, court.holders()
        text = (
            f"{'' if year is None else f'It is {year}. ' if year >= 0 else f'It is {-year} BC. '}"
            f"{court.name(monarch)} reigns in {table.tables.place(HOME)}. Next in line: {line}. "
            f"{court.name(pretender)} waits in {table.tables.place(pretender.place)}"
            f"{'' if holders else ', and every office is vacant'}."
        )
        tell(table, text, "FH1", monarch, pretender, *(court.people[key] for key in court.line))
        neutrals = [person for person in court.members(None) if person.rank != "royal"]
        tell(
            table, f"The anterooms hold {len(neutrals)} courtiers and henchmen in search of a patron.", "FH1", *neutrals
        )
        if holders:
            posts = [f"{person.name} is {table.tables.offices[key].name}" for key, person in holders.items()]
            tell(table, f"{listed(posts)}.", "FH10")
        if troubles := [table.tables.problems[key].name for key in court.problems]:
            tell(table, f"The realm already has its troubles: {listed(troubles)}.", "FH10")
        return self.ask()

    def title(self) -> str:
        return "Present your noble"

    def awaited(self, table: CourtTable) -> Sequence[str]:
        return table.players

    def offers(self, view: View) -> Sequence[Offer]:
        barred = "may not swashbuckle in this campaign" if view.options.men_swashbuckle else ""
        sexes = [Option("male", "A lord"), Option("female", "A lady", barred)]
        fields = [
            Choice("sex", "Lord or lady", sexes, initial=view.noble.sex),
            Text("name", "Name", longest=40, initial=view.noble.name),
        ]
        return [Offer("present", "Present your noble", fields, rule="FH1")]

    def default(self, view: View) -> Move:
        return Move(verb="present", args={"sex": view.noble.sex, "name": view.noble.name})

    def resolve(self, table: CourtTable, orders: Mapping[str, Move]) -> Flow:
        court = table.state.court
        for seat in court.order:
            order = orders.get(seat) or self.default(look(table, seat))
            noble = christen(table.state, seat, order["name"], order["sex"])
            allies = court.allies(seat)
            where = "heel" if all(each.rank == "henchman" for each in allies) else "side"
            heel = f", with {listed([court.name(each) for each in allies])} at {noble.his} {where}" if allies else ""
            news = about(noble, notable, f"was presented at court as {noble.name}")
            tell(table, f"{noble.name} is presented at court{heel}.", "FH1", noble, *allies, news=news)
            if cards := [deal(table, seat, counselors=False) for _ in range(table.tables.start.cards)]:
                hand = hand_in_words(cards)
                table.whisper(f"{noble.name} brings {hand}.", seat, rule="FH1", news=minor(f"You hold {hand}"))
        reckon(table, "The houses take their places." if table.scenario else "The houses start level.")
        return call(Turn())


class Turn(Step[CourtTable], name="turn"):
    def start(self, table: CourtTable) -> Flow:
        court = table.state.court
        court.turn += 1
        court.bought = {}
        if court.turn > 1:
            court.order = court.order[1:] + court.order[:1]
        table.phase = f"Turn {court.turn}: the council"
        for _ in range(table.tables.house.problems_a_turn):
            draw_problem(table)
        return call(Council(), then=self.open_turns)

    def open_turns(self, table: CourtTable) -> Flow:
        steps = (step for seat in table.state.court.order for step in (Sail(seat=seat), Morning(seat=seat)))
        return call(*steps, then=self.plan)

    def plan(self, table: CourtTable) -> Flow:
        table.phase = f"Turn {table.state.court.turn}: plans"
        return call(Plans(), then=self.end)

    def end(self, table: CourtTable) -> Flow:
        court = table.state.court
        for person in court.people.values():
            if person.until and person.until <= court.turn:
                set_free(person)
                text = f"{person.name} has served {person.his} sentence, and is back at court."
                tell(table, text, "FH5", person, news=about(person, good, "came back to court, the sentence served"))
        for seat in court.order:
            _shed_followers(table, seat)
        court.reign = court.reign + 1 if court.ruler else 0
        reckon(table, f"Turn {court.turn} ends.")
        if court.ruler:
            noble, needed = court.noble(court.ruler), table.tables.house.turns_to_hold
            text = f"{noble.name} has ruled through {court.name(court.people[court.monarch])}"
            if court.reign >= needed:
                text += f" for {counted(needed, 'turn')}, and is master of {table.tables.place(HOME)}."
                table.finish([court.ruler], text, rule="FH7")
                return None
            held = f"{counted(court.reign, 'turn')} of the {needed} that would win"
            news = {
                PUBLIC: bad(f"{noble.name} has held the throne for {held}", "reign"),
                court.ruler: triumph(f"You have held the throne for {held}", "reign"),
            }
            tell(table, f"{text} for {held}.", "FH7", noble, news=news)
        if court.turn < table.options.turns:
            return self.start(table)
        _finish_on_power(table)


class Morning(Step[CourtTable], name="morning"):
    seat: str

    def start(self, table: CourtTable) -> Flow:
        view = look(table, self.seat)
        parts = [("estates", table.tables.house.estate)]
        offices = [table.tables.offices[person.office] for person in view.court.members(self.seat) if person.office]
        parts += [(office.name, office.income) for office in offices]
        dues = gain(table, self.seat, ip=view.income(self.seat))
        text, news = (
            f"{view.noble.name} collects {view.noble.his} dues{dues}.",
            minor(f"You collected your dues{dues}", "dues"),
        )
        table.tell(text, rule="FH2", seat=self.seat, working=[added(parts)], news=news)
        for _ in range(table.tables.house.cards_a_turn):
            draw_card(table, self.seat, "FH3")
        for _ in range(table.tables.house.counters_a_turn):
            draw_counter(table, self.seat, "FH3")


def drifting(view: View) -> list[Person]:
    """Who would leave if the turn ended now. A captain at sea counts against the limit, and can't leave (F14)."""
    ashore = [person for person in view.court.followers(view.me) if person.place != SEA]
    return sorted(ashore, key=lambda person: worth_of(view, person))[: max(0, -view.room(view.me))]


def _shed_followers(table: CourtTable, seat: str) -> None:
    view = look(table, seat)
    for person in drifting(view):
        news = {seat: grave(f"With too little PP, you lost {view.title(person)}")}
        enlist(table, person, None)
        text = f"{view.court.name(person)} drifts away from {view.noble.name}, whose name is not what it was."
        working = [f"{view.house.pp} PP keep {counted(view.limit(seat), 'follower')}."]
        tell(table, text, "FH1", view.noble, person, working=working, news=news)


def reckon(table: CourtTable, text: str) -> None:
    view, court = look(table), table.state.court
    powers = view.powers
    houses = {seat: Fortune(pp=house.pp, ip=house.ip, power=powers[seat]) for seat, house in court.houses.items()}
    ranked = sorted(houses, key=lambda seat: -powers[seat])
    if court.turn:
        text += f" In power: {', '.join(f'{court.noble(seat).name} {powers[seat]}' for seat in ranked)}."
    working = [f"{court.noble(seat).name}: {added(view.power(seat).items())}" for seat in ranked]
    table.tell(text, rule="FH7", working=working, fact=Reckoning(turn=court.turn, houses=houses))


def standings(view: View) -> Standings:
    scores = []
    for seat, house in view.court.houses.items():
        power = view.power(seat)
        working = [added(power.items()), f"{house.pp} PP and {house.ip} IP"]
        scores.append(Score(view.court.noble(seat).name, [seat], sum(power.values()), (house.pp, house.ip), working))
    held = counted(view.tables.house.turns_to_hold, "turn")
    tie_break = f"Holding the throne for {held} wins, whatever the power. Equal power goes to PP, and then to IP."
    return Standings(scores, "Power", tie_break, "FH7")


def _finish_on_power(table: CourtTable) -> None:
    court, scores = table.state.court, standings(look(table))
    winners = [seat for seat in court.houses if scores.place_of(seat) == 1]
    names, verb = listed([court.noble(seat).name for seat in winners]), "is" if len(winners) == 1 else "are"
    text = f"The age draws to a close, and {names} {verb} the greatest power in {table.tables.place(HOME)}."
    table.finish(winners, text, rule="FH7")
