"""The spring's sealed orders: what is on offer, and what they cost."""

from collections.abc import Iterator

from realms.rules.bargaining import faults, sweeteners, uses_table
from realms.rules.geography import landlocked
from realms.rules.missions import mission_fee
from realms.rules.people import adults
from realms.rules.proposals import MARRIAGES, RIGHTS, Proposal, read_proposals
from realms.rules.scholars import school_for, stations
from realms.rules.state import SCHOOLS, TREATIES
from realms.rules.terms import styled
from realms.rules.view import View
from tabletop.errors import Fault, Illegal
from tabletop.fields import Allocation, Choice, Field, Flag, Group, Number, Option, Rows, Share, Subset
from tabletop.offers import Move, Offer
from tabletop.wording import counted, signed

VERB = "govern"


def works(view: View) -> dict[str, tuple[str, int]]:
    """What can be built, with its label and cost. A key is "granary-tyros", or "road-lykia"."""
    me, found = view.country.key, {}
    for city in view.world.cities_of(me):
        for key, building in view.tables.buildings.items():
            if key not in city.buildings and (city.capital or not building.capital_only):
                found[f"{key}-{city.key}"] = (f"{building.label} in {city.name}", building.cost)
    for treaty in view.world.treaties_of(me):
        if treaty.sections.get(me) and me not in treaty.built:
            cost = treaty.sections[me] * view.tables.economy.road_cost
            found[treaty.key(me)] = (f"Road to {view.name(treaty.other(me))}", cost)
    return found


def ship_prices(view: View) -> dict[str, int]:
    return {"transports": view.tables.economy.transport_cost, "warships": view.tables.economy.warship_cost}


def spring_offer(view: View) -> Offer:
    fields = [*_home_fields(view), *_force_fields(view), *_posts_field(view), *_foreign_fields(view)]
    return Offer(VERB, "Give the spring's orders", fields, help="Whatever you leave out stays as it is.", rule="CH2")


def _home_fields(view: View) -> Iterator[Field]:
    taxes = [
        Option(key, tax.label, f"{tax.percent}% of production, disorder {signed(tax.disorder)}")
        for key, tax in view.tables.taxes.items()
    ]
    yield Choice("tax", "Tax", taxes, optional=True, initial=view.country.tax, emptied="none", rule="CH3")
    options = [Option(key, label, f"costs {cost}") for key, (label, cost) in works(view).items()]
    yield Subset("build", "Build", options, rule="CH3")


def _force_fields(view: View) -> Iterator[Field]:
    country, tables = view.country, view.tables
    kinds = [Share(key, each.label, note=f"{each.cost} each") for key, each in tables.elements.items()]
    yield Allocation("recruit", "Recruit", kinds, tables.war.most_elements, unit="elements", rule="CH6")
    ships = [Share(key, key.capitalize(), note=f"{cost} each") for key, cost in ship_prices(view).items()]
    yield Allocation("launch", "Launch", ships, tables.economy.most_ships, unit="ships", rule="CH3")
    held = {**country.army, "transports": country.transports, "warships": country.warships}
    labels = {share.key: share.label for share in (*kinds, *ships)}
    spare = [Share(key, labels[key], most=count) for key, count in held.items() if count]
    yield Allocation("disband", "Disband", spare, sum(held.values()), unit="units", rule="CH6")
    if view.options.piracy:
        help = f"Each lowers the pirates' share by {tables.printed.patrol_percent} points."
        most = max(tables.economy.most_ships, country.warships)
        yield Number(
            "patrol",
            "Warships on patrol",
            0,
            most,
            optional=True,
            initial=min(country.patrol, country.warships),
            emptied=0,
            help=help,
            rule="C3",
        )


