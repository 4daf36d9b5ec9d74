"""Battles in the field and at the walls (BH5)."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from math import comb

from settlements.rules.facts import seat_of, tell, town_topic
from settlements.rules.family import styled
from settlements.rules.people import fall_out, tie
from settlements.rules.state import Character, Court, March, Realm, RoyalTable, Settlement
from settlements.rules.tables import Tables
from settlements.rules.upgrades import court_effect, effect
from tabletop.news import Mark, Marks, bad, good, grave, minor, notable
from tabletop.sums import plus
from tabletop.wording import counted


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


@lru_cache(1024)
def _hits(dice: int, hit: int) -> list[float]:
    chance = (7 - hit) / 6
    return [comb(dice, count) * chance**count * (1 - chance) ** (dice - count) for count in range(dice + 1)]


@lru_cache(4096)
def throw(attack: int, defence: int, hit: int, troops: int | None = None) -> tuple[float, float, dict[int, float]]:
    """The attacker's chances in one throw: to win, to lose, and to draw at each number of hits.

    To lose all of `troops` is to lose.
    """
    won, lost, drawn = 0.0, 0.0, {}
    for scored, p in enumerate(_hits(attack, hit)):
        for suffered, q in enumerate(_hits(defence, hit)):
            if scored < suffered or (troops is not None and suffered >= troops):
                lost += p * q
            elif scored > suffered:
                won += p * q
            else:
                drawn[scored] = p * q
    return won, lost, drawn


def odds(attack: int, defence: int, hit: int) -> float:
    """The chance that the attacker wins, if ties are thrown again at no cost. That is near enough for the bot."""
    won, lost, _ = throw(attack, defence, hit)
    return won / (won + lost) if won else 0


def storm_chances(attack: Side, defence: Side, hit: int, throws: int) -> list[float]:
    """The chance of winning with each throw in turn. After a draw, both sides have lost troops, and it goes on."""
    chances, undecided = [], {0: 1.0}
    for _ in range(throws):
        chance, after = 0.0, defaultdict[int, float](float)
        for losses, p in undecided.items():
            own = attack.less(losses)
            won, _, drawn = throw(own.strength, defence.less(losses).strength, hit, own.dice["troops"])
            chance += p * won
            for more, q in drawn.items():
                after[losses + more] += p * q
        chances.append(chance)
        undecided = after
    return chances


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
    winner, loser = (attack, defence) if margin > 0 else (defence, attack)
    text = f"{opening}, and {f'{winner.name} wins' if margin else 'neither gives way'}."
    news = _tidings(table.state.realm, attack, defence, margin)
    table.tell(
        text,
        rule="BH5",
        seat=attack.courts[0].seat,
        working=working,
        dice=[roll for roll in rolls if roll.faces],
        news=news,
    )
    if margin:
        victor = controller(table.state.realm, winner.town) if winner.town else winner.courts[0]
        for court in loser.courts:
            _rout(table, court, victor)
    return margin, text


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
    realm, left = table.state.realm, hits
    if side.town:
        taken = min(left, side.town.guard)
        side.town.guard -= taken
        side.town.lost += taken
        left -= taken
    for court in side.courts:
        army = realm.armies[court.key]
        taken = min(left, army.troops)
        army.troops -= taken
        left -= taken
        if home := realm.town(court):
            home.lost += taken
    return hits - left


def _rout(table: RoyalTable, court: Court, victor: Court | None) -> None:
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
        if risk_capture(table, leader, victor):
            army.leader = None
        elif rival := realm.armies[victor.key].leader:
            fall_out(table, leader, realm.characters[rival], "after a defeat in battle", "BH2")


def risk_capture(table: RoyalTable, who: Character, captor: Court) -> bool:
    realm, target = table.state.realm, table.tables.campaign.captured_on
    roll = table.d6(f"{who.name}'s escape")
    if roll <= target:
        who.captor = captor.key
        tie(who, realm.ruler(captor), friends=False)
    text = f"{styled(realm, who)} {f'is taken captive by {captor.name}' if who.captor else 'escapes capture'}."
    news = {who.seat: minor()}
    if who.captor:
        weight = grave if realm.rules(who) else bad
        news = {who.seat: weight(), captor.seat: good(f"You take {who.name} captive")}
    tell(
        table, text, "BH5", people=[who], working=[f"{roll}, and captured on {target} or less"], dice=[roll], news=news
    )
    return bool(who.captor)
