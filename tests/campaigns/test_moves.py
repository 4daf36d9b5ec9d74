import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import connection

from campaigns import advance, change, entry_columns, journal, push, record
from campaigns.models import Entry, Job
from campaigns.moves import submit
from tabletop.dice import draw
from tabletop.errors import Illegal, PromptClosed
from tabletop.offers import Move
from tests.harness.party import SECRET, Party


def stake(**on):
    return Move(verb="stake", args={"on": on})


def at_once(*deeds):
    line = threading.Barrier(len(deeds))

    def run(deed):
        line.wait()
        try:
            return deed()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(deeds)) as pool:
        return list(pool.map(run, deeds))


def bodies(party):
    return [journal.open_body(party.campaign, entry.body) for entry in party.campaign.entries.order_by("seq")]


def rolls(party):
    return [event for body in bodies(party) for event in body.events if event.kind == "rolled"]


def test_twelve_orders_at_once_are_all_kept_and_the_round_resolves_once(transactional_db):
    party = Party("wager", 12)
    seats = [f"p{number}" for number in range(1, 13)]
    seqs = at_once(*(lambda seat=seat: party.submit(seat, f"{seat}-2", stake(odd=2, even=1)) for seat in seats))
    assert sorted(seqs) == list(range(2, 14))
    job = Job.objects.get(kind="advance")
    at_once(*[lambda: advance.advance(job)] * 3)
    (roll,) = rolls(party)
    assert set(party.game.table.state.coins.values()) == {11 if roll.data["face"] % 2 else 9}


@pytest.mark.parametrize("attempt", range(5))
def test_an_edit_racing_two_resolvers_is_wholly_in_or_refused(transactional_db, attempt):
    party = Party("wager", 2)
    party.play("p1", "stake", on={"odd": 1})
    party.play("p2", "stake")
    job = Job.objects.get(kind="advance")

    def edit():
        with suppress(PromptClosed):
            return party.submit("p1", "p1-2", stake(odd=5))

    accepted, *_ = at_once(edit, lambda: advance.advance(job), lambda: advance.advance(job))
    assert len(rolls(party)) == 1
    assert abs(party.game.table.state.coins["p1"] - 10) == (5 if accepted else 1)


def test_a_resolution_worked_out_before_an_edit_is_thrown_away_and_done_again(db):
    party = Party("wager", 2)
    party.play("p1", "stake", on={"odd": 1})
    party.play("p2", "stake")
    edits = [stake(odd=amount) for amount in (5, 4)]

    def resolve(draft):
        draft.game.close(draft.game.windows()[0].id)
        draft.write(advance.CLOCK)
        if edits:
            party.submit("p1", "p1-2", edits.pop())

    change.change(party.id, resolve)
    assert (len(rolls(party)), party.campaign.draws) == (1, 1)
    assert abs(party.game.table.state.coins["p1"] - 10) == 5


def test_the_same_request_sent_twice_at_once_acts_once(transactional_db):
    party = Party("wager")
    gift = Move(verb="give", args={"to": "p2", "coins": 1})
    assert at_once(*[lambda: party.submit("p1", "p1-1", gift, key="gift")] * 4) == [2] * 4
    assert party.game.table.state.coins["p1"] == 9


def test_a_request_repeated_after_a_later_order_or_after_the_end_acts_once(db):
    party = Party("wager", 2)
    first = party.submit("p1", "p1-2", stake(odd=1), key="first")
    party.submit("p1", "p1-2", stake(odd=2), key="second")
    assert party.submit("p1", "p1-2", stake(odd=1), key="first") == first
    assert party.ask("p1").order.lines == ["Stakes: Odd 2"]
    assert party.submit("p2", "p2-2", stake(), key="first") != first, "A key is its sender's own."
    party.play_on()
    seq = party.campaign.seq
    assert party.submit("p1", "p1-2", stake(odd=1), key="first") == first
    with pytest.raises(PromptClosed):
        party.submit("p1", "p1-2", stake(odd=1), key="third")
    assert (party.campaign.status, party.campaign.seq) == ("finished", seq)


def test_a_second_click_does_not_become_the_next_rounds_order(db):
    party = Party("wager", 2)
    ann, form = party.browser("p1"), {"_prompt": "p1-2", "_verb": "stake", "_key": "nonce"}
    party.play("p2", "stake")
    assert ann.post(party.url, form).status_code == 302
    party.run_jobs()
    assert ann.post(party.url, form).status_code == 302
    assert (party.campaign.phase, party.ask("p1").order) == ("Round 2", None)
    late = ann.post(party.url, form | {"on.odd": "4321"})
    assert late.status_code == 409
    assert "<li>4321</li>" in late.text


def test_several_moves_are_played_whole_or_not_at_all(db):
    party = Party("wager")
    moves = [("p1-1", Move(verb="give", args={"to": "p2", "coins": 9})), ("p1-2", stake(odd=2))]
    with pytest.raises(Illegal):
        submit(party.id, party.people["p1"], moves, key=None, route="mail")
    assert (party.campaign.seq, party.game.table.state.coins["p1"]) == (1, 10)


def test_a_move_that_cannot_be_saved_is_neither_kept_nor_announced(transactional_db, monkeypatch):
    party, announced = Party("wager"), []
    monkeypatch.setattr(push, "announce", lambda *news: announced.append(connection.in_atomic_block))
    party.play("p1", "stake")
    jobs = list(Job.objects.values())
    monkeypatch.setattr(record, "write", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        party.play("p2", "stake")
    assert announced == [False]
    assert (party.campaign.seq, Entry.objects.count(), list(Job.objects.values())) == (2, 2, jobs)


def test_the_journal_is_a_chain_that_holds_who_moved_and_every_draw(db):
    party = Party("wager", bots=1)
    party.play_on()
    head = ""
    for entry in party.campaign.entries.order_by("seq"):
        head = entry_columns.chain(head, entry.body, entry_columns.state_of(entry))
        assert entry.hash == head
    assert party.campaign.head == head
    draws = [each for body in bodies(party) for each in body.draws]
    assert [(each.number, each.value) for each in draws] == [(n, draw(bytes.fromhex(SECRET), n, 6)) for n in (0, 1)]
    assert {(body.route, body.actor) for body in bodies(party) if body.seat in ("p1", "p3")} == {
        ("api", str(party.people["p1"].pk)),
        ("bot", ""),
    }


@pytest.mark.parametrize("button", [{}, {"_more": "1"}, {"_suggest": "1"}])
def test_what_was_typed_is_shown_when_its_offer_has_gone(db, button):
    party = Party("wager")
    party.play("p1", "give", to="p2", coins=10)
    late = party.browser("p1").post(party.url, {"_prompt": "p1-1", "_verb": "give", "coins": "4321", **button})
    assert (late.status_code, "<li>4321</li>" in late.text) == (409, True)


def test_a_tab_in_the_background_does_not_count_as_having_looked(db):
    party = Party("wager")
    party.browser("p1").get(party.url, headers={"Regnal-Live": "hidden"})
    assert party.visit("p1").member.seen == 0
    party.browser("p1").get(party.url)
    assert party.visit("p1").member.seen == 1
