"""The free actions by which players deal with each other."""

from settlements.rules.affairs import settle_affairs
from settlements.rules.facts import tell
from settlements.rules.family import related, styled
from settlements.rules.people import tie
from settlements.rules.proposals import may_swear, may_take_settlement, single, terms
from settlements.rules.state import Character, Proposal, RoyalTable
from settlements.rules.view import View
from tabletop.actions import FreeAction
from tabletop.errors import Illegal
from tabletop.fields import Choice, Number, Option
from tabletop.names import Sex
from tabletop.news import bad, good, notable
from tabletop.offers import Move, Offer

Action = FreeAction[RoyalTable, View]


def person_choice(view: View, name: str, label: str, people: list[Character]) -> Choice:
    realm = view.realm
    options = [
        Option(who.key, styled(realm, who), f"House {realm.houses[who.seat].name}, aged {realm.age(who)}")
        for who in people
    ]
    return Choice(name, label, options)


def _propose(table: RoyalTable, proposal: Proposal) -> None:
    """A player's new offer about a character takes the place of their last."""
    state, houses = table.state, table.state.realm.houses
    same = (proposal.kind, proposal.by, proposal.who)
    state.proposals = [each for each in state.proposals if (each.kind, each.by, each.who) != same]
    state.proposals.append(proposal)
    by, to = houses[proposal.by].name, houses[proposal.to].name
    text = f"House {by} proposes to House {to} that {terms(state.realm, proposal)}."
    table.whisper(
        text,
        proposal.by,
        proposal.to,
        rule="BH4",
        news={proposal.to: notable(f"House {by} offers that {terms(state.realm, proposal)}")},
    )


class OfferMarriage(Action):
    """One action for each sex, so that only kinship can bar a pair on offer."""

    def __init__(self, sex: Sex) -> None:
        self.sex = sex

    def offer(self, view: View) -> Offer | None:
        realm = view.realm
        mine = [who for who in realm.people_of(view.me) if who.sex == self.sex and single(realm, view.tables, who)]
        others = [who for who in realm.characters.values() if who.seat != view.me and who.sex != self.sex]
        singles = [who for who in others if single(realm, view.tables, who)]
        theirs = [who for who in singles if not all(related(realm, each, who) for each in mine)]
        if not theirs:
            return None
        own, other = ("groom", "bride") if self.sex == "male" else ("bride", "groom")
        fields = [person_choice(view, "who", f"Your {own}", mine), person_choice(view, "to", f"Their {other}", theirs)]
        help = "Once agreed, they marry at the next marriage festival of either court."
        return Offer(f"offer-{own}", f"Offer a {own}", fields, help=help, rule="BH4")

    def check(self, view: View, move: Move) -> None:
        who, to = view.realm.characters[move["who"]], view.realm.characters[move["to"]]
        if related(view.realm, who, to):
            raise Illegal.by("BH2", f"{who.name} and {to.name} are relatives, and can't marry.", "to")

    def take(self, table: RoyalTable, seat: str, move: Move) -> None:
        to = table.state.realm.characters[move["to"]].seat
        _propose(table, Proposal(kind="marriage", by=seat, to=to, who=move["who"], partner=move["to"]))


class OfferSettlement(Action):
    def offer(self, view: View) -> Offer | None:
        realm = view.realm
        towns = [
            town for town in realm.settlements.values() if town.occupier and realm.courts[town.occupier].seat == view.me
        ]
        others = [who for who in realm.characters.values() if who.seat != view.me] if towns else []
        if not (people := [who for who in others if may_take_settlement(realm, view.tables, who)]):
            return None
        fields = [
            Choice("settlement", "Settlement", [Option(town.key, town.name) for town in towns]),
            person_choice(view, "to", "To", people),
        ]
        help = "Once agreed, they kneel for it at your next coronation, and rule it as your vassal."
        return Offer("offer-settlement", "Offer a settlement", fields, help=help, rule="B26")

    def take(self, table: RoyalTable, seat: str, move: Move) -> None:
        realm = table.state.realm
        who, town = realm.characters[move["to"]], realm.settlements[move["settlement"]]
        _propose(
            table,
            Proposal(kind="kneeling", by=seat, to=who.seat, who=who.key, liege=town.occupier, settlement=town.key),
        )


