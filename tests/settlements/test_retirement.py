"""BH10, which keeps a long game small."""

from itertools import combinations, islice

import pytest

from settlements.rules import RULES, retirement, rounds
from settlements.rules.courts import form_band
from settlements.rules.facts import Chronicled
from settlements.rules.family import related
from settlements.rules.lives import bury
from settlements.rules.options import Options
from settlements.rules.people import tie
from settlements.rules.retirement import thin_courts, without_a_place
from settlements.rules.succession import Succession
from settlements.rules.tables import Tables, read_tables
from tabletop.commands import read_commands
from tabletop.selfplay import Playout
from tests.settlements.realm import Royale

pytestmark = pytest.mark.rule("BH10")


def with_places(game, court=1, house=1):
    game.tables.dynasty.court_size, game.tables.dynasty.house_size = court, house
    return game


@pytest.fixture
def full(game):
    """No place is left for anyone who doesn't matter."""
    return with_places(game)


@pytest.fixture
def short_memory(monkeypatch):
    monkeypatch.setattr(retirement, "LATEST_DEAD", 1)
    monkeypatch.setattr(retirement, "LATEST_RETIRED", 1)


def unplaced(game):
    return without_a_place(game.realm, game.tables, game.table.options)


def thin(game, *dice):
    game.table.events.clear()
    game.load(*dice)
    thin_courts(game.table)
    assert list(RULES.broken(game.table)) == []


def wed(one, other):
    one.spouse, other.spouse = other.key, one.key


def test_a_house_keeps_sixty_people_and_the_next_may_retire(game):
    for _ in range(55):
        game.person()
    assert unplaced(game) == set()
    dullard = game.person()
    dullard.charisma = -1
    assert unplaced(game) == {dullard.key}


def test_a_court_keeps_its_places_in_a_full_house(game):
    with_places(game, court=7)
    _, _, eldest = (game.person(age) for age in (20, 30, 40))
    assert unplaced(game) == {eldest.key}


def test_places_go_to_rulers_children_then_by_charisma_then_to_the_young(game):
    game.person(1, parents=[game.ruler.key], sex="male")
    third_in_line = game.person(0, parents=[game.ruler.key], sex="female")
    old, young, charming = game.person(40), game.person(20), game.person(50)
    third_in_line.charisma, charming.charisma = -2, 1
    waiting = [third_in_line, charming, young, old]
    for left in range(5):
        assert unplaced(with_places(game, house=6 + left)) == {who.key for who in waiting[left:]}


def test_someone_without_a_place_retires_on_two_or_more_and_a_couple_rolls_once(full):
    lucky, husband, wife = full.person(), full.person(), full.person()
    wed(husband, wife)
    tie(wife, full.ruler, friends=True)
    thin(full, 1, 2)
    assert (list(full.realm.retired), full.ruler.friends) == ([husband.key, wife.key], [])
    assert full.court.members[5:] == [lucky.key]
    (event,) = full.table.events
    assert event.text == f"{husband.name} and {wife.name} leave {full.home.name} for a private life."
    assert (event.rule, event.to, event.dice) == ("BH10", None, [])


def test_everyone_who_matters_stays_with_their_spouse(full):
    second_in_line = full.person(0, parents=[full.ruler.key], sex="female")
    captive, rebel, named, young_ruler, nobody = (full.person(age) for age in (25, 25, 25, 5, 25))
    captive.captor, full.rival_court.heir = full.rival.key, named.key
    tie(rebel, full.ruler, friends=False)
    vassal = full.vassal(young_ruler)
    eldest, regent = full.person(60, vassal), full.person(30, vassal)
    regent.charisma = 1
    for who in (full.steward, second_in_line, captive, rebel, named, eldest, regent):
        wed(who, full.person(20))
    assert unplaced(full) == {nobody.key}


def test_a_house_without_a_court_keeps_its_places(full):
    full.rival_court.seat = "p1"
    for who in full.realm.members(full.rival_court):
        who.seat = "p1"
    last = full.person(seat="p2")
    thin(full)
    assert full.realm.people_of("p2") == [last]


def test_someone_named_in_an_offer_stays_and_others_cannot_tell_that_from_luck():
    promised, lucky = twins = [with_places(Royale(3)) for _ in range(2)]
    for game in twins:
        groom, bride = game.person(sex="male"), game.person(court=game.rival_court, sex="female")
        game.person()
    promised.play("p1", "offer-groom", who=groom.key, to=bride.key)
    thin(promised, 6, 6, 6)
    thin(lucky, 1, 6, 1)
    assert len(promised.realm.retired) == len(promised.state.proposals) == 1
    assert (promised.realm, promised.table.events) == (lucky.realm, lucky.table.events)
    assert len(promised.table.dice.draws) == len(lucky.table.dice.draws)


def test_people_retire_as_a_round_starts_and_before_its_orders(full):
    for _ in range(6):
        full.person(0)
    while full.realm.round == 1:
        assert not full.realm.retired
        full.close()
    assert (full.realm.phase, bool(full.realm.retired)) == ("dynasty", True)


