"""Elements that a live update sends only when they change."""

import hashlib
from collections.abc import Callable

from django.template import Context
from django.utils.safestring import SafeString

from campaigns.markup.escaping import escaped

# By their ids, the digests of the parts that a page has.
Held = dict[str, str]


def held_in(context: Context) -> Held:
    """Only a live update has any."""
    held: Held | None = context.get("held_parts")
    return {} if held is None else held


def digest_of_text(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def as_part(context: Context, name: str, html: str, digest: str = "") -> SafeString:
    return SafeString(unless_held(held_in(context), name, digest or digest_of_text(html), lambda: html))


def unless_held(held: Held, name: str, digest: str, draw: Callable[[], str]) -> str:
    """The element whose id is `name`, or a stub if the page has it. `held` is kept up to date."""
    if held.get(name) == digest:
        return f'<template id="{escaped(name)}" data-unchanged="{digest}"></template>'
    held[name] = digest
    start, rest = draw().split(">", 1)
    return f'{start} data-part="{digest}">{rest}'
