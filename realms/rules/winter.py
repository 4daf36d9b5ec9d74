"""Winter: storms, revenue, upkeep, disorder, plague and famine, and the families. Nobody has anything to decide."""

from realms.rules import economy
from realms.rules.clerk import annal, book, draw, tell
from realms.rules.facts import Accounts
from realms.rules.families import family_life, plot, try_the_ruler
from realms.rules.forces import lose_elements, roll_call
from realms.rules.geography import nearest_city
from realms.rules.scholars import study
from realms.rules.state import City, Country
from realms.rules.terms import learned, ranks
from realms.rules.treaties import close_the_year
from realms.rules.view import Campaign, view_of
from tabletop.news import bad, grave, minor, notable
from tabletop.sums import Term, itemised, total
from tabletop.wording import always_signed, counted, listed


def winter(table: Campaign) -> None:
    world = table.state.world
    close_the_year(table)
    for country in world.countries.values():
        country.camp = nearest_city(world, country.key, country.camp).hex
        if table.options.storms and not table.options.five_year:
            weather_storms(table, country)
        collect_revenue(table, country)
        pay_upkeep(table, country)
        riots = keep_order(table, country)
        face_calamity(table, country)
        study(table, country)
        for person in country.people.values():
            person.age += table.options.span
        if table.options.fast:
            try_the_ruler(table, country)
        else:
            family_life(table, country)
            plot(table, country, riots)
        close_accounts(table, country)


def weather_storms(table: Campaign, country: Country) -> None:
    limit = table.tables.printed.ship_sunk
    if cards := [draw(table, f"transport {number + 1}") for number in range(country.transports)]:
        sunk = sum(card <= limit for card in cards)
        country.transports -= sunk
        text = f"Storms sink {counted(sunk, 'transport')} of {country.name}."
        calm = f"The transports of {country.name} ride out the storms."
        fact = annal(table, country) if sunk else None
        tell(
            table,
            text if sunk else calm,
            "C2",
            country,
            [f"Each sinks on {ranks(1, limit)}"],
            cards,
            fact,
            news=bad(f"Storms sink {sunk} of your transports") if sunk else None,
        )


def collect_revenue(table: Campaign, country: Country) -> None:
    view, span, rules = view_of(table), table.options.span, table.tables.people
    before, percent, lines = country.treasury, table.tables.taxes[country.tax].percent, []
    for city in view.world.cities_of(country.key):
        tax, governor = economy.tax_from(view, city), country.holder("governor", city.key)
        book(country, "Taxes", tax * span)
        lines.append(f"{city.name}: production {economy.production(view, city)} × {percent}% = {tax}")
        if governor and table.state.loyalty[country.key][governor.key] <= rules.disloyal_to:
            skimmed = tax * rules.embezzled_percent // 100
            book(country, "Embezzled", -skimmed * span)
            lines.append(f"Of which {governor.name} pockets {skimmed}")
    routes = economy.routes(view, country)
    for route in routes:
        book(country, "Trade", route.gross * span)
        lines.append(f"{route.label}: {', '.join(itemised(route.terms))}")
    lines += [f"All × {span} years"] * (span > 1)
    tell(table, f"{country.name} collects {country.treasury - before} in taxes and trade.", "CH3", country, lines)
    if taken := sum(route.pirates for route in routes) * span:
        patrols = economy.patrolling(country)
        book(country, "Lost to pirates", -taken)
        lines = [f"{economy.piracy_percent(view, patrols)}% of each transport's trade, with {patrols} on patrol"]
        tell(
            table,
            f"Pirates take {taken} from the ships of {country.name}.",
            "C3",
            country,
            lines,
            news=minor(f"Pirates take {taken} from your ships", "pirates"),
        )


