from dataclasses import dataclass
from random import Random

import pytest
from django.test import Client
from websockets.exceptions import ConnectionClosed

from campaigns import games, lobby, storage
from campaigns.change import locked
from campaigns.draft import CLOCK
from campaigns.models import Member
from campaigns.owed import owed_by
from tabletop.seats import GM
from tabletop.selfplay import Playout
from tests.clock.scenes import after, deadline, manage, moves_of, prefer, seat_of, story, substitute
from tests.harness.live import open_socket
from tests.harness.party import Party, api_of, browser_of, new_person
from tests.tabletop.wager import Options


@dataclass
class Relay(Playout):
    """Self-play in memory that goes back to the server at each new kind of prompt, to replace whoever it awaits."""

    party: Party = None
    kinds: set = None

    def _start(self):
        self.game = self.party.game
        self._after_move()

    def _after_move(self):
        super()._after_move()
        for _, frame in self.game.snapshot.waiting():
            prompt = next((each for each in frame.prompts if each.awaited and each.seat != GM), None)
            if prompt and frame.name not in self.kinds:
                self.kinds.add(frame.name)
                self.store()
                self.replace(prompt.seat, prompt.id)
                return self._start()

    def store(self):
        with locked(self.party.id) as draft:
            draft.game, self.game.table.events, self.events = self.game, self.events, []
            draft.write(CLOCK)

    def replace(self, seat, prompt):
        party, old = self.party, self.party.people.get(seat)
        api, url = api_of(substitute(party, seat)), f"{party.api_url}/moves"
        assert prompt in [each.key for each in owed_by(party.people[seat])]
        visit = party.visit(seat)
        move = {"prompt": prompt, **visit.suggest(next(ask for ask in visit.asks if ask.prompt == prompt)).model_dump()}
        assert old is None or api_of(old).post(url, move, "application/json").status_code == 404
        assert api.post(url, move, "application/json").status_code == 200


@pytest.mark.slow
@pytest.mark.parametrize("game", games.all_games(), ids=lambda game: game.key)
def test_the_awaited_player_can_be_replaced_at_every_kind_of_prompt_and_the_game_finishes(time, game):
    rules, players, kinds, moves = game.rules, game.rules.usual_players, set(), 0
    # Bots play one game. Random moves and options then reach the rarer prompts, in as many games as are cheap.
    for seed in range(1, 9):
        if seed > 2 and moves > 600:
            break
        random = seed > 1
        options = rules.random_options(players, Random(seed)) if random else None
        party = Party(game.key, players, options=options, secret=f"{seed:064}")
        relay = Relay(rules, seed, players, random, checks=False, party=party, kinds=kinds).play()
        relay.store()
        moves += relay.moves
        assert party.campaign.status == "finished"
    assert kinds


def test_a_game_finishes_on_the_server_with_a_new_player_at_every_prompt(time):
    party = Party("wager", 2, options=Options(rounds=2, review=True))
    while prompt := party.campaign.prompts.filter(awaited=True).first():
        if prompt.seat != GM:
            substitute(party, prompt.seat)
        party.submit(prompt.seat, prompt.key, party.game.suggest(party.game.ask(prompt.key)))
        party.run_jobs()
    assert (party.campaign.status, party.campaign.members.count()) == ("finished", 3)


@pytest.mark.parametrize("successor", ["a person", "a bot"])
def test_a_replaced_player_is_shut_out_at_once(time, successor):
    party = Party("wager")
    pages, api, prompt = party.browser("p1"), party.api("p1"), party.ask("p1").prompt
    substitute(party, "p1") if successor == "a person" else manage(party, "seat-bot", seat="p1")
    for path in ("", "journal/", "preferences/", "briefing/"):
        assert pages.get(party.url + path).status_code == 404
    assert "The trial" not in pages.get("/").text
    assert api.get(party.api_url).status_code == 404
    assert (
        api.post(f"{party.api_url}/moves", {"prompt": prompt, "verb": "stake"}, "application/json").status_code == 404
    )


def test_a_replaced_players_socket_closes_without_being_asked(live):
    party = Party("wager")
    with open_socket(live, party, party.people["p1"]) as socket:
        socket.recv(60)
        substitute(party, "p1")
        with pytest.raises(ConnectionClosed):
            [socket.recv(60) for _ in range(10)]


