"""Putting a proposal to its host, and what comes of the answer (C8, C10–C12)."""

from collections.abc import Mapping, Sequence
from typing import Any

from realms.rules.bargaining import Odds, cards_answer
from realms.rules.clerk import annal, book, draw_for, tell, transfer
from realms.rules.people import appoint
from realms.rules.proposals import Proposal, clauses, obstacles
from realms.rules.state import Refusal
from realms.rules.terms import a
from realms.rules.treaties import conclude
from realms.rules.view import Campaign, View, view_of
from tabletop.cards import Card
from tabletop.news import bad, good, minor, notable
from tabletop.offers import Move, Offer
from tabletop.steps import Decision, Flow, Step, call


def mission_fee(view: View, proposal: Proposal) -> int:
    there = view.world.countries[proposal.sender].holder("envoy", proposal.host)
    return 0 if there else view.tables.diplomacy.mission_cost


class Embassy(Step[Campaign], name="embassy"):
    """`odds` and `fee` are fixed before any of the spring's orders act, so they are what the sender was shown."""

    proposal: Proposal
    odds: Odds
    fee: int

    def set_out(self, table: Campaign) -> bool:
        """Pay for the mission and send it. False if events have overtaken it."""
        countries, proposal = table.state.world.countries, self.proposal
        sender, host = countries[proposal.sender], countries[proposal.host]
        if _overtaken(table, proposal):
            return False
        book(sender, "Missions sent", -self.fee)
        appoint(sender, sender.people[proposal.envoy], "envoy", host.key)
        transfer(sender, host, "Donations", proposal.donations * table.tables.printed.donation)
        sender.dealings(host.key).donations += proposal.donations - self.odds.donations
        return True

    def start(self, table: Campaign) -> Flow:
        view, proposal = view_of(table), self.proposal
        sender, host = view.world.countries[proposal.sender], view.world.countries[proposal.host]
        if not self.set_out(table):
            return None
        if not cards_answer(view, host):
            table.whisper(
                f"{sender.name} awaits an answer from {host.name}.",
                sender.seat,
                rule=self.odds.rule,
                news={
                    sender.seat: minor(
                        f"Your mission awaits an answer from {host.name}", f"mission-{host.key}-{view.world.year}"
                    )
                },
            )
            return call(Audience(seat=host.seat or "", proposal=proposal, odds=self.odds, sender=sender.name))
        if self.odds.bluff:
            _answered(table, proposal, self.odds, "calls the bluff, and refuses", "CH7", agreed=False)
            return None
        card = draw_for(table, sender, f"the answer of {host.name}")
        agreed = self.odds.low <= card <= self.odds.high
        _answered(table, proposal, self.odds, "agrees" if agreed else "refuses", self.odds.rule, agreed, card)


class Audience(Decision[Campaign, View], name="audience"):
    proposal: Proposal
    odds: Odds
    sender: str

    def title(self) -> str:
        return f"{self.sender} proposes {a(self.proposal.title)}"

    def about(self) -> Mapping[str, Any]:
        return {"proposal": self.proposal.model_dump(mode="json"), "odds": self.odds.model_dump(mode="json")}

    def discreet(self, table: Campaign) -> bool:
        return True

    def offers(self, view: View) -> Sequence[Offer]:
        terms = "".join(f"{clause}. " for clause in clauses(view, self.proposal)).strip()
        return [Offer("accept", "Accept", help=terms, rule="C9"), Offer("refuse", "Refuse", rule="C9")]

    def default(self, view: View) -> Move:
        return Move(verb="refuse")

    def answer(self, table: Campaign, move: Move) -> Flow:
        agreed = move.verb == "accept"
        if not _overtaken(table, self.proposal):
            _answered(table, self.proposal, self.odds, "agrees" if agreed else "refuses", "C9", agreed)


def _overtaken(table: Campaign, proposal: Proposal) -> bool:
    view = view_of(table)
    fault = next(obstacles(view, proposal), None)
    if fault:
        text = f"Events overtake the proposal of {a(proposal.title)} to {view.name(proposal.host)}. {fault.message}"
        table.whisper(
            text,
            view.world.countries[proposal.sender].seat,
            rule=fault.rule or "CH5",
            news={view.world.countries[proposal.sender].seat: bad()},
        )
    return fault is not None


def _answered(
    table: Campaign, proposal: Proposal, odds: Odds, answer: str, rule: str, agreed: bool, card: Card | None = None
) -> None:
    view = view_of(table)
    sender, host = view.world.countries[proposal.sender], view.world.countries[proposal.host]
    envoy = sender.people[proposal.envoy]
    text = f"{envoy.name} of {sender.name} proposes {a(proposal.title)} to {host.name}, which {answer}."
    lines = [*odds.lines, odds.verdict if card or odds.bluff else "The host answers for itself"]
    news = {host.seat: notable(f"You {'accept' if agreed else 'refuse'} {a(proposal.title)} with {sender.name}")}
    verdict = f"{host.name} {'agrees to' if agreed else answer} your {proposal.title}"
    news[sender.seat] = (good if agreed else bad)(verdict, f"mission-{host.key}-{view.world.year}")
    tell(table, text, rule, sender, lines, [card] if card else [], news=news)
    if agreed:
        return conclude(table, proposal)
    if not table.options.bargaining:
        return
    relation = sender.dealings(host.key)
    before = relation.refusals.get(proposal.kind)
    refusal = Refusal(year=view.world.year, target=odds.target, times=before.times + 1 if before else 1)
    relation.refusals[proposal.kind] = refusal
    if proposal.threat:
        relation.threat = proposal.threat
        deed = "raid" if proposal.threat == "raid" else "invade"
        tell(
            table,
            f"{sender.name} must {deed} {host.name} by winter, or be known as faithless.",
            "C10",
            sender,
            news={sender.seat: notable(), host.seat: bad(f"{sender.name} threatens to {deed} you by winter")},
        )
    if refusal.times >= table.tables.printed.most_refusals:
        refusal.times, refusal.target = 0, None
        relation.unwelcome_until = view.world.year + table.tables.diplomacy.unwelcome_years
        appoint(sender, envoy, "court")
        text = f"Refused once too often, {envoy.name} is sent home, and {sender.name} loses its mission to {host.name}."
        tell(
            table,
            text,
            "C12",
            sender,
            fact=annal(table, sender, host),
            news=bad(f"Refused once too often, you lose your mission to {host.name}"),
        )
    elif odds.rule == "C8":
        text = f"{sender.name} may ask {host.name} again in a later year, at a target below {odds.target}."
        table.whisper(text, sender.seat, rule="C11")
