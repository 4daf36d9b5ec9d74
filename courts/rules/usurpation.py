"""A rising for the throne, in which every rival secretly takes a side (FH7)."""

from collections.abc import Mapping, Sequence
from typing import Any

from courts.rules.cards import spend
from courts.rules.chronicle import tell
from courts.rules.fortunes import crowning, enlist, enthrone, gain, remove, replenish_royals
from courts.rules.headlines import News, about
from courts.rules.results import befall
from courts.rules.state import Person
from courts.rules.strength import backing, crown_strength, usurper_strength
from courts.rules.view import CourtTable, View, look
from tabletop.errors import Illegal
from tabletop.fields import Choice, Field, Number, Option
from tabletop.news import bad, good, grave, notable, triumph
from tabletop.offers import Move, Offer
from tabletop.seats import PUBLIC
from tabletop.steps import Flow, Window, call
from tabletop.sums import added, total
from tabletop.wording import counted


def back(view: View, side: str) -> Move:
    """Back a side with every Support card."""
    cards = view.mine.hand.count("support")
    return Move(verb="back", args={"side": side, **({"cards": cards} if cards and side != "neither" else {})})


def prudent_side(view: View) -> str:
    """Against whoever is nearer to winning by the throne."""
    return "crown" if view.court.ruler in (None, view.me) else "usurper"


class Rising(Window[CourtTable, View], name="rising"):
    usurper: str
    claimant: str
    cards: int = 0

    def start(self, table: CourtTable) -> Flow:
        court = table.state.court
        court.last_rising = court.turn
        self.cards = spend(table, self.usurper, "support", most=len(table.state.secrets[self.usurper].hand))
        noble, claimant = court.noble(self.usurper), court.people[self.claimant]
        text = f"{noble.name} raises the standard of {court.name(claimant)}, and marches on the palace"
        tell(
            table,
            text + (f" with {counted(self.cards, 'Support card')}." if self.cards else "."),
            "FH7",
            noble,
            claimant,
        )
        return self.ask() if self.awaited(table) else self.resolve(table, {})

    def title(self) -> str:
        return "A rising: take a side"

    def awaited(self, table: CourtTable) -> Sequence[str]:
        return [seat for seat in self.admitted(table) if table.state.secrets[seat].standing.rising == "ask"]

    def admitted(self, table: CourtTable) -> Sequence[str]:
        return [seat for seat in table.state.court.order if seat != self.usurper]

    def discreet(self, table: CourtTable) -> bool:
        """Who is waited for would show who has a standing answer."""
        return True

    def about(self) -> Mapping[str, Any]:
        return {"usurper": self.usurper, "claimant": self.claimant, "cards": self.cards}

    def offers(self, view: View) -> Sequence[Offer]:
        court, numbers = view.court, view.tables.usurpation
        rebels, guard = total(usurper_strength(view, self.usurper, self.cards)), total(crown_strength(view))
        sides = [
            Option("crown", court.name(court.people[court.monarch]), f"strength {guard}"),
            Option("usurper", court.noble(self.usurper).name, f"strength {rebels}"),
            Option("neither", "Neither"),
        ]
        fields: list[Field] = [Choice("side", "Side", sides)]
        if cards := view.mine.hand.count("support"):
            fields.append(
                Number("cards", "Support cards", 0, cards, optional=True, help=f"Each adds {numbers.support}.")
            )
        help = (
            f"Your offices add {backing(view, view.me, 0)} to the side you choose. Each side then adds 2d6. "
            f"Backers of the winner gain {numbers.stake_pp} PP, and backers of the loser lose as much."
        )
        return [Offer("back", "Take a side", fields, help=help, rule="FH7")]

    def check(self, view: View, move: Move) -> None:
        if move["side"] == "neither" and move.args.get("cards"):
            raise Illegal.by("FH7", "Support cards need a side to support.", "cards")

    def default(self, view: View) -> Move:
        answer = view.mine.standing.rising
        against_self = answer == "usurper" and view.court.ruler == view.me
        return back(view, prudent_side(view) if answer in ("ask", "prudent") or against_self else answer)

    def resolve(self, table: CourtTable, orders: Mapping[str, Move]) -> Flow:
        view, court = look(table), table.state.court
        sides = {"usurper": usurper_strength(view, self.usurper, self.cards), "crown": crown_strength(view)}
        backers = {}
        for seat in self.admitted(table):
            order = orders.get(seat) or self.default(look(table, seat))
            if (side := order["side"]) != "neither":
                cards = spend(table, seat, "support", order.args.get("cards") or 0)
                sides[side] += ((court.noble(seat).name, backing(view, seat, cards)),)
                backers[seat] = side
        dice = {side: table.roll(2, 6, f"the {side}") for side in sides}
        won = dice["usurper"] + total(sides["usurper"]) > dice["crown"] + total(sides["crown"])
        working = [f"The {side}: {added([('dice', dice[side]), *parts])}" for side, parts in sides.items()]
        noble, claimant = court.noble(self.usurper), court.people[self.claimant]
        text = (
            f"The palace gates open to {noble.name}." if won else f"The guard stands firm, and {noble.name} is taken."
        )
        fate = "succeeded" if won else "was put down"
        news: News = {PUBLIC: notable(f"{noble.name}'s rising {fate}")}
        if court.ruler:
            news[court.ruler] = grave(f"You lost the throne to {noble.name}") if won else good(news[PUBLIC].headline)
        news[self.usurper] = (triumph if won else grave)(f"Your rising {fate}")
        tell(table, text, "FH7", noble, working=working, dice=dice.values(), news=news)
        for seat, side in backers.items():
            stake = table.tables.usurpation.stake_pp * (1 if (side == "usurper") == won else -1)
            backer, gained = court.noble(seat), gain(table, seat, stake)
            news = about(backer, good if stake > 0 else bad, f"backed the {side} in the rising{gained}")
            tell(table, f"{backer.name} proves to have backed the {side}{gained}.", "FH7", backer, news=news)
        if won:
            _depose(table, claimant, noble)
            return None
        enlist(table, claimant, None)
        name = court.name(claimant)
        news = {self.usurper: bad(f"{name} left your house")}
        tell(table, f"{name} claims never to have met {noble.name}.", "FH7", claimant, noble, news=news)
        return call(befall(noble, "trial", "FH7"))


def _depose(table: CourtTable, claimant: Person, noble: Person) -> None:
    court = table.state.court
    old = court.people[court.monarch]
    name = court.name(old)
    enthrone(table, claimant, old)
    if court.pretender:
        remove(table, old)
        fate = "is shut up in a cloister for life"
    else:
        court.pretender, old.place = old.key, table.pick(list(table.tables.countries), "a foreign country")
        fate = f"escapes to {table.tables.place(old.place)}, to be the pretender in {old.his} turn"
    tell(table, f"{name} {fate}.", "FH7", old)
    text = f"{noble.name} sets the crown on the head of {court.name(claimant)}."
    tell(table, text, "FH7", noble, claimant, news=crowning(court, claimant))
    replenish_royals(table)
