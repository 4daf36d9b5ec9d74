"""What a battle or a siege costs in elements and generals, whichever way it was fought (CH6)."""

from realms.rules.clerk import annal, tell, transfer
from realms.rules.forces import remove, roll_call
from realms.rules.people import bury
from realms.rules.state import Country
from realms.rules.view import Campaign, view_of
from tabletop.battles import SIDES, BattleResult, Fate
from tabletop.news import bad, grave, minor

FATES = {"wounded": "is wounded, and is never the same general again", "killed": "falls in the battle"}


def take_losses(table: Campaign, result: BattleResult) -> list[str]:
    """Gives a line for each country that lost anything. `result` is cut to what a ruling has left to be lost."""
    view, lines = view_of(table), []
    for losses in result.losses.values():
        for key, troops in losses.items():
            if troops:
                losses[key] = remove(view.world.countries[key], troops)
            if losses[key]:
                lines.append(f"{view.name(key)} loses {roll_call(view, losses[key])}")
    return lines


def meet_fates(table: Campaign, attacker: Country, defender: Country, result: BattleResult) -> None:
    for side, own, foe in zip(SIDES, (attacker, defender), (defender, attacker), strict=True):
        for general, fate in result.fates.get(side, {}).items():
            _meet_fate(table, own, foe, general, fate)


def _meet_fate(table: Campaign, country: Country, enemy: Country, key: str, fate: Fate) -> None:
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
