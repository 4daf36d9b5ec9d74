"""Rulings on a campaign, while it lasts."""

from settlements.rules.rulings.base import (
    RoyalRuling,
    new_number,
    pick_court,
    pick_hex,
    pick_person,
    pick_town,
    refusal,
)
from settlements.rules.state import March, RoyalTable
from settlements.rules.view import View
from tabletop.fields import Number
from tabletop.offers import Move
from tabletop.rulings import Fields, set_given

MOST_TROOPS = 60
LONGEST_CAMPAIGN = 30


class Troops(RoyalRuling, verb="army", label="Set an army’s troops, place or leader"):
    help = "Whatever you leave out stays as it is. An army that is moved drops its route, and holds."

    def fields(self, view: View) -> Fields:
        realm = view.realm
        if not realm.armies:
            return None
        free = (who for who in realm.characters.values() if not who.captor)
        leader = pick_person(view, free, "leader", "Leader", optional=True)
        return [
            pick_court(view, label="Army of"),
            new_number("troops", "Troops", 0, MOST_TROOPS),
            pick_hex(realm.map.land, optional=True),
            # Until then, the first orders name the leader.
            *([leader] if realm.turns else []),
        ]

    def check(self, view: View, move: Move) -> None:
        leader, court = view.realm.characters.get(move.args.get("leader", "")), view.realm.courts[move["court"]]
        if leader and leader.court != court.key:
            raise refusal(f"{leader.name} isn’t at the court of {court.name}.", "leader")

    def change(self, table: RoyalTable, move: Move) -> None:
        realm, key = table.state.realm, move["court"]
        court, army = realm.courts[key], realm.armies[key]
        if move["hex"] not in (None, army.hex):
            table.state.marches[key], army.siege = March(), 0
            court.camp = court.camp and move["hex"]
        set_given(army, move, "troops", "hex", "leader")


class Hold(RoyalRuling, verb="hold", label="Say whose army holds a settlement"):
    help = "Whoever holds it when the campaign ends may occupy it."

    def fields(self, view: View) -> Fields:
        by = pick_court(view, None, "by", "Held by", optional=True, help="Leave it out for no enemy.")
        return [pick_town(view), by] if view.realm.armies else None

    def check(self, view: View, move: Move) -> None:
        realm, town = view.realm, view.realm.settlements[move["settlement"]]
        if holder := realm.courts.get(move["by"]):
            army = realm.armies[holder.key]
            if not realm.hostile(holder, realm.master(town)):
                raise refusal(f"{town.name} and {holder.name} are on the same side.", "by")
            if not realm.gm_campaigns and not (army.troops and army.hex == town.hex):
                raise refusal(f"{holder.name} has no troops at {town.hex}. Put its army there first.", "by")

    def change(self, table: RoyalTable, move: Move) -> None:
        table.state.realm.settlements[move["settlement"]].held_by = move["by"]


class Length(RoyalRuling, verb="length", label="Set the campaign’s secret length"):
    def fields(self, view: View) -> Fields:
        """A GM who plays doesn't know it, and so can't set it."""
        if view.length is None or view.realm.turns >= view.length:
            return None
        fewest = max(view.realm.turns, view.tables.campaign.second_orders_after) + 1
        return [Number("turns", "Turns", fewest, LONGEST_CAMPAIGN, initial=view.length)]

    def change(self, table: RoyalTable, move: Move) -> None:
        table.state.length = move["turns"]
