"""House rules taken out of one campaign, kept in an account, and applied to another."""

from dataclasses import dataclass, replace

from accounts.models import Person
from campaigns import lobby, storage
from campaigns.draft import Draft
from campaigns.lobby import Refused
from campaigns.models import Campaign
from houserules import own_tables
from houserules.changing import set_tables, standard_of, tables_of
from houserules.checking import validated
from houserules.differences import Difference, differences
from houserules.edits import adopted
from houserules.models import SavedSet
from houserules.parts import Part
from houserules.set_files import HouseRules, write_set
from tabletop.notation.text_tables import LONGEST_NAME

MOST_SETS = 30


def house_rules_of(campaign: Campaign, name: str) -> HouseRules:
    """What the game keeps in its tables for this one campaign, such as collected bids, stays behind."""
    setup = storage.setup_of(campaign)
    tables = _taken_over(standard_of(campaign), tables_of(campaign), started=False).tables
    owned = [own.opened() for own in campaign.own_tables.order_by("pk")]
    return HouseRules(name, replace(setup, tables=tables, scenario=None), owned)


def save_set(person: Person, rules: HouseRules) -> SavedSet:
    """The same set again is the one already saved. Another of that name gets a number."""
    mine = SavedSet.objects.filter(person=person, ruleset=rules.setup.rules.key)
    if twin := mine.filter(file=write_set(rules)).first():
        return twin
    if SavedSet.objects.filter(person=person).count() >= MOST_SETS:
        raise Refused(f"An account can keep {MOST_SETS} sets. Delete one first.")
    taken = set(mine.values_list("name", flat=True))
    names = [rules.name, *(f"{rules.name[: LONGEST_NAME - 3]} {n}" for n in range(2, len(taken) + 2))]
    rules = replace(rules, name=next(name for name in names if name not in taken))
    return SavedSet.objects.create(person=person, ruleset=rules.setup.rules.key, name=rules.name, file=write_set(rules))


def _taken_over(current: Part, wanted: Part, started: bool) -> Part:
    return Part.root(validated(type(current.tables), adopted(current, wanted, started), wanted))


@dataclass(frozen=True)
class Preview:
    """`left_out` is what the game has already read as it started."""

    changes: list[Difference]
    left_out: list[Difference]
    own_tables: list[str]
    scenario: str = ""  # What becomes of the set's scenario, if it has one.


def preview(campaign: Campaign, rules: HouseRules) -> Preview:
    current, wanted = tables_of(campaign), Part.root(rules.setup.tables)
    result = _taken_over(current, wanted, campaign.started)
    owned = [own_tables.changes(own_tables.called(campaign, table.name), table) for table in rules.own_tables]
    lines = [line for each in owned for line in each]
    return Preview(list(differences(current, result)), list(differences(result, wanted)), lines, _fate(campaign, rules))


def _brings_scenario(campaign: Campaign, rules: HouseRules) -> bool:
    """Into a lobby whose GM hasn't chosen or edited one."""
    if rules.setup.scenario is None or campaign.started:
        return False
    return lobby.setup_to_start(campaign) is storage.setup_of(campaign)


def _fate(campaign: Campaign, rules: HouseRules) -> str:
    scenario = rules.setup.scenario
    if scenario is None or scenario == storage.setup_of(campaign).scenario:
        return ""
    if _brings_scenario(campaign, rules):
        return f"The set’s own table and forces, “{scenario.name}”, become this campaign’s scenario."
    how = "Apply it to a new campaign" if campaign.started else "Go back to the standard game in the lobby first"
    return f"The set’s own table and forces, “{scenario.name}”, are left out. {how}, to play on them."


def apply_set(draft: Draft, gm: Person, rules: HouseRules) -> None:
    """`draft` must be locked. The campaign keeps those of its own tables that the set doesn't name."""
    campaign = draft.campaign
    if _brings_scenario(campaign, rules):
        lobby.change_setup(draft, replace(storage.setup_of(campaign), scenario=rules.setup.scenario))
    set_tables(draft, gm, adopted(tables_of(campaign), Part.root(rules.setup.tables), campaign.started))
    for table in rules.own_tables:
        own_tables.keep(draft, gm, table, own_tables.called(campaign, table.name))
