"""New and beaten players, who enter at the start of a round (B31, B32, B35)."""

from collections.abc import Sequence

from settlements.rules.adventurers import check_ties, muster_party, party_offer
from settlements.rules.affairs import settle_affairs
from settlements.rules.dynasty import DynastyPhase, LateDynasty
from settlements.rules.family import styled
from settlements.rules.start import house_field, name_house
from settlements.rules.state import Arrival, Realm, RoyalTable
from settlements.rules.takeover import following, grievance, hindrance, take_over
from settlements.rules.view import View
from tabletop.actions import FreeAction
from tabletop.fields import Choice, Flag, Option
from tabletop.news import bad, notable
from tabletop.offers import Move, Offer
from tabletop.seats import GM
from tabletop.steps import Decision, Flow, call
from tabletop.waiting import join_window, open_prompts
from tabletop.wording import counted

MOST_HOUSES = 8


def has_room(realm: Realm) -> bool:
    return sum(house.standing != "watching" for house in realm.houses.values()) < MOST_HOUSES


def _takeover(view: View) -> Offer | None:
    realm = view.realm
    options = [
        Option(
            who.key,
            styled(realm, who),
            f"{why}; brings {counted(len(following(realm, who)), 'other')}",
            hindrance(realm, who),
            "B35",
        )
        for who in realm.characters.values()
        if (why := grievance(realm, view.tables, who))
    ]
    fields = [
        Choice("who", "Character", options),
        Flag("rebel", "Leave at once as an outlaw, if not a ruler"),
        house_field(view),
    ]
    if all(option.barred for option in options):
        return None
    return Offer("take-over", "Take over a character", fields, help="The GM must agree.", rule="B35")


class Entry(Decision[RoyalTable, View], name="entry"):
    """The round waits for a `beaten` player, up to their dynasty order. It never waits for a newcomer to choose."""

    beaten: bool = False

    def title(self) -> str:
        return "Enter the game"

    def offers(self, view: View) -> Sequence[Offer]:
        watch = Offer("watch", "Only watch", help="You can ask to enter later.", rule="B31")
        return [offer for offer in (party_offer(view), _takeover(view), watch) if offer]

    def default(self, view: View) -> Move:
        return Move(verb="watch")

    def check(self, view: View, move: Move) -> None:
        if move.verb == "adventurers":
            check_ties(view, move)

    def answer(self, table: RoyalTable, move: Move) -> Flow:
        arrival, called = Arrival(verb=move.verb, args=move.args), table.name(self.seat)
        if move.verb == "watch":
            table.state.realm.houses[self.seat].standing = "watching"
            table.tell(f"{called} watches for now.", rule="B31", seat=self.seat)
            return None
        if move.verb == "take-over":
            return call(Admission(seat=GM, newcomer=self.seat, called=called, arrival=arrival, beaten=self.beaten))
        return _get_ready(table, self.seat, arrival, self.beaten)


class Admission(Decision[RoyalTable, View], name="admission"):
    newcomer: str
    called: str
    arrival: Arrival
    beaten: bool = False

    def title(self) -> str:
        return f"Admit {self.called}"

    def offers(self, view: View) -> Sequence[Offer]:
        who = view.realm.characters.get(self.arrival.args["who"])
        wanted = styled(view.realm, who) if who else "a character who is no longer in play"
        help = f"{self.called} asks to take over {wanted}."
        return [
            Offer("admit", "Admit", help=help, rule="B35"),
            Offer("refuse", "Refuse", help="They choose again.", rule="B35"),
        ]

    def default(self, view: View) -> Move:
        return Move(verb="admit")

    def answer(self, table: RoyalTable, move: Move) -> Flow:
        if move.verb == "admit":
            return _get_ready(table, self.newcomer, self.arrival, self.beaten)
        table.whisper(
            f"The GM refuses {self.called} that character.",
            self.newcomer,
            rule="B35",
            news=bad("The GM refuses you that character"),
        )
        return call(Entry(seat=self.newcomer, beaten=self.beaten))


class Return(FreeAction[RoyalTable, View]):
    def offer(self, view: View) -> Offer | None:
        watching = view.realm.houses[view.me].standing == "watching" and has_room(view.realm)
        return Offer("enter", "Enter the game", rule="B31") if watching else None

    def take(self, table: RoyalTable, seat: str, move: Move) -> None:
        table.spawn(invite(table, seat))


def invite(table: RoyalTable, seat: str, beaten: bool = False) -> Entry:
    table.state.realm.houses[seat].standing = "entering"
    table.tell(f"{table.name(seat)} may enter the game at the start of a round.", rule="B31", seat=seat)
    return Entry(seat=seat, beaten=beaten)


def _get_ready(table: RoyalTable, seat: str, arrival: Arrival, beaten: bool) -> Flow:
    """A round's start lasts until its dynasty orders are resolved, and for a beaten player until they have chosen."""
    table.state.arrivals[seat] = arrival
    table.state.realm.houses[seat].standing = "ready"
    if not beaten and all(prompt.step != DynastyPhase.step_name for prompt in open_prompts(table.snapshot)):
        table.tell(
            f"{table.name(seat)} will enter when the next round starts.",
            rule="B31",
            seat=seat,
            news=notable("You will enter when the next round starts"),
        )
        return None
    if not arrive(table, seat):
        return call(invite(table, seat, beaten))
    # Adventurers have named their festival already.
    awaited = arrival.verb == "take-over"
    if join_window(table.snapshot, DynastyPhase.step_name, seat, awaited=awaited) or not awaited:
        return None
    return call(LateDynasty(seat=seat))


def arrive(table: RoyalTable, seat: str) -> bool:
    """False if the player must choose again."""
    realm, arrival = table.state.realm, table.state.arrivals.pop(seat)
    who = realm.characters.get(arrival.args.get("who", ""))
    if arrival.verb == "take-over" and not (who and grievance(realm, table.tables, who) and not hindrance(realm, who)):
        table.whisper(
            f"The character that {table.name(seat)} chose is no longer ready to rebel.",
            seat,
            rule="B35",
            news=bad("The character that you chose is no longer ready to rebel"),
        )
        return False
    realm.houses[seat].standing = "playing"
    name_house(realm, seat, arrival.args["name"], "the Wilds")
    if who:
        take_over(table, seat, who, arrival.args["rebel"])
    else:
        muster_party(table, seat, arrival.args)
    settle_affairs(table)
    return True
