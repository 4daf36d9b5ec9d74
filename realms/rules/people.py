"""Characters: how they are drawn, posted, and succeeded (CH4)."""

from realms.rules.clerk import annal, draw, tell
from realms.rules.facts import Crowned
from realms.rules.scenarios.making import name_for
from realms.rules.state import Country, Person, Post, identity
from realms.rules.view import Campaign, View
from tabletop import names
from tabletop.cards import RANKS, Card
from tabletop.news import minor, notable
from tabletop.seats import PUBLIC

GROWN = range(26, 46)


def new_name(table: Campaign, country: Country, sex: names.Sex | None = None) -> tuple[str, names.Sex]:
    rng = table.generator(f"a name in {country.name}")
    sex = sex or rng.choice(names.SEXES)
    taken = [each.name for each in country.court] + [each.key for each in country.court]
    if table.scenario:
        return name_for(rng, sex, taken, table.scenario, table.scenario.side(country.side)), sex
    return names.person(rng, sex, taken, "ancient"), sex


def draw_person(table: Campaign, country: Country, house: str, age: int) -> tuple[Person, list[Card], Card]:
    """A new character, with the three public cards and the secret one for Loyalty."""
    name, sex = new_name(table, country)
    qualities = ("Popularity", "Military Aptitude", "Political Ability", "Loyalty")
    cards = [draw(table, f"{name}'s {quality}") for quality in qualities]
    popularity, military, political, loyalty = (table.tables.people.by_card[RANKS[card - 1]] for card in cards)
    named = identity(name, [each.key for each in country.court])
    person = Person(
        **named, house=house, sex=sex, age=age, popularity=popularity, military=military, political=political
    )
    country.people[person.key] = person
    table.state.loyalty.setdefault(country.key, {})[person.key] = loyalty
    return person, cards[:3], cards[3]


def newcomer(table: Campaign, country: Country, house: str, age: int | None = None) -> tuple[Person, list[Card]]:
    age = table.pick(GROWN, "an age") if age is None else age
    person, cards, secret = draw_person(table, country, house, age)
    loyalty = table.state.loyalty[country.key][person.key]
    table.whisper(f"{person.name} of {country.name} has Loyalty {loyalty}.", country.seat, rule="CH4", dice=[secret])
    return person, cards


def described(person: Person) -> str:
    return (
        f"{person.name} of the {person.house} house, aged {person.age}: Popularity {person.popularity}, "
        f"Military Aptitude {person.military}, Political Ability {person.political}"
    )


def titled(person: Person) -> str:
    return f"{person.title or ('King' if person.sex == 'male' else 'Queen')} {person.name}"


def adults(view: View, country: Country) -> list[Person]:
    """Those who can be given a post: the ruler has one."""
    grown = view.tables.people.adult
    return [person for key, person in country.people.items() if person.age >= grown and key != country.ruler]


def appoint(country: Country, person: Person, post: Post, at: str = "") -> None:
    """A command, a city or a mission has one holder, so the last goes back to court."""
    if post in ("general", "governor", "envoy") and (holder := country.holder(post, at)):
        holder.post, holder.at = "court", ""
    person.post, person.at = post, at


def post_title(view: View, country: Country, person: Person) -> str:
    if person.key == country.ruler:
        return "Ruler"
    match person.post:
        case "court":
            return "At court" if person.age >= view.tables.people.adult else "A child"
        case "general":
            return "General"
        case "governor":
            return f"Governor of {view.world.cities[person.at].name}"
        case "envoy":
            return f"Envoy to {view.name(person.at)}"
    abroad = "" if person.at == country.key else f" of {view.name(person.at)}"
    return f"Student at the {view.tables.buildings[person.post].label.lower()}{abroad}"


def improved(table: Campaign, quality: int, amount: int) -> int:
    """A quality that is above the ceiling already, by a ruling or under other tables, stays as it is."""
    return max(quality, min(table.tables.people.ceiling, quality + amount))


def raise_loyalty(table: Campaign, country: Country, person: Person, amount: int) -> None:
    loyalty = table.state.loyalty[country.key]
    loyalty[person.key] = improved(table, loyalty[person.key], amount)


def crown(table: Campaign, country: Country, person: Person, how: str, rule: str, cards: list[Card]) -> None:
    """Broken faith is a ruler's, and ends with the reign (C9)."""
    country.ruler, country.faithless = person.key, False
    person.title = country.title
    appoint(country, person, "court")
    fact = annal(table, country, of=Crowned, ruler=titled(person))
    tell(
        table,
        f"{titled(person)} {how}.",
        rule,
        country,
        [described(person)],
        cards,
        fact,
        news={PUBLIC: minor(), country.seat: notable(f"{titled(person)} is now your ruler", "ruler")},
    )


def forget(table: Campaign, country: Country, person: Person) -> None:
    del country.people[person.key], table.state.loyalty[country.key][person.key]
    country.mourned = titled(person) if person.key == country.ruler else person.name


def bury(table: Campaign, country: Country, person: Person) -> None:
    forget(table, country, person)
    if not any(other.house == person.house for other in country.people.values()):
        cousin, cards = newcomer(table, country, person.house)
        text = f"A cousin, {cousin.name}, comes to head the {person.house} house of {country.name}."
        tell(table, text, "CH4", country, [described(cousin)], cards, news=minor())
    succeed(table, country, person)


def succeed(table: Campaign, country: Country, person: Person) -> None:
    """A dead ruler's throne goes to the eldest adult of the royal house, or else to the most popular adult of any."""
    if person.key == country.ruler:
        grown = table.tables.people.adult

        def claim(heir: Person) -> tuple[bool, bool, int]:
            royal = heir.house == person.house
            return heir.age >= grown, royal, heir.age if royal else heir.popularity

        heir = max(country.people.values(), key=claim)
        crown(table, country, heir, f"of the {heir.house} house succeeds to the throne of {country.name}", "CH4", [])


def temper(country: Country) -> str:
    """What a ruler's character inclines them to, which is how an automated country plays (CH7)."""
    ruler = country.sovereign
    if ruler.military >= max(ruler.political, ruler.popularity):
        return "warlike"
    return "diplomatic" if ruler.political >= ruler.popularity else "benevolent"
