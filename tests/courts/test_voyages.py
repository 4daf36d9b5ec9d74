import pytest

from courts.rules.plans import Plans
from courts.rules.problems import Tackle
from courts.rules.turns import Turn
from courts.rules.voyages import Sail
from tabletop.errors import Illegal
from tests.courts.salon import Salon


def sail(*dice, cargo=0, captain=None):
    salon = Salon()
    salon.put_to_sea(cargo, captain)
    salon.run(Sail(seat="p1"), dice)
    return salon


def refused(salon, rule, **plan):
    salon.run(Plans())
    with pytest.raises(Illegal, match=rule):
        salon.play("p1", "plan", **plan)


@pytest.mark.rule("F13")
@pytest.mark.parametrize("problem", ["foreign-war", "pirates"])
def test_a_privateer_needs_war_or_pirates_and_sails_one_at_a_time(problem):
    salon = Salon()
    salon.court.problems = ["famine"]
    refused(salon, "F13", first="privateering")
    salon.court.problems = [problem]
    salon.do("privateering", 4, 5)
    assert (salon.house.ip, salon.house.voyage.cargo, salon.house.voyage.modifier) == (15, 5, 1)
    refused(salon, "F13", first="privateering")


@pytest.mark.rule("F13")
def test_the_next_voyage_waits_a_turn_and_starts_with_no_modifier():
    salon = Salon()
    salon.put_to_sea()
    salon.house.voyage.modifier = 2
    salon.run(Sail(seat="p1"), [2, 3])
    refused(salon, "F13", first="privateering")
    salon.court.turn += 1
    salon.do("privateering", 4, 4)
    assert salon.house.voyage.cargo == 3


@pytest.mark.rule("F14")
def test_a_captain_at_sea_cannot_act_or_be_killed_but_takes_up_room():
    salon = Salon()
    salon.court.problems = ["pirates"]
    salon.do("privateering-hook", 3, 3)
    salon.run(Plans())
    assert not [key for key in salon.ask("p1").offer("plan")["first"].open_keys if "hook" in key]
    assert [key for key in salon.ask("p2").offer("plan")["first"].open_keys if "hook" in key] == ["treachery-hook"]
    assert salon.view("p1").room("p1") == 4


@pytest.mark.rule("F14")
def test_a_captain_who_is_turned_shows_it_only_in_port():
    salon = Salon()
    salon.put_to_sea(10, "hook")
    salon.do("treachery-hook", 6, 6, seat="p2")
    assert salon["hook"].house == "p1"
    assert not salon.said("Hook", "p1")
    salon.run(Sail(seat="p1"), [3, 4])
    assert (salon["hook"].house, salon.house.ip) == ("p2", 30)


@pytest.mark.rule("F15")
@pytest.mark.rule("F16")
def test_the_ship_is_rolled_for_first_and_free_and_its_cargo_can_be_spent_that_turn():
    salon = Salon()
    salon.run(Turn())
    salon.put_to_sea(cargo=9)
    salon.house.ip, salon.court.order = 0, ["p1", "p2", "p3"]
    neutrals_take_nine_offices, pirates, crown = [1] * 9, [2], [4, 5]
    salon.load(*neutrals_take_nine_offices, *pirates, *crown, 3, 4)
    salon.close()
    assert [event.rule for event in salon.told("p1") if event.seat == "p1" and event.rule][:3] == ["F15", "F16", "FH2"]
    assert salon.house.ip == 9 + salon.tables.house.estate
    salon.play("p1", "plan", first="smuggling", second="philanthropy")


@pytest.mark.rule("F16")
def test_the_ship_comes_home_at_once_when_neither_problem_is_open():
    salon = Salon()
    salon.put_to_sea(8, "hook")
    salon.court.problems.append("foreign-war")
    salon.appoint("bob", "war")
    salon.run(Tackle(problem="pirates", leans={"p2": "help"}), [6])
    assert salon.house.voyage.cargo == 8
    salon.run(Tackle(problem="foreign-war", leans={"p2": "help"}), [6])
    assert (salon.house.voyage, salon.house.ip, salon["hook"].place) == (None, 28, "fandonia")


@pytest.mark.rule("F17")
def test_a_captain_who_turns_pirate_takes_everything_and_leaves_the_blame():
    salon = sail(1, 1, 5, 1, 1, cargo=9, captain="hook")
    assert (salon.house.voyage, salon.purse(), "hook" in salon.court.people) == (None, (17, 20), False)
    assert salon.said("Ann is accused of wrongdoing")


@pytest.mark.rule("F18")
def test_a_sinking_takes_cargo_and_captain():
    salon = sail(1, 2, cargo=9, captain="hook")
    assert (salon.house.voyage, salon.purse(), "hook" in salon.court.people) == (None, (20, 20), False)


@pytest.mark.rule("F19")
def test_a_warship_is_escaped_only_strictly_under_ability():
    assert sail(2, 2, 2, cargo=9).house.voyage.cargo == 9
    assert sail(2, 2, 3, cargo=9).house.voyage is None
    assert sail(2, 2, 4, cargo=9, captain="hook").house.voyage.cargo == 9


@pytest.mark.rule("F19")
def test_a_captured_henchman_is_held_abroad_until_there_is_peace():
    salon = sail(2, 2, 5, 2, cargo=9, captain="hook")
    assert (salon["hook"].plight, salon["hook"].place, salon.house.ip) == ("captive", "velmark", 20)
    salon.appoint("bob", "war")
    salon.run(Tackle(problem="pirates", leans={"p2": "help"}), [6])
    assert (salon["hook"].plight, salon["hook"].place) == ("", "fandonia")


@pytest.mark.rule("F20")
@pytest.mark.parametrize(("die", "left"), [(2, 5), (3, 2)])
def test_a_storm_takes_the_larger_half_of_an_odd_cargo(die, left):
    assert sail(2, 3, die, cargo=5).house.voyage.cargo == left


@pytest.mark.rule("F21")
@pytest.mark.parametrize(("dice", "cargo", "unused"), [((3, 1, 1), 15, 2), ((2, 3, 1), 30, 1), ((2, 1, 1), 45, 1)])
def test_the_treasure_fleet_gives_up_to_three_prizes_and_stops_at_a_miss(dice, cargo, unused):
    salon = sail(6, 6, *dice)
    assert (salon.house.voyage.cargo, len(salon.dice.faces)) == (cargo, unused)
