from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from campaigns import games
from campaigns.models import Seat
from history.rewind import rewind
from members.resigning import resign
from members.votes import open_vote
from postal.replies import receive
from tests.archives.files import exported, regnal
from tests.harness.party import Party

pytestmark = pytest.mark.django_db


def vote(party, seat, motion, answer="yes", **more):
    party.browser(seat).post(f"{party.url}vote/", {"motion": motion, "answer": answer, **more})
    return party.campaign.status


def test_more_than_half_pause_the_game_and_resume_it_and_bots_have_no_vote():
    party = Party("wager", 4, bots=1)
    party.add_spectator()
    assert [vote(party, seat, "pause") for seat in ("p1", "p1", "public", "gm")] == ["running"] * 4
    assert "has 1 of the 2 that it needs" in party.browser("p2").get(party.url).text
    assert vote(party, "p2", "pause") == "paused"
    assert [vote(party, seat, "resume") for seat in ("p3", "p1")] == ["paused", "running"]


def test_one_no_keeps_the_game_going_and_a_late_yes_calls_no_new_vote():
    party = Party("wager", 3)
    vote(party, "p1", "end")
    called = open_vote(party.campaign).called.isoformat()
    vote(party, "p2", "end", "no", called=called)
    assert (vote(party, "p3", "end", called=called), party.campaign.vote) == ("running", None)


@pytest.mark.parametrize("key", [game.key for game in games.all_games()])
def test_everyone_ends_any_game_with_no_winner_and_its_journal_verifies(key, tmp_path):
    party = Party(key, games.hosted(key).rules.usual_players)
    seats = [seat for seat in party.people if seat != "gm"]
    assert [vote(party, seat, "end") for seat in seats] == ["running"] * (len(seats) - 1) + ["finished"]
    assert party.game.outcome.winners == []
    assert "voted to end the game" in party.browser("p1").get(party.url).text
    assert regnal("verify", exported(party, tmp_path), "--json")["ok"]


def test_the_gm_can_call_off_a_vote_keep_a_pause_and_take_back_an_ending():
    party = Party("wager", 2)
    vote(party, "p1", "end")
    vote(party, "p2", "end", "overrule")
    assert party.campaign.vote
    vote(party, "gm", "end", "overrule")
    assert party.campaign.vote is None
    party.browser("gm").post(f"{party.url}manage/pause/")
    assert [vote(party, seat, "resume") for seat in ("p1", "p2")] == ["paused", "paused"]
    assert [vote(party, seat, "end") for seat in ("p1", "p2")] == ["paused", "finished"]
    rewind(party.id, party.gm, 1, "Play on.")
    assert (party.campaign.status, party.campaign.vote) == ("running", None)


def test_nobody_waits_for_a_player_who_is_away_or_resigns_and_a_vote_lapses():
    party = Party("wager", 4)
    Seat.objects.filter(key="p4").update(away=True)
    for seat in ("p1", "p2"):
        vote(party, seat, "end")
    with time_machine.travel(timezone.now() + timedelta(days=7)):
        assert open_vote(party.campaign) is None
    resign(party.id, party.people["p3"], "web")
    assert party.campaign.status == "finished"


def test_by_mail_a_yes_counts_only_for_the_vote_that_its_letter_knew_of(table):
    receive(table.letter.reply("vote end"))
    letters = table.office.letters(table.party)
    assert set(letters) == {table.ann, table.bob, "gm"}
    assert "“vote yes” or “vote no”" in letters[table.bob].prose
    receive(table.first[table.bob].reply("vote yes"))
    assert table.party.campaign.status == "running"
    receive(letters[table.bob].reply("Vote yes.\n\nBob"))
    assert table.party.campaign.status == "finished"
