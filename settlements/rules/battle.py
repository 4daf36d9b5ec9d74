"""Battles in the field and at the walls (BH5)."""

from collections.abc import Sequence
from dataclasses import dataclass

from settlements.rules.facts import seat_of, tell, town_topic
from settlements.rules.family import styled
from settlements.rules.people import fall_out, tie
from settlements.rules.state import Character, Court, March, Realm, RoyalTable, Settlement
from settlements.rules.tables import Tables
from settlements.rules.upgrades import court_effect, effect
from tabletop.battles import SIDES, BattleResult
from tabletop.dice import Roll
from tabletop.news import Mark, Marks, bad, good, grave, minor, notable
from tabletop.sums import plus
from tabletop.wording import counted

GUARD, TROOPS = "guard", "troops"


@dataclass
class Side:
    """`dice` says where each die comes from. The `town`'s guard takes losses before the armies of `courts`."""

    name: str
    courts: list[Court]
    dice: dict[str, int]
    town: Settlement | None = None

    @property
    def strength(self) -> int:
        return max(sum(self.dice.values()), 1 if self.dice["troops"] else 0)

    def less(self, losses: int) -> "Side":
        """As it would stand after a drawn throw. Weapons and a leader count only while there are troops."""
        dice = self.dice | {"troops": max(0, self.dice["troops"] - losses)}
        if not dice["troops"]:
            dice |= {"weapons": 0, "Prowess": 0}
        return Side(self.name, self.courts, dice, self.town)


def controller(realm: Realm, town: Settlement) -> Court | None:
    return realm.courts[town.held_by] if town.held_by else realm.master(town)


def commander(realm: Realm, side: Side) -> Court | None:
    """A free town has none."""
    return controller(realm, side.town) if side.town else side.courts[0]


