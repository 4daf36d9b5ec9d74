"""The tables under the names that a scenario or a ruling has given to the realm, countries, offices and problems."""

from collections.abc import Mapping
from typing import Any, TypeVar

from courts.rules.state import HOME, Realm, Renamed
from courts.rules.tables import Office, Problem, Tables

Entry = TypeVar("Entry", Office, Problem)


class NamedTables(Tables):
    realm: str

    def place(self, key: str) -> str:
        return self.realm if key == HOME else super().place(key)


def rename(renamed: dict[str, Renamed], key: str, shown: str, name: str) -> None:
    """`shown` is what it is called in play until now."""
    earlier = renamed.pop(key, None)
    was = earlier.was if earlier and earlier.now == shown else shown
    if name != was:
        renamed[key] = Renamed(was=was, now=name)


def named_tables(tables: Tables, realm: Realm | None) -> Tables:
    if realm is None:
        return tables
    countries = {key: _name(realm.countries, key, name) for key, name in tables.countries.items()}
    for key, name in realm.more_countries.items():
        countries.setdefault(key, _name(realm.countries, key, name))
    problems = _entries(tables.problems, realm.problems)
    for key, problem in problems.items():
        if "Fandonian" in problem.story and realm.name != Realm().name:
            problems[key] = problem.model_copy(update={"story": problem.story.replace("Fandonian", f"{realm.name}’s")})
    named: dict[str, Any] = {
        "countries": countries,
        "offices": _entries(tables.offices, realm.offices),
        "problems": problems,
    }
    return NamedTables.model_construct(**(dict(tables) | named), realm=realm.name)


def _entries(entries: Mapping[str, Entry], renamed: Mapping[str, Renamed]) -> dict[str, Entry]:
    return {
        key: entry.model_copy(update={"name": _name(renamed, key, entry.name)}) if key in renamed else entry
        for key, entry in entries.items()
    }


def _name(renamed: Mapping[str, Renamed], key: str, name: str) -> str:
    """A name that a house rule has changed since is the later word, and stands."""
    return renamed[key].now if key in renamed and renamed[key].was == name else name
