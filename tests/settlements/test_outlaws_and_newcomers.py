import pytest

from settlements.rules.dynasty import DynastyPhase
from settlements.rules.lives import bury
from settlements.rules.people import tie
from settlements.rules.takeover import following, grievance
from tabletop import hexes
from tabletop.errors import Illegal
from tests.settlements.realm import Royale

PARTY = [{"age": 30, "sex": "female", "faith": "star", "name": "Brísa"}]


def aged(*ages):
    return [{"age": age, "sex": "male", "faith": "grove"} for age in ages]


def ties(*lines):
    return [{"who": int(who), "is": kind, "of": int(of)} for who, kind, of in map(str.split, lines)]


def ready(game, who):
    return bool(grievance(game.realm, game.tables, who))


def play_round(game):
    this = game.realm.round
    while game.realm.round == this:
        game.close()


@pytest.mark.rule("B27")
@pytest.mark.parametrize("outlaws", [False, True])
def test_outlaws_take_one_off_birth_checks(game, outlaws):
    if outlaws:
        game.outlaw()
    game.dynasty(3, 4)
    assert len(game.court.members) == (5 if outlaws else 6)


@pytest.mark.rule("B27")
@pytest.mark.parametrize("outlaws", [False, True])
def test_outlaws_take_one_off_death_checks(game, outlaws):
    game.realm.round = 2
    if outlaws:
        game.outlaw()
    game.dynasty(1, 1, 1, 1, *[2, 2] * 8)
    assert (game.ruler.key in game.realm.dead) == outlaws


@pytest.mark.rule("B27")
def test_a_fallen_ruler_loses_titles_and_vassals(game):
    vassal = game.vassal(game.marshal)
    game.outlaw()
    assert (game.court.camp, game.steward.title, vassal.liege) == (game.home.hex, None, None)


@pytest.mark.rule("B28")
def test_outlaws_host_only_marriages_celebrations_and_recruitments(game):
    game.outlaw()
    assert sorted(game.field("host", "announce").open_keys) == ["celebration", "marriage", "recruitment"]
    game.refuses("B28", game.play, "p1", "announce", **{game.court.key: {"host": "joust"}})


@pytest.mark.rule("B29")
@pytest.mark.parametrize(("festival", "troops"), [("celebration", 1), ("recruitment", 3)])
def test_outlaws_muster_one_mercenary_or_more_after_a_recruitment(game, festival, troops):
    game.outlaw()
    game.open_festivals(festival)
    game.resolve()
    game.open_campaign()
    assert game.realm.armies[game.court.key].troops == troops
    assert set(game.court.stores) <= {"gifts"}
    game.refuses("B29", game.march, stance="gather")


@pytest.mark.rule("B29")
def test_outlaws_start_clear_of_settlements_within_six_of_where_they_ended(game):
    game.outlaw()
    game.open_campaign()
    starts = game.field("start", "march").open_keys
    assert max(hexes.distance(hex, game.home.hex) for hex in starts) == 6
    assert min(hexes.distance(hex, town.hex) for hex in starts for town in game.realm.settlements.values()) == 2
    game.refuses("B29", game.march, start=game.beside(game.rival))
    game.march(start=starts[0])
    assert game.realm.armies[game.court.key].hex == starts[0]
    game.march(route=[starts[1]])
    assert game.court.camp == starts[1]


@pytest.mark.rule("B30")
def test_outlaws_make_income_and_found_with_it_alone(game):
    game.outlaw()
    game.settle(spend={"found": 4})
    assert game.said(f"{game.court.name} has an income of 4")
    assert not game.said(f"growth of {game.court.name}")
    game.settle(spend={"found": 4})
    game.open_settlement()
    game.settle(spend={"found": 2}, site=game.site(), name="Refuge")
    assert (game.court.key, game.court.camp, game.realm.settlements["refuge"].occupier) == ("refuge", None, None)


