"""The ruling that renames anything but a person."""

from collections.abc import Mapping

from courts.rules.chronicle import tell
from courts.rules.naming import rename
from courts.rules.rulings.base import RULE, CourtRuling, refusal
from courts.rules.rulings.people import NAME
from courts.rules.state import HOME, Realm
from courts.rules.view import CourtTable, View, look
from tabletop.fields import Choice, Option
from tabletop.offers import Move
from tabletop.rulings import Fields


def _names(view: View) -> dict[str, str]:
    """By a key that is its kind, a hyphen, and its own key."""
    court, tables = view.court, view.tables
    names = {f"country-{key}": tables.place(key) for key in (HOME, *tables.countries)}
    names |= {f"house-{seat}": house.name or f"{view.players[seat]}'s house" for seat, house in court.houses.items()}
    names |= {f"office-{key}": office.name for key, office in tables.offices.items()}
    names |= {f"problem-{key}": problem.name for key, problem in tables.problems.items()}
    return names | {f"title-{key}": title for key, title in (court.realm or Realm()).titles.items()}


class RenameThing(CourtRuling, verb="name", label="Rename a country, house, office, problem or title"):
    help = "An embassy's name follows its country's. Orders by mail still use the old words."

    def fields(self, view: View) -> Fields:
        things = [Option(key, name, key.partition("-")[0]) for key, name in _names(view).items()]
        return [Choice("what", "What", things), NAME]

    def change(self, table: CourtTable, move: Move) -> None:
        court, names, name = table.state.court, _names(look(table)), move["name"]
        kind, _, key = move["what"].partition("-")
        others = [each for what, each in names.items() if what.startswith(f"{kind}-") and what != move["what"]]
        if kind != "title" and name.casefold() in map(str.casefold, others):
            raise refusal(f"Another {kind} is already called {name}.", "name")
        realm = court.realm = court.realm or Realm()
        old, people, posts = names[move["what"]], [], {}
        if kind == "house":
            court.houses[key].name = name
        elif kind == "title":
            realm.titles[key] = name
            people = [person for person in court.people.values() if person.rank == "royal"]
        elif kind == "problem":
            rename(realm.problems, key, old, name)
        elif kind == "office":
            posts = {key: name}
        elif key == HOME:
            realm.name = name
        else:
            rename(realm.countries, key, old, name)
            embassies = {each: office for each, office in table.tables.offices.items() if office.country == key}
            posts = {each: office.name.replace(old, name) for each, office in embassies.items()}
        for office, new in posts.items():
            rename(realm.offices, office, table.tables.offices[office].name, new)
        # The record learns a title or an office's name from those who bear it.
        offices = {each: table.tables.offices[each].model_copy(update={"name": new}) for each, new in posts.items()}
        table.tables = table.tables.model_copy(update={"offices": table.tables.offices | offices})
        people += [holder for office, holder in court.holders().items() if office in posts]
        if people:
            tell(table, f"By the GM's ruling, “{old}” becomes “{name}”.", RULE, *people)

    def shows(self, view: View, move: Move) -> Mapping[str, str]:
        return {"Name": _names(view)[move["what"]]}
