import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from random import Random
from typing import Any

from tabletop.errors import Fault, Illegal
from tabletop.fields.base import Field, Schema, place_of, quoted
from tabletop.fields.choices import Option


def whole_number(value: Any) -> int | None:
    if isinstance(value, bool):
        return None
    if isinstance(value, int | float):
        return int(value) if abs(value) < 10**12 and value == int(value) else None
    if isinstance(value, str) and re.fullmatch(r"[-+−]?[0-9]{1,12}", value.strip()):
        return int(value.strip().replace("−", "-"))
    return None


@dataclass(frozen=True)
class Number(Field):
    """A whole number from `low` to `high`, or None if it is optional and left out."""

    low: int
    high: int
    _: KW_ONLY
    optional: bool = False

    def clean(self, value: Any) -> int | None:
        if value is None or value == "":
            if self.optional:
                return None
            raise self.refuse(f"{self.label} needs a number from {self.low} to {self.high}.")
        number = whole_number(value)
        if number is None:
            raise self.refuse(f"{self.label} must be a whole number, not {quoted(value)}.")
        if not self.low <= number <= self.high:
            raise self.refuse(f"{self.label} must be from {self.low} to {self.high}, not {number}.")
        return number

    def schema(self) -> Schema:
        return {"type": ["integer", "null"] if self.optional else "integer", "minimum": self.low, "maximum": self.high}

    def sample(self, rng: Random, zeal: float) -> int | None:
        if self.optional and rng.random() >= zeal:
            return None
        return rng.randint(self.low, self.low + round((self.high - self.low) * zeal))

    def describe(self, value: int) -> str:
        return str(value)


@dataclass(frozen=True)
class Share:
    """One thing that a budget can go to.

    Its amount is a new total: from `least` to `most`, or one of `exactly` (a fixed price). `held` is the total so far:
    it can't be lowered, and only what is added to it counts against the budget.
    """

    key: str
    label: str
    _: KW_ONLY
    least: int = 1
    most: int | None = None
    exactly: Sequence[int] = ()
    held: int = 0
    required: bool = False
    note: str = ""
    rule: str | None = None

    def allows(self, amount: int) -> bool:
        return amount in self.exactly or (amount >= self.least and (self.most is None or amount <= self.most))

    def amounts(self) -> str:
        ways = [str(amount) for amount in self.exactly]
        if self.most is None:
            ways.append(f"{self.least} or more")
        elif self.most >= self.least:
            ways.append(str(self.least) if self.most == self.least else f"{self.least} to {self.most}")
        return ", or ".join(ways)

    def cheapest(self) -> int | None:
        """The lowest total above what is held."""
        totals = [*self.exactly, max(self.least, self.held + 1)]
        return min((total for total in totals if total > self.held and self.allows(total)), default=None)


@dataclass(frozen=True)
class Allocation(Field):
    """Amounts by key, under one budget. A share that is left out, 0 or unchanged is not in the cleaned value.

    `barred` lists what can't be given anything now, so that a refusal can say why.
    """

    shares: Sequence[Share]
    budget: int
    _: KW_ONLY
    unit: str = "points"
    barred: Sequence[Option] = ()

    def clean(self, value: Any) -> dict[str, int]:
        value = {} if value is None else value
        if not isinstance(value, Mapping):
            raise self.refuse(f"{self.label} takes an amount for each name.")
        keys = {share.key for share in self.shares}
        faults = [self._stray(key) for key in value if key not in keys]
        amounts = {}
        for share in self.shares:
            try:
                if amount := self._clean_share(share, value.get(share.key)):
                    amounts[share.key] = amount
            except Illegal as illegal:
                faults += illegal.under(share.key)
        cost = self.cost(amounts)
        if cost > max(self.budget, 0):
            message = f"That comes to {cost} {self.unit}, which is {cost - self.budget} more than your {self.budget}."
            faults.append(Fault(message, self.rule))
        if faults:
            raise Illegal(faults[:40])
        return amounts

    def _stray(self, key: Any) -> Fault:
        for option in self.barred:
            if option.key == key:
                return Fault(f"{option.label} can't be chosen: {option.barred}", option.rule or self.rule, (key,))
        return Fault(f"{quoted(key)} can't be given {self.unit} now.", self.rule, place_of(key))

    def _clean_share(self, share: Share, value: Any) -> int:
        amount = 0 if value is None or value == "" else whole_number(value)
        if amount is None:
            raise self.refuse(f"{share.label} must be a whole number, not {quoted(value)}.")
        if amount in (0, share.held):
            if share.required and not share.held:
                raise self.refuse(f"{share.label} is compulsory: give it {share.amounts()}.", share.rule)
            return 0
        if 0 < amount < share.held:
            raise self.refuse(f"{share.label} already has {share.held}, and can't go down to {amount}.")
        if not share.allows(amount):
            raise self.refuse(f"{share.label} must be {share.amounts()}, not {amount}.", share.rule)
        return amount

    def cost(self, amounts: Mapping[str, int]) -> int:
        return sum(amounts[share.key] - share.held for share in self.shares if share.key in amounts)

    def schema(self) -> Schema:
        def entry(share: Share) -> Schema:
            most = share.held + self.budget if share.most is None else min(share.most, share.held + self.budget)
            named = [*share.exactly, *([] if share.required and not share.held else [0, share.held])]
            ways = [{"enum": sorted(set(named))}, {"minimum": max(share.least, share.held), "maximum": most}]
            return {"title": share.label, "type": "integer", "anyOf": ways if named else ways[1:]}

        return {
            "type": "object",
            "properties": {share.key: entry(share) for share in self.shares},
            "required": [share.key for share in self.shares if share.required and not share.held],
            "additionalProperties": False,
            "x-budget": self.budget,
        }

    def sample(self, rng: Random, zeal: float) -> dict[str, int]:
        amounts = {share.key: share.cheapest() or 0 for share in self.shares if share.required and not share.held}
        for share in rng.sample(list(self.shares), len(self.shares)):
            if rng.random() >= zeal / 2:
                continue
            reach = amounts.get(share.key, share.held) + self.budget - self.cost(amounts)
            low, high = max(share.least, share.held + 1), reach if share.most is None else min(reach, share.most)
            totals = [total for total in share.exactly if share.held < total <= reach]
            if low <= high:
                totals += [low, low + int((high - low) * rng.random() ** 3), high if rng.random() < 0.1 else low]
            if totals:
                amounts[share.key] = rng.choice(totals)
        return amounts

    def describe(self, value: dict[str, int]) -> str:
        labels = {share.key: share.label for share in self.shares}
        return ", ".join(f"{labels.get(key, key)} {amount}" for key, amount in value.items())
