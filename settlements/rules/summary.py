"""The position in a few lines, for a letter."""

from settlements.rules.ending import score_terms
from settlements.rules.goals import goal_text, is_met
from settlements.rules.ledger import grown, growth_terms, income_terms
from settlements.rules.pacts import pact_text
from settlements.rules.proposals import terms
from settlements.rules.state import Court
from settlements.rules.upgrades import in_slots, price, slots
from settlements.rules.view import View
from tabletop.sums import total
from tabletop.table_battles import summaries
from tabletop.wording import counted, listed


def summary(view: View) -> list[str]:
    realm = view.realm
    lines = [line for court in realm.courts_of(view.me) for line in _court(view, court)]
    lines += [
        f"Offered to you: {terms(realm, each)}."
        for each in view.proposals
        if each.to == view.me and each.answer == "open"
    ]
    if realm.phase == "festivals":
        festivals = listed(f"{court.name} ({court.festival})" for court in realm.courts.values())
        lines.append(f"Festivals: {festivals or 'nothing'}.")
    if realm.phase == "campaign":
        settlements = listed(f"{town.name} {town.hex}" for town in realm.settlements.values())
        lines.append(f"Settlements: {settlements or 'nothing'}.")
    lines += summaries(view.battles)
    lines += [pact_text(realm, pact) for pact in realm.pacts if view.me in pact.seats]
    for aim in realm.houses[view.me].goals if view.me in realm.houses else []:
        met = "met" if is_met(realm, view.me, aim) else "not met"
        lines.append(f"Your goal, for {counted(aim.points, 'point')}: {goal_text(realm, aim)} ({met} now).")
    scores = (f"{house.name} {total(score_terms(realm, view.tables, seat))}" for seat, house in realm.houses.items())
    return [*lines, f"Scores in {realm.year}: {', '.join(scores)}."]


def _court(view: View, court: Court) -> list[str]:
    realm, tables = view.realm, view.tables
    income, ruler = income_terms(realm, tables, court), realm.ruler(court)
    working = ", ".join(map(str, income))
    lines = [f"{court.name} at {realm.place(court)}, under {ruler.name}: income {total(income)} ({working})."]
    if town := realm.town(court):
        lines.append(
            f"Growth {town.growth}, with {len(in_slots(tables, town))} of {counted(slots(town.growth), 'slot')} filled."
        )
        if realm.phase == "settlement":
            forecast = growth_terms(realm, tables, town, realm.turns)
            lines[-1] += f" After the roll it will be {grown(town, forecast, 6)} to {grown(town, forecast, 1)}."
        costs = {key: price(tables, town, key) for key in town.upgrades}
        if begun := [
            f"{tables.upgrades[key].name} {paid} of {costs[key]}"
            for key, paid in town.upgrades.items()
            if paid < costs[key]
        ]:
            lines.append(f"Part-paid: {listed(begun)}.")
    if army := realm.armies.get(court.key):
        lines.append(f"Its army has {counted(army.troops, 'troop')} at {army.hex}.")
    return lines