@pytest.mark.rule("B31")
def test_a_player_without_characters_has_lost_and_is_asked_back_at_the_next_round(game):
    bury(game.table, game.realm.members(game.court))
    game.game.forget_views()
    game.close()
    assert game.said("has no characters left, and has lost")[0].seat == "p1"
    assert game.realm.master(game.home) is None
    play_round(game)
    assert game.game.outcome is None
    game.play("p1", "watch")
    game.play("p1", "enter")
    game.play("p1", "adventurers", party=PARTY)
    assert [who.name for who in game.realm.people_of("p1")] == ["Brísa"]


@pytest.mark.rule("B31")
def test_a_newcomer_in_mid_round_holds_nobody_up_and_enters_when_the_next_starts(game):
    game.close()
    game.game.join("Cleo")
    game.close()
    game.play("p3", "adventurers", party=PARTY)
    assert game.realm.people_of("p3") == []
    play_round(game)
    assert (len(game.realm.people_of("p3")), "p3" in game.awaited()) == (1, True)


@pytest.mark.rule("B31")
def test_a_realm_that_everyone_has_left_ends_by_itself(game):
    bury(game.table, list(game.realm.characters.values()))
    play_round(game)
    for seat in ("p1", "p2"):
        game.play(seat, "watch")
    while not game.game.outcome:
        game.close()
    assert game.game.outcome.winners == []


@pytest.mark.rule("B32")
def test_adventurers_are_one_to_six_people_as_chosen_with_nothing(game):
    game.game.join("Cleo")
    game.refuses("B32", game.play, "p3", "adventurers", party=[])
    game.refuses("B32", game.play, "p3", "adventurers", party=PARTY * 7)
    chosen = ties("3 child 1", "2 spouse 1", "4 relative 1", "5 friend 1", "6 enemy 1")
    game.load(1, 6, 6, 6, 1, 1, 1, 3, 3, 3)
    game.play("p3", "adventurers", party=PARTY + aged(70, 5, 70, 70, 70), ties=chosen, name="Vale")
    (band,) = game.realm.courts_of("p3")
    chief, spouse, child, cousin, friend, enemy = party = game.realm.members(band)
    assert (band.ruler, game.realm.age(chief), chief.sex, chief.faith) == ("brisa", 30, "female", "star")
    assert (chief.constitution, chief.charisma, chief.prowess) == (2, -2, 0)
    assert (chief.spouse, child.parents) == (spouse.key, [chief.key, spouse.key])
    assert (chief.cousins, chief.friends, chief.enemies) == ([cousin.key], [friend.key], [enemy.key])
    assert (bool(band.camp), band.stores, band.founding, {who.title for who in party}) == (True, {}, 0, {None})


@pytest.mark.rule("B32")
def test_an_adventurer_can_have_many_ties_and_a_young_step_parent_is_no_parent(game):
    game.game.join("Cleo")
    chosen = ties("1 spouse 2", "3 child 1", "3 enemy 1", "3 enemy 2", "3 friend 4", "4 child 3", "4 child 2")
    game.play("p3", "adventurers", party=aged(60, 25, 30, 4), ties=chosen)
    elder, consort, heir, infant = game.realm.members(*game.realm.courts_of("p3"))
    assert (heir.parents, heir.enemies, heir.friends) == ([elder.key], [elder.key, consort.key], [infant.key])
    assert infant.parents == [heir.key, consort.key]


@pytest.mark.rule("B32")
@pytest.mark.parametrize(
    ("lines", "why"),
    [
        (["5 friend 1"], "no adventurer number 5"),
        (["1 friend 1"], "between two"),
        (["1 friend 2", "2 enemy 1"], "Number 1 is already friend of number 2"),
        (["2 child 1", "1 spouse 2"], "Number 2 is already child of number 1"),
        (["2 child 3"], "younger"),
        (["4 child 1", "4 child 2", "4 child 3"], "only two parents"),
        (["1 spouse 2", "3 spouse 2"], "unmarried adults"),
        (["1 spouse 4"], "unmarried adults"),
    ],
)
def test_ties_that_cannot_be_are_refused(game, lines, why):
    game.game.join("Cleo")
    with pytest.raises(Illegal, match=why):
        game.play("p3", "adventurers", party=aged(60, 30, 30, 4), ties=ties(*lines))


