"""How an event is put to the house that it concerns. A house's own noble is "you"."""

from collections.abc import Callable

from courts.rules.effects import PERILS, Effect
from courts.rules.state import Person
from tabletop.news import Mark, bad, good, grave, notable
from tabletop.roll_tables import Row
from tabletop.wording import counted, listed

News = dict[str | None, Mark]
Weigh = Callable[[str], Mark]
SETBACKS = {*PERILS, "gout", "robbed"}
SENTENCES = {"banish": "banishment for {turns}", "jail": "jail for {turns}", "execute": "death"}


def about(person: Person, weigh: Weigh, happened: str) -> News:
    """`happened` follows the person's name, in the past tense: "was banished"."""
    if person.rank != "noble":
        return {person.house: weigh(f"Your ally {person.name} {happened}")}
    if happened.startswith("was "):
        happened = f"were {happened.removeprefix('was ')}"
    return {person.house: weigh(f"You {happened}")}


def about_post(person: Person, weigh: Callable[[str, str], Mark], happened: str) -> News:
    """Each person's posts are one topic."""
    return about(person, lambda headline: weigh(headline, f"post of {person.name}"), happened)


def whom(person: Person) -> str:
    return "you" if person.rank == "noble" else f"your ally {person.name}"


def lost_post(person: Person, office: str | None, why: str = "") -> News:
    return about_post(person, grave, f"lost the post of {office}{why}") if office else {}


def row_news(person: Person, name: str, row: Row[Effect], gained: str) -> News:
    """A roll on a table. `gained` is what it really did to the house's PP and IP."""
    others = listed(str(effect) for effect in row.effects if effect.do not in ("pp", "ip"))
    points = sum(effect.amount for effect in row.effects if effect.do in ("pp", "ip"))
    is_setback = points < 0 or any(effect.do in SETBACKS for effect in row.effects)
    weigh = bad if is_setback else good if row.effects else notable
    whose = name if person.rank == "noble" else f"{name} for {person.name}"
    return {person.house: weigh(f"{whose}: {row.label}{gained}{f'; {others}' if others else ''}")}


def verdict(person: Person, row: Row[Effect]) -> News:
    """It gives the sentence and not the punishment, since a pardon may yet be bought."""
    for effect in row.effects:
        if effect.do in SENTENCES:
            sentence = SENTENCES[effect.do].format(turns=counted(effect.amount, "turn"))
            return about(person, grave, f"was tried, and sentenced to {sentence}")
    if row.effects:
        return about(person, bad, f"was tried and {listed(str(effect) for effect in row.effects)}")
    return about(person, good, f"was tried and {row.label.lower()}")
