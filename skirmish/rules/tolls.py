"""What a campaign's battle costs each army, worked out from the table as the battle left it (RH19)."""

from collections import Counter
from math import ceil

from skirmish.rules.forces import ATTACKERS, Side
from skirmish.rules.stakes import Elements, General, Stake, Toll
from skirmish.rules.state import Figure, Raid, RaidTable
from tabletop.battles import Fate
from tabletop.dice import Roll
from tabletop.news import notable
from tabletop.wording import counted, listed

# How a beaten general's risks in the quick way are multiplied.
RISK_IF_OUT, RISK_IF_STANDING = 1.5, 0.5
FATES: dict[Fate, str] = {
    "unhurt": "gets away",
    "wounded": "is wounded",
    "captured": "is taken captive",
    "killed": "is killed",
}


def lost_figures(raid: Raid, side: Side) -> list[Figure]:
    """Those who are out, have left the table, or are running from it."""
    own = [figure for figure in raid.figures.values() if figure.side == side]
    return [each for each in own if each.pose in ("out", "gone") or raid.units[each.unit].nerve == "routed"]


def counted_as_lost(raid: Raid, side: Side, beaten: bool) -> int:
    """A beaten army loses at least half in the pursuit, so that nothing is gained by keeping out of the fight."""
    size = sum(figure.side == side for figure in raid.figures.values())
    return max(len(lost_figures(raid, side)), ceil(size / 2) if beaten else 0)


def reckon(table: RaidTable, winner: Side, with_dice: bool) -> None:
    """A ruling rolls no dice, so after one, losses go to the nearest element and the generals get away."""
    for side, stake in table.tables.scenario.stakes.items():
        toll = table.state.tolls[side] = Toll()
        _count_losses(table, side, stake, toll, side != winner, with_dice)
        for general in stake.generals:
            if (
                with_dice
                and side != winner
                and any(chance for fate, chance in general.risks.items() if fate != "unhurt")
            ):
                _decide_fate(table, general, toll)
            elif (figure := table.state.figures.get(general.figure)) and figure.pose == "out":
                toll.lines.append(f"{general.name} was struck down, and recovers.")
                table.tell(toll.lines[-1], rule="RH19", news=notable())


def _count_losses(table: RaidTable, side: Side, stake: Stake, toll: Toll, beaten: bool, with_dice: bool) -> None:
    raid, name = table.state, table.tables.scenario.side_name(side)
    fallen, lost = lost_figures(raid, side), counted_as_lost(raid, side, beaten)
    sums = [f"{counted(len(fallen), 'figure')} fell or fled"]
    if lost > len(fallen):
        sums.append(f"the pursuit makes it {lost}")
    whole, hundredths = divmod(round(lost * stake.rate * 100), 100)
    sums.append(f"{lost} × {stake.rate:g} = {whole}.{hundredths:02} elements")
    dice: list[Roll] = []
    if not with_dice:
        whole += hundredths >= 50
    elif hundredths:
        dice.append(table.roll(1, 100, f"the losses of {name}"))
        whole += dice[0] <= hundredths
        sums.append(f"a d100 of {dice[0]:d} rounds that {'up' if dice[0] <= hundredths else 'down'}")
    most = sum(each.count for each in stake.elements) - (side == ATTACKERS and not beaten)
    if whole > most:
        sums.append("an attacker who wins keeps an element" if side == ATTACKERS and not beaten else "it has no more")
        whole = most
    taken = _elements_taken(stake, Counter(figure.troop for figure in fallen), whole)
    for elements, count in taken:
        toll.losses.setdefault(elements.contingent, {})[elements.kind] = count
    cost = listed(f"{count} × {each.name}" for each, count in taken) or "no elements"
    text = f"{table.tables.scenario.side_title(side)} lose {cost} in the campaign."
    if not stake.rate:
        sums = ["In the quick way this army would lose nothing either"]
    toll.lines.append(text)
    toll.working.append(f"{table.tables.scenario.side_title(side)}: {'; '.join(sums)}")
    table.tell(text, rule="RH19", working=[line[0].upper() + line[1:] for line in sums], dice=dice, news=notable())


def _elements_taken(stake: Stake, fallen: Counter[str], count: int) -> list[tuple[Elements, int]]:
    """One at a time, each from the kind that has lost the most figures for each element that it gives up."""
    figures = [sum(fallen[troop] for troop in each.troops) for each in stake.elements]
    taken = [0] * len(figures)
    for _ in range(count):
        if left := [index for index, each in enumerate(stake.elements) if taken[index] < each.count]:
            taken[max(left, key=lambda index: figures[index] / (taken[index] + 1))] += 1
    return [(elements, number) for elements, number in zip(stake.elements, taken, strict=True) if number]


def _decide_fate(table: RaidTable, general: General, toll: Toll) -> None:
    figure = table.state.figures.get(general.figure)
    is_out = figure is not None and figure.pose == "out"
    factor = 1 if figure is None else RISK_IF_OUT if is_out else RISK_IF_STANDING
    roll = table.roll(1, 100, f"the fate of {general.name}")
    limits: dict[Fate, int] = {}
    risk = 0.0
    for fate in reversed(FATES):
        if fate != "unhurt" and general.risks.get(fate):
            risk += general.risks[fate] * factor
            limits[fate] = min(100, round(risk * 100))
    toll.fates[general.key] = fate = next((fate for fate, limit in limits.items() if roll <= limit), "unhurt")
    odds = ", ".join(f"{each} up to {limit}" for each, limit in limits.items())
    line = f"{general.name}, beaten and {'struck down' if is_out else 'still standing'}: a d100 of {roll:d}; {odds}"
    toll.working.append(line)
    toll.lines.append(f"{general.name} {FATES[fate]}.")
    table.tell(toll.lines[-1], rule="RH19", working=[line], dice=[roll], news=notable())
