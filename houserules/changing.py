"""The one way in which a campaign's tables change."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

from accounts.models import Person
from campaigns import hooks, lobby, storage
from campaigns.change import change
from campaigns.draft import Actor, Draft
from campaigns.journal import HOUSE_RULES
from campaigns.lobby import Refused
from campaigns.models import Campaign, Status
from houserules.checking import Unfit, by_name, change_faults, validated
from houserules.differences import Difference, differences
from houserules.parts import Part, same
from tabletop.errors import Fault, Illegal
from tabletop.events import Event
from tabletop.overruling import with_tables
from tabletop.setup import Setup

MOST_TOLD = 3


def tables_of(campaign: Campaign) -> Part:
    return Part.root(storage.setup_of(campaign).tables)


def standard_of(campaign: Campaign) -> Part:
    setup = storage.setup_of(campaign)
    return Part.root(setup.rules.default_tables(setup.options))


def change_tables(campaign_id: UUID, gm: Person, edit: Callable[[Any], object]) -> list[Difference]:
    """`edit` changes a copy of the tables' JSON in place. Raises `Refused`, and then nothing has changed."""

    def edited(root: Part) -> Any:
        data = Part.root(root.tables).value
        edit(data)
        return data

    return rewrite_tables(campaign_id, gm, edited)


def rewrite_tables(campaign_id: UUID, gm: Person, rewrite: Callable[[Part], Any]) -> list[Difference]:
    """`rewrite` is given the tables as they stand, and returns the JSON of the new ones. It may be called again."""
    return change(campaign_id, lambda draft: set_tables(draft, gm, rewrite(tables_of(draft.campaign))))


def set_tables(draft: Draft, gm: Person, data: Any) -> list[Difference]:
    campaign, setup = draft.campaign, storage.setup_of(draft.campaign)
    must_be_open(draft, gm)
    before = Part.root(setup.tables)
    after = Part.root(validated(setup.rules.tables_model, data, before))
    if same(before.value, after.value):
        return []
    if faults := list(change_faults(before, after, campaign.started)):
        raise Unfit(faults, after)
    if reason := hooks.why_no_text(campaign.pk, gm, str(after.value)):
        raise Refused(reason)
    changed = Setup(setup.rules, setup.options, after.tables, setup.scenario)
    if campaign.started:
        try:
            draft.game = with_tables(draft.game, after.tables)
        except Illegal as illegal:
            raise Unfit(by_name(illegal.faults, before, data), after) from None
        campaign.setup = storage.store_setup(changed)
    else:
        waiting = lobby.setup_to_start(campaign)
        known = _never_starts(waiting)
        if reasons := [each for each in _never_starts(replace(waiting, tables=after.tables)) if each not in known]:
            raise Unfit(by_name(map(Fault, reasons), before, data))
        lobby.change_setup(draft, changed)
    found = list(differences(before, after))
    details = [line for each in found for line in each.details]
    journal(draft, gm, "The GM changed the house rules.", [str(each) for each in found], details)
    return found


def must_be_open(draft: Draft, gm: Person) -> None:
    if not draft.is_gm(gm):
        raise Refused("Only a GM can change the house rules.")
    if draft.campaign.status == Status.FINISHED:
        raise Refused("The campaign is over, so its rules can no longer be changed.")


def _never_starts(setup: Setup) -> list[str]:
    """A reason that depends on who sits down is for the lobby to give."""
    counts = setup.rules.players
    few, many = (setup.start_faults(n, True) for n in (counts[0], counts[-1]))
    # A game that is always played on a scenario can't lose a weapon or the like that its scenario names.
    of_scenario = setup.faults() if setup.rules.scenarios and setup.rules.scenarios.option else []
    return [*(reason for reason in few if reason in many), *of_scenario]


def journal(draft: Draft, gm: Person, headline: str, lines: Sequence[str], details: Sequence[str] = ()) -> None:
    """For everyone. A lobby has no journal yet, and its open pages are only refreshed."""
    draft.touched = True
    if not draft.campaign.started:
        return
    if len(lines) > MOST_TOLD:
        text, working = f"{headline} {len(lines):,} changes.", [*lines, *details]
    else:
        text, working = " ".join([headline, *(f"{line}." for line in lines)]), list(details)
    table = draft.game.table
    table.events.append(Event(text=text, phase=table.phase, working=working, kind=HOUSE_RULES))
    draft.write(Actor("gm", gm))
