"""Making characters, and the ties between them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from settlements.rules.facts import tell
from settlements.rules.family import is_adult
from settlements.rules.keys import person_key, stem_of
from settlements.rules.state import Character, Court, Kin, Realm, RoyalTable
from settlements.rules.tables import Tables
from tabletop import names
from tabletop.dice import Roll
from tabletop.names import Sex
from tabletop.news import Mark, notable
from tabletop.scenarios import Names
from tabletop.wording import always_signed

TRAITS = ("Constitution", "Charisma", "Prowess")


def trait(tables: Tables, total: int) -> int:
    return next(band.trait for band in tables.dynasty.traits if total <= band.up_to)


def traits_line(who: Character) -> str:
    values = (who.constitution, who.charisma, who.prowess)
    return ", ".join(f"{name} {always_signed(value)}" for name, value in zip(TRAITS, values, strict=True))


def given_name(rng: Random, sex: Sex, lists: Iterable[Names], taken: Iterable[str]) -> str:
    """The least used on the first list that has any for this sex. Blank if none has."""
    used = Counter(taken)
    for each in lists:
        if choices := [name for name in getattr(each, sex) if name]:
            fewest = min(used[name] for name in choices)
            return str(rng.choice([name for name in choices if used[name] == fewest]))
    return ""


def _new_name(table: RoyalTable, seat: str, sex: Sex) -> str:
    realm, scenario, rng = table.state.realm, table.scenario, table.generator("a name")
    if scenario:
        lists = [each.names for each in (scenario.side(table.seats[seat].side), scenario) if each]
        if name := given_name(rng, sex, lists, (who.name for who in realm.characters.values())):
            return name
    return names.person(rng, sex, map(stem_of, realm.everyone()))


def create(
    table: RoyalTable,
    court: Court,
    *,
    age: int,
    faith: str,
    sex: Sex | None = None,
    seat: str | None = None,
    name: str = "",
    parents: Iterable[str] = (),
    traits: Sequence[int] = (),
) -> tuple[Character, list[Roll]]:
    """A new member of the court, with the dice of their traits unless all three are given (BH2)."""
    realm = table.state.realm
    sex = sex or table.pick(names.SEXES, "a son or a daughter")
    name = name or _new_name(table, seat or court.seat, sex)
    rolls = [] if traits else [table.roll(3, 6, f"{name}'s {each}") for each in TRAITS]
    kin = Kin(name=name, sex=sex, born=realm.year - age, parents=list(parents))
    key, traits = person_key(realm, name), traits or [trait(table.tables, roll) for roll in rolls]
    return bring_to_court(realm, court, key, kin, faith, traits, seat), rolls


def bring_to_court(
    realm: Realm, court: Court, key: str, kin: Kin, faith: str, traits: Sequence[int], seat: str | None = None
) -> Character:
    constitution, charisma, prowess = traits
    who = Character(
        **kin.model_dump(),
        key=key,
        seat=seat or court.seat,
        court=court.key,
        faith=faith,
        constitution=constitution,
        charisma=charisma,
        prowess=prowess,
        friends=[],
        enemies=[],
        cousins=[],
    )
    realm.characters[who.key] = who
    court.members.append(who.key)
    return who


def leave_court(realm: Realm, who: Character) -> Kin:
    """Take someone out of play, and give what the family tree keeps of them. `cut_ties` must follow."""
    del realm.characters[who.key]
    realm.courts[who.court].members.remove(who.key)
    return Kin(name=who.name, sex=who.sex, born=who.born, parents=who.parents)


def cut_ties(realm: Realm) -> None:
    """End every tie with someone who is no longer in play."""
    for who in realm.characters.values():
        if who.spouse not in realm.characters:
            who.spouse = None
        for ties in (who.friends, who.enemies, who.cousins):
            ties[:] = [key for key in ties if key in realm.characters]


def introduce(
    table: RoyalTable,
    who: Character,
    rolls: list[Roll],
    text: str,
    rule: str,
    *others: Character,
    news: Mark | None = None,
) -> None:
    tell(table, text, rule, people=[who, *others], working=[traits_line(who)], dice=rolls, news=news)


def tie(one: Character, other: Character, friends: bool) -> bool:
    """Make two people friends or enemies, in place of what they were. False if that is no change."""
    if one is other or other.key in (one.friends if friends else one.enemies):
        return False
    for who, whom in ((one, other), (other, one)):
        now, before = (who.friends, who.enemies) if friends else (who.enemies, who.friends)
        now.append(whom.key)
        if whom.key in before:
            before.remove(whom.key)
    return True


def fall_out(table: RoyalTable, one: Character, other: Character, why: str, rule: str) -> None:
    if tie(one, other, friends=False):
        tell(
            table,
            f"{one.name} is now the enemy of {other.name}, {why}.",
            rule,
            people=[one, other],
            loss=True,
            news={one.seat: notable(), other.seat: notable()},
        )


def household(realm: Realm, tables: Tables, who: Character) -> list[Character]:
    """Those who move house with someone: a spouse and young children at the same court, unless they rule it."""
    return [who] + [
        other
        for other in realm.members(realm.courts[who.court])
        if not realm.rules(other)
        and (other.key == who.spouse or (who.key in other.parents and not is_adult(realm, tables, other)))
    ]


def move(realm: Realm, people: Iterable[Character], court: Court) -> None:
    """A title stays with the settlement that gave it."""
    for who in people:
        if who.court != court.key:
            realm.courts[who.court].members.remove(who.key)
            court.members.append(who.key)
            who.court, who.title = court.key, None
