"""What a row of a table can do. `results.py` carries them out."""

from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from tabletop.editable import OneOf
from tabletop.model import Model
from tabletop.wording import signed

Does = Literal[
    "pp", "ip", "card", "counter", "robbed", "gout", "lose-office", "lose-post",
    "duel", "scandal", "accused", "hearing", "trial", "fine", "banish", "jail", "execute",
    "proposal", "intrigue", "expose", "denounce", "treachery",
    "cargo", "fleet", "storm", "warship", "sink", "pirate", "port",
]  # fmt: skip
AT_SEA = {"cargo", "fleet", "storm", "warship", "sink", "pirate", "port"}
PERILS = {
    "duel", "scandal", "accused", "hearing", "trial", "fine", "banish", "jail", "execute", "lose-office", "lose-post",
    "storm", "warship", "sink", "pirate",
}  # fmt: skip
LEADS_TO = {
    "scandal": "scandal",
    "expose": "scandal",
    "accused": "hearing",
    "hearing": "hearing",
    "denounce": "hearing",
    "trial": "trial",
}
WORDS: dict[Does, str] = {
    "pp": "{signed} PP",
    "ip": "{signed} IP",
    "card": "draw a card",
    "counter": "a loyalty counter",
    "robbed": "the next player takes a card",
    "gout": "gout next turn",
    "lose-office": "lose any office",
    "lose-post": "lose the post",
    "duel": "a duel",
    "scandal": "a scandal",
    "accused": "accused of wrongdoing",
    "hearing": "a hearing",
    "trial": "a trial",
    "fine": "fined {amount}% of IP",
    "banish": "banished for {turns}",
    "jail": "jailed for {turns}",
    "execute": "executed",
    "proposal": "a proposal is accepted",
    "intrigue": "steal a card",
    "expose": "expose a scandal",
    "denounce": "send a rival's ally to a hearing",
    "treachery": "turn a rival's ally",
    "cargo": "{signed} IP of cargo",
    "fleet": "{signed} IP of cargo for each ship taken",
    "storm": "part of the cargo at risk",
    "warship": "ship and cargo at risk",
    "sink": "ship, cargo and captain lost",
    "pirate": "ship, cargo and captain lost",
    "port": "the cargo becomes IP",
}


MOST_AMOUNT = 1000
LABELS: dict[str, str] = {
    "pp": "Gain or lose PP",
    "ip": "Gain or lose IP",
    "card": "Draw a card",
    "counter": "Draw a loyalty counter",
    "robbed": "Lose a card to the next player",
    "gout": "Gout next turn",
    "lose-office": "Lose any office",
    "lose-post": "Lose any office, or else the Counselor card",
    "duel": "A duel with a neutral",
    "scandal": "Roll on the scandal table",
    "accused": "Be accused of wrongdoing",
    "hearing": "Go to a hearing",
    "trial": "Stand trial",
    "fine": "Be fined a percentage of IP",
    "banish": "Be banished for some turns",
    "jail": "Be jailed for some turns",
    "execute": "Be executed",
    "proposal": "Free activity: marry",
    "intrigue": "Free activity: steal a card",
    "expose": "Free activity: expose a scandal",
    "denounce": "Free activity: send a rival's ally to a hearing",
    "treachery": "Free activity: turn a rival's ally",
    "cargo": "At sea: take IP of cargo",
    "fleet": "At sea: take IP of cargo for each ship of a fleet",
    "storm": "At sea: a storm",
    "warship": "At sea: a warship",
    "sink": "At sea: the ship sinks",
    "pirate": "At sea: the captain turns pirate",
    "port": "At sea: come into port",
}


def _check_amount(label: str, words: str, amount: int, signed: bool = False) -> None:
    counted = "{" in words
    if counted != bool(amount):
        raise ValueError(f"“{label}” {'needs an amount' if counted else 'takes no amount: leave it at 0'}.")
    if amount < 0 and not signed:
        raise ValueError(f"“{label}” needs an amount above 0.")


class Effect(Model):
    """One thing that befalls whoever rolled. PP and IP are those of their house."""

    model_config = ConfigDict(title="Effect")

    do: Annotated[Does, OneOf(LABELS)] = Field(title="What happens")
    amount: int = Field(
        0,
        ge=-MOST_AMOUNT,
        le=MOST_AMOUNT,
        title="Amount",
        description="The PP, IP, percentage or turns. Below 0 loses PP or IP. Other effects take 0.",
    )

    @model_validator(mode="after")
    def _amount_fits(self) -> Self:
        _check_amount(LABELS[self.do], WORDS[self.do], self.amount, signed=self.do in ("pp", "ip"))
        if self.do == "fine" and self.amount > 100:
            raise ValueError("A fine is at most 100% of a house's IP.")
        return self

    def __str__(self) -> str:
        turns = "1 turn" if self.amount == 1 else f"{self.amount} turns"
        return WORDS[self.do].format(signed=signed(self.amount), amount=self.amount, turns=turns)


CrownDoes = Literal[
    "death", "illness", "recovery", "dismissal", "retirement", "favour", "preferment", "amnesty", "largesse"
]
CROWN_WORDS: dict[CrownDoes, str] = {
    "death": "the first in line succeeds",
    "illness": "the monarch falls ill, or dies if ill already",
    "recovery": "any illness ends",
    "dismissal": "an officer is dismissed",
    "retirement": "a neutral officer retires",
    "favour": "the weakest house gains {amount} PP and {amount} IP",
    "preferment": "one noble rises in Status",
    "amnesty": "prisoners, exiles and fugitives return",
    "largesse": "every house gains {amount} IP",
}
CROWN_LABELS: dict[str, str] = {
    "death": "The monarch dies",
    "illness": "The monarch falls ill, or dies if ill already",
    "recovery": "Any illness ends",
    "dismissal": "An officer is dismissed",
    "retirement": "A neutral officer retires",
    "favour": "The weakest house gains PP and IP",
    "preferment": "One noble rises in Status",
    "amnesty": "Prisoners, exiles and fugitives return",
    "largesse": "Every house gains IP",
}


class CrownEffect(Model):
    model_config = ConfigDict(title="Effect")

    do: Annotated[CrownDoes, OneOf(CROWN_LABELS)] = Field(title="What happens")
    amount: int = Field(0, ge=0, le=MOST_AMOUNT, title="Amount", description="The points gained. Other effects take 0.")

    @model_validator(mode="after")
    def _amount_fits(self) -> Self:
        _check_amount(CROWN_LABELS[self.do], CROWN_WORDS[self.do], self.amount)
        return self

    def __str__(self) -> str:
        return CROWN_WORDS[self.do].format(amount=self.amount)
