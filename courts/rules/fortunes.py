"""Rising and falling: prestige and influence, offices, allegiance and death."""

from courts.rules.cast import newcomer
from courts.rules.chronicle import tell
from courts.rules.headlines import News
from courts.rules.state import HOME, Court, Person, Plight
from courts.rules.view import CourtTable
from tabletop.news import bad, grave, notable, triumph
from tabletop.seats import PUBLIC
from tabletop.wording import signed


def gain(table: CourtTable, seat: str | None, pp: int = 0, ip: int = 0) -> str:
    """Change a house's PP and IP, which stop at 0. Gives what really changed, to end a sentence: " (+2 PP)"."""
    if seat is None:
        return ""
    house = table.state.court.houses[seat]
    pp, ip = max(pp, -house.pp), max(ip, -house.ip)
    house.pp += pp
    house.ip += ip
    changes = [f"{signed(amount)} {unit}" for amount, unit in ((pp, "PP"), (ip, "IP")) if amount]
    return f" ({', '.join(changes)})" if changes else ""


def raise_status(table: CourtTable, person: Person) -> str:
    if person.status >= table.tables.house.most_status:
        return ""
    person.status += 1
    return " and rises in Status"


def unseat(table: CourtTable, person: Person) -> str:
    """Take away any office, and give its name. An ambassador comes home."""
    if not person.office:
        return ""
    office = table.tables.offices[person.office]
    person.office = None
    if office.country != HOME:
        person.place = HOME
    return office.name


def confine(table: CourtTable, person: Person, plight: Plight, turns: int = 0) -> str:
    """Put someone in jail or out of the country. Gives a sentence about any office that this costs."""
    office = unseat(table, person)
    person.plight, person.until = plight, table.state.court.turn + turns if turns else 0
    if plight == "jailed":
        person.place = HOME
    elif person.place not in table.tables.countries:
        person.place = table.pick(list(table.tables.countries), "a foreign country")
    return f" The post of {office} falls vacant." if office else ""


def set_free(person: Person) -> None:
    person.plight, person.until, person.place, person.fled_bribe = "", 0, HOME, 0


def enlist(table: CourtTable, person: Person, seat: str | None) -> None:
    for house in table.state.court.houses.values():
        if house.spouse == person.key:
            house.spouse = None
    person.house = seat


def remove(table: CourtTable, person: Person) -> None:
    state = table.state
    state.court.departed[person.key] = state.court.people.pop(person.key)
    state.turncoats.pop(person.key, None)
    for seat, house in state.court.houses.items():
        house.spouse = None if house.spouse == person.key else house.spouse
        state.secrets[seat].counters = [key for key in state.secrets[seat].counters if key != person.key]


def kill(table: CourtTable, person: Person, text: str, rule: str, how: str = "died") -> None:
    """`text` tells of the death, and `how` ends its headline. Heirs and successors follow at once."""
    court = table.state.court
    news = _obituary(court, person, how)
    remove(table, person)
    vacancy = f" The post of {table.tables.offices[person.office].name} falls vacant." if person.office else ""
    tell(table, text + vacancy, rule, person, news=news)
    if person.rank == "noble" and person.house:
        _inherit(table, person, person.house)
    elif person.key == court.monarch:
        heir = court.people[court.line[0]]
        enthrone(table, heir, person)
        patron = f", with {court.noble(heir.house).name} behind the throne" if heir.house else ""
        text = f"Long live {court.name(heir)}! The crown passes to the first in line{patron}."
        tell(table, text, "FH3", heir, news=crowning(court, heir))
    if person.rank == "royal":
        replenish_royals(table)


def _obituary(court: Court, person: Person, how: str) -> News:
    name, whose = court.name(person), "noble" if person.rank == "noble" else "ally"
    news: News = {person.house: grave(f"Your {whose} {name} {how}")}
    if person.rank in ("noble", "royal"):
        news[PUBLIC] = notable(f"{name} {how}")
    return news


def crowning(court: Court, monarch: Person) -> News:
    name = court.name(monarch)
    if monarch.house is None:
        return {PUBLIC: notable(f"{name} came to the throne")}
    rivals = bad(f"{court.noble(monarch.house).name} took the throne, through {name}")
    return {PUBLIC: rivals, monarch.house: triumph(f"You took the throne, through {name}")}


def enthrone(table: CourtTable, royal: Person, old: Person) -> None:
    court = table.state.court
    if old.house != royal.house:
        court.reign = 0
    court.monarch, court.ill, royal.place = royal.key, False, HOME
    court.line = [key for key in court.line if key != royal.key]
    court.pretender = "" if court.pretender == royal.key else court.pretender


def replenish_royals(table: CourtTable) -> None:
    court = table.state.court
    court.line = [key for key in court.line if key in court.people]
    while len(court.line) < table.tables.cast.royals:
        cousin = newcomer(table, "royal")
        court.line.append(cousin.key)
        tell(table, f"{court.name(cousin)}, a distant cousin, comes to court as the last in line.", "FH1", cousin)
    if court.pretender not in court.people:
        claimant = newcomer(table, "royal")
        court.pretender, claimant.place = claimant.key, table.pick(list(table.tables.countries), "a foreign country")
        text = f"In {table.tables.place(claimant.place)}, {court.name(claimant)} lays claim to the crown."
        tell(table, text, "FH1", claimant)


def _inherit(table: CourtTable, dead: Person, seat: str) -> None:
    house, share = table.state.court.houses[seat], table.tables.house.heir_percent
    heir = newcomer(table, "noble", dead.sex)
    heir.house, heir.name = seat, f"{heir.name.split()[0]} {dead.name.removesuffix(' the Younger').split()[-1]}"
    house.noble, house.spouse, house.modifiers, house.gout = heir.key, None, {}, 0
    house.pp, house.ip = house.pp * share // 100, house.ip * share // 100
    text = f"{heir.name} succeeds {dead.name} as head of the house, with {house.pp} PP and {house.ip} IP."
    news = {seat: bad(f"Your heir {heir.name} carries on, with {house.pp} PP and {house.ip} IP")}
    tell(table, text, "FH6", heir, dead, news=news)
