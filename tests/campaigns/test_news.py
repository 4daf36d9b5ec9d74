import html
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns import latest_rows, news
from campaigns.change import locked
from campaigns.draft import CLOCK
from history.rewind import rewind
from history.undo import undo
from postal.composing import whole_turn
from tabletop.events import Event
from tabletop.news import bad, good, grave, minor, triumph
from tabletop.offers import Move
from tabletop.overruling import rule
from tabletop.seats import PUBLIC
from tabletop.standings import Score, Standings
from tests.harness.party import Party
from tests.harness.secrecy import assert_looks_the_same
from tests.tabletop.wager import WAGER, Options

pytestmark = pytest.mark.django_db


def wager(**details):
    return Party("wager", 2, options=Options(rounds=50), **details)


def tell(party, text, **details):
    party.edit(lambda game: game.table.tell(text, rule=details.pop("rule", "W2"), **details))


def lines(party, seat="p1"):
    """What a process that has followed the game finds is also what a fresh one does."""
    followed = news.news_of(party.visit(seat))
    kept = dict(news._kept)
    news._kept.clear()
    assert news.news_of(party.visit(seat)) == followed
    news._kept.update(kept)
    return [line.text for line in followed.lines]


def miss_a_round(party):
    with locked(party.id) as draft:
        for prompt in draft.game.prompts():
            draft.play(CLOCK, prompt.id, Move(verb="stake"))
        draft.game.close(draft.game.windows()[0].id)
        draft.write(CLOCK)


def test_an_event_without_marks_is_written_as_it_always_was():
    assert "news" not in Event(text="It rains.").model_dump_json()


def test_the_five_weightiest_lines_lead_the_page_the_card_the_letter_and_the_api():
    party = wager()
    tell(party, "Ann's heir dies at Bob's hand.", news={"p1": grave("Your heir died"), "p2": triumph("You struck")})
    for year in range(8):
        tell(party, f"Ann has her rents of {year}.", seat="p1", news=minor(f"Rents: {year}", topic="rents"))
        assert lines(party)[0] == "Your heir died."
    for mark in (good("A <b>fair</b> harvest"), bad("A barn burned"), triumph("You were crowned")):
        tell(party, "Something happens.", seat="p1", news=mark)
    expected = ["Your heir died.", "You were crowned.", "A barn burned.", "A <b>fair</b> harvest.", "Rents: 7."]
    assert (lines(party), lines(party, "p2")) == (expected, ["You struck."])

    browser = party.browser("p1")
    panel = re.search(r'<section id="news".*?</section>', browser.get(party.url).text, re.DOTALL)[0]
    assert [html.unescape(each) for each in re.findall("<summary><span>([^<]*)", panel)] == expected
    assert "dies at Bob" in panel
    assert 'aria-label="Rule W2"' in panel
    assert [html.unescape(each) for each in re.findall('-news">([^<]+)', browser.get("/").text)] == expected
    assert whole_turn(party.visit("p1"), 0)[1].items == expected
    given = party.api("p1").get(party.api_url).json()["news"]
    assert (given[0], [line["text"] for line in given]) == ({"seq": 2, "text": "Your heir died."}, expected)


def test_only_a_move_of_ones_own_clears_the_news_and_undoing_it_brings_it_back():
    party = wager()
    tell(party, "Ann's heir dies.", seat="p1", news=grave())
    for _ in range(3):
        miss_a_round(party)
        lines(party)
    party.play("p1", "give", to="p2", coins=1)
    assert lines(party) == ["Ann's heir dies.", "3 moves were played for you."]
    party.play("p1", "stake")
    assert lines(party) == []
    undo(party.id, party.people["p1"])
    assert lines(party) == ["Ann's heir dies.", "3 moves were played for you."]


def test_a_ruling_is_news_and_what_a_rewind_took_back_is_not():
    party = wager()
    party.edit(lambda game: rule(game, [Move(verb="grant", args={"to": "p1", "coins": 2})], "A slip."))
    tell(party, "Ann's heir dies.", seat="p1", news=grave())
    assert lines(party) == ["Ann's heir dies.", "The GM made a ruling: A slip."]
    assert news.news_of(party.visit("p1")).lines[1].event.working == ["Coins of p1: 10 → 12."]
    rewind(party.id, party.gm, 2, "He lives.")
    assert lines(party) == ["The GM rewound the game to entry 2: He lives.", "The GM made a ruling: A slip."]


