"""Settlements that enemy troops hold when a campaign ends (B21)."""

from collections.abc import Mapping, Sequence

from settlements.rules.courts import install, outlaw
from settlements.rules.facts import seat_of, tell, town_topic
from settlements.rules.state import Court, Realm, RoyalTable, Settlement
from settlements.rules.view import View
from tabletop.fields import Choice, Option
from tabletop.news import good, grave, notable, triumph
from tabletop.offers import Move, Offer
from tabletop.steps import Flow, Window


def held(realm: Realm) -> list[tuple[Settlement, Court]]:
    return [(town, realm.courts[town.held_by]) for town in realm.settlements.values() if town.held_by]


def _fates(view: View, town: Settlement, holder: Court) -> Choice:
    ruled, master = view.realm.courts.get(town.key), view.realm.master(town)
    about = "Your band rules it at once." if holder.camp else "It gives no income until you grant it to a vassal."
    if ruled:
        about += f" {view.realm.ruler(ruled).name} becomes an outlaw."
    back = f"It goes back to {view.realm.ruler(master).name}." if master else "It stays a free town."
    return Choice(
        town.key,
        town.name,
        [Option("occupy", "Occupy it", about), Option("return", "Hand it back", back)],
        initial="occupy",
    )


class Spoils(Window[RoyalTable, View], name="spoils"):
    def start(self, table: RoyalTable) -> Flow:
        return self.ask() if held(table.state.realm) else None

    def title(self) -> str:
        return "Occupy or hand back"

    def awaited(self, table: RoyalTable) -> Sequence[str]:
        return [holder.seat for _, holder in held(table.state.realm)]

    def offers(self, view: View) -> Sequence[Offer]:
        fields = [_fates(view, town, holder) for town, holder in held(view.realm) if holder.seat == view.me]
        return [Offer("spoils", "Decide what you keep", fields, rule="B21")]

    def default(self, view: View) -> Move:
        return Move(
            verb="spoils", args={town.key: "occupy" for town, holder in held(view.realm) if holder.seat == view.me}
        )

    def resolve(self, table: RoyalTable, orders: Mapping[str, Move]) -> None:
        """Every loser leaves before anyone moves in, so two courts can take each other's settlements."""
        realm, kept = table.state.realm, []
        for town, holder in held(realm):
            town.held_by = None
            if holder.seat in orders and orders[holder.seat][town.key] == "return":
                tell(
                    table,
                    f"{holder.name} hands {town.name} back.",
                    "B21",
                    seat=holder.seat,
                    towns=[town],
                    news={seat_of(realm.master(town)): good(), holder.seat: notable()},
                )
            else:
                kept.append((town, holder))
        for town, _ in kept:
            if loser := realm.courts.get(town.key):
                outlaw(table, loser)
        for town, holder in kept:
            if holder.camp:
                chief = realm.ruler(holder)
                install(table, chief, town, None, f"{chief.name}'s outlaws keep {town.name}, and rule it.", "B26")
            else:
                loss = grave(f"You have lost {town.name} to {holder.name}", town_topic(realm, town, "loss"))
                news = {seat_of(realm.master(town)): loss, holder.seat: triumph(f"You occupy {town.name}")}
                town.occupier = holder.key
                tell(table, f"{holder.name} occupies {town.name}.", "B21", towns=[town], news=news)
