"""A newcomer's party of outlaws, and the ties between them (B32)."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from settlements.rules.courts import band_names, crown, new_court, rekey
from settlements.rules.dynasty import festival_choice
from settlements.rules.facts import tell
from settlements.rules.people import create, tie, traits_line
from settlements.rules.sites import clear_ground
from settlements.rules.start import LONGEST_NAME, faith_options, house_field
from settlements.rules.state import Character, RoyalTable
from settlements.rules.view import View
from tabletop.errors import Illegal
from tabletop.fields import Choice, Number, Option, Rows, Text
from tabletop.names import SEXES
from tabletop.news import good, minor
from tabletop.offers import Move, Offer
from tabletop.seats import PUBLIC
from tabletop.wording import listed

Row = Mapping[str, Any]

LARGEST_PARTY = 6
KINSHIPS = ("spouse", "child", "relative")
FEELINGS = ("friend", "enemy")
MOST_TIES = LARGEST_PARTY * (LARGEST_PARTY - 1)  # A kinship and a feeling for every pair.


def party_offer(view: View) -> Offer:
    person = [
        Number("age", "Age", 0, 100),
        Choice("sex", "Sex", [Option(sex, sex.title()) for sex in SEXES]),
        Choice("faith", "Faith", faith_options(view.tables)),
        Text("name", "Name", longest=LONGEST_NAME, optional=True),
    ]
    bond = [
        Number("who", "Who", 1, LARGEST_PARTY),
        Choice("is", "Is", [Option(key, key.title()) for key in (*KINSHIPS, *FEELINGS)]),
        Number("of", "Of", 1, LARGEST_PARTY),
    ]
    fields = [
        Rows("party", "Adventurers", person, least=1, most=LARGEST_PARTY, help="The first is the chief."),
        Rows("ties", "Ties", bond, most=MOST_TIES, help="For example, number 2 is spouse of 1."),
        Choice("camp", "Camp", [Option(hex, hex) for hex in clear_ground(view.realm)], optional=True, rule="B29"),
        festival_choice(outlaws=True),
        house_field(view),
    ]
    return Offer("adventurers", "Enter as adventurers", fields, help="You start as outlaws, with nothing.", rule="B32")


def check_ties(view: View, move: Move) -> None:
    ages, ties = [row["age"] for row in move["party"]], move["ties"]
    for index, row in enumerate(ties):
        for problem in _problems(row, ties[:index], ages, view.tables.dynasty.adult):
            raise Illegal.by("B32", problem, "ties", index, "is")


def _pair(row: Row) -> set[int]:
    return {row["who"], row["of"]}


def _problems(row: Row, earlier: Sequence[Row], ages: Sequence[int], adult: int) -> Iterator[str]:
    pair, kind = _pair(row), row["is"]
    if max(pair) > len(ages):
        yield f"The party has no adventurer number {max(pair)}."
    if len(pair) == 1:
        yield "A tie is between two adventurers."
    for other in earlier:
        if _pair(other) == pair and (other["is"] in KINSHIPS) == (kind in KINSHIPS):
            yield f"Number {other['who']} is already {other['is']} of number {other['of']}."
    age, others_age = ages[row["who"] - 1], ages[row["of"] - 1]
    alike = [other for other in earlier if other["is"] == kind]
    if kind == "child" and age >= others_age:
        yield "A child must be younger than the parent."
    if kind == "child" and sum(other["who"] == row["who"] for other in alike) == 2:
        yield "A child has only two parents."
    if kind == "spouse" and (min(age, others_age) < adult or any(_pair(other) & pair for other in alike)):
        yield "Only two unmarried adults can be spouses."


def muster_party(table: RoyalTable, seat: str, order: Row) -> None:
    realm = table.state.realm
    camp = order["camp"] or table.pick(clear_ground(realm) or list(realm.map.land), "a camp")
    court = new_court(realm, *band_names(realm, seat), seat, camp=camp)
    # With this, nobody need wait for their dynasty order.
    court.festival = order["host"]
    party: list[Character] = []
    dice = []
    for row in order["party"]:
        # A house rule may have done away with their faith since they chose it.
        faith = row["faith"] if row["faith"] in table.tables.faiths else next(iter(table.tables.faiths))
        who, rolls = create(table, court, age=row["age"], sex=row["sex"], faith=faith, name=row["name"])
        party.append(who)
        dice += rolls
    for row in order["ties"]:
        _bind(party[row["who"] - 1], row["is"], party[row["of"] - 1])
    for child in party:
        if len(child.parents) == 1:
            child.parents += [each.key for each in party if each.spouse in child.parents and each.born < child.born]
    crown(court, party[0])
    rekey(table, court, *band_names(realm, party[0].name))
    text = f"Adventurers of House {realm.houses[seat].name} make camp at {camp}: {listed(who.name for who in party)}."
    tell(
        table,
        text,
        "B32",
        people=party,
        working=[f"{who.name}: {traits_line(who)}" for who in party],
        dice=dice,
        news={PUBLIC: minor(), seat: good(f"Your adventurers make camp at {camp}")},
    )


def _bind(who: Character, kind: str, other: Character) -> None:
    if kind == "spouse":
        who.spouse, other.spouse = other.key, who.key
    elif kind == "child":
        who.parents.append(other.key)
    elif kind == "relative":
        who.cousins.append(other.key)
        other.cousins.append(who.key)
    else:
        tie(who, other, friends=kind == "friend")
