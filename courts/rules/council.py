"""The council window: nominations, leaning on problems, and perhaps a bribe."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from courts.rules.bribes import LEANS, Bribe, bribe_fields, check_bribe
from courts.rules.cast import newcomer
from courts.rules.chronicle import tell
from courts.rules.crown import CrownEvent
from courts.rules.fortunes import gain, unseat
from courts.rules.headlines import News, about, about_post
from courts.rules.problems import Tackle
from courts.rules.state import Person
from courts.rules.view import CourtTable, View, look
from tabletop.fields import Choice, Field, Group, Number, Option
from tabletop.news import bad, triumph
from tabletop.offers import Move, Offer
from tabletop.steps import Flow, Window, call
from tabletop.wording import listed

# Each house's order, in turn order.
Orders = Mapping[str, Mapping[str, Any]]


def nominees(view: View) -> list[Person]:
    members = view.court.members(view.me)
    eligible = [person for person in members if person.rank in ("noble", "courtier") and not person.plight]
    return sorted(eligible, key=lambda person: person.rank != "noble")


def has_a_say(view: View, problem: str) -> bool:
    """Whether the house has, or may be about to have, an officer who can lean on a problem."""
    holders, hopeful = view.court.holders(), bool(view.once(nominees))
    offices = view.tables.problems[problem].offices
    return any(holders[key].house == view.me if key in holders else hopeful for key in offices)


class Council(Window[CourtTable, View], name="council"):
    def start(self, table: CourtTable) -> Flow:
        table.state.court.stage = "council"
        return self.ask()

    def title(self) -> str:
        return "The council"

    def awaited(self, table: CourtTable) -> Sequence[str]:
        return table.players

    def offers(self, view: View) -> Sequence[Offer]:
        tables, open_problems = view.tables, view.court.problems
        people = [Option(each.key, view.title(each), f"Status {view.status(each)}") for each in view.once(nominees)]
        bid = [Choice("who", "Nominee", people), Number("ip", "Backing in IP", 0, view.house.ip, optional=True)]
        fields: list[Field] = [
            Group(key, tables.offices[key].name, bid, optional=True, rule="FH2") for key in view.vacancies if people
        ]
        leans = [Option("help", "Help", "+1 for each officer"), Option("hinder", "Hinder", "−1 for each officer")]
        fields += [
            Choice(key, tables.problems[key].name, leans, optional=True, initial="help")
            for key in open_problems
            if has_a_say(view, key)
        ]
        offices = [key for key in tables.offices if any(key in tables.problems[each].offices for each in open_problems)]
        errands = [
            Option(f"{lean}-{key}", f"{lean.title()}: {tables.problems[key].name}")
            for key in open_problems
            for lean in LEANS
        ]
        fields += bribe_fields(view, offices, errands)
        help = "The highest Status plus backing takes each vacancy, and only the winner pays. All of it is optional."
        return [Offer("council", "Seal your council orders", fields, help=help, rule="FH3")]

    def check(self, view: View, move: Move) -> None:
        check_bribe(view, move.args.get("bribe"))

    def amend(self, view: View, move: Move) -> Move:
        """A promise shrinks to what the house has left (FH2)."""
        bids = {key: bid for key, bid in move.args.items() if key in view.tables.offices and bid}
        cut = {key: bid | {"ip": view.house.ip} for key, bid in bids.items() if (bid.get("ip") or 0) > view.house.ip}
        return move.model_copy(update={"args": move.args | cut})

    def default(self, view: View) -> Move:
        return Move(verb="council", args={key: "help" for key in view.court.problems if has_a_say(view, key)})

    def resolve(self, table: CourtTable, orders: Mapping[str, Move]) -> Flow:
        court = table.state.court
        court.stage = "resolving"
        given = {seat: orders[seat].args for seat in court.order if seat in orders}
        fill_vacancies(table, given)
        return call(*bribes_of(given), *problems_of(table, given), CrownEvent())


class Bid(NamedTuple):
    person: Person
    status: int
    ip: int


def fill_vacancies(table: CourtTable, given: Orders) -> dict[str, Bid]:
    """Gives the winning bid for each. A neutral's is for nothing."""
    won: dict[str, Bid] = {}
    for office in look(table).vacancies:
        seated = [bid.person.key for bid in won.values()]
        bids = {seat: (bid["who"], bid["ip"] or 0) for seat, args in given.items() if (bid := args.get(office))}
        won[office] = _fill(table, office, {seat: bid for seat, bid in bids.items() if bid[0] not in seated})
    return won


def bribes_of(given: Orders) -> list[Bribe]:
    return [Bribe(seat=seat, **args["bribe"]) for seat, args in given.items() if args.get("bribe")]


def problems_of(table: CourtTable, given: Orders) -> list[Tackle]:
    return [
        Tackle(problem=key, leans={seat: args[key] for seat, args in given.items() if args.get(key)})
        for key in table.state.court.problems
    ]


def _fill(table: CourtTable, key: str, named: Mapping[str, tuple[str, int]]) -> Bid:
    """Fill one vacancy. `named` is in turn order, which settles a tie."""
    view, court, office = look(table), table.state.court, table.tables.offices[key]
    bids = [
        Bid(court.people[who], view.status(court.people[who]), min(ip, court.houses[seat].ip))
        for seat, (who, ip) in named.items()
    ]
    news: News = {}
    if bids:
        best = max(bids, key=lambda bid: bid.status + bid.ip)
        person, losers = best.person, [bid.person for bid in bids if bid is not best]
        paid = gain(table, person.house, ip=-best.ip)
        for loser in losers:
            news |= about(loser, bad, f"was beaten to {office.name} by {person.name}")
        news |= about_post(person, triumph, f"became {office.name}{paid}")
        text = f"{person.name} becomes {office.name}{paid}"
        text += f", ahead of {listed([loser.name for loser in losers])}." if losers else ", unopposed."
        if former := unseat(table, person):
            text += f" The post of {former} falls vacant."
    else:
        idle = [each for each in court.members(None) if each.rank == "courtier" and not (each.office or each.plight)]
        person, losers = table.pick(idle, office.name) if idle else newcomer(table, "courtier"), []
        best = Bid(person, view.status(person), 0)
        text = f"No house puts anyone forward, and {person.name} becomes {office.name}."
    person.office, person.place = key, office.country
    working = [f"{bid.person.name}: Status {bid.status} + {bid.ip} IP = {bid.status + bid.ip}" for bid in bids]
    tell(table, text, "FH2", person, *losers, working=working, news=news)
    return best