def test_events_without_marks_are_news_to_those_whom_they_name():
    party = wager()
    for seat in ("p1", "p2"):
        party.play(seat, "stake")
    party.run_jobs()
    tell(party, "Bob slanders Ann.", seat="p2")
    assert lines(party) == ["Bob slanders Ann.", "Ann gains 0."]


def test_a_headline_covers_a_spoiler():
    party = wager()
    tell(party, "The GM reports: ", prose="It was **Bob**, with ||the knife||.", seat="p1", news=bad())
    (line,) = lines(party)
    assert (line.startswith("The GM reports: It was Bob, with"), "knife" in line) == (True, False)


def test_a_change_of_place_is_news(monkeypatch):
    def standings(view):
        return Standings([Score("Ann", ["p1"], view.coins["p1"]), Score("The bank", [], 9)], unit="Coins")

    monkeypatch.setattr(WAGER, "standings", standings)
    party = wager()
    lines(party)
    party.play("p1", "stake")
    assert lines(party) == []
    party.edit(lambda game: game.table.state.coins.update(p1=4))
    assert lines(party) == ["You fell from 1st to 2nd of 2. Coins: 4, from 10."]


def test_a_rivals_secret_news_changes_nothing_that_a_player_gets():
    one = wager()
    other = Party("wager", options=Options(rounds=50), like=one)
    for party, mark in ((one, grave("You were poisoned")), (other, minor("You sneezed"))):
        tell(party, "A plague comes.", news={PUBLIC: bad()})
        tell(party, "Something is in the wine.", to=["p2"], news={"p1": mark, "p2": mark})
    assert_looks_the_same(one, other, "p1")
    assert lines(one) == lines(other) == ["A plague comes."]
    told = [(line.text, line.public) for line in news.news_of(one.visit("p2")).lines]
    assert told == [("You were poisoned.", False), ("A plague comes.", True)]


def test_a_long_absence_is_read_once_and_only_so_far(monkeypatch):
    monkeypatch.setattr(news, "MOST_ENTRIES", 30)
    party = wager()
    with locked(party.id) as draft:
        for _ in range(150):
            draft.note(CLOCK, "Time passes.")
    counts = []
    for _ in range(2):
        visit = party.visit("p1")
        with CaptureQueriesContext(connection) as made:
            news.news_of(visit)
        counts.append(len(made))
        tell(party, "More time passes.")
    assert counts == [7, 0]


def test_weightier_events_never_crowd_out_a_rewind_a_ruling_or_a_move_played_for_you():
    party = wager()
    miss_a_round(party)
    party.play("p1", "give", to="p2", coins=1)
    party.edit(lambda game: rule(game, [Move(verb="grant", args={"to": "p1", "coins": 2})], "A slip."))
    tell(party, "A false report.")
    rewind(party.id, party.gm, party.campaign.seq - 1, "Again.")
    with locked(party.id) as draft:
        for number in range(50):
            draft.game.table.tell(f"Heir {number} dies.", rule=f"W{number}", seat="p1", news=grave())
        draft.write(CLOCK)
    found = lines(party)
    assert found[:2] == ["Heir 49 dies.", "Heir 48 dies."]
    assert [line[:14] for line in found[2:]] == ["The GM rewound", "The GM made a ", "A move was pla"]


def test_a_loss_that_has_since_been_made_good_says_that_it_came_earlier():
    party = wager()
    tell(party, "Ann falls.", seat="p1", news=grave("You lost your post", topic="post"))
    assert lines(party) == ["You lost your post."]
    tell(party, "Ann rises.", seat="p1", news=triumph("You became Chancellor", topic="post"))
    assert lines(party) == ["Earlier: You lost your post.", "You became Chancellor."]


