"""A battle, from the choice of ground to its price (CH6)."""

from realms.rules.clerk import annal, draw, draw_for, tell, transfer
from realms.rules.dispatches import Confirmation, Report, Result
from realms.rules.facts import BattleFought
from realms.rules.forces import Field, Side, cheapest, generalship, muster_side, remove, roll_call, side_strength, walls
from realms.rules.geography import going, holder, nearest_city, place, province
from realms.rules.people import bury
from realms.rules.state import Country
from realms.rules.treaties import clash
from realms.rules.view import Campaign, View, view_of
from tabletop.cards import Card
from tabletop.news import bad, grave, minor, notable, triumph
from tabletop.seats import GM, PUBLIC
from tabletop.steps import Flow, Step, call, done
from tabletop.sums import Term, itemised, total
from tabletop.wording import counted

FATES = {"wounded": "is wounded, and is never the same general again", "killed": "falls in the battle"}


def advantages(view: View, field: Field, side: Side) -> list[Term]:
    """All that a side adds to its card."""
    country, city = view.world.countries[side.country], province(view.world, field.hex)
    power, a_point = side_strength(view, side, field.terrain), view.tables.war.strength_a_point
    defends, crossings = side is field.sides[1], view.tables.crossings
    terms = [
        Term(f"Strength of {country.name}, {power} ÷ {a_point}", power // a_point),
        *generalship(view, country, "tactician"),
    ]
    if defends and city and (city.hex, city.owner) == (field.hex, country.key):
        terms += walls(view, city)
    if defends and field.river:
        terms.append(Term("Holding the river", crossings.river))
    if country.key in field.landed:
        terms.append(Term("Just landed from the sea", crossings.landing))
    return terms


class Battle(Step[Campaign], name="battle"):
    """Finishes with the loser's key."""

    attacker: str
    defender: str
    landed: list[str] = []
    field: Field | None = None
    reporter: str = ""
    result: Result | None = None

    def start(self, table: Campaign) -> Flow:
        armies = [table.state.world.countries[key] for key in (self.attacker, self.defender)]
        self.field = field = _choose_ground(table, *armies)
        field.landed, field.river = self.landed, field.hex in going(view_of(table)).rivers
        keen = next((each for each in armies if each.at_table and each.seat in table.players), None)
        if keen is None:
            return _by_cards(table, field)
        self.reporter = keen.seat or ""
        lines = order_of_battle(view_of(table), field)
        tell(
            table,
            f"The battle {field.place} will be fought on the table. The campaign waits.",
            "CH6",
            keen,
            lines,
            news={each.seat: notable(topic="table") for each in armies},
        )
        return call(Report(seat=self.reporter, field=field), then=self.reported)

    def reported(self, table: Campaign) -> Flow:
        """The other player confirms a result, or else the GM. Someone who plays alone is taken at their word."""
        assert self.field
        if table.result is None:
            return _by_cards(table, self.field)
        self.result = Result.model_validate(table.result)
        if len(table.seats) == 1 or self.reporter == GM:
            return _settle(table, self.field, self.result, on_table=True)
        seats = [table.state.world.countries[key].seat for key in (self.attacker, self.defender)]
        witness = next((seat for seat in seats if seat in table.players and seat != self.reporter), None)
        return call(Confirmation(seat=witness or GM, field=self.field, result=self.result), then=self.confirmed)

    def confirmed(self, table: Campaign) -> Flow:
        assert self.field
        assert self.result
        if table.result == "confirm":
            return _settle(table, self.field, self.result, on_table=True)
        if table.result == "refer":
            return call(Confirmation(seat=GM, field=self.field, result=self.result), then=self.confirmed)
        self.reporter = GM
        table.tell(f"The GM sets aside the reported result of the battle {self.field.place}.", rule="CH6")
        return call(Report(seat=GM, field=self.field), then=self.reported)


def order_of_battle(view: View, field: Field) -> list[str]:
    lines = [f"Ground: {field.terrain}, chosen by {view.name(field.chooser)}"]
    for side in field.sides:
        for key, troops in side.troops.items():
            whose = view.name(key) if key == side.country else f"{view.name(key)}, for {view.name(side.country)}"
            lines.append(f"{whose}: {roll_call(view, troops)}")
    return lines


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
    attack, defence = total(sums[0]), total(sums[1])
    winner, loser = field.sides if attack > defence else field.sides[::-1]
    margin, luck = abs(attack - defence), draw(table, "the beaten general")
    costs = (
        (winner, int(margin <= rules.close_margin)),
        (loser, min(rules.most_losses, 1 + margin // rules.margin_a_loss)),
    )
    limits = {"killed": rules.general_killed, "captured": rules.general_captured, "wounded": rules.general_wounded}
    result = Result(
        winner=winner.country,
        losses={side.country: {side.country: cheapest(view, side.troops[side.country], cost)} for side, cost in costs},
        fates={loser.country: next((fate for fate, limit in limits.items() if luck <= limit), "unhurt")},
    )
    lines = [*itemised(sums[0] + sums[1]), f"{attack} against {defence}; a tie goes to the defender"]
    return _settle(table, field, result, on_table=False, lines=lines, cards=[*cards, luck])


def _settle(
    table: Campaign,
    field: Field,
    result: Result,
    on_table: bool,
    lines: list[str] | None = None,
    cards: list[Card] | None = None,
) -> Flow:
    view, world = view_of(table), table.state.world
    armies = [world.countries[side.country] for side in field.sides]
    winner, loser = armies if armies[0].key == result.winner else armies[::-1]
    fallen = [(key, troops) for side in result.losses.values() for key, troops in side.items() if troops]
    for key, troops in fallen:
        remove(world.countries[key], troops)
    lost = [sum(sum(troops.values()) for troops in result.losses[each.key].values()) for each in armies]
    fact = annal(table, *armies, of=BattleFought, place=field.place, winner=winner.key, on_table=on_table, losses=lost)
    text = f"{winner.name} defeats {loser.name} {field.place}{', on the table' * on_table}."
    losses = [f"{view.name(key)} loses {roll_call(view, troops)}" for key, troops in fallen]
    cost, price = counted(lost[armies.index(loser)], "element"), lost[armies.index(winner)]
    news = {
        PUBLIC: minor(),
        winner.seat: triumph(f"You defeat {loser.name} {field.place}" + (f", and lose {price}" if price else "")),
        loser.seat: grave(f"{winner.name} defeats you {field.place}, and you lose {cost}"),
    }
    tell(table, text, "CH6", winner, [*(lines or []), *losses], cards or [], fact, news=news)
    clash(table, winner, loser, winner=winner)
    clash(table, loser, winner)
    loser.camp = nearest_city(world, loser.key, loser.camp).hex
    for side, own, foe in zip(field.sides, armies, armies[::-1], strict=True):
        _meet_fate(table, own, foe, side.general, result.fates.get(own.key, "unhurt"))
    return done(loser.key)


def _meet_fate(table: Campaign, country: Country, enemy: Country, key: str, fate: str) -> None:
    general = country.people.get(key)
    if general is None or fate == "unhurt":
        return
    if fate == "captured":
        what = f"is captured, and ransomed for {transfer(country, enemy, 'Ransom', table.tables.war.ransom)}"
    else:
        what = FATES[fate]
    ruler = general.key == country.ruler
    weight = grave if ruler and fate == "killed" else bad
    news = {enemy.seat: minor(), country.seat: weight(f"Your {'ruler' if ruler else 'general'} {general.name} {what}")}
    tell(table, f"{general.name} of {country.name} {what}.", "CH6", country, fact=annal(table, country), news=news)
    if fate == "wounded":
        general.military = max(1, general.military - 1)
    elif fate == "killed":
        bury(table, country, general)
