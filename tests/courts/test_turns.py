import pytest

from courts.rules import RULES
from courts.rules.council import Council
from courts.rules.crown import CrownEvent
from courts.rules.plans import Plans
from courts.rules.problems import Tackle
from courts.rules.turns import Morning, Turn
from tabletop.errors import Illegal
from tabletop.testing import Sitting
from tests.courts.salon import Salon, faces


def end_turn(salon):
    salon.game.snapshot.stacks.clear()
    Turn().end(salon.table)


@pytest.mark.rule("FH1")
def test_the_cast_and_what_each_noble_starts_with():
    sitting = Sitting(RULES, 3)
    sitting.play("p1", "present", sex="female", name="Lady Zoë d'Arc")
    sitting.play("p2", "present", sex="male", name="lady zoë d'arc")
    sitting.play("p3", "present", sex="male", name="王")
    sitting.close()
    court = sitting.state.court
    ranks = [person.rank for person in court.people.values()]
    assert [ranks.count(rank) for rank in ("noble", "courtier", "henchman", "royal")] == [3, 30, 8, 6]
    assert {court.noble("p1").key, court.noble("p2").key} == {"zoe", "zoe-darc"}
    assert court.noble("p1").name.casefold() != court.noble("p2").name.casefold()
    assert (len(court.line), court.people[court.pretender].place in sitting.table.tables.countries) == (4, True)
    for seat, house in court.houses.items():
        noble, hand = court.noble(seat), sitting.state.secrets[seat].hand
        assert (house.pp, house.ip, noble.status, noble.ability, len(court.allies(seat)), len(hand)) == (
            10,
            10,
            3,
            3,
            1,
            3,
        )


@pytest.mark.rule("FH1")
def test_prestige_caps_followers_but_not_a_spouse():
    salon = Salon()
    salon.appoint("eve", "war", "p1")
    salon["dan"].house, salon.house.spouse, salon.house.pp = "p1", "dan", 7
    salon.run(Plans())
    with pytest.raises(Illegal, match="FH1"):
        salon.play("p1", "plan", first="recruit")
    end_turn(salon)
    assert [person.key for person in salon.court.allies("p1")] == ["dan", "eve"]


@pytest.mark.rule("FH1")
def test_a_follower_can_be_released_between_resolutions():
    salon = Salon()
    assert "release" not in [offer.verb for offer in salon.game.free_ask("p1").offers]
    salon.run(Plans())
    salon.play("p1", "release", who="hook")
    assert salon["hook"].house is None


@pytest.mark.rule("FH2")
def test_status_and_backing_fill_vacancies_and_neutrals_take_the_rest():
    salon = Salon()
    salon["bob"].status = 5
    salon.run(Council())
    with pytest.raises(Illegal, match="FH2"):
        salon.play("p1", "council", war={"who": "hook"})
    salon.play("p1", "council", **{"high-minister": {"who": "ann", "ip": 3}, "war": {"who": "ann", "ip": 9}})
    salon.play("p2", "council", **{"high-minister": {"who": "bob", "ip": 1}, "tarsia": {"who": "bob"}})
    salon.close()
    assert salon.said("Ann becomes High Minister (−3 IP), ahead of Bob")
    assert salon.said("Bob becomes Ambassador to Tarsia, unopposed")
    assert sum("No house puts anyone forward" in event.text for event in salon.told("public")) == 7


@pytest.mark.rule("FH2")
def test_a_turn_opens_with_income_a_card_and_a_counter():
    salon = Salon()
    salon.appoint("ann", "high-minister")
    salon.appoint("dan", "velmark", "p1")
    salon.run(Morning(seat="p1"), [3, 1])
    assert (salon.house.ip, salon.secrets.hand, salon.secrets.counters) == (27, ["scandal"], ["heir"])
    assert (salon.view("p2").statuses["ann"], salon["dan"].place) == (6, "velmark")


@pytest.mark.rule("FH3")
def test_a_turn_is_a_problem_and_two_windows_and_the_first_player_rotates():
    salon = Salon()
    salon.run(Turn(), [4])
    assert (salon.court.problems, salon.court.order) == (["famine"], ["p2", "p3", "p1"])
    steps = []
    for _ in range(3):
        steps.append((salon.court.turn, salon.ask("p1").step))
        salon.close()
    assert steps == [(4, "council"), (4, "plans"), (5, "council")]