def militia(tables: Tables, town: Settlement) -> int:
    return min(town.growth // tables.campaign.growth_per_militia, tables.campaign.most_militia)


def field_side(realm: Realm, tables: Tables, court: Court, defending: bool = False) -> Side:
    army = realm.armies[court.key]
    on_river = defending and any(army.hex in river for river in realm.rivers)
    dice = {
        "troops": army.troops,
        "Prowess": realm.characters[army.leader].prowess if army.leader else 0,
        "weapons": court_effect(realm, tables, court, "battle"),
        "rough ground": int(defending and realm.map.terrain[army.hex] in tables.campaign.rough_ground),
        "river": int(on_river),
    }
    return Side(court.name, [court], dice)


def town_side(realm: Realm, tables: Tables, town: Settlement, walls: bool) -> Side:
    """Every friendly army in the hex defends it. Its own people don't fight for a conqueror."""
    holder = controller(realm, town)
    here = [realm.courts[key] for key, army in realm.armies.items() if army.hex == town.hex and army.troops]
    courts = [court for court in here if not realm.hostile(court, holder)]
    armies = [realm.armies[court.key] for court in courts]
    leaders = [realm.characters[army.leader].prowess for army in armies if army.leader]
    troops = town.guard + sum(army.troops for army in armies)
    dice = {
        "troops": troops,
        "militia": 0 if town.held_by or town.occupier else militia(tables, town),
        "walls": effect(tables, town, "walls") if walls else 0,
        "Prowess": max(leaders, default=0),
        "weapons": court_effect(realm, tables, holder, "battle") if holder and troops else 0,
    }
    return Side(town.name, courts, dice, town)


def fight(table: RoyalTable, attack: Side, defence: Side, opening: str) -> tuple[int, str]:
    """One throw each. Returns the attacker's margin, and what happened. The beaten side is routed."""
    hit = table.tables.campaign.hit
    rolls = [table.roll(side.strength, 6, side.name) for side in (attack, defence)]
    scored, suffered = (sum(face >= hit for face in roll.faces) for roll in rolls)
    losses = [_take_losses(table, attack, suffered), _take_losses(table, defence, scored)]
    margin = scored - suffered if losses[0] < attack.dice["troops"] else -1
    working = [
        f"{side.name}: {counted(side.dice['troops'], 'troop')}"
        + "".join(plus(count, source) for source, count in side.dice.items() if source != "troops")
        + f" = {counted(side.strength, 'die', 'dice')}; {counted(hits, 'hit')} on {hit} or more; loses {lost}"
        for side, hits, lost in zip((attack, defence), (scored, suffered), losses, strict=True)
    ]
    return margin, _settle(table, attack, defence, opening, margin, working, [roll for roll in rolls if roll.faces])


def apply_result(table: RoyalTable, attack: Side, defence: Side, opening: str, result: BattleResult) -> tuple[int, str]:
    """As `fight`, for a battle that was fought in a slower way. The margin is the difference in losses."""
    realm, losses = table.state.realm, []
    for role, side in zip(SIDES, (attack, defence), strict=True):
        lost = 0
        for key, kinds in result.losses.get(role, {}).items():
            lost += _lose_guards(side.town, kinds.get(GUARD, 0)) if side.town else 0
            lost += _lose_troops(realm, realm.courts[key], kinds.get(TROOPS, 0)) if key in realm.armies else 0
        losses.append(lost)
    working = [f"{side.name} loses {counted(n, 'troop')}" for side, n in zip((attack, defence), losses, strict=True)]
    margin = max(1, losses[1] - losses[0]) if result.winner == "attackers" else -1
    if margin > 0 and not realm.armies[attack.courts[0].key].troops:
        margin = -1
        working.append("An attacker who loses every troop loses the battle too")
    return margin, _settle(table, attack, defence, opening, margin, working, result=result)


def _settle(
    table: RoyalTable,
    attack: Side,
    defence: Side,
    opening: str,
    margin: int,
    working: list[str],
    rolls: Sequence[Roll] = (),
    result: BattleResult | None = None,
) -> str:
    """A `result` says who is captured. Without one, each beaten leader rolls."""
    realm = table.state.realm
    winner, loser = (attack, defence) if margin > 0 else (defence, attack)
    text = f"{opening}, and {f'{winner.name} wins' if margin else 'neither gives way'}."
    news = _tidings(realm, attack, defence, margin)
    table.tell(text, rule="BH5", seat=attack.courts[0].seat, working=working, dice=rolls, news=news)
    if result:
        for role, enemy in zip(SIDES, (defence, attack), strict=True):
            for key in result.captives(role):
                _hand_over(table, key, commander(realm, enemy))
    if margin:
        victor = commander(realm, winner)
        for court in loser.courts:
            _rout(table, court, victor, rolls=result is None)
    return text


def _tidings(realm: Realm, attack: Side, defence: Side, margin: int) -> Marks:
    news: dict[str | None, Mark] = {}
    if town := defence.town:
        owner, topic = seat_of(controller(realm, town)), town_topic(realm, town, "assault")
        if margin > 0:
            news[owner] = bad(f"The army of {attack.name} breaks into {town.name}", topic)
        else:
            news[owner] = good(f"{town.name} holds out against the army of {attack.name}", topic)
    for own, other, lead in ((attack, defence, margin), (defence, attack, -margin)):
        foe = f"at the walls of {other.name}" if other.town else f"in battle with {other.name}"
        for court in own.courts:
            army, left = f"Your army from {court.name}", realm.armies[court.key].troops
            if lead < 0:
                news[court.seat] = grave(f"{army} is {'routed' if left else 'destroyed'} {foe}")
            elif lead > 0:
                news[court.seat] = good(f"{army} wins {foe}, with {left} left")
            else:
                news[court.seat] = notable(f"{army} draws {foe}, with {left} left", f"draw-{court.key}")
    return news


def _take_losses(table: RoyalTable, side: Side, hits: int) -> int:
    lost = _lose_guards(side.town, hits) if side.town else 0
    for court in side.courts:
        lost += _lose_troops(table.state.realm, court, hits - lost)
    return lost


def _lose_guards(town: Settlement, count: int) -> int:
    lost = min(count, town.guard)
    town.guard -= lost
    town.lost += lost
    return lost


def _lose_troops(realm: Realm, court: Court, count: int) -> int:
    army = realm.armies[court.key]
    lost = min(count, army.troops)
    army.troops -= lost
    if home := realm.town(court):
        home.lost += lost
    return lost


def _rout(table: RoyalTable, court: Court, victor: Court | None, rolls: bool) -> None:
    """The survivors scatter home, and take no further part until they have new orders."""
    realm = table.state.realm
    army = realm.armies[court.key]
    army.routed, army.siege = True, 0
    army.hex = army.hex if court.camp else realm.place(court)
    table.state.marches[court.key] = March()
    fate = f"is routed, with {counted(army.troops, 'troop')} left" if army.troops else "is destroyed"
    table.tell(f"The army of {court.name} {fate}.", rule="BH5", seat=court.seat)
    if army.leader and victor:
        leader = realm.characters[army.leader]
        if rolls and risk_capture(table, leader, victor):
            army.leader = None
        elif rival := realm.armies[victor.key].leader:
            fall_out(table, leader, realm.characters[rival], "after a defeat in battle", "BH2")


def risk_capture(table: RoyalTable, who: Character, captor: Court) -> bool:
    target, roll = table.tables.campaign.captured_on, table.d6(f"{who.name}'s escape")
    _meet_fate(table, who, captor if roll <= target else None, [f"{roll}, and captured on {target} or less"], [roll])
    return bool(who.captor)


def _hand_over(table: RoyalTable, key: str, captor: Court | None) -> None:
    """A ruling may have killed or imprisoned them since the battle began."""
    realm = table.state.realm
    who = realm.characters.get(key)
    if who is None or who.captor:
        return
    _meet_fate(table, who, captor, [] if captor else ["A free town keeps no captives"])
    for army in realm.armies.values():
        if captor and army.leader == key:
            army.leader = None


def _meet_fate(
    table: RoyalTable, who: Character, captor: Court | None, working: list[str], dice: Sequence[Roll] = ()
) -> None:
    realm, fate, news = table.state.realm, "escapes capture", {who.seat: minor()}
    if captor:
        who.captor, fate = captor.key, f"is taken captive by {captor.name}"
        tie(who, realm.ruler(captor), friends=False)
        weight = grave if realm.rules(who) else bad
        news = {who.seat: weight(), captor.seat: good(f"You take {who.name} captive")}
    tell(table, f"{styled(realm, who)} {fate}.", "BH5", people=[who], working=working, dice=dice, news=news)