def test_the_player_keeps_the_seat_until_the_link_is_used_and_it_works_once(time):
    party = Party("wager")
    page = manage(party, "invite-substitute", follow=True, seat="p1").text
    link = seat_of(party, "p1").invitation.get_absolute_url()
    assert link in page
    assert Client().get(link).status_code == Client().head(link).status_code == 200
    assert party.browser("p2").post(link).url == party.url
    assert "seen this game&#x27;s secrets" in party.browser("gm").post(link).text
    party.play("p1", "stake")
    assert browser_of(new_person("Sue")).post(link).status_code == 302
    assert browser_of(new_person("Tom")).post(link).status_code == 404
    assert seat_of(party, "p1").person.name == "Sue"


def test_a_withdrawn_link_and_one_for_a_finished_game_seat_nobody(time):
    party, sue = Party("wager", 2), browser_of(new_person("Sue"))
    links = []
    for seat in ("p1", "p2"):
        manage(party, "invite-substitute", seat=seat)
        links.append(seat_of(party, seat).invitation.get_absolute_url())
    manage(party, "withdraw-invitation", seat="p1")
    assert sue.post(links[0]).status_code == 404
    party.play_on()
    assert "only while the game is being played" in sue.post(links[1]).text
    assert "only while the game is being played" in manage(party, "seat-bot", follow=True, seat="p1").text
    assert party.campaign.members.count() == 3


def test_a_substitute_is_briefed_and_starts_with_a_whole_turn_and_a_clean_slate(time):
    party = Party("wager", 2, options=Options(rounds=9))
    prefer(party, "p2", "standing", orders="tip 2")
    party.play("p1", "give", to="p2", coins=4)
    time.wait(48, party)
    prefer(party, "p2", "holiday", first="2027-01-07", last="2027-01-15")
    time.wait(47, party)
    substitute(party, "p2")
    seat, page = seat_of(party, "p2"), party.browser("p2").get(f"{party.url}briefing/").text
    assert (seat.misses, seat.standing_orders) == (0, "")
    assert deadline(party, "p1") == deadline(party, "p2") == after(95 + 48)
    assert all(words in page for words in ["You have 14 coins.", "Ann gives 4.", "This is yours to decide, by"])
    assert "Sue takes the seat of Bob." in story(party, "p1")


def test_a_sealed_order_stays_when_its_player_goes_and_the_substitute_can_change_it(time):
    party = Party("wager")
    party.play("p1", "stake", on={"odd": 2})
    substitute(party, "p1")
    assert party.ask("p1").order.move["on"] == {"odd": 2}
    party.play("p1", "stake", on={"even": 1})
    assert party.ask("p1").order.move["on"] == {"even": 1}


def test_deadlines_go_when_a_game_becomes_solo_and_come_back_with_a_second_person(time):
    party = Party("wager", 2)
    manage(party, "seat-bot", seat="p2")
    party.run_jobs()
    assert (deadline(party, "p1"), [route for route, _ in moves_of(party, "p2")]) == (None, ["bot"])
    time.wait(100, party)
    substitute(party, "p2")
    assert (deadline(party, "p1"), seat_of(party, "p2").bot) == (after(148), False)


def test_a_newcomer_to_a_solo_game_starts_the_clock(time):
    party = Party("wager", 2, bots=1)
    browser_of(new_person("Sue")).post(party.campaign.invitations.get(plays=True).get_absolute_url())
    assert deadline(party, "p1") == after(48)


def test_a_gm_who_gives_up_their_seat_still_runs_the_game_and_sees_no_secrets(time):
    party = Party("wager", gm_plays=True)
    substitute(party, "p1")
    assert (party.visit("gm").is_gm, party.visit("gm").view.coins) == (True, {})


def test_an_unclaimed_seat_of_a_started_game_can_be_given_to_a_bot_and_its_old_link_then_fails(time):
    gm = new_person("Gwen")
    campaign = lobby.create_campaign(gm, storage.setup_of(Party("wager").campaign), "Ours", ["Ann", "Bob"])
    with locked(campaign.pk) as draft:
        lobby.start(draft, gm)
    browser_of(gm).post(f"{campaign.get_absolute_url()}manage/seat-bot/", {"seat": "p1"})
    link = campaign.seats.get(key="p1").invitation.get_absolute_url()
    assert "The seat is taken" in browser_of(new_person("Sue")).post(link).text
    assert Member.objects.filter(campaign=campaign).count() == 1