def _posts_field(view: View) -> Iterator[Field]:
    country = view.country
    posts = [Option("court", "At court"), Option("general", "General")]
    posts += [Option(city.key, f"Governor of {city.name}") for city in view.world.cities_of(country.key)]
    for school in SCHOOLS:
        barred = "" if school_for(view, country.key, school) else "You have none, nor the use of one."
        posts.append(Option(school, f"Student at the {view.tables.buildings[school].label.lower()}", barred=barred))
    people = [Choice(person.key, person.name, posts, optional=True) for person in adults(view, country)]
    for scholar in country.scholars.values():
        if places := [Option(*station) for station in stations(view, country, scholar).items()]:
            people.append(Choice(scholar.key, styled(view, scholar), places, optional=True, rule="C5"))
    yield Group("post", "Posts", people, optional=True, rule="CH4")


def _foreign_fields(view: View) -> Iterator[Field]:
    world, me, rules = view.world, view.country.key, view.tables.diplomacy
    yield Rows("propose", "Propose", list(_proposal_fields(view)), most=rules.most_proposals, rule="CH5")
    if uses_table(view):
        shares = [Share(rival.key, rival.name, most=rules.most_donations) for rival in view.rivals]
        help = f"Each is {view.tables.printed.donation} points, and counts in one later proposal."
        most = rules.most_donations * len(shares)
        yield Allocation("donate", "Donate", shares, most, unit="donations", help=help, rule="C10")
    treaties = [
        Option(treaty.key(me), f"The {treaty.title} with {view.name(treaty.other(me))}")
        for treaty in world.treaties_of(me)
    ]
    yield Subset("break", "Break", treaties, rule="CH5")
    at_peace = [Option(rival.key, rival.name) for rival in view.rivals if not world.war(me, rival.key)]
    yield Subset("declare", "Declare war on", at_peace, rule="CH6")
    yield Flag("muster", "Muster", help="Be asked for marching orders this year, even in peace.", rule="CH2")


def _proposal_fields(view: View) -> Iterator[Field]:
    country, rules = view.country, view.tables.diplomacy
    yield Choice("to", "To", [Option(rival.key, rival.name) for rival in view.rivals])
    yield Choice("treaty", "Treaty", [Option(kind, label.capitalize()) for kind, label in TREATIES.items()])
    envoys = [Option(each.key, each.name, f"Political Ability {each.political}") for each in adults(view, country)]
    help = f"Left out, it is the envoy already there, or the ablest at court. A new mission costs {rules.mission_cost}."
    yield Choice("envoy", "Envoy", envoys, optional=True, help=help, rule="CH4")
    yield Choice("by", "By", [Option("road", "Road"), Option("sea", "Sea")], optional=True)
    if diplomats := country.serving("diplomat"):
        yield Flag("diplomat", f"Send {styled(view, diplomats[0])}", rule="C5")
    if not uses_table(view):
        return
    worth = sweeteners(view)
    gifts = [Option(key, label, signed(-worth[key])) for key, label in (RIGHTS | MARRIAGES).items()]
    threats, advantages = {"raid": "A raid", "war": "War"}, view.tables.printed.advantages
    fear = {"raid": advantages.raid_threat, "war": advantages.war_threat}
    sides = [Option("ours", "Ours"), Option("theirs", "Theirs")]
    help = f"Of {view.tables.printed.contingent} elements each."
    yield Choice("border", "Border section", sides, optional=True, rule="C9")
    yield Number("contingents", "Contingents", 0, rules.most_contingents, optional=True, help=help, rule="C9")
    yield Flag("one-sided", "Only we send contingents", rule="C9")
    yield Subset("give", "Give", gifts, rule="C9")
    yield Subset("ask", "Ask", [Option(key, label, signed(worth[key])) for key, label in RIGHTS.items()], rule="C9")
    help = f"Of {view.tables.printed.donation} points each, paid whatever the answer."
    yield Number("donations", "Donations", 0, rules.most_donations, optional=True, help=help, rule="C9")
    yield Choice(
        "threat",
        "Threat",
        [Option(key, label, signed(-fear[key])) for key, label in threats.items()],
        optional=True,
        rule="C9",
    )


def postings(move: Move) -> dict[str, str]:
    return {key: post for key, post in (move["post"] or {}).items() if post}


