"""The risk of coming ashore, and the alarm that it raises (BH11)."""

from settlements.rules.state import Court, RoyalTable
from tabletop import hexes
from tabletop.news import bad, good, notable
from tabletop.wording import counted

# A landing is news to the houses with a hostile settlement this near.
ALARM = 4


def roll_landing(table: RoyalTable, court: Court, place: str) -> bool:
    """Whether the sea takes a troop."""
    realm, target = table.state.realm, table.tables.campaign.wrecked_on
    army, roll = realm.armies[court.key], table.d6(f"the landing of {court.name}")
    wrecked = roll <= target
    army.troops -= wrecked
    if home := realm.town(court):
        home.lost += wrecked
    fate = f"lands at {place} with {counted(army.troops, 'troop')}"
    if wrecked:
        fate = f"{fate}, having lost 1 to the sea" if army.troops else f"is lost at sea, off {place}"
    near = (town for town in realm.settlements.values() if hexes.distance(town.hex, army.hex) <= ALARM)
    masters = [master for town in near if (master := realm.master(town)) and realm.hostile(court, master)]
    news = {master.seat: bad() if army.troops else good() for master in masters}
    news[court.seat] = (bad if wrecked else notable)(f"Your army from {court.name} {fate}")
    working = [f"{roll}, and a troop is lost on {target} or less"]
    table.tell(
        f"The army of {court.name} {fate}.", rule="BH11", seat=court.seat, working=working, dice=[roll], news=news
    )
    return wrecked
