"""Births, marriages, deaths and rebellion (CH4), or the one card that stands for them (C1)."""

from realms.rules.clerk import annal, draw, tell
from realms.rules.economy import popularity
from realms.rules.forces import lose_elements, roll_call
from realms.rules.people import adults, bury, crown, described, forget, new_name, newcomer, post_title, titled
from realms.rules.state import Country, Person
from realms.rules.terms import ranks
from realms.rules.view import Campaign, view_of
from tabletop.cards import Card
from tabletop.news import bad, grave, minor, notable
from tabletop.sums import Term, itemised, total


def try_the_ruler(table: Campaign, country: Country) -> None:
    printed, old = table.tables.printed, country.sovereign
    limit = printed.ruler_replaced_five_year if table.options.five_year else printed.ruler_replaced
    card, odds = draw(table, f"the ruler of {country.name}"), [f"Replaced on {ranks(1, limit)}"]
    if card > limit:
        return tell(table, f"{titled(old)} reigns on in {country.name}.", "C1", country, odds, [card])
    text = f"The reign of {titled(old)} of {country.name} ends."
    tell(
        table,
        text,
        "C1",
        country,
        odds,
        [card],
        annal(table, country),
        news=grave(f"The reign of your ruler, {titled(old)}, ends"),
    )
    heir, cards = newcomer(table, country, old.house)
    forget(table, country, old)
    crown(table, country, heir, f"now rules {country.name}", "C1", cards)


def family_life(table: Campaign, country: Country) -> None:
    quiet: list[Card] = []
    for person in list(country.people.values()):
        if not _dies(table, country, person, quiet):
            _marries_or_has_a_child(table, country, person, quiet)
    if quiet:
        text = f"The other cards for the families of {country.name} bring no news."
        table.whisper(text, country.seat, rule="CH4", dice=quiet)


def _dies(table: Campaign, country: Country, person: Person, quiet: list[Card]) -> bool:
    rules = table.tables.people
    if person.age < rules.old:
        return False
    limit = (1 + (person.age - rules.old) // rules.ageing) * table.options.span
    card = draw(table, f"{person.name}'s health")
    if card > limit:
        quiet.append(card)
        return False
    text = (
        f"{titled(person) if person.key == country.ruler else person.name} of {country.name} dies, aged {person.age}."
    )
    if person.key == country.ruler:
        news = grave(f"Your ruler, {titled(person)}, dies, aged {person.age}")
    else:
        post = post_title(view_of(table), country, person)
        news = notable() if person.post == "court" else bad(f"{person.name}, your {post}, dies, aged {person.age}")
    tell(table, text, "CH4", country, [f"Dies on {ranks(1, limit)}"], [card], annal(table, country), news=news)
    bury(table, country, person)
    return True


def _marries_or_has_a_child(table: Campaign, country: Country, person: Person, quiet: list[Card]) -> None:
    view, rules = view_of(table), table.tables.people
    kin = sum(other.house == person.house for other in country.people.values())
    if not person.spouse and person.age >= rules.weds_from:
        card = draw(table, f"a match for {person.name}")
        if card > view.by_turn(rules.wedding):
            return quiet.append(card)
        person.spouse, _ = new_name(table, country, "female" if person.sex == "male" else "male")
        tell(
            table,
            f"{person.name} of {country.name} marries {person.spouse}.",
            "CH4",
            country,
            dice=[card],
            news=minor(),
        )
    elif person.spouse and person.age <= rules.births_until and kin < rules.largest_family:
        card = draw(table, f"a child for {person.name}")
        if card > view.by_turn(rules.birth):
            return quiet.append(card)
        child, cards = newcomer(table, country, person.house, age=0)
        born = "son" if child.sex == "male" else "daughter"
        text = f"A {born}, {child.name}, is born to {person.name} of {country.name} and {person.spouse}."
        tell(table, text, "CH4", country, [described(child)], [card, *cards], news=minor())


def plot(table: Campaign, country: Country, riots: int) -> None:
    """The least loyal adult may rise, and riots make it likelier."""
    view, rules, loyalty = view_of(table), table.tables.people, table.state.loyalty[country.key]
    rebel = min(adults(view, country), key=lambda person: loyalty[person.key], default=None)
    if rebel is None or loyalty[rebel.key] > rules.disloyal_to:
        return
    limit = rules.disloyal_to - loyalty[rebel.key] + riots
    if limit < 1:
        return
    card = draw(table, f"{rebel.name}'s ambition")
    if card > limit:
        text = f"{rebel.name} of {country.name} grumbles, but does not rebel."
        return table.whisper(
            text,
            country.seat,
            rule="CH4",
            working=[f"Rebels on {ranks(1, limit)}"],
            dice=[card],
            news={country.seat: notable()},
        )
    _rebel(table, country, rebel, card)


def _rebel(table: Campaign, country: Country, rebel: Person, spark: Card) -> None:
    view, rules, ruler = view_of(table), table.tables.people, country.sovereign
    cards = [draw(table, "the rebels"), draw(table, "the loyalists")]
    rising = [
        Term("The rebels' card", cards[0]),
        Term(f"{rebel.name}'s Popularity", rebel.popularity),
        Term(f"{rebel.name}'s Military Aptitude", rebel.military),
    ]
    throne = [
        Term("The loyalists' card", cards[1]),
        *popularity(view, country),
        Term(f"{ruler.name}'s Military Aptitude", ruler.military),
        Term("The throne", rules.throne),
        *[Term("The palace", rules.palace)] * view.world.has(country.key, "palace"),
    ]
    won = total(rising) > total(throne)
    end = f"and {ruler.name} is killed" if won else "and dies for it"
    text = f"{rebel.name} rises against {titled(ruler)} of {country.name}, {end} ({total(rising)} to {total(throne)})."
    lost = roll_call(view, lose_elements(view, country, rules.rebellion_losses))
    lines = [*itemised(rising + throne), f"The fighting costs the army {lost}"]
    tell(
        table,
        text,
        "CH4",
        country,
        lines,
        [spark, *cards],
        annal(table, country),
        news=(grave if won else bad)(f"{rebel.name} rebels, {end}"),
    )
    if won:
        crown(table, country, rebel, f"seizes the throne of {country.name}", "CH4", [])
    bury(table, country, ruler if won else rebel)
