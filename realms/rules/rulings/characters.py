"""Rulings on the great families, and on learned characters."""

from collections.abc import Iterable, Mapping

from realms.rules.facts import ScholarAppeared
from realms.rules.numbers import MOST_QUALITY, OLDEST
from realms.rules.people import appoint, crown, forget, succeed
from realms.rules.rulings.base import (
    NAME,
    RULE,
    RealmRuling,
    city_field,
    country_field,
    country_in,
    new_name,
    record,
    refusal,
)
from realms.rules.scholars import school_for, stations
from realms.rules.state import SCHOOLS, Country, Identity, Named, Person, Scholar
from realms.rules.terms import styled
from realms.rules.view import Campaign, View, view_of
from tabletop import names
from tabletop.fields import Choice, Number, Option, Text
from tabletop.offers import Move
from tabletop.rulings import Fields, set_given

QUALITIES = {"popularity": "Popularity", "military": "Military Aptitude", "political": "Political Ability"}


def _options(country: Country, people: Iterable[Named]) -> list[Option]:
    return [Option(f"{country.key}-{each.key}", f"{each.name} of {country.name}") for each in people]


def _who(view: View, rulers: bool = True) -> Choice:
    options = []
    for country in view.world.countries.values():
        options += _options(country, (each for each in country.people.values() if rulers or each.key != country.ruler))
    return Choice("who", "Who", options)


def _named(table: Campaign, move: Move) -> tuple[Country, str]:
    country, _, key = move["who"].partition("-")
    return table.state.world.countries[country], key


def _numbers(optional: bool) -> list[Number]:
    labels, usual = {**QUALITIES, "loyalty": "Loyalty"}, None if optional else 3
    qualities = [
        Number(name, label, 1, MOST_QUALITY, optional=optional, initial=usual) for name, label in labels.items()
    ]
    return [Number("age", "Age", 0, OLDEST, optional=optional), *qualities]


def _name_in(country: Country, move: Move, sex: names.Sex) -> Identity:
    return new_name(move, country.court, lambda rng, taken: names.person(rng, sex, taken, "ancient"))


class Qualities(RealmRuling, verb="qualities", label="Set a character's age or qualities"):
    help = "What is left out stays. Rivals don't see Loyalty."

    def fields(self, view: View) -> Fields:
        return [_who(view), *_numbers(optional=True)]

    def make(self, table: Campaign, move: Move) -> None:
        country, key = _named(table, move)
        set_given(country.people[key], move, "age", *QUALITIES)
        if move["loyalty"]:
            table.state.loyalty[country.key][key] = move["loyalty"]


class Post(RealmRuling, verb="post", label="Give a character a post"):
    help = "Whoever held it goes back to court."

    def fields(self, view: View) -> Fields:
        posts = [Option("court", "At court"), Option("general", "General")]
        posts += [Option(key, f"Student at the {view.tables.buildings[key].label.lower()}") for key in SCHOOLS]
        posts += [Option(key, f"Governor of {city.name}") for key, city in view.world.cities.items()]
        posts += [Option(key, f"Envoy to {country.name}") for key, country in view.world.countries.items()]
        who = _who(view, rulers=False)
        return [who, Choice("post", "Post", posts)]

    def make(self, table: Campaign, move: Move) -> None:
        (country, key), world, post = _named(table, move), table.state.world, move["post"]
        person = country.people[key]
        if city := world.cities.get(post):
            if city.owner != country.key:
                raise refusal(f"{country.name} doesn't hold {city.name}.", "post")
            appoint(country, person, "governor", post)
        elif post in world.countries:
            if post == country.key:
                raise refusal("An envoy goes to another country.", "post")
            appoint(country, person, "envoy", post)
        elif post in SCHOOLS:
            if not (host := school_for(view_of(table), country.key, post)):
                raise refusal(f"{country.name} has no such school, nor the use of one.", "post")
            appoint(country, person, post, host)
        else:
            appoint(country, person, post)


class Marry(RealmRuling, verb="spouse", label="Make or end a marriage"):
    help = "A spouse is only a name. For a match between two countries, make a treaty."

    def fields(self, view: View) -> Fields:
        spouse = Text("spouse", "Spouse", longest=60, optional=True, help="Left out, they are free to marry.")
        return [_who(view), spouse]

    def make(self, table: Campaign, move: Move) -> None:
        country, key = _named(table, move)
        country.people[key].spouse = move["spouse"]