def proposals_in(view: View, move: Move) -> list[Proposal]:
    return read_proposals(view, move["propose"], postings(move))


def bill(view: View, move: Move, proposals: list[Proposal]) -> dict[str, int]:
    """What each part of a cleaned order costs."""
    catalogue, donation = works(view) if move["build"] else {}, view.tables.printed.donation
    return {
        "build": sum(catalogue[key][1] for key in move["build"]),
        "recruit": sum(view.tables.elements[key].cost * count for key, count in move["recruit"].items()),
        "launch": sum(ship_prices(view)[key] * count for key, count in move["launch"].items()),
        "propose": sum(mission_fee(view, each) + each.donations * donation for each in proposals),
        "donate": sum(move.args.get("donate", {}).values()) * donation,
    }


def check_spring(view: View, move: Move) -> None:
    proposals, treasury = proposals_in(view, move), view.country.treasury
    found = [*_force_faults(view, move), *_post_faults(view, move), *_proposal_faults(view, move, proposals)]
    costs = bill(view, move, proposals)
    if (cost := sum(costs.values())) > treasury:
        message = f"These orders cost {cost}, which is {cost - treasury} more than the {treasury} in your treasury."
        found.append(Fault(message, "CH3", (max(costs, key=costs.__getitem__),)))
    if found:
        raise Illegal(found)


def _force_faults(view: View, move: Move) -> Iterator[Fault]:
    country, most, gone = view.country, view.tables.war.most_elements, move["disband"]
    elements = country.elements + sum(move["recruit"].values()) - sum(gone.get(key, 0) for key in country.army)
    if move["recruit"] and elements > most:
        yield Fault(f"An army has at most {most} elements, and this would make {elements}.", "CH6", ("recruit",))
    fleet = {key: getattr(country, key) + move["launch"].get(key, 0) - gone.get(key, 0) for key in ship_prices(view)}
    if move["launch"] and landlocked(view.world, country.key):
        yield Fault(f"{country.name} has no coast, and can launch no ships.", "CH10", ("launch",))
    if move["launch"] and sum(fleet.values()) > view.tables.economy.most_ships:
        yield Fault(f"A country has at most {view.tables.economy.most_ships} ships.", "CH3", ("launch",))
    if (move.args.get("patrol") or 0) > fleet["warships"]:
        yield Fault(f"You will have only {counted(fleet['warships'], 'warship')} to patrol with.", "C3", ("patrol",))


def _post_faults(view: View, move: Move) -> Iterator[Fault]:
    filled: dict[str, str] = {}
    for key, post in postings(move).items():
        if key in view.country.people and post not in ("court", *SCHOOLS) and filled.setdefault(post, key) != key:
            first, second = (view.country.people[each].name for each in (filled[post], key))
            yield Fault(f"{first} and {second} can't hold the same post.", "CH4", ("post", key))


def _proposal_faults(view: View, move: Move, proposals: list[Proposal]) -> Iterator[Fault]:
    for index, proposal in enumerate(proposals):
        earlier, host, found = proposals[:index], view.name(proposal.host), faults(view, proposal)
        if any(each.host == proposal.host for each in earlier):
            found.append(Fault(f"A mission puts one proposal a year, and {host} has one already.", "CH5", ("to",)))
        if proposal.host in move["declare"]:
            found.append(Fault(f"You can't both declare war on {host} and treat with it.", "CH5", ("to",)))
        if proposal.envoy and proposal.envoy in (*postings(move), *(each.envoy for each in earlier)):
            name = view.country.people[proposal.envoy].name
            found.append(Fault(f"{name} has another task in these orders.", "CH4", ("envoy",)))
        if proposal.diplomat and sum(each.diplomat for each in earlier) >= len(view.country.serving("diplomat")):
            found.append(Fault("A Diplomat goes with only one mission.", "C5", ("diplomat",)))
        yield from (Fault(fault.message, fault.rule, ("propose", index, *fault.at)) for fault in found)
