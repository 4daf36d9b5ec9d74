"""A battle, from the choice of ground to its price (CH6)."""

from collections.abc import Sequence

from realms.rules.casualties import meet_fates, take_losses
from realms.rules.clerk import annal, draw, draw_for, tell
from realms.rules.facts import BattleFought
from realms.rules.forces import (
    Field,
    advantages,
    cheapest,
    fate_by_card,
    generalship,
    losses_by_card,
    muster_side,
    side_strength,
)
from realms.rules.geography import going, holder, nearest_city, place
from realms.rules.orders_of_battle import battle_order
from realms.rules.state import Country
from realms.rules.treaties import clash
from realms.rules.view import Campaign, view_of
from tabletop.battle_ways import slow_battle
from tabletop.battles import SIDES, BattleResult, Way
from tabletop.cards import Card
from tabletop.news import grave, minor, triumph
from tabletop.seats import PUBLIC
from tabletop.steps import Flow, Step, call, done
from tabletop.sums import Term, itemised, total
from tabletop.wording import counted


class Battle(Step[Campaign], name="battle"):
    """Finishes with the loser's key."""

    attacker: str
    defender: str
    landed: list[str] = []
    field: Field | None = None
    way: Way = "quick"

    def start(self, table: Campaign) -> Flow:
        view = view_of(table)
        armies = [view.world.countries[key] for key in (self.attacker, self.defender)]
        self.field = field = _choose_ground(table, *armies)
        field.landed, field.river = self.landed, field.hex in going(view).rivers
        self.way = view.way_between(self.attacker, self.defender)
        if self.way == "quick":
            return _by_cards(table, field)
        return call(slow_battle(table, view.wishes, battle_order(view, field), "CH6", "cards"), then=self.fought)

    def fought(self, table: Campaign) -> Flow:
        assert self.field
        if table.result is None:
            return _by_cards(table, self.field)
        return _settle(table, self.field, BattleResult.model_validate(table.result), on_table=self.way == "table")


def _choose_ground(table: Campaign, attacker: Country, defender: Country) -> Field:
    """The general who wins the manoeuvres takes the best terrain in or beside the defender's hex."""
    view, world, hex = view_of(table), table.state.world, defender.camp
    armies, owner = (attacker, defender), holder(world, defender.camp)
    sides = [muster_side(view, one, other.key, owner) for one, other in (armies, armies[::-1])]
    cards = [draw(table, f"the manoeuvres of {each.name}") for each in armies]
    sums = [
        [Term(f"Card of {each.name}", card), *generalship(view, each, "strategist")]
        for each, card in zip(armies, cards, strict=True)
    ]
    chooser = 0 if total(sums[0]) > total(sums[1]) else 1
    nearby = [world.map.terrain[each] for each in (hex, *world.map.neighbours(hex)) if each in world.map.land]
    terrain = max(
        nearby,
        key=lambda kind: side_strength(view, sides[chooser], kind) - side_strength(view, sides[1 - chooser], kind),
    )
    field = Field(hex=hex, place=place(world, hex), terrain=terrain, chooser=armies[chooser].key, sides=sides)
    choice = f"{armies[chooser].general.name} chooses the ground: {terrain}"
    text = f"The armies of {attacker.name} and {defender.name} meet {field.place}. {choice}."
    tell(table, text, "CH6", armies[chooser], itemised(sums[0] + sums[1]), cards)
    return field


def _by_cards(table: Campaign, field: Field) -> Flow:
    view, rules = view_of(table), table.tables.war
    armies = [view.world.countries[side.country] for side in field.sides]
    cards = [draw_for(table, country, f"{country.name} in battle") for country in armies]
    sums = [
        [Term(f"Card of {country.name}", card), *advantages(view, field, side)]
        for country, card, side in zip(armies, cards, field.sides, strict=True)
    ]
    attack, defence, luck = total(sums[0]), total(sums[1]), draw(table, "the beaten general")
    winner, loser = (0, 1) if attack > defence else (1, 0)
    costs = losses_by_card(rules, attack - defence)
    result = BattleResult(
        winner=SIDES[winner], fates={SIDES[loser]: {field.sides[loser].general: fate_by_card(rules, luck)}}
    )
    for each in (winner, loser):
        side = field.sides[each]
        result.losses[SIDES[each]] = {side.country: cheapest(view, side.troops[side.country], costs[each])}
    lines = [*itemised(sums[0] + sums[1]), f"{attack} against {defence}; a tie goes to the defender"]
    return _settle(table, field, result, on_table=False, lines=lines, cards=[*cards, luck])


def _settle(
    table: Campaign,
    field: Field,
    result: BattleResult,
    on_table: bool,
    lines: Sequence[str] = (),
    cards: Sequence[Card] = (),
) -> Flow:
    world = table.state.world
    armies = [world.countries[side.country] for side in field.sides]
    winner, loser = armies if result.winner == "attackers" else armies[::-1]
    losses = take_losses(table, result)
    lost = [result.lost(side) for side in SIDES]
    fact = annal(table, *armies, of=BattleFought, place=field.place, winner=winner.key, on_table=on_table, losses=lost)
    fact.replay = result.replay
    text = f"{winner.name} defeats {loser.name} {field.place}{', on the table' * on_table}."
    cost, price = counted(lost[armies.index(loser)], "element"), lost[armies.index(winner)]
    news = {
        PUBLIC: minor(),
        winner.seat: triumph(f"You defeat {loser.name} {field.place}" + (f", and lose {price}" if price else "")),
        loser.seat: grave(f"{winner.name} defeats you {field.place}, and you lose {cost}"),
    }
    tell(table, text, "CH6", winner, [*lines, *losses], cards, fact, news=news)
    clash(table, winner, loser, winner=winner)
    clash(table, loser, winner)
    loser.camp = nearest_city(world, loser.key, loser.camp).hex
    meet_fates(table, armies[0], armies[1], result)
    return done(loser.key)
