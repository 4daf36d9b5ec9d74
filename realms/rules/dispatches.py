"""The result of a battle fought on a real table: entering it, and confirming it (CH6)."""

from collections.abc import Mapping, Sequence
from typing import Any

from realms.rules.forces import Field, Side, Troops, roll_call
from realms.rules.view import Campaign, View
from tabletop.fields import Allocation, Choice, Option, Share
from tabletop.model import Model
from tabletop.offers import Move, Offer
from tabletop.seats import GM
from tabletop.steps import Decision, Flow, done

ROLES = ("attacker", "defender")
FATES = [
    Option("unhurt", "Unhurt"),
    Option("wounded", "Wounded", "loses a point of Military Aptitude"),
    Option("captured", "Captured", "and ransomed"),
    Option("killed", "Killed"),
]


class Result(Model):
    """`losses` is by side, and then by the country whose troops they were. `fates` are the generals', by side."""

    winner: str
    losses: dict[str, dict[str, Troops]]
    fates: dict[str, str]


def loss_key(side: Side, country: str, element: str) -> str:
    return element if country == side.country else f"{country}-{element}"


def result_lines(view: View, result: Result) -> list[str]:
    lines = [f"{view.name(result.winner)} won"]
    for side, losses in result.losses.items():
        lines += [
            f"{view.name(key)} lost {roll_call(view, lost)}" for key, lost in losses.items() if lost or key == side
        ]
    return lines + [f"The general of {view.name(key)} is {fate}" for key, fate in result.fates.items()]


class Report(Decision[Campaign, View], name="battle-report"):
    """Finishes with a result, or with None to let the cards decide."""

    field: Field

    def title(self) -> str:
        return f"The battle {self.field.place}"

    def about(self) -> Mapping[str, Any]:
        return {"field": self.field.model_dump(mode="json")}

    def offers(self, view: View) -> Sequence[Offer]:
        sides = self.field.sides
        fields: list[Any] = [
            Choice("winner", "Winner", [Option(side.country, view.name(side.country)) for side in sides])
        ]
        for role, side in zip(ROLES, sides, strict=True):
            shares = [
                Share(loss_key(side, key, kind), f"{view.tables.elements[kind].label} of {view.name(key)}", most=count)
                for key, troops in side.troops.items()
                for kind, count in troops.items()
            ]
            name, present = view.name(side.country), sum(share.most or 0 for share in shares)
            fields.append(Allocation(f"{role}-lost", f"Losses of {name}", shares, present, unit="elements"))
            fields.append(Choice(f"{role}-general", f"General of {name}", FATES, optional=True, initial="unhurt"))
        return [
            Offer("result", "Enter the result", fields, rule="CH6"),
            Offer("cards", "Settle it by cards instead", rule="CH6"),
        ]

    def default(self, view: View) -> None:
        """A game on the table takes as long as it takes, so the campaign pauses."""
        return None

    def answer(self, table: Campaign, move: Move) -> Flow:
        if move.verb == "cards":
            return None
        result = Result(winner=move["winner"], losses={}, fates={})
        for role, side in zip(ROLES, self.field.sides, strict=True):
            lost = move[f"{role}-lost"]
            result.fates[side.country] = move[f"{role}-general"] or "unhurt"
            result.losses[side.country] = {
                key: {kind: lost[loss_key(side, key, kind)] for kind in troops if loss_key(side, key, kind) in lost}
                for key, troops in side.troops.items()
            }
        return done(result.model_dump(mode="json"))


class Confirmation(Decision[Campaign, View], name="battle-confirmation"):
    """Finishes with the verb chosen."""

    field: Field
    result: Result

    def title(self) -> str:
        return f"Confirm the battle {self.field.place}"

    def about(self) -> Mapping[str, Any]:
        return {"field": self.field.model_dump(mode="json"), "result": self.result.model_dump(mode="json")}

    def offers(self, view: View) -> Sequence[Offer]:
        confirm = Offer(
            "confirm", "Confirm the result", help=f"{'. '.join(result_lines(view, self.result))}.", rule="CH6"
        )
        if self.seat == GM:
            return [confirm, Offer("overrule", "Enter another result", rule="CH6")]
        return [confirm, Offer("refer", "Refer it to the GM", rule="CH6")]

    def default(self, view: View) -> Move:
        return Move(verb="confirm" if self.seat == GM else "refer")

    def answer(self, table: Campaign, move: Move) -> Flow:
        return done(move.verb)
