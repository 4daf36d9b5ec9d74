"""What the club needs to know of a campaign's options, tables and scenario."""

from dataclasses import replace

from campaigns import lobby, storage
from campaigns.models import Campaign
from tabletop.editable import Internal
from tabletop.setup import Setup


def _setup(campaign: Campaign) -> Setup:
    return storage.setup_of(campaign) if campaign.started else lobby.setup_to_start(campaign)


def players_of(campaign: Campaign) -> range:
    """A scenario can start with one, since bots take the sides that are left."""
    setup = _setup(campaign)
    return range(1 if setup.scenario else setup.rules.players[0], max(setup.most_players, 1) + 1)


def needs_bots(campaign: Campaign, seats: int) -> bool:
    scenario = _setup(campaign).scenario
    return scenario is not None and len(scenario.seated) > seats


def for_another_campaign(setup: Setup) -> Setup:
    """Without what the tables hold for one campaign alone, such as bids from a sheet."""
    usual, fields = setup.rules.default_tables(setup.options), type(setup.tables).model_fields
    held = [name for name in fields if any(isinstance(mark, Internal) for mark in fields[name].metadata)]
    return replace(setup, tables=setup.tables.model_copy(update={name: getattr(usual, name) for name in held}))


def name_of(campaign: Campaign) -> str:
    setup = _setup(campaign)
    if scenario := setup.with_standard_scenario().scenario:
        name = scenario.name or "The GM’s own"
    else:
        name = "Newly generated" if setup.rules.scenarios else "The game’s own"
    is_usual = for_another_campaign(setup).tables == setup.rules.default_tables(setup.options)
    return name if is_usual else f"{name}, with house rules"
