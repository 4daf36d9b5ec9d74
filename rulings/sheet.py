"""The form on which a GM draws up a ruling. All of it travels with each request, and none is stored."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from django.http import QueryDict

from campaigns.moveforms import Control, controls_for, input_id, read_fields
from campaigns.visit import Visit
from rulings.decree import MOST_CHANGES, REASON, Decree, confidants
from rulings.models import Petition
from rulings.preview import rehearsal
from tabletop.drawing.hexmap import framed
from tabletop.drawing.svg import Svg
from tabletop.errors import Fault, Illegal
from tabletop.fields import Choice, Field, Option
from tabletop.offers import Move, Offer
from tabletop.overruling import Difference, grouped_offers, make_change

FORM = "ruling"
IN_A_CHANGE = re.compile(r"changes\.([0-9]{1,2})\.(.+)")
VERDICT = Choice("granted", "Your answer", [Option("yes", "Grant it"), Option("no", "Decline it")], initial="yes")
READERS = [
    Option("everyone", "Everyone"),
    Option(
        "chosen", "Only those you choose", "The others see that there was a ruling, and what they can of its effect."
    ),
]


@dataclass
class Change:
    """One change, as far as it has been filled in. Without `controls`, it is held as it was sent until it can open."""

    number: int
    sent: QueryDict
    offer: Offer | None = None
    controls: dict[str, Control] | None = None
    move: Move | None = None
    differences: list[Difference] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    @property
    def at(self) -> tuple[str, int]:
        return "changes", self.number

    @property
    def id(self) -> str:
        return input_id(FORM, self.at)

    @property
    def verb(self) -> str:
        return self.sent.get("_verb", "")

    @property
    def held(self) -> list[tuple[str, str]]:
        return [(name, value) for name, values in self.sent.lists() for value in values if name != "_verb"]

    @property
    def has_places(self) -> bool:
        choices = [control.field for control in (self.controls or {}).values() if isinstance(control.field, Choice)]
        return any(option.at for choice in choices for option in choice.options)

    @property
    def own_faults(self) -> list[Fault]:
        return [fault for fault in self.faults if fault.at == self.at]


class Sheet:
    """Each change is offered from the position that the earlier ones leave. `groups` has those for one more."""

    def __init__(self, visit: Visit, petition: Petition | None, posted: QueryDict) -> None:
        self.visit, self.petition, self.posted = visit, petition, posted
        self._game = rehearsal(visit.campaign)
        self.groups = grouped_offers(self._game)
        self.changes = [Change(number, sent) for number, sent in enumerate(_changes_in(posted))]
        self.faults: list[Fault] = []
        self.mapped: Change | None = None
        for change in self.changes:
            change.offer = next((offer for offer in chain(*self.groups.values()) if offer.verb == change.verb), None)
            if all(earlier.move for earlier in self.changes[: change.number]):
                self._try(change)
                self.faults += change.faults
            if change.has_places:
                self.mapped = change

    @property
    def map(self) -> Svg:
        """Shown once, in the last change that has places to tap, with what the ruling has done so far."""
        return framed(Svg(self._game.rules.picture(self._game.view(self.visit.viewer))), "The map")

    def _try(self, change: Change) -> None:
        if change.offer is None:
            change.faults = [Fault("This change can’t be made from this position. Remove it.", at=change.at)]
            return
        fields = change.offer.fields
        values = read_fields(fields, change.sent) if "_opened" in change.sent or not fields else None
        if values is not None:
            try:
                made = make_change(self._game, Move(verb=change.verb, args=values))
            except Illegal as illegal:
                change.faults = [replace(fault, at=(*change.at, *fault.at)) for fault in illegal.faults]
            else:
                change.move, change.differences = made.move, made.differences[self.visit.viewer]
                self.groups = grouped_offers(self._game)
        change.controls = controls_for(fields, FORM, change.at, values, change.faults)

    @property
    def has_room(self) -> bool:
        return len(self.changes) < MOST_CHANGES

    @property
    def _fields(self) -> Sequence[Field]:
        discreet = self.petition is not None and self.petition.private
        readers = Choice("readers", "Who reads the reason", READERS, initial="chosen" if discreet else "everyone")
        others = [seat for seat in self.visit.seats if seat.key not in self.always_told]
        return [*([VERDICT] if self.petition else []), REASON, readers, confidants(others)]

    @property
    def always_told(self) -> list[str]:
        named = (self.visit.viewer, self.petition and self.petition.seat)
        return [seat.key for seat in self.visit.seats if seat.key in named]

    @property
    def controls(self) -> dict[str, Control]:
        values = read_fields(self._fields, self.posted) if self.posted else None
        return controls_for(self._fields, FORM, (), values, self.faults)

    @property
    def linked_faults(self) -> list[tuple[Fault, str]]:
        return [(fault, input_id(FORM, fault.at)) for fault in self.faults]

    def decree(self) -> Decree | None:
        """None while a change is wrong, or has yet to be filled in."""
        moves = [change.move for change in self.changes if change.move]
        if len(moves) < len(self.changes):
            return None
        values = read_fields(self._fields, self.posted)
        confided = None if values["readers"] == "everyone" else values["confided"]
        return Decree(moves, values["reason"], confided, self.petition, granted=values.get("granted") != "no")


def _changes_in(posted: QueryDict) -> list[QueryDict]:
    """Each change's own inputs, after the button that adds or removes one."""
    found: dict[int, QueryDict] = {}
    for name, values in posted.lists():
        if (match := IN_A_CHANGE.fullmatch(name)) and match[1] != posted.get("_remove"):
            found.setdefault(int(match[1]), QueryDict(mutable=True)).setlist(match[2], values)
    changes = [found[number] for number in sorted(found)]
    if verb := posted.get("_add"):
        changes.append(QueryDict(mutable=True))
        changes[-1]["_verb"] = verb
    return changes[:MOST_CHANGES]
