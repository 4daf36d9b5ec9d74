import hashlib
import hmac
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from tabletop.dice import Dice, draw
from tabletop.testing import Sitting
from tests.tabletop.wager import WAGER


@given(st.binary(), st.integers(0, 10**6), st.integers(1, 10**6))
def test_a_draw_is_the_hmac_of_its_number(secret, number, bound):
    digest = hmac.new(secret, str(number).encode(), hashlib.sha256).hexdigest()
    assert draw(secret, number, bound) == int(digest, 16) % bound


def test_a_bound_that_does_not_divide_the_range_favours_no_values():
    # Taken modulo this bound, the lowest third of the values would come up half the time.
    bound = 3 << 254
    thirds = Counter(draw(b"secret", number, bound) * 3 // bound for number in range(3000))
    assert all(900 < thirds[third] < 1100 for third in range(3))


def test_dice_that_are_put_away_go_on_where_they_stopped():
    whole, first = Dice(b"secret"), Dice(b"secret")
    values = [first.below(100, "") for _ in range(3)]
    second = Dice(b"secret", first.count)
    assert values + [second.below(100, "") for _ in range(3)] == [whole.below(100, "") for _ in range(6)]


def test_views_offers_receipts_and_bots_draw_nothing():
    table = Sitting(WAGER, 2)
    ask = table.ask("p1")
    table.game.play(ask.prompt, table.game.suggest(ask))
    assert table.game.suggest(ask) == table.game.suggest(ask)
    assert table.dice.count == 0