@pytest.mark.rule("B33")
@pytest.mark.rule("B34")
def test_outlaws_may_be_taken_in_and_may_later_leave_as_a_band(game):
    game.outlaw()
    guests = [{"who": game.ruler.key, "at": game.rival.key, "stay": True}]
    for welcome in ([], [game.ruler.key]):
        assert game.ruler.court != game.rival.key
        game.open_festivals()
        game.play("p1", "feast", guests=guests)
        game.play("p2", "feast", welcome=welcome)
        game.resolve()
    assert ({who.court for who in game.realm.people_of("p1")}, game.realm.courts_of("p1")) == ({game.rival.key}, [])
    game.begin("dynasty", DynastyPhase())
    game.play("p1", "band", chief=game.steward.key, **{"with": [game.marshal.key]})
    game.resolve()
    (band,) = game.realm.courts_of("p1")
    assert (band.members, band.camp) == ([game.steward.key, game.marshal.key], game.rival.hex)


@pytest.mark.rule("B34")
def test_only_an_outlaw_may_stay_with_another_player(game):
    game.open_festivals()
    game.refuses(
        "B34", game.play, "p1", "feast", guests=[{"who": game.steward.key, "at": game.rival.key, "stay": True}]
    )


@pytest.mark.rule("B35")
def test_an_enemy_or_an_abler_stranger_is_ready_to_rebel(game):
    game.steward.charisma = 2
    assert not ready(game, game.steward)
    game.ruler.charisma = -1
    assert ready(game, game.steward)
    tie(game.steward, game.ruler, friends=True)
    game.spouse.title, game.spouse.charisma, game.marshal.title = "marshal", 2, None
    assert not any(ready(game, who) for who in (game.steward, game.spouse, game.ruler, game.marshal))
    tie(game.spouse, game.ruler, friends=False)
    assert ready(game, game.spouse)


@pytest.mark.rule("B35")
def test_the_gm_admits_a_newcomer_who_takes_over_a_vassal_ruler():
    game = Royale()
    vassal = game.vassal(game.steward)
    tie(game.steward, game.ruler, friends=False)
    game.game.join("Cleo")
    game.refuses("B35", game.play, "p3", "take-over", who=game.marshal.key)
    for answer in ("refuse", "admit"):
        game.play("p3", "take-over", who=game.steward.key)
        assert vassal.seat == "p1"
        game.play("gm", answer)
    assert (vassal.seat, vassal.liege) == ("p3", game.home.key)
    play_round(game)
    game.play("p3", "announce", **{vassal.key: {"renounce": True}})
    game.resolve(*[1, 1] * 2, *[6] * 16)
    assert vassal.liege is None


@pytest.mark.rule("B35")
def test_a_courtier_who_is_taken_over_can_leave_at_once_or_is_chosen_again_if_reconciled(game):
    tie(game.steward, game.ruler, friends=False)
    tie(game.marshal, game.ruler, friends=False)
    for seat, who in (("p3", game.steward), ("p4", game.marshal)):
        game.game.join(seat)
        game.play(seat, "take-over", who=who.key, rebel=True)
    tie(game.marshal, game.ruler, friends=True)
    game.play("gm", "admit")
    game.play("gm", "admit")
    assert [court.ruler for court in game.realm.courts_of("p3")] == [game.steward.key]
    assert (game.marshal.seat, game.ask("p4").step) == ("p1", "entry")


@pytest.mark.rule("B36")
def test_subordinates_come_along_unless_they_are_dear_only_to_the_old_liege(game):
    vassal = game.vassal(game.steward)
    stranger, loyal, torn = (game.person(court=vassal) for _ in range(3))
    nephew = game.person(court=vassal, parents=[game.ruler.key])
    daughter = game.person(parents=[game.steward.key])
    for who in (loyal, torn, daughter):
        tie(who, game.ruler, friends=True)
    tie(torn, game.steward, friends=True)
    tie(game.steward, game.ruler, friends=False)
    assert following(game.realm, game.steward) == [stranger, torn, daughter]
    game.game.join("Cleo")
    game.play("p3", "take-over", who=game.steward.key)
    game.play("gm", "admit")
    assert [who.seat for who in (stranger, torn, daughter, loyal, nephew)] == ["p3"] * 3 + ["p1"] * 2
