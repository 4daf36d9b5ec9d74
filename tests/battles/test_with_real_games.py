"""Civilized Campaigns at one end, and the skirmish at the other."""

import pytest

from battles.models import Battle
from campaigns.models import Job
from history.rewind import rewind
from pictures import arms
from tests.archives.files import Arrived, exported
from tests.battles.civilized import elements, march, on_the_march
from tests.battles.scenes import Fight, battle_of, listed
from tests.clock.scenes import manage, substitute
from tests.pictures.files import uploaded

pytestmark = pytest.mark.django_db


def fighting(party):
    march(party)
    party.run_jobs()
    return Fight(party)


def say(fight, seat, text):
    """Gives the seats that are to be told of it."""
    api = fight.api(seat)
    table = next(each for each in api.get(f"{fight.api_url}/threads").json()["threads"] if each["readers"] is None)
    Job.objects.all().delete()
    api.post(
        f"{fight.api_url}/threads/{table['id']}/posts", {"text": text, "key": text}, content_type="application/json"
    )
    told = {job.details["person"] for job in Job.objects.filter(details__about="talk")}
    return {key for key, person in fight.people.items() if str(person.pk) in told}


def test_onlookers_are_told_of_a_battles_talk_only_once_they_join_in():
    fight = fighting(on_the_march("plans"))
    assert say(fight, "p1", "Yield") == {"p2"}
    assert say(fight, "gm", "Play fair") == {"p1", "p2"}
    assert say(fight, "p1", "Always") == {"p2", "gm"}


@pytest.mark.slow
def test_uploaded_arms_are_borne_in_battle_and_in_its_export(tmp_path):
    party = on_the_march("plans")
    picture, visit = uploaded(party, "p1"), party.visit("p1")
    arms.set_arms(visit, visit.seat, picture)
    fighting(party)
    for each in (party, Arrived(exported(party, tmp_path))):
        fight = Fight(each)
        address, gm = fight.campaign.seats.get(key="p1").own_arms, fight.browser("gm")
        each.run_jobs()
        assert (picture.key in address, address in gm.get(fight.url).text) == (True, True)
        assert gm.get(address).status_code == 200


@pytest.mark.slow
def test_a_battle_outlasts_a_pause_a_substitute_and_a_rewind_and_its_losses_are_taken_once():
    party = on_the_march("plans")
    fighting(party).play_on(but=["p2"])
    waiting = party.campaign.seq
    manage(party, "pause")
    party.run_jobs()
    assert Fight(party).campaign.status == "paused"
    substitute(party, "p2")
    manage(party, "resume")
    party.run_jobs()
    Fight(party).play_on()
    assert battle_of(party).state == "fought"
    rewind(party.id, party.gm, waiting, "A slip.")
    party.run_jobs()
    assert elements(party) == [7, 6]
    fight = Fight(party, 2)
    fight.play_on()
    tolls = fight.game.table.state.tolls
    lost = [sum(sum(kinds.values()) for kinds in tolls[side].losses.values()) for side in ("attackers", "defenders")]
    assert elements(party) == [7 - lost[0], 6 - lost[1]]
    assert (listed(party), Battle.objects.count()) == ([(str(fight.id), True)], 2)
