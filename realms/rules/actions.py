"""What a country can do at any time: look at a card, write for the chronicle, and choose how battles are fought."""

from abc import abstractmethod

from realms.rules.clerk import annal, tell
from realms.rules.facts import Written
from realms.rules.state import Country, Foreseen
from realms.rules.terms import styled
from realms.rules.view import Campaign, View, country_at, view_of
from tabletop.actions import FreeAction
from tabletop.battle_ways import ChooseWay, Wishes, prefer
from tabletop.cards import Card
from tabletop.fields import Choice, Field, Option, Text
from tabletop.news import minor
from tabletop.offers import Move, Offer
from tabletop.seats import PUBLIC


class Deed(FreeAction[Campaign, View]):
    """A free action that automated countries, which have no seat, can take too."""

    def take(self, table: Campaign, seat: str, move: Move) -> None:
        self.do(table, country_at(table, seat), move)

    @abstractmethod
    def do(self, table: Campaign, country: Country, move: Move) -> None: ...


def _foresee(table: Campaign, seer: Country, subject: Country, rule: str) -> None:
    state, why = table.state, f"the next card of {subject.name}"
    if subject.key not in state.foreseen:
        state.foreseen[subject.key] = Foreseen(face=state.deck.hold(table.dice, why).face)
    foreseen = state.foreseen[subject.key]
    foreseen.seen_by.append(seer.key)
    text = f"The next card of {subject.name} this {state.world.season} will be {foreseen.face}."
    table.whisper(text, seer.seat, rule=rule, dice=[Card(foreseen.face, why)])


class Consult(Deed):
    def offer(self, view: View) -> Offer | None:
        ready = [scholar for scholar in view.country.serving("astrologer") if not scholar.spent]
        if not ready or not view.world.ordering or view.me in view.foreseen:
            return None
        help = "Once only: see the card for your first proposal, or your first fight, of this season."
        return Offer("consult", f"Consult {styled(view, ready[0])}", help=help, rule="C5")

    def do(self, table: Campaign, country: Country, move: Move) -> None:
        astrologer = next(scholar for scholar in country.serving("astrologer") if not scholar.spent)
        astrologer.spent = True
        tell(table, f"{country.name} consults {styled(view_of(table), astrologer)}.", "C5", country)
        _foresee(table, country, country, "C5")


class Spy(Deed):
    def offer(self, view: View) -> Offer | None:
        world = view.world
        if (
            not world.ordering
            or world.season == "spring"
            or not any(each.looks for each in view.country.people.values())
        ):
            return None
        enemies = [Option(key, view.name(key)) for key in world.enemies(view.country.key) if key not in view.foreseen]
        help = "Once for each student of a Spy: see the enemy's card for its first fight of this season."
        return Offer("spy", "Spy on an enemy", [Choice("on", "On", enemies)], help=help, rule="C6") if enemies else None

    def do(self, table: Campaign, country: Country, move: Move) -> None:
        student = next(person for person in country.people.values() if person.looks)
        student.looks -= 1
        tell(table, f"{student.name} of {country.name} puts the lessons of the Spy to use.", "C6", country)
        _foresee(table, country, table.state.world.countries[move["on"]], "C6")


class Write(Deed):
    def offer(self, view: View) -> Offer:
        fields: list[Field] = [
            Text("title", "Title", longest=120),
            Text("text", "Text", longest=10_000, prose=True, markdown=True),
        ]
        authors = [
            Option(scholar.key, styled(view, scholar), view.tables.specialities[scholar.speciality].work)
            for scholar in view.country.scholars.values()
            if not scholar.written
        ]
        if authors:
            fields.insert(0, Choice("as", "The work of", authors, optional=True))
        return Offer("write", "Write for the chronicle", fields, help="Everyone can read it.", rule="C7")

    def do(self, table: Campaign, country: Country, move: Move) -> None:
        author = f"the scribes of {country.name}"
        if scholar := country.scholars.get(move.args.get("as") or ""):
            scholar.written, author = True, f"{styled(view_of(table), scholar)} of {country.name}"
        fact = annal(table, country, of=Written, title=move["title"], author=author, text=move["text"], markdown=True)
        lead = f"“{move['title']}”, by {author}, enters the chronicle."
        table.tell(f"{lead} ", prose=move["text"], rule="C7", seat=country.seat, fact=fact, news={PUBLIC: minor(lead)})


class Battles(ChooseWay[Campaign, View]):
    rule, chance = "CH6", "cards"

    def wishes(self, view: View) -> tuple[Wishes, str]:
        return view.wishes, view.country.seat or ""

    def take(self, table: Campaign, seat: str, move: Move) -> None:
        country = country_at(table, seat)
        country.at_table = move["by"] == "table"
        tell(table, f"{country.name} {prefer(table.state.world.battle_ways, seat, move)}", "CH6", country)


DEEDS: dict[str, Deed] = {"consult": Consult(), "spy": Spy(), "write": Write()}
