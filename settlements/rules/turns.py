"""One turn of a campaign: all armies step, then fight, then do what their stance says (BH5).

A battle that isn't quick waits. Whatever its result could change is put off until then, and the rest goes on.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, combinations

from settlements.rules import encounters
from settlements.rules.battle import controller
from settlements.rules.facts import seat_of, tell, town_topic
from settlements.rules.field import AGGRESSIVE, Encounter, Field, Task
from settlements.rules.movement import step_armies
from settlements.rules.prizes import check_holds, gather, plunder_fields
from settlements.rules.state import Court, March, Settlement
from settlements.rules.upgrades import court_effect, effect
from tabletop import hexes
from tabletop.battles import BattleResult
from tabletop.hexes import Hex
from tabletop.news import bad


def play_turn(field: Field) -> None:
    """It is over unless `field.log.waiting` has battles."""
    log = field.log
    log.news, log.battles, log.replays, log.landing = [], [], {}, []
    field.realm.turns += 1
    step_armies(field)
    check_holds(field)
    _work_through(field, chain(_landings(field), _meetings(field), _stances(field)))


def resume_turn(field: Field, results: Sequence[BattleResult | None]) -> None:
    """`results` are those of the battles that waited, in their order."""
    log, armies = field.log, field.realm.armies
    waiting, tasks = log.waiting, log.put_off
    log.waiting, log.put_off = [], []
    for met, result in zip(waiting, results, strict=True):
        encounters.conclude(field, met, result)
    _work_through(field, [task for task in tasks if task.court in armies and (task.other or task.court) in armies])


def _work_through(field: Field, tasks: Iterable[Task]) -> None:
    for task in tasks:
        _attempt(field, task)
    if not field.log.waiting:
        check_holds(field)


def _attempt(field: Field, task: Task) -> None:
    court = field.realm.courts[task.court]
    if not field.active(court) or field.realm.armies[court.key].hex != task.hex:
        return
    if field.undecided and field.undecided & _reach(field, task):
        field.undecided |= _reach(field, task)
        field.log.put_off.append(task)
    else:
        TASKS[task.kind](field, court, task)


def _reach(field: Field, task: Task) -> set[Hex]:
    if task.other:
        return {task.hex, field.realm.armies[task.other].hex}
    raiding = field.marches[task.court].stance == "raid"
    return {task.hex, *(hex for hex in hexes.within(task.hex, 1) if raiding and hex in field.towns)}


def _landings(field: Field) -> Iterator[Task]:
    armies = field.realm.armies
    for key in field.log.landing:
        hex = armies[key].hex
        for other in field.courts:
            if hexes.distance(armies[other.key].hex, hex) == 1:
                yield Task("oppose", key, hex, other.key)


def _meetings(field: Field) -> Iterator[Task]:
    meetings: dict[Hex, list[str]] = defaultdict(list)
    for court in field.courts:
        hex = field.realm.armies[court.key].hex
        if not field.sheltered(court) and hex in field.realm.map.land:
            meetings[hex].append(court.key)
    for hex, keys in meetings.items():
        for one, other in combinations(keys, 2):
            yield Task("clash", one, hex, other)


def _stances(field: Field) -> Iterator[Task]:
    for court in field.courts:
        if field.marches[court.key].stance != "hold":
            yield Task("act", court.key, field.realm.armies[court.key].hex)


def _oppose_landing(field: Field, court: Court, task: Task) -> None:
    """An army that holds beside the landing place falls on the invaders. One that is there meets them anyway."""
    realm, other, order = field.realm, field.realm.courts[task.other], field.marches[task.other]
    watching = order.stance == "hold" and not order.route and other.key not in field.log.landing
    beside = realm.armies[other.key].hex
    ashore = beside in realm.map.land and hexes.distance(beside, task.hex) == 1
    if watching and ashore and field.at_odds(other, court) and not field.sheltered(court):
        encounters.begin(field, Encounter(attacker=other.key, defenders=[court.key], hex=task.hex))


def _clash(field: Field, court: Court, task: Task) -> None:
    if field.realm.armies[task.other].hex == task.hex and field.at_odds(court, field.realm.courts[task.other]):
        pair = (task.court, task.other)
        attacker, defender = sorted(pair, key=lambda key: field.marches[key].stance not in AGGRESSIVE)
        encounters.begin(field, Encounter(attacker=attacker, defenders=[defender], hex=task.hex))


def _act(field: Field, court: Court, task: Task) -> None:
    order, town = field.marches[court.key], field.towns.get(task.hex)
    if order.stance == "gather":
        gather(field, court)
    elif order.stance == "raid":
        _raid(field, court, task.hex)
    elif order.stance != "hold" and town and not order.route and not field.sheltered(court):
        _attack(field, court, town, besieging=order.stance == "besiege")


def _raid(field: Field, court: Court, hex: Hex) -> None:
    realm, limit = field.realm, field.tables.campaign.most_raids
    near = (field.towns[each] for each in hexes.within(hex, 1) if each in field.towns)
    town = next((each for each in near if each.raided < limit and realm.hostile(court, realm.master(each))), None)
    if town is None or hex in realm.stripped or hex in realm.map.sea:
        return
    for other in field.courts:
        if realm.armies[other.key].hex == town.hex:
            _attempt(field, Task("sally", court.key, hex, other.key, town.key))
    _attempt(field, Task("plunder", court.key, hex, town=town.key))


def _sally(field: Field, court: Court, task: Task) -> None:
    realm, other = field.realm, field.realm.courts[task.other]
    inside = realm.armies[other.key].hex == realm.settlements[task.town].hex and field.sheltered(other)
    if inside and field.marches[other.key].stance == "hold" and field.at_odds(other, court):
        encounters.begin(field, Encounter(attacker=other.key, defenders=[court.key], hex=task.hex))


def _plunder(field: Field, court: Court, task: Task) -> None:
    plunder_fields(field, court, field.realm.settlements[task.town], task.hex)


def _attack(field: Field, court: Court, town: Settlement, besieging: bool) -> None:
    realm, tables, army = field.realm, field.tables, field.realm.armies[court.key]
    relieving = not realm.hostile(court, realm.master(town))
    if town.sacked and not (besieging or relieving):
        field.marches[court.key] = March()
        field.note(court, f"{court.name} finds {town.name} already sacked.", loss=True)
    elif besieging and army.siege < effect(tables, town, "walls") - court_effect(realm, tables, court, "siege"):
        army.siege += 1
        text = f"{court.name} lays siege to {town.name}."
        if army.siege == 1:
            news = {seat_of(controller(realm, town)): bad(topic=town_topic(realm, town, "assault"))}
            tell(field.table, text, "BH5", seat=court.seat, towns=[town], news=news)
        field.note(court, text)
    else:
        assault = Encounter(attacker=court.key, defenders=[], hex=town.hex, town=town.key, besieging=besieging)
        encounters.begin(field, assault)


TASKS: dict[str, Callable[[Field, Court, Task], None]] = {
    "oppose": _oppose_landing,
    "clash": _clash,
    "act": _act,
    "sally": _sally,
    "plunder": _plunder,
}
