"""Births, deaths and succession (BH3)."""

from collections.abc import Mapping

from settlements.rules.courts import crown, dissolve
from settlements.rules.facts import tell
from settlements.rules.family import is_adult, regent, styled
from settlements.rules.people import create, cut_ties, household, introduce, leave_court, move
from settlements.rules.state import Character, Court, Realm, RoyalTable
from settlements.rules.succession import Succession
from settlements.rules.tables import Tables
from settlements.rules.upgrades import court_effect
from tabletop import hexes
from tabletop.dice import Roll
from tabletop.news import Marks, bad, good, grave, minor, notable, triumph
from tabletop.seats import PUBLIC
from tabletop.sums import plus
from tabletop.wording import listed

OUTLAW_PENALTY = -1


def survival_target(tables: Tables, age: int) -> int | None:
    """None for a child, who doesn't roll."""
    return next((band.target for band in reversed(tables.dynasty.survival) if age >= band.from_age), None)


def survival_bonuses(realm: Realm, tables: Tables, who: Character) -> dict[str, int]:
    court = realm.courts[who.court]
    return {
        "Constitution": who.constitution,
        "care": court_effect(realm, tables, court, "survival"),
        "outlaw": OUTLAW_PENALTY if court.camp else 0,
    }


def couples(realm: Realm, tables: Tables) -> list[tuple[Character, Character]]:
    """Each mother who may bear a child this round, with her husband."""
    ages = range(tables.dynasty.adult, tables.dynasty.oldest_mother + 1)
    pairs = [
        (who, realm.characters[who.spouse])
        for who in realm.characters.values()
        if who.sex == "female" and who.spouse and realm.age(who) in ages
    ]
    return [(her, him) for her, him in pairs if him.sex == "male" and not (her.captor or him.captor)]


def birth_bonuses(realm: Realm, tables: Tables, mother: Character, father: Character) -> dict[str, int]:
    court = realm.courts[mother.court]
    outlaws = court.camp or realm.courts[father.court].camp
    return {"care": court_effect(realm, tables, court, "births"), "outlaw": OUTLAW_PENALTY if outlaws else 0}


def _sum(roll: int, bonuses: dict[str, int], target: int) -> str:
    modifiers = "".join(plus(amount, label) for label, amount in bonuses.items())
    return f"{roll}{modifiers}{f' = {roll + sum(bonuses.values())}' if modifiers else ''}, needing {target}"


def roll_births(table: RoyalTable) -> None:
    realm, tables = table.state.realm, table.tables
    for mother, father in couples(realm, tables):
        court, target = realm.courts[mother.court], tables.dynasty.birth_target
        bonuses = birth_bonuses(realm, tables, mother, father)
        roll = table.roll(2, 6, f"a child for {mother.name}")
        born = roll + sum(bonuses.values()) >= target
        text = f"{mother.name} and {father.name} {'are expecting a' if born else 'have no'} child."
        working = [_sum(roll, bonuses, target)]
        table.tell(
            text,
            rule="B27" if bonuses["outlaw"] else "BH3",
            seat=court.seat,
            working=working,
            dice=[roll],
            news=None if born else minor(topic=f"child-{mother.key}"),
        )
        if born:
            head, other = (mother, father) if realm.rules(mother) else (father, mother)
            child, rolls = create(table, court, age=0, faith=head.faith, seat=head.seat, parents=[head.key, other.key])
            kind = "son" if child.sex == "male" else "daughter"
            text = f"A {kind}, {child.name}, is born to {mother.name} and {father.name}."
            introduce(table, child, rolls, text, "BH3", mother, father, news=good())


def roll_survival(table: RoyalTable) -> None:
    realm, tables = table.state.realm, table.tables
    dying, rolls = [], {}
    for court in realm.courts.values():
        working, dice, lost = [], [], []
        for who in realm.members(court):
            if (target := survival_target(tables, realm.age(who))) is not None:
                roll, bonuses = table.roll(2, 6, f"{who.name}'s survival"), survival_bonuses(realm, tables, who)
                working.append(f"{who.name}, {realm.age(who)}: {_sum(roll, bonuses, target)}")
                dice.append(roll)
                rolls[who.key] = roll
                lost += [who] * (roll + sum(bonuses.values()) < target)
        if dice:
            text = f"The years take {listed(who.name for who in lost)} from" if lost else "The years spare everyone in"
            rule = "B27" if court.camp else "BH3"
            table.tell(
                f"{text} {court.name}.",
                rule=rule,
                seat=court.seat,
                working=working,
                dice=dice,
                news=None if lost else minor(topic=f"spared-{court.key}"),
            )
        dying += lost
    bury(table, dying, rolls)


