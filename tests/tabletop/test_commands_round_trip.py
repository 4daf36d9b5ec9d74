from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop.commands import read_commands, write_command
from tabletop.fields import Allocation, Choice, Flag, Group, Number, Option, Point, Route, Rows, Share, Subset, Text
from tabletop.offers import Move, Offer
from tests.tabletop.round_trip import assert_offers_round_trip, assert_round_trip

AWKWARD = [
    "a", "b", "ab", "a b", "a-b", "a_b", "A", "to", "then", "and", "the", "no", "yes", "none", "final", "end", "help",
    "status", "thanks", "i", "1", "2", "12", "1 2", "1.2", "-1", "3,4", "c4", "c", "wall", "wall 2", "walls", "Éire",
    "eire", "O'Neill", "Smith, John", "Tower (old)", "x/y", "a;b", '"q"', "'", "(", "?", ">", "--", "+", "=", "王",
    "🐉", "back\\slash", "two  spaces", "north", "north gate", "gate", "points",
    "a very long name that goes on and on and will surely have to be wrapped somewhere",
]  # fmt: skip
ORDINARY = ["psyche", "strength", "north_gate", "old-mill", "unit 7", "harbour", "granary", "tax", "levy", "c4", "d12"]


def named(rng, pool, most):
    return [(key, rng.choice([key.title(), rng.choice(pool)])) for key in rng.sample(pool, rng.randint(1, most))]


def some_field(rng, pool, name, label, depth):
    options = [Option(key, title) for key, title in named(rng, pool, 6)]
    optional = rng.random() < 0.5
    point = Point(name, label, 48, 36, landmarks={each.key: (at * 3, 2.5) for at, each in enumerate(options)})
    kinds = [
        lambda: Choice(name, label, options, optional=optional),
        lambda: Subset(name, label, options, ordered=optional),
        lambda: Flag(name, label),
        lambda: Number(name, label, -5, rng.choice([5, 2000]), optional=optional),
        lambda: Allocation(name, label, [Share(each.key, each.label) for each in options], 300),
        lambda: Text(name, label, prose=rng.random() < 0.5, optional=optional),
        lambda: point,
        lambda: Route(name, label, point if optional else Choice(name, label, options)),
        lambda: Group(name, label, some_fields(rng, pool, depth + 1), optional=optional),
        lambda: Rows(name, label, some_fields(rng, pool, depth + 1), most=3),
    ]
    return rng.choice(kinds if depth < 2 else kinds[:-2])()


def some_fields(rng, pool, depth=0):
    return [some_field(rng, pool, name, label, depth) for name, label in named(rng, pool, 4)]


def some_offers(seed, pool):
    rng = Random(seed)
    return [Offer(verb, label, some_fields(rng, pool)) for verb, label in named(rng, pool, 3)]


@pytest.mark.slow
@pytest.mark.parametrize("pool", [AWKWARD, ORDINARY], ids=["awkward", "ordinary"])
def test_any_sampled_move_of_any_offer_reads_back_as_itself(pool):
    assert sum(assert_offers_round_trip(some_offers(seed, pool), seed) for seed in range(30)) > 150


PIECES = st.sampled_from(
    [*"\n \t\\\"“”'’->—;)", "\n\n", "\nend\n", "\npass\n", "well-known", "word " * 9, "x" * 90, "\\n"]
)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(PIECES | st.text(max_size=8), max_size=30).map("".join), st.booleans())
def test_any_text_reads_back_as_itself(text, prose):
    offer = Offer("write", "Write", [Text("entry", "Entry", prose=prose, optional=True), Flag("public", "Public")])
    assert_round_trip(offer, Move(verb="write", args={"entry": text, "public": True}), [Offer("pass", "Pass")])


def test_the_longest_prose_reads_back_as_itself():
    offer = Offer("write", "Write", [Text("entry", "Entry", prose=True)])
    text = ('"Hold," she said — and we held.\n  It rained.\n\n' * 500)[:20_000]
    assert_round_trip(offer, Move(verb="write", args={"entry": text}))


SCRAPS = st.sampled_from([*AWKWARD, *"\n\n\n,;:()\"'/", "\n\n", "9" * 5000, "1,000", "\x00", "\ud800"])


@pytest.mark.slow
@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.integers(0, 10_000), st.lists(st.tuples(st.integers(0, 60), SCRAPS | st.text(max_size=3)), max_size=6))
def test_a_mangled_command_never_raises_and_any_suggestion_is_valid(seed, damage):
    offers = some_offers(seed, AWKWARD if seed % 2 else ORDINARY)
    words = write_command(offers[0], offers[0].sample(Random(seed))).split(" ")
    for place, scrap in damage:
        place %= len(words)
        words[place : place + place % 2] = [scrap]
    for problem in read_commands(" ".join(words), offers).problems:
        assert str(problem).encode()
        assert not read_commands(problem.suggestion, offers).problems