class AskKneeling(Action):
    """The liege is the player's first court that has a settlement."""

    def offer(self, view: View) -> Offer | None:
        realm = view.realm
        liege = next((court for court in realm.courts_of(view.me) if not court.camp), None)
        rulers = [realm.ruler(court) for court in realm.courts.values() if court.seat != view.me]
        if not (liege and (people := [who for who in rulers if may_swear(realm, view.tables, who, liege)])):
            return None
        help = f"Once agreed, they kneel at the next coronation in {liege.name}. Liege and vassal don't fight."
        return Offer(
            "ask-kneeling", "Ask a ruler to kneel", [person_choice(view, "who", "Ruler", people)], help=help, rule="BH4"
        )

    def take(self, table: RoyalTable, seat: str, move: Move) -> None:
        realm = table.state.realm
        who, liege = realm.characters[move["who"]], next(court for court in realm.courts_of(seat) if not court.camp)
        _propose(table, Proposal(kind="kneeling", by=seat, to=who.seat, who=who.key, liege=liege.key))


def captives(view: View, held: bool) -> list[Character]:
    """Those whom the viewer holds, or those of the viewer's courts who are held."""
    courts = view.realm.courts
    people = view.realm.characters.values()
    return [who for who in people if who.captor and courts[who.captor if held else who.court].seat == view.me]


class OfferRansom(Action):
    def offer(self, view: View) -> Offer | None:
        if not (people := captives(view, held=True) + captives(view, held=False)):
            return None
        price = Number("price", "Price", 1, view.tables.festivals.highest_ransom)
        help = "Once agreed, the captive goes home, and their court pays out of its next income."
        return Offer(
            "ransom", "Propose a ransom", [person_choice(view, "who", "Captive", people), price], help=help, rule="BH4"
        )

    def take(self, table: RoyalTable, seat: str, move: Move) -> None:
        realm = table.state.realm
        who = realm.characters[move["who"]]
        (to,) = {realm.courts[who.court].seat, realm.courts[who.captor or ""].seat} - {seat}
        _propose(table, Proposal(kind="ransom", by=seat, to=to, who=who.key, price=move["price"]))


class Release(Action):
    def offer(self, view: View) -> Offer | None:
        if not (people := captives(view, held=True)):
            return None
        fields = [person_choice(view, "who", "Captive", people)]
        return Offer("release", "Free a captive", fields, help="They become their captor's friend.", rule="BH2")

    def take(self, table: RoyalTable, seat: str, move: Move) -> None:
        realm = table.state.realm
        who = realm.characters[move["who"]]
        captor, who.captor = realm.ruler(realm.courts[who.captor or ""]), None
        tie(who, captor, friends=True)
        tell(
            table,
            f"{captor.name} frees {who.name} without ransom, and gains a friend.",
            "BH2",
            people=[captor, who],
            news={who.seat: good()},
        )
        settle_affairs(table)


def _proposal_offer(view: View, verb: str, label: str, proposals: list[Proposal]) -> Offer | None:
    options = {each.key: Option(each.key, terms(view.realm, each)) for each in proposals}
    return Offer(verb, label, [Choice("offer", "Offer", list(options.values()))], rule="BH4") if options else None


class Accept(Action):
    def offer(self, view: View) -> Offer | None:
        waiting = [each for each in view.proposals if each.to == view.me and each.answer == "open"]
        return _proposal_offer(view, "accept", "Accept an offer", waiting)

    def take(self, table: RoyalTable, seat: str, move: Move) -> None:
        realm = table.state.realm
        proposal = next(each for each in table.state.proposals if each.key == move["offer"] and each.to == seat)
        proposal.answer = "agreed"
        text = f"House {realm.houses[seat].name} agrees that {terms(realm, proposal)}."
        table.tell(text, rule="BH4", to=[proposal.by, proposal.to], seat=seat, news={proposal.by: good()})
        if proposal.kind == "ransom":
            who = realm.characters[proposal.who]
            captor, who.captor = realm.courts[who.captor or ""], None
            captor.gain("ransom", proposal.price)
            realm.courts[who.court].debt += proposal.price
            tell(
                table,
                f"{styled(realm, who)} is ransomed from {captor.name} for {proposal.price}.",
                "BH4",
                people=[who],
                news={captor.seat: good(), who.seat: good()},
            )
            settle_affairs(table)


class Decline(Action):
    def offer(self, view: View) -> Offer | None:
        live = [each for each in view.proposals if each.answer != "declined"]
        return _proposal_offer(view, "decline", "Decline or withdraw an offer", live)

    def take(self, table: RoyalTable, seat: str, move: Move) -> None:
        realm = table.state.realm
        for proposal in table.state.proposals:
            if proposal.key == move["offer"] and seat in (proposal.by, proposal.to) and proposal.answer != "declined":
                proposal.answer = "declined"
                text = f"House {realm.houses[seat].name} calls off the offer that {terms(realm, proposal)}."
                table.tell(
                    text,
                    rule="BH4",
                    to=[proposal.by, proposal.to],
                    seat=seat,
                    news={each: bad() for each in (proposal.by, proposal.to) if each != seat},
                )
