"""What an army takes: resources, plunder and settlements (BH5, B8, B21)."""

from settlements.rules.battle import controller, risk_capture
from settlements.rules.facts import seat_of, tell, town_topic
from settlements.rules.field import Field
from settlements.rules.state import Court, Settlement
from settlements.rules.tables import Goods
from settlements.rules.upgrades import court_effect, developments
from tabletop.hexes import Hex
from tabletop.news import bad, good, grave, minor, triumph
from tabletop.seats import PUBLIC
from tabletop.wording import listed


def _strip(field: Field, court: Court, hex: Hex, goods: Goods) -> None:
    field.realm.stripped.append(hex)
    court.gain(goods, 1)
    taken = field.log.taken.setdefault(court.key, {})
    taken[goods] = taken.get(goods, 0) + 1


def gather(field: Field, court: Court) -> None:
    realm, army = field.realm, field.realm.armies[court.key]
    resource = realm.resources.get(army.hex)
    if not resource or army.hex in realm.stripped:
        return
    load = army.troops + court_effect(realm, field.tables, court, "gathering")
    if army.gathered < load:
        army.gathered += 1
        _strip(field, court, army.hex, resource)
        field.note(court, f"{court.name} gathers {resource} at {army.hex}.")
    elif (court.key, army.hex) not in field.log.left_behind:
        field.log.left_behind.append((court.key, army.hex))
        field.confide(court, f"{court.name} can carry only {load}, and leaves the {resource} at {army.hex}.", loss=True)


def plunder_fields(field: Field, court: Court, town: Settlement, hex: Hex) -> None:
    town.raided += 1
    _strip(field, court, hex, "plunder")
    raid = f"{court.key} {town.key}"
    field.log.raids[raid] = field.log.raids.get(raid, 0) + 1
    field.note(court, f"{court.name} raids the fields of {town.name} at {hex}, for 1 plunder.")


def sack(field: Field, court: Court, town: Settlement, margin: int) -> None:
    table, tables = field.table, field.tables
    burnt = table.shuffled(developments(tables, town), "what burns")[: 1 if margin < 3 else 2]
    knack = court_effect(field.realm, tables, court, "plunder")
    plunder = max(0, max(1, len(burnt) * tables.campaign.sack_plunder) + knack)
    for key in burnt:
        del town.upgrades[key]
    town.sacked += len(burnt)
    court.gain("plunder", plunder)
    names = listed(f"the {tables.upgrades[key].name}" for key in burnt) or "nothing"
    text = f"{court.name} sacks {town.name}, destroys {names} and carries off {plunder} plunder."
    news = {
        seat_of(field.realm.master(town)): grave(f"{court.name} sacks {town.name}, and destroys {names}"),
        court.seat: good(f"You sack {town.name}, for {plunder} plunder"),
    }
    tell(table, text, "B8", seat=court.seat, towns=[town], news=news)
    field.log.news.append(text)


def take(field: Field, court: Court, town: Settlement) -> None:
    realm = field.realm
    fall = grave(f"{town.name} falls to the army of {court.name}", town_topic(realm, town, "loss"))
    news = {seat_of(controller(realm, town)): fall}
    news |= {PUBLIC: minor(), court.seat: triumph(f"You take {town.name}. Keep the army there to hold it")}
    town.held_by, town.guard = court.key, 0
    text = f"{town.name} falls to {court.name}."
    tell(field.table, text, "BH5", seat=court.seat, towns=[town], news=news)
    field.log.news.append(text)
    if home := realm.courts.get(town.key):
        for who in realm.members(home):
            if (who.title or who.key == home.ruler) and not who.captor and who.key != realm.armies[home.key].leader:
                risk_capture(field.table, who, court)


def check_holds(field: Field) -> None:
    """An army holds a settlement only while it stays there."""
    realm = field.realm
    for town in field.towns.values():
        holder = realm.courts.get(town.held_by or "")
        if holder is None or (field.active(holder) and realm.armies[holder.key].hex == town.hex):
            continue
        town.held_by = None
        if field.active(holder):
            text = f"{holder.name} marches away from {town.name}, and gives it up."
        else:
            text = f"{holder.name} no longer holds {town.name}."
        field.note(holder, text, loss=True)
        news = {seat_of(realm.master(town)): good(), holder.seat: bad()}
        tell(field.table, text, "B21", seat=holder.seat, towns=[town], news=news)
