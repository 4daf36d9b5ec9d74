"""Each printed row, written out apart from the data files: its effects, then its modifier."""

from fractions import Fraction

import pytest
from pydantic import ValidationError

from courts.rules.effects import WORDS
from courts.rules.plans import Plans
from courts.rules.results import HANDLERS
from courts.rules.tables import Tables, default_tables
from tabletop.errors import Illegal
from tests.courts.salon import Salon, faces

PRINTED = {
    ("music", 0): """
        2 plagiarism: duel -2 | 3 cacophony: pp-5 -2 | 4 laughable: pp-3 -1 | 5 amateurish: pp-2 -1
        6 pretentious: pp-1 0 | 7 block: 0 | 8 traditional: pp+1 0 | 9 melodious: pp+2 +1 | 10 talented: pp+3 +1
        11 innovative: pp+5 +1 | 12 genius: pp+10 +1""",
    ("witchcraft", 0): """
        2 denounced: trial -2 | 3 murder: hearing -2 | 4 mass: accused -2 | 5 depravity: scandal -1 | 6 victim: gout -1
        7 potion: proposal 0 | 8 scry: intrigue +1 | 9 magician: pp+2 ip+1 +1 | 10 sorcerer: pp+5 ip+2 +1
        11 wizard: pp+10 ip+5 +1 | 12 glamour: counter +2""",
    ("spying", 0): """
        2 courier: trial -2 | 3 burglar: accused -2 | 4 caught: duel -1 | 5 police: robbed -1 | 6 intriguer: pp-5 -1
        7 discoveries: 0 | 8 buy: ip-1 intrigue +1 | 9 plant: intrigue +1 | 10 scandal: expose +1
        11 wrongdoing: denounce +1 | 12 collaborator: treachery +2""",
    ("philanthropy", 2): """
        2 agitator: accused -2 | 3 beggar: pp-3 -1 | 4 worthless: pp-2 -1 | 5 stingy: pp-1 ip+1 -1 | 6 insincere: 0
        7 respect: pp+1 0 | 8 donations: pp+1 ip+1 0 | 9 widow: pp+2 proposal +1 | 10 society: pp+2 ip+2 +1
        11 admirers: pp+2 ip+2 counter +2 | 12 commended: pp+5 ip+5 +2""",
    ("swashbuckling", 0): """
        2 innocent: trial -2 | 3 street: accused -2 | 4 honor: duel -1 | 5 danger: pp-5 -1 | 6 eccentric: pp-1 0
        7 lady: proposal 0 | 8 conspirators: intrigue 0 | 9 ruffians: counter +1 | 10 swordsman: pp+10 +1
        11 adventurer: pp+15 +1 | 12 hero: pp+20 +2""",
    ("art", 1): """
        2 forgery: ip-2 -2 | 3 barbaric: ip-3 -2 | 4 kitsch: pp-2 -1 | 5 strange: pp-1 -1 | 6 expensive: pp+1 ip-1 0
        7 quaint: pp+1 0 | 8 valuable: pp+1 ip+1 0 | 9 interesting: pp+2 ip+2 +1 | 10 famous: pp+3 ip+2 +1
        11 rare: pp+3 ip+3 +1 | 12 exquisite: pp+5 ip+5 +2""",
    ("privateering", 5): """
        2 pirate: pirate pp-3 accused -1 | 3 sinks: sink -1 | 4 warship: warship -1 | 5 storm: storm -1 | 6 empty: 0
        7 comes: port 0 | 8 small: cargo+3 0 | 9 large: cargo+5 +1 | 10 rich: cargo+10 +1 | 11 ship: cargo+15 +1
        12 fleet: fleet+15 +1""",
    ("smuggling", 4): """
        2 caught: pp-5 trial -2 | 3 evidence: accused -2 | 4 accused: accused -1 | 5 burned: -1 | 6 glutted: ip+3 -1
        7 even: ip+4 0 | 8 small: ip+5 0 | 9 fair: ip+6 +1 | 10 good: ip+8 +1 | 11 operator: ip+10 +1
        12 king: ip+12 +2""",
    ("scholarship", 0): """
        2 religious: scandal -2 | 3 crank: pp-3 -1 | 4 refuted: pp-2 -1 | 5 controversy: pp-1 0 | 6 muddled: 0
        7 conventional: pp+1 0 | 8 fresh: pp+2 0 | 9 find: pp+2 0 | 10 landmark: pp+3 +1 | 11 experts: pp+5 +1
        12 honored: pp+5 ip+3 +2""",
    ("influence", 0): """
        2 repelled: ip-1 lose-post 0 | 3 disenchanted: lose-post 0 | 4 disenchanted: lose-post 0 | 5 reserved: 0
        6 affable: ip+1 0 | 7 affable: ip+1 0 | 8 friendly: ip+2 0 | 9 friendly: ip+2 0 | 10 pledges: ip+3 0
        11 pledges: ip+3 0 | 12 pledges: ip+3 0""",
}
RULES = {
    "music": pytest.mark.rule("F1"),
    "witchcraft": pytest.mark.rule("F2"),
    "spying": pytest.mark.rule("F3"),
    "philanthropy": pytest.mark.rule("F4"),
    "swashbuckling": pytest.mark.rule("F5"),
    "art": pytest.mark.rule("F6"),
    "privateering": pytest.mark.rule("F7"),
    "smuggling": pytest.mark.rule("F8"),
    "scholarship": pytest.mark.rule("F9"),
    "influence": pytest.mark.rule("F28"),
}
TABLES = [pytest.param(key, cost, rows, id=key, marks=RULES[key]) for (key, cost), rows in PRINTED.items()]
# What the journal must go on to say when an effect has been carried out.
SIGNS = {
    "duel": "demands satisfaction", "trial": "Trial:", "hearing": "Hearing:", "accused": "is accused of",
    "scandal": "Scandal:", "gout": "gout next turn", "proposal": "The bells ring", "intrigue": "Ann makes off with",
    "counter": "secret claim", "robbed": "Bob makes off with", "expose": "has been hiding", "denounce": "lays papers",
    "treachery": "deserts Bob for Ann", "lose-post": "no longer", "pirate": "is gone", "sink": "to the bottom",
    "warship": "needing less than Ability", "storm": "needing less than Ability", "port": "ties up",
    "cargo": "into the hold", "fleet": "cuts out",
}  # fmt: skip


