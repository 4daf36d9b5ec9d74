"""A battle or a siege as everyone may know it, with the odds that the cards would give (CH6)."""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import product
from statistics import fmean

from realms.rules import forces
from realms.rules.geography import going
from realms.rules.picture import arms_of
from realms.rules.state import City, Country
from realms.rules.tables import Element
from realms.rules.view import View
from tabletop.battles import Army, Contingent, Ground, Leader, OrderOfBattle, Role, Troops
from tabletop.cards import RANKS
from tabletop.sums import Term, total

# Odds are those of a full pack, since what is left of the deck is secret, and so is a card that was foreseen.
CARDS = range(1, len(RANKS) + 1)
ROLES: dict[str, Role] = {"bows": "missile", "skirmishers": "light", "elephants": "beast"}
MILITIA = "city-militia"
FEWEST_MILITIA, MOST_MILITIA = 2, 12


def role_of(key: str, element: Element) -> Role:
    """A GM may add kinds of element. Those that are at home only in the open are taken for horse."""
    return ROLES.get(key, "horse" if element.open > 2 * element.rough else "foot")


def _army(view: View, country: Country, troops: Mapping[str, forces.Troops], worth: Callable[[str], float]) -> Army:
    kinds = view.tables.elements
    contingents = [
        Contingent(
            key=owner,
            name=view.name(owner),
            troops=[
                Troops(key=key, name=kinds[key].label, role=role_of(key, kinds[key]), count=count, worth=worth(key))
                for key, count in sent.items()
            ],
        )
        for owner, sent in troops.items()
        if sent
    ]
    return Army(
        key=country.key, name=country.name, arms=arms_of(country).seed, seat=country.seat, contingents=contingents
    )


def _by_name(terms: list[Term]) -> dict[str, float]:
    return {term.label: term.value for term in terms}


def _field_army(view: View, field: forces.Field, side: forces.Side, mean_losses: float) -> Army:
    rules, country = view.tables.war, view.world.countries[side.country]
    in_the_open = field.terrain in rules.open_ground

    def worth(key: str) -> float:
        return forces.strength(view, {key: 1}, in_the_open) / rules.strength_a_point

    fates = Counter(forces.fate_by_card(rules, card) for card in CARDS)
    general = Leader(
        key=side.general,
        name=country.general.name,
        ability=total(forces.generalship(view, country, "tactician")),
        risks={fate: count / len(CARDS) for fate, count in fates.items()},
    )
    army = _army(view, country, side.troops, worth)
    army.leaders, army.mean_losses = [general], mean_losses
    army.advantages = _by_name(forces.position(view, field, side))
    return army


def battle_order(view: View, field: forces.Field) -> OrderOfBattle:
    attack, defence = (total(forces.advantages(view, field, side)) for side in field.sides)
    leads = [attack + ours - defence - theirs for ours, theirs in product(CARDS, CARDS)]
    costs = [forces.losses_by_card(view.tables.war, lead) for lead in leads]
    armies = []
    for place, side in enumerate(field.sides):
        own = sum(side.troops[side.country].values())
        armies.append(_field_army(view, field, side, fmean(min(own, cost[place]) for cost in costs)))
    return OrderOfBattle(
        name=f"The battle {field.place}",
        ground=Ground(terrain=field.terrain, river=field.river, walls=total(forces.walls_behind(view, field))),
        attackers=armies[0],
        defenders=armies[1],
        chance=fmean(lead > 0 for lead in leads),
    )


def _militia(view: View, city: City) -> Contingent:
    """The city's own defence, beyond what an average card would match, as the garrison that would add as much."""
    rules = view.tables.war
    points = rules.siege + rules.siege_capital * city.capital - round(fmean(CARDS))
    count = max(FEWEST_MILITIA, min(MOST_MILITIA, points * rules.garrison_a_point))
    militia = Troops(key="militia", name="Militia", count=count, worth=1 / rules.garrison_a_point)
    return Contingent(key=MILITIA, name=city.name, troops=[militia], spared=True)


def siege_order(view: View, besieger: Country, city: City, on_table: bool = False) -> OrderOfBattle:
    """By cards no general comes to harm in a siege, so only a real table can say that one did."""
    rules, owner = view.tables.war, view.world.countries[city.owner]
    lead = total(forces.besiegers(view, besieger)) - total(forces.defences(view, city))
    chance = fmean(card + lead > 0 for card in CARDS)

    attackers = _army(view, besieger, {besieger.key: besieger.army}, lambda key: 1 / rules.besiegers_a_point)
    general = besieger.general
    attackers.leaders = [Leader(key=general.key, name=general.name, ability=forces.siegecraft(besieger).value)]
    attackers.mean_losses = (1 - chance) * min(besieger.elements, rules.siege_losses)

    garrison = owner.army if owner.camp == city.hex else {}
    defenders = _army(view, owner, {owner.key: garrison}, lambda key: 1 / rules.garrison_a_point)
    defenders.contingents.append(_militia(view, city))
    defenders.leaders = [Leader(key=owner.general.key, name=owner.general.name)] if garrison else []
    walls = forces.walls(view, city)
    defenders.advantages = _by_name(walls)

    terrain, river = view.world.map.terrain[city.hex], city.hex in going(view).rivers
    order = OrderOfBattle(
        name=f"The siege of {city.name}",
        ground=Ground(terrain=terrain, river=river, walls=total(walls), assault=True),
        attackers=attackers,
        defenders=defenders,
        chance=chance,
    )
    if not on_table:
        order.fates = ["unhurt"]
    return order