class Crown(RealmRuling, verb="crown", label="Crown another ruler"):
    help = "The old ruler stays at court."

    def fields(self, view: View) -> Fields:
        return [_who(view, rulers=False)]

    def make(self, table: Campaign, move: Move) -> None:
        country, key = _named(table, move)
        crown(table, country, country.people[key], f"rules {country.name}, by the GM's ruling", RULE, [])


class Newcomer(RealmRuling, verb="newcomer", label="Add a character"):
    help = "This also brings back someone who should not have died."

    def fields(self, view: View) -> Fields:
        return [
            country_field(view),
            NAME,
            Text("house", "House", longest=20, optional=True, help="Left out, it is the royal one."),
            Choice("sex", "Man or woman", [Option("male", "A man"), Option("female", "A woman")]),
            *_numbers(optional=False),
        ]

    def make(self, table: Campaign, move: Move) -> None:
        country = country_in(table, move)
        houses = {each.house.casefold(): each.house for each in country.people.values()}
        person = Person(
            **_name_in(country, move, move["sex"]),
            house=houses.get(move["house"].casefold(), move["house"] or country.sovereign.house),
            **{name: move[name] for name in ("sex", "age", *QUALITIES)},
        )
        country.people[person.key], table.state.loyalty[country.key][person.key] = person, move["loyalty"]
        record(table, f"{person.name} of the {person.house} house comes to the court of {country.name}", country)


class Kill(RealmRuling, verb="kill", label="Have a character die"):
    help = "A ruler is succeeded as usual. No cousin comes to a house that dies out."

    def fields(self, view: View) -> Fields:
        return [_who(view)]

    def make(self, table: Campaign, move: Move) -> None:
        (country, key), world = _named(table, move), table.state.world
        person = country.people[key]
        if len(country.people) == 1:
            raise refusal(f"{person.name} is the last character of {country.name}. Add an heir first.", "who")
        # Which envoys wait for an answer is secret, so all are spared.
        if world.season == "spring" and not world.ordering:
            raise refusal("A proposal waits for its answer. Nobody can be ruled dead until it has one.")
        record(table, f"{person.name} of {country.name} dies, aged {person.age}", country)
        forget(table, country, person)
        succeed(table, country, person)

    def shows(self, view: View, move: Move) -> Mapping[str, str]:
        country, _, key = move["who"].partition("-")
        realm = view.world.countries[country]
        titles = (f"{title} " for title in (realm.title, "King", "Queen") if realm.mourned.startswith(f"{title} "))
        name = realm.people[key].name if key in realm.people else realm.mourned.removeprefix(next(titles, ""))
        life = "alive" if key in realm.people else "dead"
        return {f"{name} of {realm.name}": life, f"The ruler of {realm.name}": realm.sovereign.name}


class NewScholar(RealmRuling, verb="scholar", label="Add a learned character"):
    help = "They serve the city's holder until the next draw for learned characters. A Priest starts no schism."

    def fields(self, view: View) -> Fields:
        kinds = [Option(key, each.label, each.does) for key, each in view.tables.specialities.items()]
        return [city_field(view), Choice("speciality", "Speciality", kinds), NAME]

    def make(self, table: Campaign, move: Move) -> None:
        view, city = view_of(table), table.state.world.cities[move["city"]]
        country = view.world.countries[city.owner]
        scholar = Scholar(**_name_in(country, move, "male"), speciality=move["speciality"], city=city.key)
        scholar.at = next(iter(stations(view, country, scholar)), "")
        country.scholars[scholar.key] = scholar
        deed = f"{styled(view, scholar)} wins fame at {city.name} in {country.name}"
        record(table, deed, country, of=ScholarAppeared, speciality=scholar.speciality)


class Retire(RealmRuling, verb="retire", label="Retire a learned character"):
    def fields(self, view: View) -> Fields:
        options = [
            each for country in view.world.countries.values() for each in _options(country, country.scholars.values())
        ]
        return [Choice("who", "Who", options)]

    def make(self, table: Campaign, move: Move) -> None:
        country, key = _named(table, move)
        del country.scholars[key]
