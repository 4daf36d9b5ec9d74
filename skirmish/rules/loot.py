from skirmish.rules.state import ATTACKERS, Figure
from skirmish.rules.umpire import Umpire
from tabletop.news import notable


def take_gun(umpire: Umpire, slayer: Figure, slain: Figure) -> None:
    """R13. A figure with only a spear uses the gun; anyone else carries it as a load."""
    numbers, gun = umpire.tables.loot, umpire.weapon(slain)
    if not gun.gun or not umpire.troop(slayer).loots or slayer.pose != "up" or slayer.side != ATTACKERS:
        return
    uses_it, public = umpire.weapon(slayer).thrown, umpire.witnessed(slayer)
    carried = slayer.spares + numbers.regalia_loads * (umpire.raid.bearer == slayer.key)
    if not uses_it and carried >= umpire.tables.moving.loads:
        text = f"{slayer.name} can carry no more, and leaves {slain.name}'s {gun.name}."
        return umpire.tell(text, "RH2", public=public, unit=slayer.unit)
    roll = umpire.table.d10(f"{slain.name}'s gun")
    if roll < numbers.gun_on:
        text = f"{slain.name}'s {gun.name} is broken."
    else:
        text = f"{slayer.name} takes {slain.name}'s {gun.name}."
        slayer.delay = min(1, slayer.delay + numbers.gun_time)
        if uses_it:
            slayer.weapon, slayer.took_gun = slain.weapon, True
        else:
            slayer.spares += 1
    working = [f"{roll:d}, and it is whole on {numbers.gun_on} or more"]
    news = notable(topic="guns") if roll >= numbers.gun_on else None
    umpire.tell(text, "R13", public=public, unit=slayer.unit, working=working, dice=[roll], news=news)
