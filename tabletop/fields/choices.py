from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from random import Random
from typing import Any

from tabletop.fields.base import Field, Schema, quoted, sample_count


@dataclass(frozen=True)
class Option:
    """`note` gives its cost or odds. `barred` says why it is shown but can't be chosen, under `rule`.

    `at` is its hex, if it can be tapped on the map.
    """

    key: str
    label: str
    note: str = ""
    barred: str = ""
    rule: str | None = None
    at: str = ""


@dataclass(frozen=True)
class FromOptions(Field):
    options: Sequence[Option]

    @property
    def open_keys(self) -> list[str]:
        return [option.key for option in self.options if not option.barred]

    def option(self, key: Any) -> Option:
        for option in self.options:
            if option.key == key:
                if option.barred:
                    raise self.refuse(f"{option.label} can't be chosen: {option.barred}", option.rule)
                return option
        raise self.refuse(f"{quoted(key)} is not one of the choices for {self.label}.")


@dataclass(frozen=True)
class Choice(FromOptions):
    """One option's key, or None if it is optional and left out."""

    _: KW_ONLY
    optional: bool = False

    def clean(self, value: Any) -> str | None:
        if value is None or value == "":
            if self.optional:
                return None
            raise self.refuse(f"{self.label}: choose one.")
        return self.option(value).key

    def schema(self) -> Schema:
        return {"enum": [*self.open_keys, None] if self.optional else self.open_keys}

    def sample(self, rng: Random, zeal: float) -> str | None:
        keys = self.open_keys
        if not keys or (self.optional and rng.random() >= zeal):
            return None
        return rng.choice(keys)

    def describe(self, value: str) -> str:
        return next((option.label for option in self.options if option.key == value), value)


@dataclass(frozen=True)
class Subset(FromOptions):
    """A list of distinct keys. If `ordered`, it is a ranking; if not, it is stored in the options' order."""

    _: KW_ONLY
    least: int = 0
    most: int | None = None
    ordered: bool = False

    @property
    def limit(self) -> int:
        return len(self.open_keys) if self.most is None else min(self.most, len(self.open_keys))

    def clean(self, value: Any) -> list[str]:
        value = [] if value is None else value
        if not isinstance(value, list):
            raise self.refuse(f"{self.label} takes a list of choices.")
        keys: list[str] = []
        for key in value:
            option = self.option(key)
            if option.key in keys:
                raise self.refuse(f"{option.label} is chosen twice.")
            keys.append(option.key)
        if len(keys) < self.least:
            raise self.refuse(f"{self.label}: choose at least {self.least}.")
        if len(keys) > self.limit:
            raise self.refuse(f"{self.label}: choose at most {self.limit}.")
        return keys if self.ordered else [key for key in self.open_keys if key in keys]

    def schema(self) -> Schema:
        items = {"enum": self.open_keys}
        return {"type": "array", "items": items, "uniqueItems": True, "minItems": self.least, "maxItems": self.limit}

    def sample(self, rng: Random, zeal: float) -> list[str]:
        return rng.sample(self.open_keys, sample_count(rng, zeal, min(self.least, self.limit), self.limit))

    def describe(self, value: list[str]) -> str:
        labels = {option.key: option.label for option in self.options}
        return (", then " if self.ordered else ", ").join(labels.get(key, key) for key in value)


@dataclass(frozen=True)
class Flag(Field):
    """True or False. Left out, it is False. In a command, an outright "not" turns on the flag named by `opposite`."""

    _: KW_ONLY
    opposite: str = ""

    def clean(self, value: Any) -> bool:
        if value is not None and not isinstance(value, bool):
            raise self.refuse(f"{self.label} is either true or false.")
        return bool(value)

    def schema(self) -> Schema:
        return {"type": "boolean"}

    def sample(self, rng: Random, zeal: float) -> bool:
        return rng.random() < zeal / 2

    def describe(self, value: bool) -> str:
        return "yes"