def bury(table: RoyalTable, dying: list[Character], failed: Mapping[str, Roll] | None = None) -> None:
    """All die before anyone inherits, so that no crown passes to someone who dies in the same years.

    `failed` has the survival rolls of those who died by one.
    """
    realm = table.state.realm
    for who in dying:
        working, dice, text = [], [], f"{styled(realm, who)} dies, aged {realm.age(who)}."
        if failed:
            bonuses, target = survival_bonuses(realm, table.tables, who), survival_target(table.tables, realm.age(who))
            working, dice = [_sum(failed[who.key], bonuses, target or 0)], [failed[who.key]]
        tell(table, text, "BH3", people=[who], dying=who, working=working, dice=dice, news=_mourning(table, who))
    for who in dying:
        realm.dead[who.key] = leave_court(realm, who)
    for court in [court for court in realm.courts.values() if court.ruler in realm.dead]:
        if breaks_up(realm, table.tables, court):
            _break_up(table, court)
        else:
            _succeed(table, court)
    cut_ties(realm)


def _mourning(table: RoyalTable, who: Character) -> Marks:
    realm = table.state.realm
    court, dies = realm.courts[who.court], f"dies, aged {realm.age(who)}"
    if realm.rules(who):
        return {PUBLIC: minor(), who.seat: grave(f"{who.name}, your ruler of {court.name}, {dies}")}
    if who.title:
        return {who.seat: bad(f"Your {table.tables.titles[who.title].name}, {who.name}, {dies}")}
    if who.spouse == court.ruler or court.ruler in who.parents:
        return {who.seat: bad(f"{who.name}, your ruler's {'spouse' if who.spouse == court.ruler else 'child'}, {dies}")}
    return {who.seat: notable(f"{who.name}, of your house, {dies}")}


def breaks_up(realm: Realm, tables: Tables, court: Court) -> bool:
    """Whether it is a band that will end with its chief, since its house is overfull and has another court (BH10)."""
    if not (tables.dynasty.court_size and court.camp) or court.heir in realm.characters:
        return False
    return len(realm.people_of(court.seat)) > tables.dynasty.house_size and len(realm.courts_of(court.seat)) > 1


def _break_up(table: RoyalTable, band: Court) -> None:
    realm = table.state.realm
    others = [court for court in realm.courts_of(band.seat) if court is not band]
    home = min(others, key=lambda court: (bool(court.camp), hexes.distance(realm.place(court), realm.place(band))))
    people = realm.members(band)
    move(realm, people, home)
    fate = f", and its people go to {home.name}" if people else ""
    tell(table, f"With its chief dead, {band.name} breaks up{fate}.", "BH10", seat=band.seat, people=people, news=bad())
    dissolve(table, band)


def _succeed(table: RoyalTable, court: Court) -> None:
    realm, tables = table.state.realm, table.tables
    who = Succession(realm, table.options).heir(court)
    if who is None:
        return dissolve(table, court)
    movers = household(realm, tables, who)
    move(realm, movers, court)
    passes = f", which passes to House {realm.houses[who.seat].name}" if who.seat != court.seat else ""
    news = {who.seat: notable()}
    if passes:
        news = {who.seat: triumph(f"{who.name} inherits {court.name} for your house")}
        news[court.seat] = grave(f"{court.name} passes to House {realm.houses[who.seat].name}")
    crown(court, who)
    text = f"{who.name} succeeds to {court.name}{passes}."
    if not is_adult(realm, tables, who):
        guardian = regent(realm, tables, court)
        text += f" {guardian.name} is regent." if guardian else " There is nobody to be regent."
    tell(table, text, "BH3", people=movers, towns=[realm.town(court), *realm.occupied_by(court)], news=news)
