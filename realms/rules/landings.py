"""Carrying an army over the sea, and the fleet that may stop it (CH11)."""

from realms.rules.clerk import annal, book, draw_for, tell
from realms.rules.forces import lose_elements, roll_call
from realms.rules.geography import holder, place
from realms.rules.state import Country, World
from realms.rules.treaties import clash
from realms.rules.view import Campaign, View, view_of
from realms.rules.ways import Voyage
from tabletop.cards import RANKS
from tabletop.hexes import Hex
from tabletop.news import bad, good
from tabletop.sums import Term, itemised, total
from tabletop.wording import counted


def hire(view: View, country: Country) -> int:
    """The price of merchantmen for the elements that the country's transports can't carry."""
    rules = view.tables.crossings
    return max(0, country.elements - country.transports * rules.elements_a_transport) * rules.hire


def blockader(world: World, country: Country, beach: Hex) -> Country | None:
    """The enemy whose warships guard a beach."""
    owner = holder(world, beach)
    return world.countries[owner] if world.war(country.key, owner) and world.countries[owner].warships else None


def chance_to_land(view: View, country: Country, guard: Country) -> float:
    """With a full pack."""
    lead, cards = (country.warships - guard.warships) * view.tables.war.ship_points, range(len(RANKS))
    return sum(ours + lead > theirs for ours in cards for theirs in cards) / len(cards) ** 2


def embark(table: Campaign, country: Country, voyage: Voyage) -> None:
    view = view_of(table)
    price = min(hire(view, country), country.treasury)
    book(country, "Ships hired", -price)
    text = f"The army of {country.name} takes ship {place(view.world, voyage.port)}"
    text += f", and hires merchantmen for {price}." if price else ", in its own transports."
    tell(table, text, "CH11", country, [" → ".join([voyage.port, *voyage.sea, voyage.beach])])


def run_blockade(table: Campaign, country: Country, guard: Country) -> bool:
    """Both fight with every warship. Returns whether the army gets through."""
    view, fleets, worth = view_of(table), (country, guard), table.tables.war.ship_points
    cards = [draw_for(table, each, f"the fleet of {each.name}") for each in fleets]
    sums = [
        [
            Term(f"Card of {each.name}", card),
            Term(counted(each.warships, "warship"), each.warships * worth),
        ]
        for each, card in zip(fleets, cards, strict=True)
    ]
    through = total(sums[0]) > total(sums[1])
    winner, loser = fleets if through else fleets[::-1]
    lines = [*itemised(sums[0] + sums[1]), f"{total(sums[0])} against {total(sums[1])}; a tie goes to the defender"]
    country.patrol_fought = guard.patrol_fought = True
    if loser.warships:
        loser.warships -= 1
        lines.append(f"{loser.name} loses a warship")
    if through:
        text = f"The fleet of {country.name} fights its way past that of {guard.name}."
        news = {
            country.seat: good(),
            guard.seat: bad(f"The fleet of {country.name} gets past yours, and sinks a warship"),
        }
    else:
        lost = roll_call(view, lose_elements(view, country, view.tables.crossings.drowned))
        text = f"The fleet of {guard.name} turns back the army of {country.name}, which loses {lost}."
        news = {
            guard.seat: good(),
            country.seat: bad(f"{guard.name} turns your army back at sea; you lose {lost}"),
        }
    tell(table, text, "CH11", winner, lines, cards, annal(table, country, guard), news=news)
    clash(table, country, guard, winner)
    return through
