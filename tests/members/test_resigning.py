from random import Random

import pytest

from campaigns import games, joining, substitutes
from campaigns.change import locked
from campaigns.models import Member, Seat
from desk.matters import matters_of, run_by
from members.models import Resignation
from members.resigning import resign, substitutes_wanted
from postal.replies import receive
from tests.clock.scenes import substitute
from tests.clock.test_substitutes import Relay
from tests.harness.party import Party, new_person
from tests.postal.test_talk import bob_says

pytestmark = pytest.mark.django_db


def is_bot(party, seat):
    return Seat.objects.get(campaign=party.id, key=seat).bot


def test_a_bot_plays_until_a_substitute_comes_and_both_are_on_record():
    party = Party("wager", 3)
    api, url = party.api("p1"), f"{party.api_url}/resign"
    answer = api.post(url).json()
    assert answer == {"seq": party.campaign.seq}
    party.run_jobs()
    assert party.visit("p2").waiting_on == ["p2", "p3"]
    assert (api.post(url).json(), api.get(party.api_url).status_code) == (answer, 404)
    assert [each.title for each in matters_of(party.gm, run_by(party.gm).in_bulk())] == [
        "The player of Ann has resigned"
    ]
    with locked(party.id) as draft:
        invitation = substitutes.invite(draft, draft.seat("p1"))
    joining.accept(invitation, sue := new_person("Sue"))
    record = Resignation.objects.get()
    assert (record.seat.key, record.person, record.substitute) == ("p1", party.people["p1"], sue)
    assert not substitutes_wanted([party.id])


class Resigning(Relay):
    def replace(self, seat, prompt):
        if seat not in self.party.people:  # It joined during play.
            substitute(self.party, seat)
        resign(self.party.id, self.party.people[seat], "web")
        self.party.run_jobs()
        assert prompt not in [each.id for each in self.party.game.prompts() if each.awaited]
        if not self.party.game.outcome:
            substitute(self.party, seat)


@pytest.mark.slow
@pytest.mark.parametrize("game", games.all_games(), ids=lambda game: game.key)
def test_the_awaited_player_can_resign_at_every_kind_of_prompt_and_the_game_finishes(game):
    rules, players, kinds = game.rules, game.rules.usual_players, set()
    party = Party(game.key, players, options=rules.random_options(players, Random(2)))
    Resigning(rules, 2, players, True, checks=False, party=party, kinds=kinds).play().store()
    assert party.campaign.status == "finished"
    assert Resignation.objects.count() == len(kinds) > 0


def test_the_page_acts_only_by_its_buttons_and_a_watcher_can_then_leave():
    party = Party("wager", 3)
    browser, url = party.browser("p1"), f"{party.url}resign/"
    assert "Resign the seat of Ann?" in browser.get(f"{url}?then=leave").text
    assert not is_bot(party, "p1")
    for _ in range(2):
        browser.post(url, {"then": "watch"})
    assert (party.visit("p1").viewer, Resignation.objects.count()) == ("public", 1)
    assert browser.post(url, {"then": "leave"}).url == "/"
    assert browser.get(party.url).status_code == 404


def test_a_gm_who_plays_stays_the_gm_and_the_last_player_leaves_a_paused_game():
    party = Party("wager", 2, gm_plays=True, bots=1)
    assert party.api("gm").post(f"{party.api_url}/resign").status_code == 200
    visit = party.visit("gm")
    assert (visit.is_gm, visit.sees_all, visit.campaign.status) == (True, False, "paused")


def test_a_gm_with_no_seat_and_a_finished_game_are_refused():
    party = Party("wager", 2)
    assert party.api("gm").post(f"{party.api_url}/resign").status_code == 409
    party.play_on()
    assert party.api("p1").post(f"{party.api_url}/resign").status_code == 409
    assert Member.objects.count() == 3


@pytest.mark.parametrize("text", ["resign", "Hi Gwen,\n\nI resign.\n\nAnn", "Life got busy.\nResign my seat"])
def test_by_mail_the_player_gets_a_receipt_and_only_the_gm_is_told(table, text):
    receive(table.letter.reply(text))
    letters = table.office.letters(table.party)
    assert set(letters) == {table.ann, "gm"}
    assert "A bot now plays Ann" in letters[table.ann].prose
    assert "invite a substitute" in letters["gm"].prose
    assert is_bot(table.party, table.ann)


@pytest.mark.parametrize(
    "text", ["If Bob wins again then\nI resign.", "I resign myself to losing.", "stake even 1\n\nresign", "> resign"]
)
def test_a_word_in_passing_resigns_nobody(table, text):
    assert "Not played" in table.answer_to(text).mail["Subject"]
    assert (is_bot(table.party, table.ann), table.stakes) == (False, None)


def test_a_reply_to_talk_might_be_a_characters_words_so_it_is_asked_for_again(table):
    bob_says(table, "Give up your office, sir.", to=[table.ann])
    doubt = table.answer_to("I resign!", table.office.letters(table.party)[table.ann])
    assert not is_bot(table.party, table.ann)
    table.answer_to("I resign!", doubt)
    assert is_bot(table.party, table.ann)
