"""A battle or an assault as everyone may know it, and the way in which it is to be fought (BH5)."""

from settlements.rules.battle import GUARD, TROOPS, Side, commander
from settlements.rules.odds import fought_out
from settlements.rules.state import Realm, RoyalTable, Settlement
from settlements.rules.view import View, wishes_in
from tabletop.battle_ways import ChooseWay, Wishes, prefer
from tabletop.battles import Army, Contingent, Ground, Leader, OrderOfBattle, Troops, Way
from tabletop.hexes import Hex
from tabletop.offers import Move

# Dice from these are shown as troops and leaders, and the rest as advantages.
PEOPLE = ("troops", "militia", "Prowess")


class Battles(ChooseWay[RoyalTable, View]):
    rule, chance = "BH5", "dice"

    def wishes(self, view: View) -> tuple[Wishes, str]:
        return wishes_in(view.realm, view.options), view.me

    def take(self, table: RoyalTable, seat: str, move: Move) -> None:
        realm = table.state.realm
        table.tell(f"House {realm.houses[seat].name} {prefer(realm.battle_ways, seat, move)}", rule="BH5", seat=seat)


def way_of(table: RoyalTable, attack: Side, defence: Side) -> Way:
    """Walls with nobody on them give no battle worth the wait."""
    realm = table.state.realm
    if not (defence.dice["troops"] or defence.dice.get("militia")):
        return "quick"
    chiefs = [commander(realm, side) for side in (attack, defence)]
    return wishes_in(realm, table.options).between(court.seat for court in chiefs if court)


def battle_name(hex: Hex, stormed: Settlement | None) -> str:
    return f"The assault on {stormed.name}" if stormed else f"The battle at {hex}"


def order_of_battle(table: RoyalTable, attack: Side, defence: Side, hex: Hex) -> OrderOfBattle:
    """It is fought to a decision, so its odds are those of throwing again after each tie."""
    realm = table.state.realm
    attackers, defenders = _army(table, attack, defence), _army(table, defence, attack)
    chance, attackers.mean_losses, defenders.mean_losses = fought_out(attack, defence, table.tables.campaign.hit)
    ground = Ground(
        terrain=realm.map.terrain[hex],
        river=any(hex in river for river in realm.rivers),
        walls=max(0, defence.dice.get("walls", 0)),
        assault=defence.town is not None,
    )
    return OrderOfBattle(
        name=battle_name(hex, defence.town),
        ground=ground,
        attackers=attackers,
        defenders=defenders,
        chance=chance,
        fates=["unhurt", "captured"],
    )


def _army(table: RoyalTable, side: Side, enemy: Side) -> Army:
    realm, chief = table.state.realm, commander(table.state.realm, side)
    key, name = side.town.key if side.town else side.courts[0].key, side.name
    if side.town and key == enemy.courts[0].key:
        key, name = "garrison", f"The garrison of {side.name}"
    return Army(
        key=key,
        name=name,
        seat=chief.seat if chief else None,
        arms=table.seats[chief.seat].arms_seed if chief else side.name,
        leaders=_leaders(table, side, at_risk=commander(realm, enemy) is not None),
        contingents=_contingents(realm, side, Contingent(key=key, name=name, troops=[])),
        advantages={source: dice for source, dice in side.dice.items() if dice and source not in PEOPLE},
    )


def _contingents(realm: Realm, side: Side, own: Contingent) -> list[Contingent]:
    contingents = {own.key: own}
    if side.town and side.town.guard:
        own.troops.append(Troops(key=GUARD, name="Guards", role="mixed", count=side.town.guard))
    for court in side.courts:
        contingent = contingents.setdefault(court.key, Contingent(key=court.key, name=court.name, troops=[]))
        contingent.troops.append(Troops(key=TROOPS, name="Troops", role="mixed", count=realm.armies[court.key].troops))
    if count := side.dice.get("militia"):
        militia = Troops(key="militia", name="Militia", role="light", count=count)
        contingents["town-militia"] = Contingent(key="town-militia", name=side.name, troops=[militia], spared=True)
    return [each for each in contingents.values() if each.troops]


def _leaders(table: RoyalTable, side: Side, at_risk: bool) -> list[Leader]:
    """Only the best one's Prowess counts. A free town takes no captives."""
    realm = table.state.realm
    keys = [realm.armies[court.key].leader for court in side.courts]
    people = sorted((realm.characters[key] for key in keys if key), key=lambda who: -who.prowess)
    risk = max(0, min(6, table.tables.campaign.captured_on)) / 6 if at_risk else 0
    return [
        Leader(key=who.key, name=who.name, ability=0 if place else who.prowess, risks={"captured": risk})
        for place, who in enumerate(people)
    ]
