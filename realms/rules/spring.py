"""Spring: taxes, building and missions."""

from collections.abc import Mapping, Sequence

from realms.rules.automata import all_orders
from realms.rules.bargaining import assess
from realms.rules.bot.spring import spring_orders
from realms.rules.clerk import annal, book, tell, transfer
from realms.rules.facts import Mustered
from realms.rules.forces import remove, roll_call
from realms.rules.geography import alarmed_by_muster
from realms.rules.missions import Embassy, mission_fee
from realms.rules.people import appoint, post_title
from realms.rules.scholars import adorn, school_for, stations
from realms.rules.spring_orders import VERB, bill, check_spring, postings, proposals_in, spring_offer, works
from realms.rules.state import SCHOOLS, Country
from realms.rules.terms import a, styled
from realms.rules.treaties import attack, end_treaty
from realms.rules.view import Campaign, View, view_of
from tabletop.news import good, minor, notable
from tabletop.offers import Move, Offer
from tabletop.steps import Flow, Window, fork
from tabletop.wording import counted, listed


class Spring(Window[Campaign, View], name="spring"):
    def title(self) -> str:
        return "Spring orders"

    def awaited(self, table: Campaign) -> Sequence[str]:
        return table.players

    def offers(self, view: View) -> Sequence[Offer]:
        return [spring_offer(view)]

    def check(self, view: View, move: Move) -> None:
        check_spring(view, move)

    def default(self, view: View) -> Move:
        return Move(verb=VERB)

    def resolve(self, table: Campaign, orders: Mapping[str, Move]) -> Flow:
        embassies = carry_out(table, all_orders(table, self, orders, spring_orders))
        return fork(*embassies) if embassies else None


def carry_out(table: Campaign, given: list[tuple[Country, Move]]) -> list[Embassy]:
    """Do all that needs no card, as a preview does too, and give the missions that are to set out."""
    embassies = []
    for country, move in given:
        view = view_of(table, country.key)
        for proposal in proposals_in(view, move):
            embassies.append(Embassy(proposal=proposal, odds=assess(view, proposal), fee=mission_fee(view, proposal)))
    for country, move in given:
        _govern(table, country, move)
    for country, move in given:
        _deal_abroad(table, country, move)
    return embassies


def _govern(table: Campaign, country: Country, move: Move) -> None:
    view = view_of(table, country.key)
    costs, catalogue = bill(view, move, []), works(view)
    for part, heading in (("build", "Building"), ("recruit", "Recruits"), ("launch", "Ships launched")):
        book(country, heading, -costs[part])
    if move["tax"] and move["tax"] != country.tax:
        country.tax = move["tax"]
        tell(
            table,
            f"{country.name} sets a {table.tables.taxes[country.tax].label.lower()} tax.",
            "CH3",
            country,
            news=minor(topic="tax"),
        )
    if move["build"]:
        built = [catalogue[key] for key in move["build"]]
        names = listed([a(label[0].lower() + label[1:]) for label, _ in built])
        text = f"{country.name} builds {names}."
        tell(
            table, text, "CH3", country, [f"{label}: {cost}" for label, cost in built], news=good(f"You build {names}")
        )
    for key in move["build"]:
        _build(table, country, key)
    _raise_forces(table, country, move)
    if posted := [_post(view, country, key, post) for key, post in postings(move).items()]:
        tell(
            table, f"{country.name} makes {counted(len(posted), 'appointment')}.", "CH4", country, posted, news=minor()
        )


def _build(table: Campaign, country: Country, key: str) -> None:
    world = table.state.world
    building, _, where = key.rpartition("-")
    if city := world.cities.get(where):
        city.buildings.append(building)
        adorn(table, country, city, building)
    else:
        next(treaty for treaty in world.between(country.key, where) if treaty.road).built.append(country.key)


def _raise_forces(table: Campaign, country: Country, move: Move) -> None:
    view, gone, launched = view_of(table), move["disband"], move["launch"]
    remove(country, gone)
    for key, count in move["recruit"].items():
        country.army[key] = country.army.get(key, 0) + count
    country.transports += launched.get("transports", 0) - gone.get("transports", 0)
    country.warships += launched.get("warships", 0) - gone.get("warships", 0)
    deeds = [f"recruits {roll_call(view, move['recruit'])}"] * bool(move["recruit"])
    deeds += [f"launches {counted(count, key[:-1])}" for key, count in launched.items()]
    deeds += [f"disbands {counted(sum(gone.values()), 'unit')}"] * bool(gone)
    if (patrol := move.args.get("patrol")) not in (None, country.patrol):
        country.patrol = patrol
        deeds.append(f"puts {counted(patrol, 'warship')} on patrol")
    if deeds:
        tell(table, f"{country.name} {listed(deeds)}.", "CH6", country, news=notable())


def _post(view: View, country: Country, key: str, post: str) -> str:
    if scholar := country.scholars.get(key):
        scholar.at = post
        return f"{styled(view, scholar)}: {stations(view, country, scholar).get(post, 'Awaiting a route')}"
    person = country.people[key]
    if school := next((school for school in SCHOOLS if school == post), None):
        appoint(country, person, school, school_for(view, country.key, school) or country.key)
    elif post in view.world.cities:
        appoint(country, person, "governor", post)
    else:
        appoint(country, person, "general" if post == "general" else "court")
    return f"{person.name}: {post_title(view, country, person)}"


def _deal_abroad(table: Campaign, country: Country, move: Move) -> None:
    world = table.state.world
    for key, count in move.args.get("donate", {}).items():
        given = transfer(country, world.countries[key], "Donations", count * table.tables.printed.donation)
        country.dealings(key).donations += count
        tell(
            table,
            f"{country.name} donates {given} to {world.countries[key].name}.",
            "C10",
            country,
            news={country.seat: minor(), world.countries[key].seat: good(f"{country.name} donates {given} to you")},
        )
    for treaty in world.treaties_of(country.key):
        if treaty.key(country.key) in move["break"]:
            end_treaty(table, treaty, country)
    for key in move["declare"]:
        attack(table, country, world.countries[key], declared=True)
    if move["muster"]:
        tell(
            table,
            f"{country.name} musters its army.",
            "CH2",
            country,
            fact=annal(table, country, of=Mustered),
            news={world.countries[key].seat: notable() for key in alarmed_by_muster(world, country.key)}
            | {country.seat: minor()},
        )
        country.mustered = True
