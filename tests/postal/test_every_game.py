"""No game has mail code of its own, so each is tried through the same letters."""

import email
import re
from random import Random

import pytest
from django.db import transaction
from django.test import Client

from campaigns.change import locked
from campaigns.games import all_games
from campaigns.models import Job
from campaigns.notices import notify
from postal.models import Subscription
from postal.replies import Outcome, receive
from tabletop.commands import write_command
from tabletop.selfplay import Playout, random_move
from tests.harness.party import Party
from tests.tabletop.round_trip import assert_offers_round_trip, assert_round_trip

pytestmark = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)

TRIES_OF_EACH_KIND = 3
MOST_REPLIES = 3


@pytest.mark.slow
def test_any_legal_move_written_as_a_command_reads_back_as_itself(game):
    tried, rng = {}, Random(3)

    def try_offers(played):
        for seat in {prompt.seat for prompt in played.prompts() if prompt.awaited}:
            asks = played.asks(seat)
            offers = [offer for ask in asks for offer in ask.offers]
            kind = tuple(sorted({(ask.step, offer.verb) for ask in asks for offer in ask.offers}))
            if any(tried.get(each, 0) < TRIES_OF_EACH_KIND for each in kind):
                tried.update({each: tried.get(each, 0) + 1 for each in kind})
                assert assert_offers_round_trip(offers, seed=rng.random(), samples=2)
                move = played.suggest(asks[0]) or random_move(played, asks[0], rng)
                assert_round_trip(asks[0].offer(move.verb), move, offers)

    Playout(game.rules, seed=3, players=game.rules.usual_players, random=True, checks=False, watch=try_offers).play()
    assert tried


@pytest.mark.slow
def test_a_seat_is_played_by_sending_back_each_letters_own_example(game, office, monkeypatch):
    party = Party(game.key, 2)
    Subscription.objects.create(campaign=party.campaign, person=party.people["p2"], stopped=True)

    def letters():
        return [letter for letter in office.collect() if letter.to == party.people["p1"].email]

    party.play_on(but=["p1"])
    (letter,) = letters()
    assert Client().get(letter.decision).status_code == 200
    pictures = [each for each in letter.mail.walk() if each.get_content_type() == "image/png"]
    assert len(pictures) == bool(game.rules.picture(party.visit("p1").view))
    assert all(each.get_content().startswith(b"\x89PNG") for each in pictures)
    assert all(f"cid:{each['Content-ID'][1:-1]}" in letter.html for each in pictures)
    monkeypatch.setattr("postal.pictures.as_png", lambda svg: b"")  # One is enough: drawing is slow.
    for _ in range(MOST_REPLIES):
        assert receive(letter.reply(letter.example)) == Outcome.ANSWERED, letters()[0].text
        party.play_on(but=["p1"])
        if party.campaign.status != "running":
            break
        letter = letters()[-1]
        if letter.about != "turn":  # The decision was open beside the one just made, and gets no second letter.
            receive(letter.reply("status"))
            (letter,) = letters()


def without_tokens(letter):
    """Everything in it but the random tokens and boundaries, and the time."""
    mail = email.message_from_bytes(letter.raw)
    heads = [f"{name}: {value}" for name, value in mail.items() if name not in ("Date", "Content-Type")]
    bodies = [each.get_payload(decode=True).decode("latin-1") for each in mail.walk() if not each.is_multipart()]
    return re.sub(r"[a-z2-7]{24,32}|/decide/[^\s\"]+|<\d[\d.]+@example\.org>", "…", "\n".join(heads + bodies))


@pytest.mark.slow
def test_a_rivals_sealed_order_leaves_no_trace_in_a_players_letters(game, office, monkeypatch):
    monkeypatch.setattr("postal.rendering.from_now", lambda moment: "soon")
    # The picture's source is compared: it holds all that the image does, and drawing is slow.
    monkeypatch.setattr("postal.pictures.as_png", str.encode)
    party, rng = Party(game.key, 2), Random(1)
    party.add_spectator()
    found = []

    def two_orders():
        played = party.game
        for prompt in played.prompts():
            if prompt.window and prompt.awaited and prompt.seat == "p2":
                ask = played.ask(prompt.id)
                moves = {move.model_dump_json(): move for move in (random_move(played, ask, rng) for _ in range(8))}
                found[:] = [(ask, move) for move in moves.values()][:2]
        return len(found) == 2

    party.play_on(until=two_orders)
    Job.objects.filter(kind="notice").delete()
    seen = []
    for ask, move in found:
        with transaction.atomic():
            party.submit("p2", ask.prompt, move)
            with locked(party.id) as draft:
                notify(draft, party.people["p1"].pk, "briefing")
            letters = office.collect()
            briefing = next(each for each in letters if each.about == "briefing")
            for text in ("status", "help", "nonsense"):
                receive(briefing.reply(text))
            letters += office.collect()
            by_reader = {
                seat: [without_tokens(each) for each in letters if each.to == person.email]
                for seat, person in party.people.items()
            }
            seen.append(by_reader)
            transaction.set_rollback(True)
    one, other = seen
    assert len(one["p1"]) >= 4
    assert (one["p1"], one["public"]) == (other["p1"], other["public"])
    assert one["p2"] != other["p2"], [write_command(ask.offer(move.verb), move) for ask, move in found]
