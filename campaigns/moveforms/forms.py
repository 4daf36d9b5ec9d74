import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any

from django.template.loader import select_template
from django.utils.functional import cached_property
from pydantic_core import to_json

from campaigns.moveforms.controls import Control, controls_for, input_id
from campaigns.visit import Visit
from tabletop.errors import Fault
from tabletop.offers import Ask, Caution, Move, Offer
from tabletop.sealing import salvage


@dataclass(frozen=True)
class Typed:
    """What was in a form that is being shown again."""

    prompt: str
    move: Move
    faults: Sequence[Fault] = ()
    suggested: bool = False


class OfferForm:
    def __init__(self, visit: Visit, ask: Ask, offer: Offer, typed: Typed | None = None) -> None:
        self.visit, self.ask, self.offer = visit, ask, offer
        self.id = f"{ask.prompt}-{offer.verb}"
        self.typed = typed if typed and (typed.prompt, typed.move.verb) == (ask.prompt, offer.verb) else None
        saved = ask.order.move if ask.order and ask.order.move.verb == offer.verb else None
        self.move = self.typed.move if self.typed else saved
        self.faults = self.typed.faults if self.typed else ()

    @cached_property
    def nonce(self) -> str:
        return secrets.token_hex(8)

    @cached_property
    def fields(self) -> dict[str, Control]:
        return controls_for(self.offer.fields, self.id, (), self.move.args if self.move else None, self.faults)

    @property
    def linked_faults(self) -> list[tuple[Fault, str]]:
        return [(fault, input_id(self.id, fault.at)) for fault in self.faults]

    @property
    def keep(self) -> str:
        """A live update leaves the form alone for as long as this stays the same."""
        receipt = self.ask.order.receipt if self.ask.order else ""
        return hashlib.sha256(to_json([self.id, self.offer, receipt], fallback=repr)).hexdigest()[:16]

    @property
    def template(self) -> str:
        app, verb = self.visit.hosted.app, self.offer.verb
        return first_template(
            f"{app}/offers/{self.ask.step}.{verb}.html", f"{app}/offers/{verb}.html", "offers/fields.html"
        )

    @property
    def asks_if_final(self) -> bool:
        people = sum(not seat.bot for seat in self.visit.seats)
        return self.ask.sealed and people > 1 and self.visit.campaign.grace_minutes > 0

    @property
    def has_preview(self) -> bool:
        return self.offer.verb in self.visit.hosted.previews

    def preview(self) -> dict[str, Any]:
        """The game's context for as much of the form as makes a well-formed move. `move` is None if nothing does."""
        return self._preview

    @property
    def warnings(self) -> Sequence[Caution]:
        warnings: Sequence[Caution] = self._preview["warnings"] if self.has_preview else ()
        return warnings

    @property
    def is_blank(self) -> bool:
        return self.move is None or not self.offer.describe(self.move)

    @cached_property
    def _preview(self) -> dict[str, Any]:
        given = self.move or Move(verb=self.offer.verb, args={name: each.value for name, each in self.fields.items()})
        if self.move and not self.typed:
            given = self.visit.amended(self.ask, given)
        move, faults = salvage(given, self.offer.clean)
        context = self.visit.hosted.previews[self.offer.verb](self.visit.view, move) if move else {}
        template = f"{self.visit.hosted.app}/previews/{self.offer.verb}.html"
        usual = {"visit": self.visit, "view": self.visit.view, "move": move, "faults": faults, "warnings": ()}
        return {**usual, "preview_template": template, **context}


@dataclass(frozen=True)
class AskPanel:
    ask: Ask
    forms: dict[str, OfferForm]
    deadline: datetime | None
    introduction: str
    hint: str

    @property
    def in_hand(self) -> bool:
        """Whether one of its forms has come back to be worked on."""
        return any(form.typed for form in self.forms.values())

    @property
    def first_form(self) -> OfferForm | None:
        """The first that has anything to fill in."""
        return next((form for form in self.forms.values() if form.offer.fields), None)

    @property
    def sealed_form(self) -> OfferForm | None:
        """The form as it was sealed, whatever has been typed into it since."""
        form = self.forms.get(self.ask.order.move.verb) if self.ask.order else None
        return OfferForm(form.visit, self.ask, form.offer) if form and form.typed else form

    @property
    def can_be_made_final(self) -> bool:
        order = self.ask.order
        return order is not None and not order.move.final and any(form.asks_if_final for form in self.forms.values())


@cache
def first_template(*names: str) -> str:
    return str(select_template(list(names)).origin.template_name)  # type: ignore[attr-defined]


def _hint(visit: Visit, ask: Ask) -> str:
    seat = visit.own.seat
    is_new = ask.awaited and seat is not None and seat.key == ask.seat and ask.step not in seat.practised
    return visit.hosted.guide.hints.get(ask.step, "") if is_new else ""


def panels_for(visit: Visit, typed: Typed | None = None) -> list[AskPanel]:
    return [
        AskPanel(
            ask,
            {offer.verb: OfferForm(visit, ask, offer, typed) for offer in ask.offers},
            visit.deadline_of(ask.prompt),
            first_template(f"{visit.hosted.app}/asks/{ask.step}.html", "offers/introduction.html"),
            _hint(visit, ask),
        )
        for ask in visit.asks
    ]
