"""Numbers that their model accepts, but that a running battle can't change to."""

from collections.abc import Iterator

from skirmish.rules.force_faults import kind_problems
from skirmish.rules.state import RaidTable
from skirmish.rules.tables import Numbers


def change_faults(table: RaidTable, before: Numbers) -> Iterator[str]:
    """Who holds which weapon may be a secret, so none can be removed."""
    for key, weapon in before.weapons.items():
        if key not in table.tables.weapons:
            yield f"A figure may have a {weapon.name}, so it must stay in the list."
    tables = table.tables.model_copy(update={"weapons": before.weapons})
    yield from (problem.message for problem in kind_problems(table.tables.scenario, tables))
