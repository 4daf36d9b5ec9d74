"""Learned characters (C4–C7), and the students they teach (CH4)."""

from realms.rules.clerk import annal, draw, tell
from realms.rules.economy import disorder, routes
from realms.rules.facts import ScholarAppeared
from realms.rules.people import appoint, improved, new_name, raise_loyalty
from realms.rules.state import SCHOOLS, City, Country, Person, Scholar, identity
from realms.rules.terms import learned, ranks, styled
from realms.rules.view import Campaign, View, view_of
from tabletop.news import bad, good, minor, triumph
from tabletop.sums import Term, itemised, total

TEACHERS = {"university": "teacher", "staff-college": "staff-teacher"}
MENTORS = ("leader", "patriot", "spy", "tactician", "strategist")


def new_generation(table: Campaign, country: Country) -> None:
    """The last five years' scholars retire, and each school draws for a new one."""
    view, retiring = view_of(table), list(country.scholars.values())
    country.scholars = {}
    for city in view.world.cities_of(country.key):
        for school in (key for key in SCHOOLS if key in city.buildings):
            teachers = [each for each in retiring if each.city == city.key and each.speciality == TEACHERS[school]]
            chance = [Term("Chance", table.tables.printed.scholar_appears)]
            chance += [Term(styled(view, each), table.tables.specialities[each.speciality].value) for each in teachers]
            _try_school(table, country, city, school, chance)


def _try_school(table: Campaign, country: Country, city: City, school: str, chance: list[Term]) -> None:
    view, where = view_of(table), f"{table.tables.buildings[school].label.lower()} of {city.name}"
    card, lines = draw(table, f"the {where}"), [*itemised(chance), f"Someone appears on {ranks(1, total(chance))}"]
    if card > total(chance):
        return tell(table, f"The {where} brings forth nobody of note.", "C4", country, lines, [card])
    keys = [key for key, speciality in table.tables.specialities.items() if speciality.school == school]
    key = table.pick(keys, "a speciality")
    named = identity(new_name(table, country)[0], [each.key for each in country.court])
    scholar = Scholar(**named, speciality=key, city=city.key)
    scholar.at = next(iter(stations(view, country, scholar)), "")
    country.scholars[scholar.key] = scholar
    speciality = table.tables.specialities[key]
    text = f"{styled(view, scholar)}, a commoner, wins fame at the {where} in {country.name}."
    fact = annal(table, country, of=ScholarAppeared, speciality=key)
    tell(
        table,
        text,
        "C4",
        country,
        [*lines, speciality.does],
        [card],
        fact,
        news=good(f"{styled(view, scholar)} comes to serve you"),
    )
    text = f"{country.name} is invited to write up {scholar.name}'s work: {speciality.work}."
    table.whisper(text, country.seat, rule="C7")
    if key == "priest":
        _preach(table, country, scholar)


def stations(view: View, country: Country, scholar: Scholar) -> dict[str, str]:
    """Where this scholar can be posted, with the most useful place first."""
    match scholar.speciality:
        case "trader":
            found = {route.key: route.label for route in routes(view, country)}
            return found if "transport-1" in found else {**found, "transport-1": "The first transport to sail"}
        case "governor":
            cities = sorted(view.world.cities_of(country.key), key=lambda city: -total(disorder(view, city)))
            return {city.key: city.name for city in cities}
        case "counselor":
            return {"entourage": "In the ruler's entourage", "home": "At home"}
    return {}


def _preach(table: Campaign, country: Country, priest: Scholar) -> None:
    printed, roll = table.tables.printed, table.roll(1, 100, "a schism")
    lines = [f"A schism on {printed.schism_percent} or less"]
    if roll > printed.schism_percent:
        return tell(table, f"{country.name} takes {priest.name}'s argument calmly.", "C5", country, lines, [roll])
    country.schism_until = table.state.world.year + printed.scholar_years - 1
    text = f"The argument of {styled(view_of(table), priest)} splits {country.name} in a schism."
    tell(table, text, "C5", country, lines, [roll], annal(table, country), news=bad())


def adorn(table: Campaign, country: Country, city: City, building: str) -> None:
    """A waiting Architect makes a Wonder of a new building, and a waiting Artist gives it an artwork."""
    label = table.tables.buildings[building].label
    for speciality, works, work, deed in (
        ("architect", city.wonders, f"The Great {label}, a Wonder", "a Wonder of the World"),
        ("artist", city.artworks, f"The murals of the {label.lower()}", "famous for its murals"),
    ):
        if scholar := next((each for each in country.serving(speciality) if not each.spent), None):
            scholar.spent = True
            works.append(work)
            text = f"{styled(view_of(table), scholar)} makes the {label.lower()} of {city.name} {deed}."
            tell(
                table,
                text,
                "C5",
                country,
                fact=annal(table, country),
                news=triumph() if speciality == "architect" else good(),
            )


def school_for(view: View, country: str, school: str) -> str | None:
    """The country at whose school these characters may study."""
    return next((key for key in (country, *view.world.granting(country, school)) if view.world.has(key, school)), None)


def study(table: Campaign, country: Country) -> None:
    view = view_of(table)
    for student in [person for person in country.people.values() if person.post in SCHOOLS]:
        host = school_for(view, country.key, student.post)
        if host is None:
            appoint(country, student, "court")
            tell(table, f"{student.name} of {country.name} has no school left to attend.", "CH4", country, news=bad())
            continue
        student.at = host
        _sit_examination(table, country, student, view.world.countries[host])
        if student.post == "staff-college":
            _learn_from_mentors(table, country, student, view.world.countries[host])


def _sit_examination(table: Campaign, country: Country, student: Person, host: Country) -> None:
    view, rules, martial = view_of(table), table.tables.people, student.post == "staff-college"
    quality, label = ("military", "Military Aptitude") if martial else ("political", "Political Ability")
    if getattr(student, quality) >= rules.ceiling:
        return
    chance = [Term("Chance", view.by_turn(rules.study)), *(learned(view, host, "instructor") if martial else [])]
    card = draw(table, f"{student.name}'s studies")
    lines = [*itemised(chance), f"Improves on {ranks(1, total(chance))}"]
    if card > total(chance):
        text = f"{student.name} of {country.name} studies on."
        return table.whisper(text, country.seat, rule="CH4", working=lines, dice=[card])
    setattr(student, quality, getattr(student, quality) + 1)
    text = f"Study raises the {label} of {student.name} of {country.name} to {getattr(student, quality)}."
    tell(table, text, "CH4", country, lines, [card], news=minor())


def _learn_from_mentors(table: Campaign, country: Country, student: Person, host: Country) -> None:
    for mentor in host.scholars.values():
        if mentor.speciality not in MENTORS or mentor.speciality in student.taught:
            continue
        speciality = table.tables.specialities[mentor.speciality]
        student.taught.append(mentor.speciality)
        if mentor.speciality == "leader":
            student.popularity = improved(table, student.popularity, speciality.value)
        elif mentor.speciality == "patriot":
            raise_loyalty(table, country, student, speciality.value)
        elif mentor.speciality == "spy":
            student.looks += 1
        text = f"{student.name} of {country.name} learns from {styled(view_of(table), mentor)}."
        tell(table, text, "C6", country, [speciality.does], news=good())
