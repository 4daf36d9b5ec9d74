"""A battle or an assault on the march: it is fought at once or set to wait, and then has its consequences (BH5)."""

from settlements.rules.battle import Side, apply_result, controller, field_side, town_side
from settlements.rules.field import Encounter, Field
from settlements.rules.orders_of_battle import battle_name, order_of_battle, way_of
from settlements.rules.prizes import sack, take
from settlements.rules.state import March, Realm
from settlements.rules.view import wishes_in
from tabletop.battle_ways import slow_battle
from tabletop.battles import BattleResult


def begin(field: Field, met: Encounter) -> None:
    table, realm = field.table, field.realm
    attack, defence = _sides(field, met)
    field.log.battles.append(met.hex)
    if not field.battles_wait or way_of(table, attack, defence) == "quick":
        return _follow_up(field, met, field.throw(attack, defence, _opening(met, attack, defence)))
    order = order_of_battle(table, attack, defence, met.hex)
    field.steps.append(slow_battle(table, wishes_in(realm, table.options), order, "BH5", "dice"))
    met.defenders = [court.key for court in defence.courts]
    field.log.waiting.append(met)
    # A beaten army goes home, where it would join the defence.
    for court in (*attack.courts, *defence.courts):
        met.rulers[court.key] = court.ruler
        field.undecided |= {realm.armies[court.key].hex, realm.place(court)}


def conclude(field: Field, met: Encounter, result: BattleResult | None) -> None:
    """Of one that has waited. Without a result it is fought the quick way, by whoever is still there."""
    realm = field.realm
    name = battle_name(met.hex, realm.settlements.get(met.town))
    _follow_outlaws(realm, met, result)
    met.defenders = [key for key in met.defenders if key in realm.armies]
    if not _still_stands(field, met, fought=result is not None):
        text = f"{name} comes to nothing, after the GM’s ruling."
        field.log.news.append(text)
        return field.table.tell(text, rule="BH5")
    attack, defence = _sides(field, met)
    if result is None:
        return _follow_up(field, met, field.throw(attack, defence, _opening(met, attack, defence)))
    defence.courts = [realm.courts[key] for key in met.defenders]
    margin, text = apply_result(field.table, attack, defence, _opening(met, attack, defence), result)
    field.log.news.append(text)
    if result.replay:
        field.log.replays[result.replay] = name
    _follow_up(field, met, margin)


def _follow_outlaws(realm: Realm, met: Encounter, result: BattleResult | None) -> None:
    """A court that a ruling has outlawed has taken its army with it."""
    bands = {court.ruler: key for key, court in realm.courts.items() if court.camp and realm.armies[key].troops}
    now = {key: bands.get(ruler, key) for key, ruler in met.rulers.items()}
    met.attacker, met.defenders = now[met.attacker], [now[key] for key in met.defenders]
    if result:
        for side, losses in result.losses.items():
            result.losses[side] = {now.get(key, key): lost for key, lost in losses.items()}


def _still_stands(field: Field, met: Encounter, fought: bool) -> bool:
    """A ruling may have ended a court, made peace, or taken an army away. What has been fought stands if it can."""
    realm = field.realm
    if met.attacker not in realm.armies or not (met.town or met.defenders):
        return False
    if fought:
        return True
    if met.town:
        return _at_the_walls(field, met)
    return field.at_odds(realm.courts[met.attacker], realm.courts[met.defenders[0]])


def _at_the_walls(field: Field, met: Encounter) -> bool:
    realm, court = field.realm, field.realm.courts[met.attacker]
    there = field.active(court) and realm.armies[court.key].hex == met.hex
    return there and realm.hostile(court, controller(realm, realm.settlements[met.town]))


def _army(field: Field, key: str, defending: bool = False) -> Side:
    """An army that has just landed has a die fewer, and no help from the ground."""
    landing = key in field.log.landing
    side = field_side(field.realm, field.tables, field.realm.courts[key], defending and not landing)
    side.dice["just landed"] = -landing
    return side


def _sides(field: Field, met: Encounter) -> tuple[Side, Side]:
    attack = _army(field, met.attacker)
    if met.town:
        return attack, town_side(field.realm, field.tables, field.realm.settlements[met.town], not met.besieging)
    return attack, _army(field, met.defenders[0], defending=True)


def _opening(met: Encounter, attack: Side, defence: Side) -> str:
    if met.town:
        return f"The army of {attack.name} storms {defence.name}"
    return f"The army of {attack.name} falls on that of {defence.name} at {met.hex}"


def _follow_up(field: Field, met: Encounter, margin: int) -> None:
    if not (met.town and margin > 0 and _at_the_walls(field, met)):
        return
    realm = field.realm
    court, town = realm.courts[met.attacker], realm.settlements[met.town]
    field.marches[court.key], realm.armies[court.key].siege = March(), 0
    town.held_by = None
    if not realm.hostile(court, realm.master(town)):
        return
    if met.besieging:
        take(field, court, town)
    else:
        sack(field, court, town, margin)
