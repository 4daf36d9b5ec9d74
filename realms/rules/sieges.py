"""Raids, sieges and sea fights (CH6)."""

from realms.rules.clerk import annal, draw_for, tell, transfer
from realms.rules.forces import besiegers, defences, lose_elements, roll_call
from realms.rules.geography import nearest_city
from realms.rules.people import appoint
from realms.rules.state import City, Country, World
from realms.rules.treaties import clash, dictate_peace
from realms.rules.view import Campaign, view_of
from tabletop.news import bad, good, grave, notable, triumph
from tabletop.seats import PUBLIC
from tabletop.sums import Term, itemised, total
from tabletop.wording import counted


def raid(table: Campaign, raider: Country, city: City) -> None:
    world, rate = table.state.world, table.tables.war.plunder_an_element * table.options.span
    owner = world.countries[city.owner]
    plunder = transfer(owner, raider, "Plunder", raider.elements * rate)
    city.unrest_until = max(city.unrest_until, world.year)
    raider.dealings(owner.key).threat = None
    clash(table, raider, owner, winner=raider)
    lines = [f"{counted(raider.elements, 'element')} × {rate}, or as much as {owner.name} has"]
    text = f"{raider.name} raids the lands of {city.name}, and carries off {plunder} from {owner.name}."
    tell(
        table,
        text,
        "CH6",
        raider,
        lines,
        fact=annal(table, raider, owner),
        news={
            raider.seat: good(f"You raid the lands of {city.name}, for {plunder}"),
            owner.seat: bad(f"{raider.name} raids the lands of {city.name}, and takes {plunder}"),
        },
    )


def besiege(table: Campaign, besieger: Country, city: City) -> None:
    view, world = view_of(table), table.state.world
    owner, card = world.countries[city.owner], draw_for(table, besieger, f"the siege of {city.name}")
    assault, defence = [Term("Card", card), *besiegers(view, besieger)], defences(view, city)
    lines = [*itemised(assault + defence), f"{total(assault)} against {total(defence)}; a tie goes to the city"]
    fact, fell = annal(table, besieger, owner), total(assault) > total(defence)
    clash(table, besieger, owner, winner=besieger if fell else owner)
    if not fell:
        lost = roll_call(view, lose_elements(view, besieger, table.tables.war.siege_losses))
        text = f"{city.name} holds out against {besieger.name}, which loses {lost}."
        return tell(
            table,
            text,
            "CH6",
            besieger,
            lines,
            [card],
            fact,
            news={
                besieger.seat: bad(f"Your siege of {city.name} fails, and costs {lost}"),
                owner.seat: good(f"{city.name} holds out against {besieger.name}"),
            },
        )
    for goal in besieger.goals:
        goal.done |= goal.kind == "storm" and goal.city == city.key
    city.unrest_until = world.year + table.tables.disorder.conquest_years - 1
    if city.capital:
        loot = transfer(owner, besieger, "Plunder", owner.treasury * table.tables.war.sack_percent // 100)
        text = f"{besieger.name} sacks {city.name}, the capital of {owner.name}, and carries off {loot}."
        tell(
            table,
            text,
            "CH6",
            besieger,
            lines,
            [card],
            fact,
            news={
                PUBLIC: notable(),
                besieger.seat: triumph(f"You sack {city.name}, and carry off {loot}"),
                owner.seat: grave(f"{besieger.name} sacks your capital, and carries off {loot}"),
            },
        )
        return dictate_peace(table, besieger, owner)
    tell(
        table,
        f"{besieger.name} takes {city.name} from {owner.name}.",
        "CH6",
        besieger,
        lines,
        [card],
        fact,
        news={
            PUBLIC: notable(),
            besieger.seat: triumph(f"You take {city.name} from {owner.name}"),
            owner.seat: grave(f"You have lost {city.name} to {besieger.name}"),
        },
    )
    hand_over(world, city, besieger)


def hand_over(world: World, city: City, taker: Country) -> None:
    """Its governor and any army in it go home."""
    owner, city.owner = world.countries[city.owner], taker.key
    if governor := owner.holder("governor", city.key):
        appoint(owner, governor, "court")
    if owner.camp == city.hex:
        owner.camp = nearest_city(world, owner.key, city.hex).hex


def fight_at_sea(table: Campaign, attacker: Country, defender: Country, ships: int) -> None:
    """The defender fights with every warship, patrols and all, and those then stop no pirates this year (C3)."""
    fact, worth = annal(table, attacker, defender), table.tables.war.ship_points
    attacker.patrol_fought |= ships > attacker.warships - min(attacker.patrol, attacker.warships)
    won = True
    if defender.warships:
        defender.patrol_fought = True
        fleets = ((attacker, ships), (defender, defender.warships))
        cards = [draw_for(table, country, f"the fleet of {country.name}") for country, _ in fleets]
        sums = [
            [Term(f"Card of {country.name}", card), Term(counted(count, "warship"), count * worth)]
            for (country, count), card in zip(fleets, cards, strict=True)
        ]
        won = total(sums[0]) > total(sums[1])
        winner, loser = (attacker, defender) if won else (defender, attacker)
        loser.warships -= 1
        text = f"The fleet of {winner.name} beats that of {loser.name}, and sinks a warship."
        tell(
            table,
            text,
            "CH6",
            winner,
            itemised(sums[0] + sums[1]),
            cards,
            fact,
            news={
                winner.seat: good(f"Your fleet sinks a warship of {loser.name}"),
                loser.seat: bad(f"The fleet of {winner.name} beats yours, and sinks a warship"),
            },
        )
        clash(table, attacker, defender, winner)
    if won and defender.transports:
        defender.transports -= 1
        tell(
            table,
            f"The warships of {attacker.name} sink a transport of {defender.name}.",
            "CH6",
            attacker,
            fact=fact,
            news={attacker.seat: good(), defender.seat: bad()},
        )
        clash(table, attacker, defender)
    elif won:
        tell(
            table,
            f"The fleet of {attacker.name} finds nothing to sink off {defender.name}.",
            "CH6",
            attacker,
            news=notable(),
        )
