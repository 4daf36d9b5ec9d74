"""What is done to a campaign reaches its battles, and a battle is no game of its own."""

import base64
import json

import pytest
from django.core.management import CommandError
from django.utils import timezone

from battles.models import Battle
from campaigns import removing
from campaigns.lobby import Refused
from campaigns.models import Campaign, Entry
from club.sittings import reliability_of
from history.rewind import rewind
from history.undo import undo
from regnal.backups.reopening import reopen
from tests.archives.files import Arrived, Forgery, exported, leave, regnal
from tests.battles.scenes import Fight, at_war, battle_of, listed, troops
from tests.clock.scenes import after, deadline, manage, substitute
from tests.harness.party import api_of

pytestmark = pytest.mark.usefixtures("feud")


def go_back(party, seq):
    rewind(party.id, party.gm, seq, "A slip.")
    party.run_jobs()


def test_a_rewind_to_before_a_battle_calls_it_off():
    party = at_war()
    go_back(party, 1)
    assert (listed(party), Fight(party).campaign.status) == ([], "finished")
    party.play("p1", "march")
    party.run_jobs()
    assert listed(party) == [(str(Fight(party, 2).id), False)]


def test_a_rewind_to_a_moment_when_it_was_already_waiting_lets_it_go_on():
    party = at_war()
    manage(party, "pause")
    manage(party, "resume")
    go_back(party, 2)
    Fight(party).play_on()
    assert (Battle.objects.count(), troops(party)) == (1, 57)


def test_a_rewind_past_its_result_has_it_fought_afresh_and_a_rewind_of_that_brings_the_result_back():
    party = at_war()
    Fight(party).play_on()
    with_result, link = party.campaign.seq, f"{party.url}battles/battle-1/"
    go_back(party, 2)
    assert (listed(party), troops(party)) == ([(str(Fight(party, 2).id), False)], 60)
    assert party.browser("p1").get(link).url == Fight(party, 2).url
    go_back(party, with_result)
    assert (listed(party), troops(party)) == ([(str(Fight(party, 1).id), True)], 57)
    assert party.browser("p1").get(link).url == Fight(party, 1).url


def test_the_move_that_began_a_battle_cannot_be_undone():
    party = at_war()
    with pytest.raises(Refused):
        undo(party.id, party.people["p1"])


def test_a_battle_can_be_rewound_only_until_it_ends():
    party = at_war()
    fight = Fight(party)
    fight.play("p1", "stake")
    rewind(fight.id, party.gm, 1, "A slip.")
    fight.play_on()
    with pytest.raises(Refused, match="rewind the campaign"):
        rewind(fight.id, party.gm, 1, "Another.")
    assert troops(party) == 57


def test_a_substitute_takes_over_its_battles_and_the_old_player_is_shut_out_of_them_all():
    party = at_war(at_once=2)
    Fight(party, 2).play_on()
    ann, sue = party.people["p1"], substitute(party, "p1")
    party.run_jobs()
    assert Fight(party, 1).people["p1"] == sue
    for fight in (Fight(party, 1), Fight(party, 2)):
        assert [api_of(person).get(fight.api_url).status_code for person in (ann, sue)] == [404, 200]
    Fight(party, 1).play_on()
    assert (troops(party), reliability_of(sue).rescued) == (54, 1)


@pytest.mark.parametrize("how", ["resigns", "deletes the account", "hands over the battle"])
def test_a_bot_fights_on_for_a_player_who(how):
    party = at_war()
    fight, bob = Fight(party), party.people["p2"]
    if how == "deletes the account":
        leave(bob)
    else:
        assert api_of(bob).post(f"{(party if how == 'resigns' else fight).api_url}/resign").status_code == 200
    manage(party, "pause")
    manage(party, "resume")
    del fight.people["p2"]
    fight.play_on()
    assert troops(party) == 57
    assert party.campaign.seats.get(key="p2").bot == (how != "hands over the battle")


def test_a_pause_stops_its_battles_and_their_dates_and_gives_the_time_back(time):
    party = at_war(waking_hours=0)
    fight = Fight(party)
    manage(party, "pause")
    party.run_jobs()
    fight.play("p1", "stake")
    assert "Resume that" in manage(fight, "resume", follow=True).text
    time.wait(10 * 24, party)
    assert fight.campaign.status == "paused"
    manage(party, "resume")
    party.run_jobs()
    assert (fight.campaign.status, deadline(fight, "p2")) == ("running", after(12 * 24))
    assert battle_of(party).due == after(17 * 24)


