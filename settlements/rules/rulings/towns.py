"""Rulings on settlements."""

from settlements.rules.rulings.base import RoyalRuling, check_name_is_free, new_number, pick_hex, pick_town, refusal
from settlements.rules.sites import clear_ground
from settlements.rules.start import LONGEST_NAME, faith_options, new_settlement
from settlements.rules.state import RoyalTable
from settlements.rules.upgrades import (
    in_slots,
    left_to_pay,
    outside_slots,
    pay_towards,
    plurality,
    price,
    slotless_limit,
    slots,
)
from settlements.rules.view import View
from tabletop.fields import Choice, Number, Option, Text
from tabletop.offers import Move
from tabletop.rulings import Fields, set_given
from tabletop.wording import counted, listed

MOST_GROWTH = 500
MOST_DAMAGE = 50


class Growth(RoyalRuling, verb="growth", label="Set a settlement’s growth"):
    help = "Every 10 gives a slot. A slot that this adds is new in the next settlement phase."

    def fields(self, view: View) -> Fields:
        return [pick_town(view), Number("growth", "Growth", 1, MOST_GROWTH)]

    def check(self, view: View, move: Move) -> None:
        town, room = view.realm.settlements[move["settlement"]], slots(move["growth"])
        if (standing := len(in_slots(view.tables, town))) > room:
            message = f"That gives {counted(room, 'slot')}, and {town.name} fills {standing}. Remove an upgrade first."
            raise refusal(message, "growth")

    def change(self, table: RoyalTable, move: Move) -> None:
        town = table.state.realm.settlements[move["settlement"]]
        town.growth, town.decided = move["growth"], min(town.decided, slots(move["growth"]))


class Build(RoyalRuling, verb="build", label="Give a settlement an upgrade"):
    help = "Any upgrade, whatever its faith or its usual source. A development needs room."

    def fields(self, view: View) -> Fields:
        tables = view.tables
        options = [Option(key, each.name, tables.benefits[key]) for key, each in tables.upgrades.items()]
        dearest = max(each.cost for each in tables.upgrades.values())
        paid = Number("paid", "Paid so far", 0, dearest, optional=True, help="Leave it out for a finished one.")
        return [pick_town(view), Choice("upgrade", "Upgrade", options), paid]

    def check(self, view: View, move: Move) -> None:
        tables, town, key = view.tables, view.realm.settlements[move["settlement"]], move["upgrade"]
        upgrade, cost = tables.upgrades[key], price(tables, town, key)
        if (move["paid"] or 0) > cost:
            raise refusal(f"{upgrade.name} costs only {cost}.", "paid")
        if key not in town.upgrades:
            if upgrade.takes_slot and len(in_slots(tables, town)) >= slots(town.growth):
                raise refusal(f"{town.name} has no empty slot. Raise its growth or remove an upgrade first.", "upgrade")
            if upgrade.slotless and len(outside_slots(tables, town)) >= slotless_limit(tables, town):
                raise refusal(f"{town.name} has no place left outside its slots. Remove an upgrade first.", "upgrade")

    def change(self, table: RoyalTable, move: Move) -> None:
        tables, town, key = table.tables, table.state.realm.settlements[move["settlement"]], move["upgrade"]
        pay_towards(tables, town, key, None if move["paid"] is None else move["paid"] - town.upgrades.get(key, 0))
        if (replaced := tables.upgrades[key].replaces) and not left_to_pay(tables, town, key):
            town.upgrades.pop(replaced, None)


class Demolish(RoyalRuling, verb="demolish", label="Remove an upgrade"):
    help = "There are no repercussions, but a title that needs it lapses."

    def fields(self, view: View) -> Fields:
        towns = [town for town in view.realm.settlements.values() if town.upgrades]
        options = [
            Option(key, upgrade.name, f"in {listed(names)}")
            for key, upgrade in view.tables.upgrades.items()
            if (names := [town.name for town in towns if key in town.upgrades])
        ]
        return [pick_town(view, towns), Choice("upgrade", "Upgrade", options)]

    def check(self, view: View, move: Move) -> None:
        town = view.realm.settlements[move["settlement"]]
        if move["upgrade"] not in town.upgrades:
            raise refusal(f"{town.name} has no {view.tables.upgrades[move['upgrade']].name}.", "upgrade")

    def change(self, table: RoyalTable, move: Move) -> None:
        del table.state.realm.settlements[move["settlement"]].upgrades[move["upgrade"]]


class Convert(RoyalRuling, verb="faith", label="Set a settlement’s faith"):
    def fields(self, view: View) -> Fields:
        return [pick_town(view), Choice("faith", "Faith", faith_options(view.tables))]

    def check(self, view: View, move: Move) -> None:
        town = view.realm.settlements[move["settlement"]].model_copy(update={"faith": move["faith"]})
        if (faith := plurality(view.tables, town)) != town.faith:
            name = view.tables.faiths[faith].name
            raise refusal(f"The upgrades of {town.name} keep it in the {name}. Change those first.", "faith")

    def change(self, table: RoyalTable, move: Move) -> None:
        table.state.realm.settlements[move["settlement"]].faith = move["faith"]


class Damage(RoyalRuling, verb="damage", label="Set what a settlement has suffered this round"):
    help = "Losses and sacks come off its next growth, and raids off its income. What you leave out stays as it is."

    def fields(self, view: View) -> Fields:
        labels = {"lost": "Troops lost", "sacked": "Developments sacked", "raided": "Raids"}
        labels |= {"guard": "Guards still standing"} if view.realm.armies else {}
        return [pick_town(view), *(new_number(name, label, 0, MOST_DAMAGE) for name, label in labels.items())]

    def change(self, table: RoyalTable, move: Move) -> None:
        set_given(table.state.realm.settlements[move["settlement"]], move, "lost", "sacked", "raided", "guard")


class Found(RoyalRuling, verb="found", label="Found a free town"):
    help = "It starts empty. Give it upgrades, a ruler or an occupier with further changes."

    def fields(self, view: View) -> Fields:
        return [
            Text("name", "Name", longest=LONGEST_NAME),
            pick_hex(clear_ground(view.realm), help="No settlement may touch another."),
            Number("growth", "Growth", 1, MOST_GROWTH, initial=view.tables.building.founding_growth),
            Choice("faith", "Faith", faith_options(view.tables)),
        ]

    def check(self, view: View, move: Move) -> None:
        check_name_is_free(move["name"], (town.name for town in view.realm.settlements.values()))

    def change(self, table: RoyalTable, move: Move) -> None:
        new_settlement(table.state.realm, move["name"], move["hex"], move["growth"], move["faith"])
