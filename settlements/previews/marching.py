"""Army orders, played against armies that stand still, up to each army's first battle."""

from dataclasses import dataclass
from typing import Any

from settlements.rules.battle import Side
from settlements.rules.campaign import Marches
from settlements.rules.field import Deed, Field, place_name
from settlements.rules.odds import fought_out, storm_chances, throw
from settlements.rules.orders_of_battle import way_of
from settlements.rules.rehearsal import Line, rehearsal, shown
from settlements.rules.state import Court, RoyalTable
from settlements.rules.tables import Tables
from settlements.rules.turns import play_turn
from settlements.rules.view import View
from tabletop.battles import WAYS, Way
from tabletop.errors import Illegal
from tabletop.offers import Move
from tabletop.wording import counted

SIDES = 6


@dataclass
class Encounter:
    """`before` is what the army has done by then, and `chance` is its chance to win before the campaign ends."""

    turn: int
    opening: str
    dice: tuple[int, int]
    chance: float
    before: list[Deed]
    way: Way


def sixths(tables: Tables, turn: int) -> int:
    """On how many faces of its die a campaign lasts until this turn."""
    return max(0, min(SIDES, tables.campaign.base_turns + SIDES + 1 - turn))


class Trial(Field):
    """No battle is fought. Its odds are noted, and the viewer's army goes no further."""

    battles_wait = False

    def __init__(self, table: RoyalTable, seat: str) -> None:
        super().__init__(table)
        self.seat = seat
        self.encounters: dict[str, Encounter] = {}

    def throw(self, attack: Side, defence: Side, opening: str) -> int:
        turn, hit = self.realm.turns, self.tables.campaign.hit
        way = way_of(self.table, attack, defence)
        if way != "quick":
            chance, reached = fought_out(attack, defence, hit)[0], sixths(self.tables, turn)
            won, lost = chance * reached, (1 - chance) * reached
        elif defence.town:
            throws = self.tables.campaign.base_turns + SIDES + 1 - turn
            chances = storm_chances(attack, defence, hit, throws)
            won, lost = sum(chance * sixths(self.tables, turn + n) for n, chance in enumerate(chances)), 0.0
        else:
            won, lost, _ = throw(attack.strength, defence.strength, hit, attack.dice["troops"])
            won, lost = won * sixths(self.tables, turn), lost * sixths(self.tables, turn)
        for own, other, chance in ((attack, defence, won), (defence, attack, lost)):
            for court in own.courts:
                if court.seat == self.seat:
                    dice, before = (own.strength, other.strength), list(self.deeds(court))
                    self.encounters[court.key] = Encounter(turn, opening, dice, chance / SIDES, before, way)
                    self.realm.armies[court.key].routed = True
        return 0

    def weather(self, court: Court) -> None:
        if risk := self.tables.campaign.wrecked_on:
            text = f"{risk} in {SIDES} landings cost a troop. What follows supposes that this one doesn’t."
            self.confide(court, text)

    def done_by(self, court: Court) -> list[Deed]:
        encounter = self.encounters.get(court.key)
        return encounter.before if encounter else self.deeds(court)


def try_marches(view: View, move: Move) -> Trial:
    """To the end of the longest campaign, as if the orders were never changed."""
    table = rehearsal(view)
    Marches(second=view.realm.turns > 0).deploy(table, {view.me: move})
    trial, realm = Trial(table, view.me), table.state.realm
    while sixths(view.tables, realm.turns + 1):
        play_turn(trial)
    return trial


def _on_turn(tables: Tables, turn: int) -> str:
    chance = sixths(tables, turn)
    return f"Turn {turn}" if chance == SIDES else f"Turn {turn}, which {chance} in {SIDES} campaigns reach"


def _describe(trial: Trial, court: Court) -> list[Line]:
    realm, tables = trial.realm, trial.tables
    army, order = realm.armies[court.key], trial.marches[court.key]
    if not army.troops:
        wasted = order.route or order.stance != "hold" or army.leader
        text = f"Every troop of {court.name} stays on guard" + (
            ", so there is no army to carry out the rest." if wasted else "."
        )
        return [Line(text, loss=bool(wasted))]
    lines = [Line(f"{_on_turn(tables, deed.turn)}: {deed.text}", loss=deed.loss) for deed in trial.done_by(court)]
    if met := trial.encounters.get(court.key):
        text = f"{_on_turn(tables, met.turn)}: {met.opening}. "
        text += "The quick way, you" if met.way == "quick" else f"It is fought {WAYS[met.way]}. By dice you would"
        text += f" throw {counted(met.dice[0], 'die', 'dice')} against {met.dice[1]}: "
        text += f"about {met.chance:.0%} to win before the campaign ends."
        return [*lines, Line(text)]
    if order.route:
        lines.append(Line(f"No campaign is long enough to reach {place_name(realm, order.route[-1])}.", loss=True))
    elif order.stance == "besiege" and army.siege:
        lines.append(
            Line(f"No campaign is long enough to wait out the walls of {place_name(realm, army.hex)}.", loss=True)
        )
    if not order.route and army.hex in realm.map.sea:
        lines.append(Line(f"The army of {court.name} stays at sea, where it can do nothing.", loss=True))
    elif order.stance in ("gather", "raid") and court.key not in trial.log.taken:
        lines.append(Line(f"The army of {court.name} finds nothing to {order.stance}.", loss=True))
    return lines or [Line(f"It stays at {place_name(realm, army.hex)}.")]


def preview_marches(view: View, move: Move) -> dict[str, Any]:
    try:
        Marches(second=view.realm.turns > 0).check(view, move)
    except Illegal as illegal:
        return {"refusals": illegal.faults}
    trial = try_marches(view, move)
    courts = [trial.realm.courts[key] for key in move.args]
    plans = [(court.name, shown(_describe(trial, court))) for court in courts]
    warnings = [warning for _, plan in plans for warning in plan["warnings"]]
    return {"warnings": warnings, "plans": [(name, plan["lines"]) for name, plan in plans if plan["lines"]]}