@pytest.mark.parametrize(("house", "named", "ends"), [(5, False, True), (6, False, False), (5, True, False)])
def test_a_band_of_an_overfull_house_ends_with_its_chief(game, house, named, ends):
    with_places(game, house=house)
    chief, follower = game.person(), game.person()
    band = form_band(game.table, chief, [follower], "B33")
    band.heir = follower.key if named else None
    bury(game.table, [chief])
    assert (follower.court, band.key in game.realm.courts) == (game.court.key if ends else band.key, not ends)
    assert list(RULES.broken(game.table)) == []


def test_a_houses_only_band_goes_on(full):
    full.outlaw()
    bury(full.table, [full.ruler])
    assert full.court.ruler == full.child.key


def test_a_distant_heir_keeps_the_dead_who_link_them_to_the_ruler(full, short_memory):
    founder = full.person(120)
    sides = []
    for _ in range(2):
        line = [founder]
        for age in (100, 80, 60):
            line.append(full.person(age, parents=[line[-1].key]))
        sides.append(line[1:])
    full.ruler.parents = [sides[0][-1].key]
    third_cousin = full.person(parents=[sides[1][-1].key])
    bury(full.table, [founder, *sides[0], *sides[1], full.child, full.steward, full.marshal])
    thin(full)
    assert full.child.key not in full.realm.dead
    assert Succession(full.realm, full.table.options).heir(full.court) is third_cousin


def test_a_direct_line_through_the_dead_is_kept(full, short_memory):
    full.tables.dynasty.heirs = 1
    line = [full.steward]
    for _ in range(4):
        line.append(full.person(parents=[line[-1].key]))
    bury(full.table, [*line[1:-1], full.marshal])
    thin(full, 1)
    assert related(full.realm, full.steward, line[-1])


def test_a_namesake_of_someone_forgotten_has_another_key(full, short_memory):
    first = full.person(name="Ivo")
    bury(full.table, [first, full.marshal])
    thin(full)
    assert first.key not in full.realm.everyone()
    assert (first.key, full.person(name="Ivo").key) == ("ivo", "ivo-1")
    full.rule("newcomer", court=full.court, name="Ívo", sex="male", age=9)
    assert full.court.members[-1] == "ivo2-1"


def test_the_gm_can_undo_a_retirement(full):
    who = full.person(name="Ivo")
    thin(full, 6)
    (line,) = [line for line in full.rule("revive", who=who, court=full.court) if line.startswith("Ivo:")]
    assert line.startswith("Ivo: retired → untitled at")
    assert (full.realm.retired, full.court.members[-1]) == ({}, who.key)


def test_tables_that_were_stored_without_the_rule_leave_it_off(game, short_memory):
    stored = read_tables().model_dump()
    for name in ("court_size", "house_size", "heirs", "retires_on"):
        del stored["dynasty"][name]
    game.table.tables = game.tables = Tables.model_validate(stored)
    game.tables.dynasty.house_size = 1
    chief, follower = game.person(), game.person()
    form_band(game.table, chief, [follower], "B33")
    game.person()
    bury(game.table, [chief, game.marshal])
    before = game.realm.model_copy(deep=True)
    thin(game)
    assert (game.realm, game.realm.rules(follower)) == (before, True)


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "random"), [(1, False), (2, True)])
def test_in_whole_games_no_kinship_or_claim_changes_and_no_key_comes_twice(monkeypatch, short_memory, seed, random):
    def ties(realm, keys):
        succession, people = Succession(realm, Options()), [realm.characters[key] for key in keys]
        courts = [court for court in realm.courts.values() if not court.camp]
        claims = [[claim.who.key for claim in islice(succession.claims(court), 2)] for court in courts]
        return claims, [related(realm, *pair) for pair in combinations(people, 2)]

    def checked(table):
        realm = table.state.realm
        before = realm.model_copy(deep=True)
        thin_courts(table)
        assert ties(realm, realm.characters) == ties(before, realm.characters)

    monkeypatch.setattr(rounds, "thin_courts", checked)
    tables = read_tables()
    tables.dynasty.court_size, tables.dynasty.house_size, tables.start.years_a_round = 2, 8, 10
    playout = Playout(RULES, seed, 2, random, Options(rounds=14), tables).play()
    realm = playout.game.table.state.realm
    facts = filter(None, map(Chronicled.of, playout.events))
    people = {(who.key, who.born) for fact in facts for who in fact.people}
    assert realm.forgotten > 5
    assert len(people) == len(dict(people)) == len(realm.everyone()) + realm.forgotten


def test_a_letter_names_someone_without_the_round_in_their_key(game):
    game.realm.forgotten = 1
    game.person(name="Ivo")
    (command,) = read_commands("title ivo, as steward", game.ask("p1", "title").offers).commands
    assert command.move["who"] == "ivo-1"
