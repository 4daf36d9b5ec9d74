"""Whom the bot courts, whom it attacks, and what it accepts."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from realms.rules.bargaining import Odds, assess, cards_answer, faults, is_bluff, uses_table
from realms.rules.forces import strength
from realms.rules.geography import neighbours, sea_route
from realms.rules.goals import coveted
from realms.rules.missions import mission_fee
from realms.rules.people import temper
from realms.rules.proposals import Proposal, read_proposals
from realms.rules.state import SCHOOLS, Country
from realms.rules.view import View
from tabletop import hexes
from tabletop.cards import Card
from tabletop.offers import Move

Row = dict[str, Any]
EDGE_NEEDED = {"warlike": 1.1, "diplomatic": 1.5, "benevolent": 1.7}
TIES = {"trade": 0.05, "passage": 0, "marriage": 0.2}
GOOD_ODDS = 8
# How far a goal changes the edge needed for a war.
AMBITION = 0.3


def might(view: View, troops: Mapping[str, int]) -> float:
    return (strength(view, troops) + strength(view, troops, in_the_open=False)) / 2


def edge(view: View, enemy: Country, recruits: float = 0) -> float:
    """Our might against theirs, with what their friends would add."""
    ours = might(view, view.country.army) + recruits + 3 * view.country.general.military
    theirs = might(view, enemy.army) + 3 * enemy.general.military
    for treaty in view.world.treaties_of(enemy.key):
        if (friend := treaty.other(enemy.key)) != view.me:
            theirs += 6 * treaty.contingents.get(friend, 0) + 8 * (treaty.kind == "alliance")
    return ours / theirs


def quarry(view: View, rng: Random) -> str | None:
    """A neighbour worth a war. Each treaty that would be lost raises the edge needed."""
    world, country = view.world, view.country
    if world.enemies(country.key) or world.year < 6 or country.treasury < 40 or rng.random() < 0.4:
        return None

    # Orders are simultaneous, so the victim can't answer this spring's recruits until next year.
    levy = min(view.tables.war.most_elements - country.elements, country.treasury // 12)

    def margin(key: str) -> float:
        ties = sum(TIES.get(treaty.kind, 0.6) for treaty in world.between(country.key, key))
        ties -= AMBITION * any(coveted(country, city.key) > 0 for city in world.cities_of(key))
        ties += AMBITION * sum(goal.other == key and goal.kind in ("ally", "trade") for goal in country.goals)
        return edge(view, world.countries[key], 3.5 * levy) - EDGE_NEEDED[temper(country)] - ties

    near = neighbours(world, country.key)
    far = [each.key for each in view.rivals if world.scale and each.key not in near and margin(each.key) > 0]
    best = max([*near, *(key for key in far if _open_to_landing(view, key))], key=margin, default=None)
    return best if best and margin(best) > 0 else None


def _open_to_landing(view: View, key: str) -> bool:
    world, country = view.world, view.country
    if world.countries[key].warships > country.warships + 1:
        return False
    farthest = view.pace + view.longest_voyage
    cities = [city for city in world.cities_of(key) if hexes.distance(city.hex, country.camp) <= farthest]
    return any(sea_route(view, country.key, city.hex, key) for city in cities)


def repudiated(view: View) -> list[str]:
    me, patience = view.country.key, view.tables.diplomacy.repudiate_years
    treaties = view.world.treaties_of(me)
    return [
        each.key(me)
        for each in treaties
        if each.coerced and each.host == me and view.world.year - each.year >= patience
    ]


def wants_peace(view: View, enemy: Country) -> bool:
    war = view.world.war(view.country.key, enemy.key)
    stale = war is not None and view.world.year - war.since >= 4
    return stale or edge(view, enemy) < (0.9 if temper(view.country) == "warlike" else 1.15)


def proposals(view: View, rng: Random, avoid: str | None) -> list[Row]:
    country, rows = view.country, list[Row]()
    purse = country.treasury // 2
    most = min(view.tables.diplomacy.most_proposals, 2 + (temper(country) == "diplomatic" or view.options.five_year))
    for wish in _wishes(view, rng):
        if len(rows) == most:
            break
        if (
            wish["to"] != avoid
            and all(row["to"] != wish["to"] for row in rows)
            and (found := _pitch(view, rows, wish, purse))
        ):
            rows.append(found[0])
            purse -= found[1]
    return rows


def _wishes(view: View, rng: Random) -> Iterator[Row]:
    """Treaties worth having, the most wanted first. Some may be impossible."""
    world, country, mood = view.world, view.country, temper(view.country)
    me, enemies = country.key, world.enemies(country.key)
    yield from ({"to": key, "treaty": "peace"} for key in enemies if wants_peace(view, world.countries[key]))
    others = [rival for rival in rng.sample(view.rivals, len(view.rivals)) if rival.key not in enemies]
    held = {treaty.key(me) for treaty in world.treaties_of(me)}
    kinds = [key.partition("-")[0] for key in held]
    near = neighbours(world, me)

    def lacking(kind: str) -> list[Country]:
        return [rival for rival in others if f"{kind}-{rival.key}" not in held]

    for goal in (goal for goal in country.goals if goal.points > 0 and goal.other not in enemies):
        if goal.kind == "ally" and held.isdisjoint([f"pact-{goal.other}", f"alliance-{goal.other}"]):
            yield {"to": goal.other, "treaty": "pact"}
        if goal.kind == "trade" and held.isdisjoint([f"road-{goal.other}", f"sea-{goal.other}"]):
            yield {"to": goal.other, "treaty": "trade"}
    if any(enemy not in near for enemy in enemies):
        yield from ({"to": each.key, "treaty": "passage"} for each in lacking("passage") if each.key in near)
    if enemies and "pact" not in kinds:
        yield from ({"to": each.key, "treaty": "pact"} for each in lacking("pact"))
    if view.years_left > 3:
        yield from ({"to": each.key, "treaty": "trade", "by": "road"} for each in lacking("road") if each.key in near)
        if kinds.count("sea") < 2:
            yield from ({"to": each.key, "treaty": "trade", "by": "sea"} for each in lacking("sea"))
        if "marriage" not in kinds:
            yield from ({"to": each.key, "treaty": "marriage"} for each in others)
    feared = [key for key in near if might(view, world.countries[key].army) > 1.2 * might(view, country.army)]
    if feared and "pact" not in kinds:
        yield from ({"to": each.key, "treaty": "pact"} for each in others if each.key not in feared)
    if (feared or enemies or mood == "diplomatic") and "alliance" not in kinds:
        friends = [each for each in others if f"pact-{each.key}" in held and not world.enemies(each.key)]
        yield from ({"to": each.key, "treaty": "alliance"} for each in friends)
    if mood == "warlike" and "passage" not in kinds and len(near) < len(view.rivals):
        yield from ({"to": each.key, "treaty": "passage"} for each in others if each.key in near)


def _pitch(view: View, rows: list[Row], wish: Row, purse: int) -> tuple[Row, int] | None:
    """The cheapest form of a wish that has good odds, or failing that fair ones, with its cost."""
    host, found = view.world.countries[wish["to"]], None
    foreseen = view.foreseen.get(view.country.key) if not rows and cards_answer(view, host) else None
    if view.country.serving("diplomat") and not rows:
        wish = {**wish, "diplomat": True}
    for row in _sweetened(view, wish, host):
        proposal = read_proposals(view, [*rows, row])[-1]
        cost = mission_fee(view, proposal) + proposal.donations * view.tables.printed.donation
        wrong = faults(view, proposal)
        if cost > purse or any(fault.rule != "C11" for fault in wrong):
            break
        if wrong:
            continue
        # The envoy is named, or else a later row could claim them and change these odds.
        odds, named = assess(view, proposal), {**row, "envoy": proposal.envoy}
        chances = 13 * (odds.low <= Card(foreseen) <= odds.high) if foreseen else odds.chances
        if chances >= GOOD_ODDS:
            return named, cost
        if chances >= 5 and not found:
            found = named, cost
    return found


def _sweetened(view: View, wish: Row, host: Country) -> Iterator[Row]:
    yield wish
    if not uses_table(view):
        return
    world, me = view.world, view.country.key
    lacks = [school for school in SCHOOLS if world.has(me, school) and not world.has(host.key, school)]
    row = {**wish, "give": [school for school in lacks if me not in world.granting(host.key, school)]}
    if row["give"]:
        yield row
    if wish.get("by") == "road":
        yield (row := {**row, "border": "theirs"})
    bullying = temper(view.country) == "warlike" and wish["treaty"] == "passage" and edge(view, host) > 1.3
    if bullying and not world.enemies(me):
        yield {**row, "threat": "raid"}
    yield from ({**row, "donations": count} for count in range(1, view.tables.diplomacy.most_donations + 1))


def answer(view: View, about: Mapping[str, Any]) -> Move:
    proposal, odds = Proposal.model_validate(about["proposal"]), Odds.model_validate(about["odds"])
    sender = view.world.countries[proposal.sender]
    if proposal.threat:
        agreed = not is_bluff(view, proposal)
    elif proposal.kind == "peace":
        agreed = wants_peace(view, sender) or proposal.donations > 1
    elif proposal.kind == "alliance" and view.world.enemies(sender.key):
        agreed = all(edge(view, view.world.countries[key]) > 1 for key in view.world.enemies(sender.key))
    elif proposal.kind == "trade":
        agreed = not uses_table(view) or odds.target <= 8
    else:
        patience = 6 if temper(view.country) == "diplomatic" else 5
        agreed = odds.target <= patience if uses_table(view) else not sender.faithless and not sender.treacherous
    return Move(verb="accept" if agreed else "refuse")
