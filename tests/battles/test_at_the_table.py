"""A battle on a real table is a fixture too, with no campaign of its own."""

import pytest

from campaigns.models import Campaign
from realms.models import Battle
from tests.battles.civilized import countries, elements, march, on_the_march
from tests.battles.scenes import battle_of, change_date, listed
from tests.clock.scenes import after, deadline


@pytest.fixture
def party(time):
    party = on_the_march("table")
    march(party)
    party.run_jobs()
    return party


def report(party):
    (reporter,) = party.visit("gm").waiting_on
    party.play(reporter, "result", winner=countries(party.game)[0].key, **{"defender-lost": {"spears": 4}})
    return reporter


def test_it_is_listed_and_waits_past_the_turns_deadline_until_its_own_date(party, time):
    (reporter,) = party.visit("gm").waiting_on
    assert (listed(party), deadline(party, reporter)) == ([(None, False)], after(14 * 24))
    assert "at the table" in party.browser("p2").get(f"{party.url}fixtures/").text
    time.wait(14 * 24, party)
    assert (listed(party), party.campaign.phase[:6]) == ([(None, True)], "Autumn")
    assert not party.campaign.seats.filter(misses__gt=0).exists()


def test_a_loser_who_never_confirms_the_result_gets_no_second_chance(party, time):
    report(party)
    assert battle_of(party).due == after(14 * 24)
    time.wait(14 * 24, party)
    assert (party.visit("gm").waiting_on, battle_of(party).due) == (["gm"], after(15 * 24))
    time.wait(24, party)
    assert (battle_of(party).state, elements(party)) == ("settled", [7, 2])


def test_the_gm_can_set_a_reported_result_aside_for_the_quick_way(party):
    report(party)
    change_date(party, do="settle")
    assert battle_of(party).state == "settled"
    assert not Battle.objects.get().on_table


def test_one_that_began_before_battles_had_dates_is_given_one_when_its_old_deadline_falls(party, time):
    battle_of(party).delete()
    Campaign.objects.update(has_battles=False)
    party.campaign.prompts.update(hours=None, deadline=after(48), remind_at=None)
    party.campaign.jobs.filter(kind="advance").update(due=after(48))
    time.wait(48, party)
    assert (battle_of(party).state, battle_of(party).due) == ("waiting", after(16 * 24))
