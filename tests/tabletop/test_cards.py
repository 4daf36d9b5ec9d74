import copy

import pytest

from tabletop.cards import PACK, Card, Deck
from tabletop.dice import Dice


def test_every_card_comes_once_before_the_deck_is_refilled():
    deck, dice = Deck(), Dice(b"cards")
    first, second = ([deck.draw(dice, "a test").face for _ in range(52)] for _ in range(2))
    assert sorted(first) == sorted(second) == sorted(PACK)
    assert first != second
    assert [draw.bound for draw in dice.draws[:53]] == [*range(52, 0, -1), 52]


def test_a_stored_deck_says_nothing_of_the_next_card():
    deck, dice = Deck(), Dice(b"cards")
    drawn = [deck.draw(dice, "a test").face for _ in range(20)]
    stored = deck.model_dump_json()
    assert Deck.model_validate_json(stored).left == [face for face in PACK if face not in drawn]
    assert len({Deck.model_validate_json(stored).draw(Dice(bytes([n])), "next").face for n in range(20)}) > 5
    assert len(Deck().left) == 52


def test_a_held_card_stays_out_of_a_refill_until_it_is_played():
    deck, dice = Deck(), Dice(b"cards")
    held = deck.hold(dice, "a look")
    assert held.face not in [deck.draw(dice, "a test").face for _ in range(51 * 2)]
    assert deck.release(held.face, "the decision") == held
    assert held.face in [deck.draw(dice, "a test").face for _ in range(52)]


def test_a_card_is_its_rank_and_shows_its_face():
    assert (Card("A♣"), Card("10♥"), Card("K♠")) == (1, 10, 13)
    assert (Card("10♥").red, Card("K♠").red) == (True, False)
    shown = copy.deepcopy(Card("K♠", "the treaty")).shown()
    assert (shown.kind, shown.faces, shown.why) == ("card", ["K♠"], "the treaty")
    with pytest.raises(ValueError, match="isn't a playing card"):
        Card("1♠")