def test_news_goes_back_to_the_last_move_however_long_ago_at_the_same_cost(monkeypatch):
    monkeypatch.setattr(news, "MOST_ENTRIES", 10)
    party = wager()
    tell(party, "This was before.", seat="p1", news=grave())
    since = party.play("p1", "stake")
    party.play("p2", "stake")
    party.run_jobs()
    tell(party, "Ann's heir dies.", seat="p1", news=grave())
    tell(party, "Ann is besieged.", seat="p1", news=bad(topic="siege"))
    tell(party, "The siege is lifted.", seat="p1", news=minor(topic="siege"))
    tell(party, "Bob's plot.", to=["p2"], news={"p1": grave(), PUBLIC: grave()})
    party.play("p1", "give", to="p2", coins=1)
    party.edit(lambda game: rule(game, [Move(verb="grant", args={"to": "p1", "coins": 2})], "A slip."))
    for _ in range(3):
        miss_a_round(party)
    party.play("p1", "stake")
    tell(party, "Ann dies herself.", seat="p1", news=grave())
    rewind(party.id, party.gm, party.campaign.seq - 2, "Again.")
    counts = []
    for _ in range(2):
        with locked(party.id) as draft:
            for number in range(100):
                draft.game.table.tell("Rents.", rule="W2", seat="p1", news=minor(f"Rents: {number}", topic="rents"))
                draft.write(CLOCK)
        visit = party.visit("p1")
        news._kept.clear()
        latest_rows._kept.clear()
        with CaptureQueriesContext(connection) as made:
            found = news.news_of(visit)
        counts.append(len(made))
        starts = ["Ann's heir die", "The GM rewound", "The GM made a ", "3 moves were p", "Rents: 99."]
        assert ([line.text[:14] for line in found.lines], found.since) == (starts, since)
    assert counts[0] == counts[1]


def test_after_sealing_the_page_says_what_is_awaited_and_when_the_round_closes():
    party = wager(grace_minutes=10)
    party.play("p1", "stake", on={"odd": 2})
    page = party.browser("p1").get(party.url).text
    panel = re.search(r'<section id="sealed".*?</section>', page, re.DOTALL)[0]
    assert [words in panel for words in ("Odd 2", "Mark it final", "Next game")] == [True, True, True]
    assert "The round closes then, or 10 minutes after the last order is in." in page
    party.play("p2", "stake")
    assert "Every order is in. The round closes <time" in party.browser("p1").get(party.url).text


def test_next_game_leads_to_a_game_that_waits_and_then_home():
    one = wager()
    other = Party("wager", like=one)
    one.play("p1", "stake")
    assert one.browser("p1").get("/next/").url == other.url
    other.play("p1", "stake")
    assert "No game is waiting for you." in one.browser("p1").get("/next/", follow=True).text


def test_an_undone_order_goes_back_into_its_own_players_form_alone():
    party = wager()
    seq = party.play("p1", "stake", on={"odd": 6})
    filled = re.compile(r'name="on.odd"[^>]*value="6"')
    assert filled.search(party.browser("p1").post(f"{party.url}journal/{seq}/undo/", follow=True).text)
    assert not filled.search(party.browser("p2").get(party.url, {"undone": seq}).text)
    assert party.browser("p1").get(party.url, {"undone": 999}).status_code == 200


def test_a_suggestion_to_pass_says_so(monkeypatch):
    monkeypatch.setattr(WAGER, "bot", lambda view, ask, rng: Move(verb="stake"))
    party = wager()
    sent = {"_prompt": party.ask("p1").prompt, "_verb": "stake", "_suggest": "1"}
    assert "The suggestion is to pass" in party.browser("p1").post(party.url, sent).text


def test_an_ending_gives_the_scores_in_order_and_the_home_page_the_winner(monkeypatch):
    scores = [Score("Ann", ["p1"], 7, ties=[1]), Score("Bob", ["p2"], 7, ties=[2])]
    monkeypatch.setattr(WAGER, "standings", lambda view: Standings(scores, tie_break="The elder wins a tie."))
    party = wager()
    party.edit(lambda game: (game.table.finish(["p2"], "Bob is the elder.", rule="W3"), game.settle()))
    page = party.browser("p1").get(party.url).text
    table = re.search(r"<tbody>.*?</tbody>", page, re.DOTALL)[0]
    assert re.sub("<[^>]*>", " ", table).split() == ["1st", "Bob", "Winner", "7", "2nd", "Ann", "7"]
    assert "The elder wins a tie." in page
    assert "Bob is the elder." not in re.search(r'<section[^>]* id="news".*?</section>', page, re.DOTALL)[0]
    assert lines(party, "p2") == ["You have won. Bob is the elder."]
    assert "Won by Bob" in party.browser("p1").get("/").text
    assert "You won" in party.browser("p2").get("/").text
