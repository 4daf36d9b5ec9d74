import pytest

from courts.rules.bribes import Bribe, Solicit
from courts.rules.council import Council
from courts.rules.plans import Plans
from courts.rules.problems import Tackle
from courts.rules.state import StandingBribe
from tabletop.errors import Illegal
from tests.courts.salon import Salon


@pytest.fixture
def salon():
    """Ann is a minister of Status 5. Dan is a neutral High Minister of Status 5, and Eve holds Justice."""
    salon = Salon()
    salon.appoint("ann", "war")
    salon.appoint("dan", "high-minister")
    salon.appoint("eve", "justice")
    salon.court.problems = ["banking-crisis", "riots"]
    return salon


def bribe(seat="p1", ip=3, to="help-banking-crisis", **more):
    return Bribe(seat=seat, official="high-minister", ip=ip, to=to, **more)


@pytest.mark.rule("F22")
def test_a_solicited_bribe_is_gained_only_on_a_higher_die(salon):
    salon.run(Solicit(seat="p1", ip=3), [4])
    assert salon.purse() == (20, 23)
    salon.run(Solicit(seat="p1", ip=3), [3, 2])
    assert salon.purse() == (19, 23)
    assert salon.said("accused of corruption, and shrugs it off")


@pytest.mark.rule("F22")
def test_soliciting_needs_a_post_is_for_one_to_six_and_is_no_activity(salon):
    salon["cid"].counselor = True
    salon.run(Plans())
    for seat, ip in (("p1", 7), ("p1", 0), ("p2", 1)):
        with pytest.raises(Illegal):
            salon.play(seat, "plan", solicit=ip)
    salon.play("p3", "plan", solicit=6)
    salon.play("p1", "plan", solicit=1, first="music", second="scholarship")
    salon.load(2, 4, 4, 4, 4)
    salon.close()
    assert salon.purse() == (23, 21)


@pytest.mark.rule("F23")
def test_the_amount_is_added_to_wrongdoing_and_hearing_but_not_to_the_trial(salon):
    salon.run(Solicit(seat="p1", ip=4), [4, 2, 2, 3, 3, 3])
    assert salon.said("2 (die) + 4 (the bribe) = 6, against Status 5")
    assert salon.said("Rolled 5 + 4 = 9: Sent for Trial")
    assert salon.said("Rolled 6: Acquitted")


@pytest.mark.rule("F24")
@pytest.mark.parametrize(("die", "ip", "bought"), [(3, 17, ["dan"]), (4, 20, []), (5, 20, [])])
def test_an_offer_is_paid_only_if_the_die_is_at_or_under_it(salon, die, ip, bought):
    salon.run(bribe(), [die])
    assert (salon.house.ip, list(salon.court.bought), salon.said("accused")) == (ip, bought, False)


@pytest.mark.rule("F24")
def test_a_six_is_an_unpaid_scandal_for_both_whatever_the_offer(salon):
    salon.run(bribe(ip=6), [6, 1, 1, 1, 1, 1, 1])
    assert (salon.house.ip, salon.court.bought) == (20, {})
    accused = [event.text.split()[0] for event in salon.told("public", "F23")]
    assert accused == ["Dan", "Hook"]
    assert sum("Rolled 2 + 6 = 8: Censured" in event.working for event in salon.told("public")) == 2


@pytest.mark.rule("F24")
def test_a_house_has_one_try_a_turn_and_only_on_a_neutral(salon):
    salon.run(Plans())
    with pytest.raises(Illegal, match=r"only a neutral.*F24"):
        salon.play("p2", "plan", bribe={"official": "war", "ip": 2, "to": "dismiss-eve"})
    salon.run(bribe(), [5])
    salon.run(bribe(), [1])
    assert salon.court.bought == {}


@pytest.mark.rule("F25")
def test_the_high_minister_can_lean_on_a_banking_crisis_and_justice_cannot(salon):
    salon.run(Council())
    with pytest.raises(Illegal, match="F25"):
        salon.play("p1", "council", bribe={"official": "justice", "ip": 3, "to": "help-banking-crisis"})
    salon.play("p1", "council", bribe={"official": "high-minister", "ip": 3, "to": "help-banking-crisis"})
    salon.run(bribe(), [1])
    salon.run(Tackle(problem="banking-crisis", leans={}), [4])
    assert salon.court.problems == ["riots"]


@pytest.mark.rule("F25")
def test_a_bought_official_gives_the_counsel_that_was_paid_for(salon):
    salon.run(bribe("p2", to="dismiss-ann"), [1, 5, 6])
    assert salon["ann"].office is None
    assert salon.said("Dan urges King King to dismiss Ann")


@pytest.mark.rule("F26")
def test_whoever_tenders_a_bribe_is_in_the_officials_country(salon):
    salon.appoint("fay", "tarsia")
    order = {"official": "tarsia", "ip": 2, "to": "dismiss-eve"}
    salon.run(Plans())
    with pytest.raises(Illegal, match="F26"):
        salon.play("p1", "plan", bribe=order)
    salon["hook"].place = "tarsia"
    with pytest.raises(Illegal, match="F26"):
        salon.play("p1", "plan", bribe={**order, "by": "ann"})
    salon.play("p1", "plan", bribe=order)
    salon.close()
    assert salon.said("Hook, for Ann, slides 2 IP")


@pytest.mark.rule("F27")
def test_anyone_may_try_an_official_until_one_succeeds(salon):
    salon.run(bribe("p1"), [5])
    salon.run(bribe("p2"), [1])
    salon.run(bribe("p3"), [1])
    assert [house.ip for house in salon.court.houses.values()] == [20, 17, 20]
    assert salon.told("p3", "F27")
    assert salon.court.houses["p3"].bribed == 0


@pytest.mark.rule("FH8")
@pytest.mark.parametrize(
    ("to", "die", "ip", "open_"),
    [("solve", 4, 17, False), ("solve", 3, 18, True), ("prolong", 5, 15, True), ("prolong", 6, 20, False)],
)
def test_a_standing_bribe_is_tried_only_when_it_would_tip_the_roll(salon, to, die, ip, open_):
    salon.secrets.bribe = StandingBribe(to=to, ip=3)
    salon.run(Tackle(problem="banking-crisis", leans={}), [die, 1])
    assert (salon.house.ip, "banking-crisis" in salon.court.problems) == (ip, open_)


@pytest.mark.rule("FH8")
def test_a_player_who_asks_to_be_asked_can_buy_a_pardon_on_the_scaffold(salon):
    salon.play("p1", "standing-bribe", to="ask")
    salon.befall("ann", "trial", 6, 6)
    assert [(prompt.seat, prompt.discreet) for prompt in salon.game.prompts()] == [("p1", True)]
    salon.load(5, 3, 4)
    salon.play("p1", "bribe", official="justice", ip=5)
    assert (salon.house.noble, salon.house.ip, salon["ann"].office) == ("ann", 15, "war")


@pytest.mark.rule("FH8")
def test_a_bribe_for_a_pardon_that_becomes_a_scandal_leaves_the_sentence_standing(salon):
    salon.secrets.bribe = StandingBribe(to="pardon", ip=1)
    salon.befall("ann", "trial", 5, 6, 6, 1, 1, 1, 1)
    assert salon["ann"].plight == "jailed"