def pay_upkeep(table: Campaign, country: Country) -> None:
    view = view_of(table)
    for heading, amount in economy.upkeep(view, country):
        book(country, heading, amount * table.options.span)
    if country.treasury < 0:
        book(country, "Debts unpaid", -country.treasury)
        country.bankruptcies += 1
        deserters = lose_elements(view, country, -(-country.elements // table.tables.economy.desertion))
        country.warships = max(0, country.warships - 1)
        lines = [f"Deserters: {roll_call(view, deserters)}", "A warship is sold, if there is one"]
        tell(
            table,
            f"{country.name} is bankrupt.",
            "CH3",
            country,
            lines,
            fact=annal(table, country),
            news=grave("You are bankrupt, and troops desert"),
        )


def keep_order(table: Campaign, country: Country) -> int:
    """A card for each city, which also says whether it grows. Returns the number of riots."""
    view, rioting, lines, cards = view_of(table), [], [], []
    for city in view.world.cities_of(country.key):
        terms, card = economy.disorder(view, city), draw(table, f"order in {city.name}")
        cards.append(card)
        lines.append(f"{city.name} riots on {ranks(1, total(terms))} ({'; '.join(itemised(terms))})")
        if card <= total(terms):
            damage = min(country.treasury, economy.tax_from(view, city) * table.options.span)
            book(country, "Riots", -damage)
            _kill(city, table.tables.disorder.riot_deaths)
            rioting.append(city.name)
            lines.append(f"The riot in {city.name} costs {damage}, and lives")
        elif _grows(table, country, city, card):
            lines.append(f"{city.name} grows to {economy.population(view, city)}")
    text = (
        f"Riots break out in {listed(rioting)}, in {country.name}."
        if rioting
        else f"The cities of {country.name} are calm."
    )
    tell(
        table,
        text,
        "CH3",
        country,
        lines,
        cards,
        annal(table, country) if rioting else None,
        news=bad(f"Riots break out in {listed(rioting)}") if rioting else None,
    )
    return len(rioting)


def _kill(city: City, deaths: int) -> None:
    city.people = max(1, city.people - deaths)


def _grows(table: Campaign, country: Country, city: City, card: int) -> bool:
    growth, before = table.tables.taxes[country.tax].growth, city.people
    largest = city.size + table.tables.economy.most_growth
    if city.people < city.size:
        city.people = min(city.size, city.people + table.options.span)
    elif growth is not None and card >= growth and city.people < largest:
        city.people = min(largest, city.people + table.options.span)
    return city.people > before


def face_calamity(table: Campaign, country: Country) -> None:
    view, rules, omen = view_of(table), table.tables.calamity, draw(table, f"plague and famine in {country.name}")
    plague, famine = view.by_turn(rules.plague), view.by_turn(rules.famine)
    lines = [f"Plague on {ranks(1, plague)}, famine on {ranks(plague + 1, famine)}"]
    if omen > max(plague, famine):
        return tell(table, f"{country.name} is spared plague and famine.", "CH3", country, lines, [omen])
    calamity = "plague" if omen <= plague else "famine"
    city = table.pick(view.world.cities_of(country.key), "the stricken city")
    guards = [building for key in city.buildings if (building := table.tables.buildings[key]).guards == calamity]
    chance = [Term("Chance", rules.defeated), *(Term(each.label, rules.guarded) for each in guards)]
    chance += learned(view, country, "doctor")
    card = draw(table, f"the fight against {calamity}")
    if card > total(chance):
        _kill(city, rules.deaths)
    outcome = (
        "and is defeated" if card <= total(chance) else f"and its population falls to {economy.population(view, city)}"
    )
    lines += [*itemised(chance), f"Defeated on {ranks(1, total(chance))}"]
    text = f"{calamity.capitalize()} comes to {city.name}, in {country.name}, {outcome}."
    tell(
        table,
        text,
        "CH3",
        country,
        lines,
        [omen, card],
        annal(table, country),
        news=(notable if card <= total(chance) else bad)(f"{calamity.capitalize()} comes to {city.name}, {outcome}"),
    )


def close_accounts(table: Campaign, country: Country) -> None:
    view = view_of(table)
    fact = Accounts(
        country=country.key,
        year=view.world.year,
        opening=country.opening,
        lines=list(country.ledger.items()),
        closing=country.treasury,
        population=economy.inhabitants(view, country),
        elements=country.elements,
        score=total(economy.score(view, country)),
    )
    lines = [f"Brought forward: {country.opening}", *itemised(fact.lines)]
    tell(
        table,
        f"{country.name} closes its accounts with {country.treasury}.",
        "CH3",
        country,
        lines,
        fact=fact,
        news=notable(
            f"You end the year with {country.treasury} ({always_signed(country.treasury - country.opening)})",
            "accounts",
        ),
    )
    country.opening, country.ledger = country.treasury, {}
    country.mustered = country.patrol_fought = False
