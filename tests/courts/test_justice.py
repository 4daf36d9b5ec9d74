import pytest

from courts.rules.plans import Plans
from courts.rules.turns import Turn
from tests.courts.salon import Salon, faces


@pytest.mark.rule("FH5")
@pytest.mark.parametrize(("status", "die", "sticks"), [(3, 3, False), (3, 4, True), (6, 5, False), (6, 6, True)])
def test_a_charge_sticks_above_status_or_on_a_six(status, die, sticks):
    salon = Salon()
    salon["ann"].status = status
    salon.befall("ann", "accused", die, 1, 1)
    assert (salon.said("Hearing:"), salon.house.pp) == (sticks, 20 if sticks else 19)


@pytest.mark.rule("FH5")
@pytest.mark.parametrize(
    ("total", "pp", "office", "tried"),
    [(6, 20, "war", False), (7, 17, None, False), (8, 17, None, False), (9, 20, "war", True)],
)
def test_a_hearing_clears_censures_or_sends_for_trial(total, pp, office, tried):
    salon = Salon()
    salon.appoint("ann", "war")
    salon.befall("ann", "hearing", *faces(total), 1, 1)
    assert (salon.house.pp, salon["ann"].office, salon.said("Trial:")) == (pp, office, tried)


@pytest.mark.rule("FH5")
@pytest.mark.parametrize(
    ("total", "ip", "plight", "until"),
    [
        (6, 20, "", 0),
        (7, 10, "", 0),
        (8, 10, "", 0),
        (9, 20, "banished", 5),
        (10, 20, "banished", 5),
        (11, 20, "jailed", 4),
    ],
)
def test_a_trial_acquits_fines_banishes_or_jails(total, ip, plight, until):
    salon = Salon()
    salon.befall("ann", "trial", *faces(total))
    assert (salon.house.ip, salon["ann"].plight, salon["ann"].until) == (ip, plight, until)


@pytest.mark.rule("FH5")
def test_a_jailed_noble_sits_out_one_turn():
    salon = Salon()
    salon.befall("ann", "trial", 5, 6)
    salon.run(Turn())
    salon.load(*[1] * 9, 2, 4, 5)
    salon.close()
    assert "first" not in [field.name for field in salon.ask("p1").offer("plan").fields]
    salon.close()
    assert salon["ann"].plight == ""


@pytest.mark.rule("FH5")
def test_the_house_that_holds_justice_leans_on_any_trial_but_its_own():
    salon = Salon()
    salon.appoint("dan", "justice", "p2")
    salon.state.secrets["p2"].standing.trial = "ask"
    salon.befall("ike", "trial", 3, 3)
    assert salon.awaited() == []
    salon.befall("ann", "trial", 4, 5)
    assert salon.awaited() == ["p2"]
    salon.play("p2", "lean", by=2)
    assert salon["ann"].plight == "jailed"


@pytest.mark.rule("FH5")
def test_a_fugitive_escapes_the_hearing_until_coming_home():
    salon = Salon()
    salon.appoint("ann", "war")
    salon.secrets.standing.hearing = "ask"
    salon.befall("ann", "hearing", 3)
    salon.play("p1", "flee")
    assert (salon["ann"].place, salon["ann"].office, salon.house.pp, salon.said("Hearing:")) == (
        "ostrany",
        None,
        18,
        False,
    )
    salon.do("travel-fandonia", 1, 1)
    salon.play("p1", "stand")
    assert (salon["ann"].plight, salon.said("Hearing: Cleared")) == ("", True)


@pytest.mark.rule("FH8")
def test_standing_answers_play_an_alibi_and_lean_on_a_rival_without_a_wait():
    salon = Salon()
    salon.appoint("bob", "justice")
    salon.secrets.hand = ["alibi"]
    salon.befall("ann", "hearing", 6, 6, 2, 3)
    assert salon.said("Rolled 12 − 3 = 9")
    assert salon.said("Rolled 5 + 2 = 7: Fined")
    assert (salon.secrets.hand, salon.awaited()) == ([], [])


@pytest.mark.rule("FH8")
def test_changing_one_standing_answer_keeps_the_others_and_is_nobody_elses():
    salon = Salon()
    salon.play("p1", "answers", duel="fight")
    salon.play("p1", "answers", hearing="flee")
    assert (salon.secrets.standing.duel, salon.secrets.standing.hearing) == ("fight", "flee")
    assert (salon.state.secrets["p2"].standing.duel, salon.told("p2")) == ("prudent", [])


@pytest.mark.rule("FH6")
def test_an_executed_nobles_heir_carries_on_with_half():
    salon = Salon()
    salon.house.pp, salon.house.ip, salon.house.modifiers = 21, 9, {"art": 2}
    salon.appoint("ann", "war")
    salon.befall("ann", "trial", 6, 6)
    heir = salon.court.noble("p1")
    assert "ann" not in salon.court.people
    assert (salon.purse(), heir.office, salon.house.modifiers, salon["hook"].house) == ((10, 4), None, {}, "p1")


@pytest.mark.rule("FH6")
@pytest.mark.parametrize(("total", "pp", "office"), [(2, 19, "war"), (7, 18, "war"), (9, 16, "war"), (12, 16, None)])
def test_a_scandal_costs_from_a_little_prestige_to_an_office(total, pp, office):
    salon = Salon()
    salon.appoint("ann", "war")
    salon.befall("ann", "scandal", *faces(total))
    assert (salon.house.pp, salon["ann"].office) == (pp, office)


@pytest.mark.rule("FH6")
@pytest.mark.parametrize(
    ("dice", "pps", "lives"), [((3, 3), (20, 20), True), ((5, 2), (22, 18), True), ((5, 1), (22, 9), False)]
)
def test_a_duel_moves_prestige_and_a_wide_margin_kills(dice, pps, lives):
    salon = Salon()
    salon.state.secrets["p2"].standing.duel = "ask"
    salon.do("duel-bob", *dice)
    salon.play("p2", "fight")
    assert ((salon.house.pp, salon.purse("p2")[0]), "bob" in salon.court.people) == (pps, lives)


@pytest.mark.rule("FH6")
def test_a_prudent_noble_pays_off_an_abler_neutral_and_fights_a_weaker():
    salon = Salon()
    salon.befall("ann", "duel", 1)
    assert salon.purse() == (20, 17)
    salon.befall("ann", "duel", 2, 3, 3)
    assert salon.purse() == (22, 17)


@pytest.mark.rule("FH6")
def test_gout_takes_one_activity_from_the_next_turn_only():
    salon = Salon()
    salon.befall("ann", "gout")
    allowed = []
    for salon.court.turn in (3, 4, 5):
        salon.run(Plans())
        allowed.append("second" in [field.name for field in salon.ask("p1").offer("plan").fields])
    assert allowed == [True, False, True]
