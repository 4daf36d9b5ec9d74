"""Pieces of a page that are drawn once and shown to several readers.

A fragment is drawn in a context of its own, which holds nothing that isn't in its key. So it can't carry one reader's
secret to another, or go stale, whatever its template asks for.
"""

import hashlib
import pickle
import sys
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

from django.template import Context, Node, NodeList, TemplateSyntaxError
from django.template.base import FilterExpression, Parser, Token, token_kwargs
from django.utils.safestring import SafeString

from campaigns.sized_cache import SizedCache
from campaigns.visit import Visit

MOST_BYTES = 8_000_000


class DrawnCache(SizedCache[Hashable, SafeString]):
    """Markup by its key, which must be small: 2,000 bytes are allowed for it."""

    def __init__(self, most_bytes: int) -> None:
        super().__init__(most_bytes, lambda _, markup: sys.getsizeof(markup) + 2000)

    def get(self, key: Hashable, make: Callable[[], str]) -> SafeString:
        return super().get(key, lambda: SafeString(make()))


drawn = DrawnCache(MOST_BYTES)


def digest_of(values: object) -> bytes:
    """A pickle has every field and every type. Equal values may pickle differently, which only costs a drawing."""
    return hashlib.sha256(pickle.dumps(values)).digest()


def public_key(visit: Visit) -> Hashable:
    """Stands for the public view, with the parts that a game may leave out of its digest."""
    outcome = visit.outcome.text if visit.outcome else None
    return visit.campaign.pk, visit.campaign.setup_id, visit.public_digest, outcome, _seats(visit)


def _seats(visit: Visit) -> tuple[tuple[str, int, str, str, str], ...]:
    return tuple([(seat.key, seat.number, seat.name, seat.own_arms, seat.arms_seed) for seat in visit.seats])


class PublicSeat(NamedTuple):
    key: str
    number: int
    name: str
    own_arms: str = ""
    arms: str = ""

    @property
    def arms_seed(self) -> str:
        return self.arms or self.name


class PublicCampaign(NamedTuple):
    pk: UUID


@dataclass(frozen=True)
class PublicVisit:
    """What `{% who %}`, `{% arms %}` and links need, in place of the reader's `Visit`."""

    campaign: PublicCampaign
    seats_by_key: dict[str, PublicSeat]


class Fragment(Node):
    def __init__(self, nodelist: NodeList, public: bool, values: dict[str, FilterExpression]) -> None:
        self.nodelist, self.public, self.values = nodelist, public, values

    def render(self, context: Context) -> SafeString:
        visit: Visit = context["visit"]
        values = {name: value.resolve(context) for name, value in self.values.items()}
        sources = public_key(visit) if self.public else (visit.campaign.pk, visit.campaign.setup_id, _seats(visit))
        key = (self, context.autoescape, sources, digest_of(values))
        return drawn.get(key, lambda: self.nodelist.render(context.new(self._given(visit) | values)))

    def _given(self, visit: Visit) -> dict[str, Any]:
        campaign = PublicCampaign(visit.campaign.pk)
        seats = {seat[0]: PublicSeat(*seat) for seat in _seats(visit)}
        given = {
            "campaign": campaign,
            "visit": PublicVisit(campaign, seats),
            "game": visit.hosted,
            "tables": visit.setup.tables,
        }
        return given | {"view": visit.public_view} if self.public else given


def fragment(parser: Parser, token: Token) -> Fragment:
    """`{% fragment name=value … %}`, or `{% fragment public name=value … %}` to have the public `view` too."""
    words = token.split_contents()[1:]
    public = words[:1] == ["public"]
    named = words[1:] if public else words
    values = token_kwargs(named, parser)  # It takes the words that it reads out of the list.
    if named:
        raise TemplateSyntaxError(f"A fragment takes values as name=value, not {named[0]}.")
    nodelist = parser.parse(("endfragment",))
    parser.delete_first_token()
    return Fragment(nodelist, public, values)
