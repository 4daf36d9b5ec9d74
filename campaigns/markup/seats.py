from functools import lru_cache
from typing import Protocol
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString


class NamedSeat(Protocol):
    @property
    def number(self) -> int: ...
    @property
    def name(self) -> str: ...


@lru_cache(maxsize=1024)
def arms_image(number: int, name: str, size: str, own: str = "") -> SafeString:
    """`own` is the address of a seat's own arms."""
    source = own or f"{reverse('arms', args=[number])}?{urlencode({'of': name})}"
    return format_html('<img class="arms {}" src="{}" alt="" width="20" height="23">', size, source)


def arms_of(seat: NamedSeat | None, size: str = "") -> SafeString:
    if seat is None:
        return SafeString()
    return arms_image(seat.number, getattr(seat, "arms_seed", seat.name), size, getattr(seat, "own_arms", ""))


def arms_and_name(seat: NamedSeat | None) -> SafeString:
    return _arms_and_name(arms_of(seat), seat.name if seat else "The GM")


@lru_cache(maxsize=1024)
def _arms_and_name(arms: SafeString, name: str) -> SafeString:
    return format_html('<span class="who">{}{}</span>', arms, name)
