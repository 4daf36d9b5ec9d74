import pytest

from campaigns.models import Seat
from campaigns.moves import submit
from tabletop.errors import PromptClosed
from tabletop.offers import Move
from talk import posting, threads
from tests.harness.forms import form_values
from tests.harness.party import Party
from tests.harness.secrecy import assert_same_sight, everything_seen
from tests.rulings.bench import add_co_gm, coins, told, view_as, words

STAKE = Move(verb="stake", args={"on": {"odd": 2}})


def move_for(party, seat, move=STAKE, by="gm"):
    return submit(party.id, party.people[by], [(party.ask(seat, move.verb).prompt, move)], key=None, route="gm")


def stake_form(party, browser, seat):
    return form_values(browser.get(party.url).text, f"{party.ask(seat).prompt}-stake") | {"on.odd": "4"}


def stand_in(party, **sent):
    return words(party.browser("gm").post(f"{party.url}rulings/stand-in/", sent, follow=True))


def to_a_secret_tip(party, winner):
    """Whichever way the die falls, only `winner` is asked for a tip."""
    game = party.game
    side = "odd" if game.table.d6("a peep") % 2 else "even"
    for seat in game.table.players:
        party.play(seat, "stake", on={side: 1} if seat == winner else {})
    party.run_jobs()


def test_a_gm_views_as_a_seat_moves_for_it_in_public_and_goes_back(party):
    Seat.objects.filter(key="p1").update(misses=1)
    browser = view_as(party, "p1")
    assert "You are viewing the game as Ann" in words(browser.get(party.url))
    assert "You have 10 coins." in words(browser.get(party.url))
    assert browser.post(party.url, stake_form(party, browser, "p1")).status_code == 302
    assert party.ask("p1").order.move["on"] == {"odd": 4}
    assert told(party, "p2") == ["The GM made a move for Ann: Stakes."]
    assert Seat.objects.get(key="p1").misses == 1
    assert "Move by the GM" in words(party.browser("p2").get(f"{party.url}rulings/"))
    browser.post(f"{party.url}rulings/view-as/", {"seat": "p1", "_back": "1"})
    assert "You are viewing" not in words(browser.get(party.url))


@pytest.mark.parametrize("now", ["p2", ""])
def test_a_form_left_open_from_another_seat_is_not_played(party, now):
    browser = view_as(party, "p1")
    sent = stake_form(party, browser, "p1")
    view_as(party, now)
    assert (browser.post(party.url, sent).status_code, party.campaign.seq) == (409, 1)


def test_a_secret_decision_or_a_free_action_is_journalled_without_its_seat(party):
    to_a_secret_tip(party, "p1")
    seq = party.campaign.seq
    move_for(party, "p1", Move(verb="give", args={"to": "p2", "coins": 1}))
    move_for(party, "p1", Move(verb="tip", args={"coins": 2}))
    assert told(party, "p3", seq)[:2] == ["The GM made a move for a player."] * 2
    assert "What was played for Ann: Tip the dealer." in told(party, "p1", seq)


def test_only_a_gm_who_sees_all_moves_for_a_seat(party):
    add_co_gm(party)
    playing = Party("wager", 2, gm_plays=True)
    for where, by in [(party, "p1"), (playing, "gm")]:
        with pytest.raises(PromptClosed):
            move_for(where, "p2", by=by)
        view_as(where, "p2", by)
        assert where.visit(by).member.viewing_as == ""
    assert move_for(party, "p2", by="co") == 2


def test_viewing_as_a_seat_shows_none_of_its_talk_settings_or_letters_nor_a_blind_order(db):
    one = Party("wager", 2, blind=True)
    other = Party("wager", 2, blind=True, like=one)
    for party, odd in [(one, 3), (other, 4)]:
        party.play("p1", "stake", on={"odd": odd})
        visit = party.visit("p1")
        posting.post(threads.thread_for(visit, threads.between(visit, ["p2"])), visit.person, f"Pst {odd}", None)
        Seat.objects.filter(campaign=party.id, key="p1").update(standing_orders=f"stake even {odd}")
        view_as(party, "p1")
    seen = [everything_seen(party, "gm", most=12) for party in (one, other)]
    assert {f"/campaigns/ID/{page}/" for page in ("talk", "journal", "manage")} <= set(seen[0])
    assert_same_sight(*seen, "gm")


def test_a_gm_who_plays_has_the_bot_move_unseen_and_never_over_an_order(db):
    party = Party("wager", 3, gm_plays=True)
    own, bob, cleo = (party.ask(seat).prompt for seat in ("p1", "p2", "p3"))
    party.play("p3", "stake", on={"odd": 1})
    assert "The move is made" in stand_in(party, prompt=bob, by="bot")
    for refused in (bob, cleo, own):
        assert "no longer waits" in stand_in(party, prompt=refused, by="default")
    assert [sum(party.ask(seat).order.move["on"].values()) for seat in ("p2", "p3")] == [3, 1]
    assert told(party, "p1") == ["The GM had the bot or the default move for Bob: Stakes."]


def test_a_gm_who_plays_gets_past_a_secret_decision_without_learning_whose(db):
    party = Party("wager", 3, gm_plays=True)
    assert "isn’t held up" in stand_in(party, seq=party.campaign.seq)
    to_a_secret_tip(party, "p2")
    page = party.browser("gm").get(f"{party.url}rulings/")
    assert "Tip the dealer" not in page.text
    assert "no longer waits" in stand_in(party, prompt=party.ask("p2").prompt)
    sent, seq = form_values(page.text, "stand-in-unseen"), party.campaign.seq
    assert ["The move is made" in stand_in(party, **sent) for _ in range(2)] == [True, False]
    assert (party.campaign.phase, coins(party)) == ("Round 2", [10, 11, 10])
    assert told(party, "p1", seq)[0] == "The GM had the bot or the default move for a player."


def test_a_decision_with_no_default_says_so(party):
    to_a_secret_tip(party, "p2")
    assert "has no default" in stand_in(party, prompt=party.ask("p2").prompt, by="default")


def test_against_bots_the_way_to_a_ruling_is_on_the_manage_page_alone(db):
    party = Party("wager", bots=2, gm_plays=True)
    party.add_spectator()
    tab, gm = f'href="{party.url}rulings/', party.browser("gm")
    assert [tab in party.browser(seat).get(f"{party.url}rules/").text for seat in ("gm", "public")] == [False, True]
    manage = words(gm.get(f"{party.url}manage/"))
    assert ("Make a ruling" in manage, "Move for a seat" in manage) == (True, False)