def test_a_new_gm_runs_its_battles_too():
    party = at_war(at_once=2)
    Fight(party, 2).play_on()
    sam, due = party.add_spectator(), battle_of(party).due
    party.browser("gm").post(f"{party.url}gms/hand-over/", {"member": sam.pk})
    party.run_jobs()
    assert [Fight(party, number).campaign.gm for number in (1, 2)] == [sam, sam]
    assert battle_of(party).due == due


def test_the_end_of_the_campaign_breaks_off_its_battles():
    party = at_war()
    for seat in ("p1", "p2", "p3"):
        party.browser(seat).post(f"{party.url}vote/", {"motion": "end", "answer": "yes"})
    party.run_jobs()
    assert (battle_of(party).state, Fight(party).campaign.status) == ("called-off", "finished")


def test_a_battle_goes_only_with_its_campaign():
    party = at_war(bots=2, gm_plays=True)
    with pytest.raises(Refused):
        removing.remove(Fight(party).id, party.gm)
    removing.remove(party.id, party.gm)
    assert (Campaign.objects.count(), Entry.objects.count()) == (0, 0)


def test_a_battle_has_no_listing_rematch_votes_gms_or_substitutes_of_its_own():
    fight = Fight(at_war())
    gm, api = fight.browser("gm"), fight.api("gm")
    assert {gm.get(f"{fight.url}{page}/").status_code for page in ("listing", "invite", "new-gm", "remove")} == {404}
    assert gm.post(f"{fight.url}gms/invite/").status_code == 404
    assert "do that there" in manage(fight, "invite-substitute", follow=True, seat="p1").text
    assert "do that there" in api.put(f"{fight.api_url}/listing", {"pitch": "Come"}, "application/json").text
    vote = fight.browser("p1").post(f"{fight.url}vote/", {"motion": "end", "answer": "yes"}, follow=True)
    assert "no votes of its own" in vote.text
    fight.play_on()
    assert "do that there" in api.post(f"{fight.api_url}/rematch").text


def test_after_a_restore_its_battles_go_on_when_the_campaign_does():
    party = at_war()
    reopen(timezone.now())
    party.run_jobs()
    assert Fight(party).campaign.status == "paused"
    manage(party, "resume")
    Fight(party).play_on()
    assert troops(party) == 57


def test_an_export_carries_its_battles_which_go_on_with_new_people_and_are_verified(tmp_path):
    party = at_war(at_once=2, years=1)
    Fight(party, 2).play_on()
    Fight(party, 1).play("p1", "stake", on={"odd": 2})
    copy = Arrived(exported(party, tmp_path))
    copy.run_jobs()
    copy.resume()
    fight = Fight(copy, 1)
    assert [settled for _, settled in listed(copy)] == [False, True]
    assert (fight.people["p1"], fight.ask("p1").order.move["on"]) == (copy.people["p1"], {"odd": 2})
    assert copy.browser("p3").get(f"{copy.url}battles/battle-2/", follow=True).status_code == 200
    fight.play_on()
    assert (copy.campaign.status, troops(copy), troops(party)) == ("finished", 54, 57)
    (own := tmp_path / "own.zip").write_bytes(copy.browser("p3").get(f"{copy.url}journal/export.zip").getvalue())
    for path in (exported(copy, tmp_path), own):
        assert regnal("verify", path, "--json")["battles"] == 2
    assert (
        f"{copy.url}battles/battle-1/"
        in copy.browser("p3").get(f"{copy.url}journal/chronicle.html").getvalue().decode()
    )


def with_battle_file(path, data):
    forgery = Forgery(path)
    forgery.parts["battle-files.jsonl"] = (
        json.dumps({"number": 1, "data": base64.b64encode(data).decode()}).encode() + b"\n"
    )
    return forgery.save()


def test_a_battle_that_is_spoilt_or_did_not_end_so_is_refused(tmp_path):
    parties = [at_war(years=1) for _ in range(2)]
    for party, loser in zip(parties, ("p1", "p2"), strict=True):
        Fight(party).play(loser, "give", to="p2" if loser == "p1" else "p1", coins=5)
        for seat in ("p1", "p2"):
            Fight(party).play(seat, "stake")
        party.run_jobs()
    path, other = exported(parties[0], tmp_path), exported(Fight(parties[1]), tmp_path).read_bytes()
    with pytest.raises(CommandError, match="isn’t how battle 1 ended"):
        regnal("verify", with_battle_file(path, other))
    before = Campaign.objects.count()
    with pytest.raises(CommandError, match="Battle 1: The file is cut short"):
        regnal("import", with_battle_file(path, other[:-30]))
    assert Campaign.objects.count() == before