def read(rows):
    for row in rows.strip().replace("\n", "|").split("|"):
        total, word, *effects, modifier = row.split()
        yield int(total), word.rstrip(":"), effects, int(modifier)


@pytest.mark.parametrize(("key", "cost", "rows"), TABLES)
def test_the_data_is_the_printed_table(key, cost, rows):
    table = default_tables().pastimes[key]
    assert (table.dice, table.rule, table.cost) == ("2d6", RULES[key].args[0], cost)
    assert [total for total, *_ in read(rows)] == list(range(2, 13))
    for total, word, effects, modifier in read(rows):
        row = table.row(total)
        assert word in row.label.lower()
        assert [effect.do + (f"{effect.amount:+}" if effect.amount else "") for effect in row.effects] == effects
        assert row.modifier == modifier


@pytest.mark.parametrize(("key", "cost", "rows"), TABLES)
def test_the_engine_applies_every_row(key, cost, rows):
    tables = default_tables()
    for total, _, effects, modifier in read(rows):
        salon = Salon(tables)
        salon.court.problems, salon["ann"].counselor = ["pirates"], True
        salon.secrets.hand, salon.state.secrets["p2"].hand = ["support"], ["support"]
        salon.do(key, *faces(total))
        others = [effect.split("+")[0] for effect in effects if effect[:3] not in ("pp+", "pp-", "ip+", "ip-")]
        pp, ip = (sum(int(each[2:]) for each in effects if each[:2] == unit) for unit in ("pp", "ip"))
        assert all(salon.said(SIGNS[effect], "p1") for effect in others), (total, others)
        assert not pp or salon.said(f"{pp:+} PP".replace("-", "−"))
        if not others:
            assert salon.purse() == (20 + pp, 20 - cost + ip), total
            assert (
                salon.house.voyage.modifier if key == "privateering" else salon.house.modifiers.get(key, 0)
            ) == modifier
        assert not any("{" in event.text for event in salon.told("p1"))


def test_every_effect_has_a_handler():
    assert {*HANDLERS, "pp", "ip"} == set(WORDS)


@pytest.mark.rule("F1")
def test_prestige_and_influence_stop_at_nothing():
    salon = Salon()
    salon.house.pp, salon.house.ip = 2, 2
    salon.do("music", 1, 2)
    salon.do("art", 1, 2)
    assert salon.purse() == (0, 0)


@pytest.mark.rule("F10")
def test_modifiers_add_up_to_three_for_one_noble_and_one_table():
    salon = Salon()
    for expected in (2, 3, 3):
        salon.do("swashbuckling", 6, 6)
        assert salon.house.modifiers == {"swashbuckling": expected}
    salon.do("swashbuckling", 3, 4)
    assert salon.said("Rolled 7 + 3 = 10: Swordsman")
    assert salon.said("Rolled 12 + 3 = 15, which counts as 12: Hero")
    assert salon.court.houses["p2"].modifiers == {}
    for _ in range(3):
        salon.do("art", 1, 1)
    assert salon.house.modifiers["art"] == -3


