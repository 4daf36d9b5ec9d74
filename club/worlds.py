"""What the club needs to know of a campaign's options and tables."""

from collections.abc import Sequence
from dataclasses import replace

from tabletop.editable import Internal
from tabletop.setup import Setup


def players_of(setup: Setup) -> Sequence[int]:
    return setup.rules.players


def for_another_campaign(setup: Setup) -> Setup:
    """Without what the tables hold for one campaign alone, such as bids from a sheet."""
    usual, fields = setup.rules.default_tables(setup.options), type(setup.tables).model_fields
    held = [name for name in fields if any(isinstance(mark, Internal) for mark in fields[name].metadata)]
    return replace(setup, tables=setup.tables.model_copy(update={name: getattr(usual, name) for name in held}))


def name_of(setup: Setup) -> str:
    is_usual = for_another_campaign(setup).tables == setup.rules.default_tables(setup.options)
    return "The game’s own" if is_usual else "The game’s own, with house rules"
