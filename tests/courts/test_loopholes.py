"""Legal play that no bot tries."""

import pytest

from courts.rules.fortunes import kill
from courts.rules.usurpation import Rising
from tests.courts.salon import Salon


@pytest.mark.rule("FH7")
@pytest.mark.parametrize(("heirs_house", "reign"), [("p1", 2), ("p2", 0)])
def test_a_reign_outlives_the_monarch_only_if_the_heir_is_of_the_same_house(heirs_house, reign):
    salon = Salon()
    salon["king"].house, salon["heir"].house, salon.court.reign = "p1", heirs_house, 2
    kill(salon.table, salon["king"], "The king dies.", "FH3")
    assert (salon.court.monarch, salon.court.reign) == ("heir", reign)


@pytest.mark.rule("F23")
def test_a_bribe_still_counts_at_the_hearing_of_a_fugitive_who_comes_home_and_cannot_flee_again():
    salon = Salon()
    salon.secrets.standing.hearing = "flee"
    salon.befall("ann", "hearing", 1, bribe=5)
    assert salon["ann"].plight == "fugitive"
    salon.do("travel-fandonia", 1, 1)
    assert salon.said("The bribe adds 5")
    assert (salon["ann"].plight, salon["ann"].place, salon.house.pp) == ("", "fandonia", 20 - 2 - 3)


@pytest.mark.rule("FH5")
def test_an_exile_cannot_flee_a_hearing():
    salon = Salon()
    salon["ann"].plight, salon["ann"].place, salon["ann"].until = "banished", "velmark", 5
    salon.secrets.standing.hearing = "ask"
    salon.befall("ann", "hearing")
    assert [offer.verb for offer in salon.ask("p1").offers] == ["stand"]


@pytest.mark.rule("F14")
def test_turning_a_captain_for_free_looks_to_the_court_like_declining():
    heard = []
    for choice, args in ((0, {"who": "hook"}), (1, {})):
        salon = Salon()
        salon.put_to_sea(captain="hook")
        salon.state.secrets["p2"].standing.free = "ask"
        salon.befall("bob", "treachery")
        salon.play("p2", salon.ask("p2").offers[choice].verb, **args)
        heard.append((salon.told("p1"), dict(salon.state.turncoats)))
    assert heard[0][0] == heard[1][0]
    assert [turncoats for _, turncoats in heard] == [{"hook": "p2"}, {}]


@pytest.mark.rule("FH8")
def test_a_standing_answer_is_kept_secret_and_never_backs_a_usurper_against_ones_own_monarch():
    salon = Salon()
    salon["king"].house, salon["claimant"].house, salon.secrets.standing.rising = "p1", "p2", "usurper"
    salon.run(Rising(usurper="p2", claimant="claimant"))
    assert all(prompt.discreet for prompt in salon.game.prompts())
    salon.close()
    assert salon.said("Ann proves to have backed the crown")
