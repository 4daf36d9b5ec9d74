"""What a row of a table can do. `results.py` carries them out."""

from typing import Literal, Self

from pydantic import model_validator

from tabletop.model import Model
from tabletop.roll_tables import signed

Does = Literal[
    "pp", "ip", "card", "counter", "robbed", "gout", "lose-office", "lose-post",
    "duel", "scandal", "accused", "hearing", "trial", "fine", "banish", "jail", "execute",
    "proposal", "intrigue", "expose", "denounce", "treachery",
    "cargo", "fleet", "storm", "warship", "sink", "pirate", "port",
]  # fmt: skip
AT_SEA = {"cargo", "fleet", "storm", "warship", "sink", "pirate", "port"}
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
    "storm": "half the cargo at risk",
    "warship": "ship and cargo at risk",
    "sink": "ship, cargo and captain lost",
    "pirate": "ship, cargo and captain lost",
    "port": "the cargo becomes IP",
}


class Effect(Model):
    """One thing that befalls whoever rolled. PP and IP are those of their house."""

    do: Does
    amount: int = 0

    @model_validator(mode="after")
    def _amount_fits(self) -> Self:
        counted = "{" in WORDS[self.do]
        if counted != bool(self.amount):
            raise ValueError(f"“{self.do}” {'needs an' if counted else 'takes no'} amount.")
        if self.amount < 0 and self.do not in ("pp", "ip"):
            raise ValueError(f"“{self.do}” needs an amount above 0.")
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


class CrownEffect(Model):
    do: CrownDoes
    amount: int = 0

    def __str__(self) -> str:
        return CROWN_WORDS[self.do].format(amount=self.amount)