@pytest.mark.rule("F10")
def test_an_option_keeps_only_the_latest_modifier():
    salon = Salon(modifiers="latest")
    salon.do("art", 6, 6)
    salon.do("art", 4, 3)
    assert salon.house.modifiers == {"art": 1}


@pytest.mark.rule("F10")
def test_the_odds_at_a_modifier_are_exact():
    odds = default_tables().pastimes["swashbuckling"].odds(3)
    assert odds == [Fraction(ways, 36) for ways in (0, 0, 0, 1, 2, 3, 4, 5, 6, 5, 10)]


@pytest.mark.rule("F11")
def test_a_free_activity_costs_nothing_and_is_taken_at_once_or_lost():
    salon = Salon()
    salon.secrets.standing.free = "ask"
    salon.do("witchcraft", 3, 4)
    assert salon.ask("p1").offer("marry")["who"].open_keys == ["dan", "gus"]
    salon.play("p1", "decline")
    assert (salon.house.spouse, salon.awaited()) == (None, [])
    salon.do("witchcraft", 3, 4)
    salon.play("p1", "marry", who="gus")
    assert (salon.house.spouse, salon.purse()) == ("gus", (21, 20))
    salon.do("witchcraft", 3, 4)
    assert salon.said("can make no match")


@pytest.mark.rule("F3")
@pytest.mark.parametrize(("total", "verb"), [(11, "denounce"), (12, "turn")])
def test_the_best_spying_is_aimed_at_a_rivals_ally(total, verb):
    salon = Salon()
    salon.appoint("dan", "war")
    salon.secrets.standing.free = "ask"
    salon.do("spying", *faces(total))
    assert salon.ask("p1").offer(verb)["who"].open_keys == ["ike"]


@pytest.mark.rule("F12")
def test_only_men_swashbuckle_if_the_campaign_says_so():
    for salon in (Salon(), printed := Salon(men_swashbuckle=True)):
        salon.run(Plans())
        salon.play("p2", "plan", first="swashbuckling")
        if salon is not printed:
            salon.play("p1", "plan", first="swashbuckling")
    with pytest.raises(Illegal, match="F12"):
        printed.play("p1", "plan", first="swashbuckling")


@pytest.mark.rule("F28")
def test_influence_needs_a_post_and_can_lose_it():
    salon = Salon()
    salon.run(Plans())
    with pytest.raises(Illegal, match="F28"):
        salon.play("p1", "plan", first="influence")
    salon.appoint("ann", "war")
    salon["ann"].counselor = True
    salon.do("influence", 1, 1)
    assert (salon["ann"].office, salon["ann"].counselor, salon.house.ip) == (None, True, 19)
    salon.do("influence", 2, 2)
    assert (salon["ann"].counselor, salon.house.ip, salon.house.modifiers) == (False, 19, {})


@pytest.mark.rule("F29")
def test_a_counselor_card_is_two_status_while_it_is_held():
    salon = Salon()
    salon["bob"].counselor = True
    assert salon.view("public").statuses["bob"] == 5
    salon.do("intrigue-bob", 6, 6)
    assert [salon.view("public").statuses[key] for key in ("ann", "bob")] == [5, 3]


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda data: data["trial"]["rows"][0].update(effects=[{"do": "accused"}]), "without end"),
        (lambda data: data["scandal"]["rows"][0].update(effects=[{"do": "storm"}]), "only on a voyage"),
        (lambda data: data["scandal"]["rows"][0].update(effects=[{"do": "pp"}]), "needs an amount"),
        (lambda data: data["pastimes"]["art"]["rows"].pop(3), "No row covers 5"),
        (lambda data: data["problems"]["riots"].update(offices=["police"]), "“police”"),
        (lambda data: data["pastimes"].update(duel=data["pastimes"]["art"]), "already means"),
    ],
)
def test_tables_that_could_not_be_played_are_refused(spoil, complaint):
    data = default_tables().model_dump()
    spoil(data)
    with pytest.raises(ValidationError, match=complaint):
        Tables.model_validate(data)


def test_a_table_that_a_gm_adds_can_be_rolled_on():
    data = default_tables().model_dump()
    row = {"low": 1, "high": 6, "label": "A Stag", "effects": [{"do": "pp", "amount": 7}]}
    data["pastimes"]["hunting"] = {"name": "Hunting", "dice": "d6", "cost": 3, "rows": [row]}
    salon = Salon(Tables.model_validate(data))
    salon.do("hunting", 4)
    assert salon.purse() == (27, 17)
