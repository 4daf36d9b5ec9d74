from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from random import Random
from typing import Any

from tabletop.errors import Fault, Illegal
from tabletop.fields.base import Field, Schema, clean_fields, describe_fields, fields_schema, quoted, sample_fields
from tabletop.model import Model


class Move(Model):
    """`final` matters only to a sealed order: its player won't change it, so the window need not wait out its grace."""

    verb: str
    args: dict[str, Any] = {}
    final: bool = False

    def __getitem__(self, name: str) -> Any:
        return self.args[name]


@dataclass(frozen=True)
class Offer:
    """A legal move, described once. The form, the mail command, the schema and the fuzzer's move all come from it."""

    verb: str
    label: str
    fields: Sequence[Field] = ()
    _: KW_ONLY
    help: str = ""
    rule: str | None = None
    standing: bool = False  # A free action that replaces the seat's last one of this verb, as a setting does.
    for_server: bool = False  # Only on a prompt of the GM's: no `Ask` lists it, and no person may play it.

    def clean(self, move: Move) -> Move:
        """The move with a value for every field, or `Illegal`."""
        return Move(verb=self.verb, args=clean_fields(self.fields, move.args, self.rule), final=move.final)

    def schema(self) -> Schema:
        return fields_schema(self.fields)

    def sample(self, rng: Random, zeal: float = 1) -> Move:
        return Move(verb=self.verb, args=sample_fields(self.fields, rng, zeal))

    def describe(self, move: Move) -> list[str]:
        """A line for each part of a cleaned move that isn't blank."""
        return describe_fields(self.fields, move.args)

    def __getitem__(self, name: str) -> Any:
        return {field.name: field for field in self.fields}[name]


@dataclass(frozen=True)
class Caution:
    """What a legal move would waste or give up. A preview lists these under `warnings`."""

    text: str
    rule: str | None = None


def offer_for(offers: Sequence[Offer], verb: str) -> Offer:
    for offer in offers:
        if offer.verb == verb:
            return offer
    verbs = ", ".join(offer.verb for offer in offers) or "nothing"
    rule = next((offer.rule for offer in offers if offer.rule), None)
    raise Illegal([Fault(f"{quoted(verb)} is not on offer now. You can: {verbs}.", rule)])


class Order(Model):
    """A sealed move. `receipt` is the SHA-256 of `salt` followed by the move's canonical JSON."""

    move: Move
    lines: list[str]
    salt: str
    receipt: str


@dataclass(frozen=True)
class Ask:
    """An open prompt as its own seat sees it: all that a page, a letter or a bot is given beside the view."""

    prompt: str
    seat: str
    step: str
    title: str
    offers: Sequence[Offer]
    awaited: bool = True
    sealed: bool = False
    about: Mapping[str, Any] = field(default_factory=dict)
    order: Order | None = None
    sent_back: str = ""
    under_review: Mapping[str, Order] = field(default_factory=dict)

    @property
    def free(self) -> bool:
        return self.step == FREE

    def offer(self, verb: str) -> Offer:
        return offer_for(self.offers, verb)


FREE = "free"
REVIEW = "review"
