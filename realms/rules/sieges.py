"""Raids, sieges and sea fights (CH6)."""

from collections.abc import Sequence

from realms.rules.casualties import meet_fates, take_losses
from realms.rules.clerk import annal, draw_for, tell, transfer
from realms.rules.forces import besiegers, cheapest, defences, roll_call
from realms.rules.geography import nearest_city
from realms.rules.orders_of_battle import siege_order
from realms.rules.people import appoint
from realms.rules.state import City, Country, World
from realms.rules.treaties import clash, dictate_peace
from realms.rules.view import Campaign, view_of
from tabletop.battle_ways import slow_battle
from tabletop.battles import BattleResult
from tabletop.cards import Card
from tabletop.news import Marks, bad, good, grave, notable, triumph
from tabletop.seats import PUBLIC
from tabletop.steps import Flow, Step, call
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
    """The quick way."""
    view, card = view_of(table), draw_for(table, besieger, f"the siege of {city.name}")
    assault, defence = [Term("Card", card), *besiegers(view, besieger)], defences(view, city)
    lines = [*itemised(assault + defence), f"{total(assault)} against {total(defence)}; a tie goes to the city"]
    result = BattleResult(winner="attackers" if total(assault) > total(defence) else "defenders")
    if result.winner == "defenders":
        result.losses["attackers"] = {besieger.key: cheapest(view, besieger.army, table.tables.war.siege_losses)}
    _settle(table, besieger, city, result, lines, [card])


class Siege(Step[Campaign], name="siege"):
    """One that is fought in a slower way than by cards."""

    besieger: str
    city: str
    owner: str

    def start(self, table: Campaign) -> Flow:
        view = view_of(table)
        on_table = view.way_between(self.besieger, self.owner) == "table"
        order = siege_order(view, view.world.countries[self.besieger], view.world.cities[self.city], on_table)
        return call(slow_battle(table, view.wishes, order, "CH6", "cards"), then=self.fought)

    def fought(self, table: Campaign) -> None:
        world = table.state.world
        besieger, city = world.countries[self.besieger], world.cities[self.city]
        result = None if table.result is None else BattleResult.model_validate(table.result)
        if city.owner != self.owner:
            text = f"{city.name} has changed hands, so the siege by {besieger.name} decides nothing."
            tell(table, text, "CH6", besieger, take_losses(table, result) if result else [], news=notable())
        elif result:
            _settle(table, besieger, city, result)
        else:
            besiege(table, besieger, city)
        if result:
            meet_fates(table, besieger, world.countries[self.owner], result)


def _settle(
    table: Campaign,
    besieger: Country,
    city: City,
    result: BattleResult,
    lines: Sequence[str] = (),
    cards: Sequence[Card] = (),
) -> None:
    world, fell = table.state.world, result.winner == "attackers"
    owner, losses = world.countries[city.owner], take_losses(table, result)
    clash(table, besieger, owner, winner=besieger if fell else owner)
    lost = roll_call(view_of(table), result.losses.get("attackers", {}).get(besieger.key, {}))

    def announce(text: str, news: Marks) -> None:
        fact = annal(table, besieger, owner, replay=result.replay)
        tell(table, text, "CH6", besieger, lines or losses, cards, fact, news=news)

    if not fell:
        news = {
            besieger.seat: bad(f"Your siege of {city.name} fails, and costs {lost}"),
            owner.seat: good(f"{city.name} holds out against {besieger.name}"),
        }
        return announce(f"{city.name} holds out against {besieger.name}, which loses {lost}.", news)
    for goal in besieger.goals:
        goal.done |= goal.kind == "storm" and goal.city == city.key
    city.unrest_until = world.year + table.tables.disorder.conquest_years - 1
    if city.capital:
        loot = transfer(owner, besieger, "Plunder", owner.treasury * table.tables.war.sack_percent // 100)
        news = {
            PUBLIC: notable(),
            besieger.seat: triumph(f"You sack {city.name}, and carry off {loot}"),
            owner.seat: grave(f"{besieger.name} sacks your capital, and carries off {loot}"),
        }
        announce(f"{besieger.name} sacks {city.name}, the capital of {owner.name}, and carries off {loot}.", news)
        return dictate_peace(table, besieger, owner)
    news = {
        PUBLIC: notable(),
        besieger.seat: triumph(f"You take {city.name} from {owner.name}"),
        owner.seat: grave(f"You have lost {city.name} to {besieger.name}"),
    }
    announce(f"{besieger.name} takes {city.name} from {owner.name}.", news)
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