@pytest.mark.rule("FH3")
def test_officers_lean_on_a_problem_which_hurts_until_it_is_solved():
    salon = Salon()
    salon.court.problems = ["banking-crisis"]
    salon.appoint("ann", "finance")
    salon.appoint("bob", "justice")
    salon.run(Tackle(problem="banking-crisis", leans={"p1": "hinder", "p2": "help"}), [5])
    assert [house.ip for house in salon.court.houses.values()] == [18, 18, 18]
    salon.run(Tackle(problem="banking-crisis", leans={"p1": "help", "p2": "hinder"}), [4])
    assert (salon.court.problems, salon.purse()) == ([], (22, 18))


@pytest.mark.rule("FH3")
def test_a_bungled_problem_costs_its_minister_the_office():
    salon = Salon()
    salon.court.problems = ["riots"]
    salon.appoint("ann", "justice")
    salon.run(Tackle(problem="riots", leans={}), [1])
    assert (salon["ann"].office, salon.house.pp) == (None, 19)


@pytest.mark.rule("FH3")
def test_a_second_illness_kills_and_the_heirs_house_rules():
    salon = Salon()
    salon["heir"].house = "p2"
    for total, ill in ((3, True), (9, False), (4, True), (4, False)):
        salon.run(CrownEvent(), faces(total))
        assert salon.court.ill == ill
    assert (salon.court.monarch, salon.court.ruler, len(salon.court.line)) == ("heir", "p2", 4)


@pytest.mark.rule("FH3")
def test_the_crowns_moods():
    salon = Salon()
    salon.appoint("ann", "war")
    salon.appoint("dan", "state")
    salon["ike"].plight = "jailed"
    for total in (8, 12, 11, 6):
        salon.run(CrownEvent(), faces(total))
    assert (salon.purse("p3"), salon.purse(), salon["ike"].plight) == ((23, 26), (20, 23), "")
    assert list(salon.court.holders()) == ["war"]
    salon.run(CrownEvent(), faces(5))
    salon.run(CrownEvent(), [*faces(10), 2])
    assert (salon.court.holders(), salon["bob"].status) == ({}, 4)


@pytest.fixture
def rising():
    """Ann has Status 5, two allies, an office, two Support cards and a problem: 14, against the guard's 10."""
    salon = Salon()
    salon.appoint("ann", "war")
    salon.appoint("bob", "state")
    salon["claimant"].house, salon.court.problems = "p1", ["riots"]
    salon.secrets.hand, salon.state.secrets["p2"].hand = ["support"] * 2, ["support"] * 2
    salon.do("usurp-claimant")
    salon.play("p2", "back", side="crown", cards=1)
    salon.play("p3", "back", side="usurper")
    return salon


@pytest.mark.rule("FH7")
def test_a_usurper_who_outweighs_the_crown_and_its_backers_rules(rising):
    assert not rising.said("crown", "p3")
    rising.load(3, 3, 3, 3)
    rising.close()
    court = rising.court
    assert (court.monarch, court.ruler, court.pretender, rising["claimant"].place) == (
        "claimant",
        "p1",
        "king",
        "fandonia",
    )
    assert [house.pp for house in court.houses.values()] == [20, 17, 23]
    assert (rising.secrets.hand, rising.state.secrets["p2"].hand) == ([], ["support"])


@pytest.mark.rule("FH7")
def test_a_tie_goes_to_the_crown_and_the_usurper_to_trial(rising):
    rising.load(3, 3, 3, 4, 1, 1)
    rising.close()
    assert (rising.court.ruler, rising["claimant"].house, rising.said("Ann stands trial")) == (None, None, True)


@pytest.mark.rule("FH7")
def test_three_turns_running_with_the_monarch_win_and_a_new_ruler_starts_again():
    salon = Salon()
    salon["king"].house, salon["heir"].house = "p1", "p2"
    end_turn(salon)
    end_turn(salon)
    salon.run(CrownEvent(), [1, 1])
    for _ in range(3):
        assert salon.game.outcome is None
        end_turn(salon)
    assert salon.game.outcome.winners == ["p2"]


@pytest.mark.rule("FH7")
def test_at_the_turn_limit_offices_and_royals_outweigh_prestige():
    salon = Salon(turns=3)
    salon.house.pp = 89
    salon.appoint("bob", "state")
    salon["heir"].house = "p2"
    end_turn(salon)
    assert (salon.view("public").powers, salon.game.outcome.winners) == ({"p1": 12, "p2": 14, "p3": 5}, ["p2"])
