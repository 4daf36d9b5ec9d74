"""What an order would do, found by playing it on a copy of the world as its form is filled in. Nothing is drawn."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from realms.rules import economy
from realms.rules.bargaining import assess, cards_answer
from realms.rules.facts import TreatyEnded, WarBegun
from realms.rules.forces import besiegers, defences
from realms.rules.geography import march_route, place
from realms.rules.landings import chance_to_land
from realms.rules.marching import Marching
from realms.rules.marching_orders import check_marching, destination, victim
from realms.rules.people import post_title
from realms.rules.pillage import objective
from realms.rules.proposals import clauses, misfits, obstacles
from realms.rules.sieges import raid
from realms.rules.spring import carry_out
from realms.rules.spring_orders import bill, check_spring, postings, proposals_in
from realms.rules.state import Country, State, World
from realms.rules.terms import ranks
from realms.rules.view import Campaign, View, view_of
from realms.sheets import relations
from tabletop.battles import WAYS
from tabletop.cards import RANKS
from tabletop.dice import Dice
from tabletop.errors import Fault, Illegal
from tabletop.offers import Caution, Move
from tabletop.snapshot import Snapshot
from tabletop.sums import total
from tabletop.table import Table
from tabletop.wording import counted


class Line(NamedTuple):
    """One sentence of a preview. A `loss` is something wasted or given up, and is shown as a warning."""

    text: str
    rule: str | None = None
    loss: bool = False


def rehearsal(view: View) -> Campaign:
    world = World.model_validate(view.world.model_dump(exclude={"map"}) | {"map": view.world.map})
    snapshot = Snapshot(version=1, moderated=False, seats={}, state=State(world=world, loyalty=view.loyalty))
    return Table(snapshot, view.options, view.tables, Dice(b"rehearsal"))


def _warnings(lines: list[Line]) -> list[Caution]:
    return [Caution(line.text, line.rule) for line in lines if line.loss]


def _told(table: Campaign) -> list[Line]:
    grave = (WarBegun.fact_name, TreatyEnded.fact_name)
    return [Line(event.text, event.rule, event.kind in grave or event.to is not None) for event in table.events]


def _disgraces(before: Country, after: Country) -> Iterator[Line]:
    if after.faithless and not before.faithless:
        yield Line("Broken faith counts against your proposals for the rest of this reign.", "C9", loss=True)
    if after.treacherous and not before.treacherous:
        yield Line("An attack without warning counts against all your later proposals.", "C9", loss=True)


def _refusals(check: Callable[[View, Move], None], view: View, move: Move) -> list[Fault]:
    try:
        check(view, move)
    except Illegal as illegal:
        return illegal.faults
    return []


def spring_preview(view: View, move: Move) -> dict[str, Any]:
    proposals, wrong = proposals_in(view, move), _refusals(check_spring, view, move)
    cost = sum(bill(view, move, proposals).values())
    drafts = [
        {
            "proposal": proposal,
            "clauses": clauses(view, proposal),
            "odds": None if [*misfits(view, proposal), *obstacles(view, proposal)] else assess(view, proposal),
            "by_card": cards_answer(view, view.world.countries[proposal.host]),
            "envoy": view.country.people.get(proposal.envoy),
            "wrong": [fault for fault in wrong if fault.at[:2] == ("propose", index)],
        }
        for index, proposal in enumerate(proposals)
    ]
    others = [fault for fault in wrong if fault.at[0] != "propose" or len(fault.at) == 1]
    shown = {"drafts": drafts, "cost": cost, "wrong": others, "courts": relations(view), "ranks": RANKS}
    return shown if wrong else shown | _after_spring(view, move)


def _after_spring(view: View, move: Move) -> dict[str, Any]:
    """The form shows what is bought, so the lines are only the warnings."""
    table = rehearsal(view)
    country = table.state.world.countries[view.country.key]
    for embassy in carry_out(table, [(country, move)]):
        embassy.set_out(table)
    after = view_of(table, country.key)
    winter = country.treasury + total(economy.forecast(after, country))
    lines = [line for line in _told(table) if line.loss]
    lines += [*_disgraces(view.country, country), *_wastes(view, after, move)]
    if winter < 0:
        text = f"You would be {-winter} short of this winter's upkeep: that is bankruptcy, and troops desert."
        lines.append(Line(text, "CH3", loss=True))
    return {"warnings": _warnings(lines), "left": country.treasury, "winter": max(0, winter)}


def _wastes(before: View, after: View, move: Move) -> Iterator[Line]:
    country = after.country
    for key, person in before.country.people.items():
        if person.post != "court" and country.people[key].post == "court" and key not in postings(move):
            text = f"{person.name} is no longer {post_title(before, before.country, person)}."
            yield Line(text, "CH4", loss=True)
        elif person.post == "envoy" and not country.holder("envoy", person.at):
            text = f"Your mission to {before.name(person.at)} closes, and a new one must be paid for."
            yield Line(text, "CH5", loss=True)
    idle = country.transports - len(economy.berths(after, country))
    if idle > 0 and (move["launch"].get("transports") or move["break"] or move["declare"]):
        yield Line(f"{counted(idle, 'transport')} would earn nothing without a new sea trade agreement.", "CH3", True)


def _foretell_blockade(table: Campaign, country: Country, guard: Country) -> bool:
    chance = chance_to_land(view_of(table), country, guard)
    text = (
        f"{guard.name} meets you at sea with {counted(guard.warships, 'warship')} to your {country.warships}. "
        f"You get past about {chance:.0%} of the time, and are otherwise turned back with losses."
    )
    table.whisper(text, country.seat, rule="CH11")
    return True


def marching_preview(view: View, move: Move) -> dict[str, Any]:
    if wrong := _refusals(check_marching, view, move):
        return {"wrong": wrong}
    table, step = rehearsal(view), Marching(season=view.world.season)
    after = view_of(table, view.me)
    world, country = after.world, after.country
    goal, invaded = destination(view, country.key, move["march"]), victim(view, country.key, move)
    battles = step.advance(table, [(country, move)], _foretell_blockade)
    lines = [*_told(table), *_disgraces(view.country, country)]
    if country.camp == view.country.camp and country.army:
        lines.append(Line(f"The army stays {place(world, country.camp)}."))
    if short := len(march_route(after, country.key, goal, invaded) or []):
        lines.append(Line(f"That is {counted(short, 'hex', 'hexes')} short of its goal."))
    foes = [
        battle.defender if battle.attacker == country.key else battle.attacker
        for battle in battles
        if country.key in (battle.attacker, battle.defender)
    ]
    for foe in foes:
        way = WAYS[view.way_between(country.key, foe)]
        lines.append(Line(f"It gives battle to the army of {view.name(foe)}, {way}.", "CH6"))
    lines += _stance(table, step, country, after_battle=bool(foes), arrives=not short)
    if world.season == "autumn":
        lines += _empty_threats(after)
    return {"warnings": _warnings(lines), "lines": [line for line in lines if not line.loss], "foes": foes}


def _stance(table: Campaign, step: Marching, country: Country, after_battle: bool, arrives: bool) -> Iterator[Line]:
    view, stance = view_of(table), step.stances[country.key]
    city = objective(view.world, country, stance)
    if stance == "shelter" and not arrives:
        yield Line("It doesn't reach shelter this season, and can be brought to battle.", "CH6", loss=True)
    elif stance in ("raid", "siege") and city is None:
        yield Line(f"It can make no {stance} from there this season.", "CH6", loss=True)
    elif city and after_battle:
        yield Line(f"Only if it wins does the {stance} of {city.name} follow.", "CH6")
        if stance == "siege":
            yield Line(f"That would be fought {WAYS[view.way_between(country.key, city.owner)]}.", "CH6")
    elif city and stance == "raid":
        raid(table, country, city)
        yield Line(table.events[-1].text, "CH6")
    elif city:
        needed = total(defences(view, city)) - total(besiegers(view, country)) + 1
        way = view.way_between(country.key, city.owner)
        if way != "quick":
            yield Line(f"The siege will be fought {WAYS[way]}.", "CH6")
        if needed > len(RANKS):
            yield Line(f"The quick way, {city.name} falls on no card, and a failed siege costs troops.", "CH6", True)
        else:
            yield Line(f"The quick way, {city.name} falls on {ranks(needed, len(RANKS))}.", "CH6")


def _empty_threats(view: View) -> Iterator[Line]:
    for key, relation in view.country.relations.items():
        if relation.threat:
            text = f"Unless your threat to {view.name(key)} is carried out this season, it counts as broken faith."
            yield Line(text, "C10", loss=True)
