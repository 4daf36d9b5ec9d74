import json

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop.errors import Illegal
from tabletop.fields import Allocation, Choice, Flag, Group, Number, Option, Point, Route, Rows, Share, Subset, Text
from tabletop.offers import Move, Offer
from tabletop.sealing import salvage

COLOURS = [Option("red", "Red"), Option("blue", "Blue"), Option("gold", "Gold", barred="too dear", rule="X2")]
PLACE = Point("at", "Place", 48, 48, landmarks={"north gate": (24, 2)}, optional=True)
SHARES = [Share("a", "A", held=5), Share("b", "B", least=75, exactly=[50], required=True, rule="X3"), Share("c", "C")]
EVERYTHING = Offer(
    "do",
    "Do it",
    [
        Allocation("bids", "Bids", SHARES, 100),
        Choice("colour", "Colour", COLOURS),
        Subset("liked", "Liked", COLOURS, ordered=True),
        Flag("loud", "Loud"),
        Text("why", "Why", longest=30, optional=True),
        Route("way", "Way", PLACE, most=3),
        Group("guard", "Guard", [Number("men", "Men", 1, 9), PLACE], optional=True),
        Rows("builds", "Builds", [Choice("what", "What", COLOURS), Number("pay", "Pay", 0, 5)], most=3),
    ],
    rule="X1",
)
LEAST = {"bids": {"b": 50}, "colour": "red"}
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(["red", "north gate"]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["a", "b", "men", "at", "what", "x"]), inner),
    max_leaves=6,
)


def clean(**args):
    return EVERYTHING.clean(Move(verb="do", args=LEAST | args))


@given(st.randoms(use_true_random=False), st.floats(0, 1))
def test_any_sample_is_legal_fits_the_schema_and_is_already_clean_once_stored(rng, zeal):
    move = EVERYTHING.clean(EVERYTHING.sample(rng, zeal))
    jsonschema.validate(move.args, EVERYTHING.schema())
    assert EVERYTHING.clean(Move(verb="do", args=json.loads(json.dumps(move.args)))) == move


@settings(max_examples=150)
@given(st.sampled_from([field.name for field in EVERYTHING.fields]), JSON)
def test_any_json_at_all_is_either_cleaned_or_refused_under_a_rule(name, value):
    try:
        move, faults = clean(**{name: value}), []
    except Illegal as illegal:
        move, faults = None, illegal.faults
    assert all(fault.rule and fault.at[0] == name for fault in faults)
    assert faults or Move.model_validate_json(move.model_dump_json()) == move


@pytest.mark.parametrize(
    ("args", "field", "rule", "words"),
    [
        ({"bids": {}}, "bids.b", "X3", "B is compulsory"),
        ({"bids": {"b": 60}}, "bids.b", "X3", "50, or 75 or more, not 60"),
        ({"bids": {"b": 50, "a": 4}}, "bids.a", "X1", "can't go down"),
        ({"bids": {"b": 50, "a": 56}}, "bids", "X1", "1 more than your 100"),
        ({"bids": {"b": 50, "c": -1}}, "bids.c", "X1", "not -1"),
        ({"bids": {"b": 50, "c": True}}, "bids.c", "X1", "whole number"),
        ({"colour": "gold"}, "colour", "X2", "too dear"),
        ({"liked": ["red", "red"]}, "liked", "X1", "chosen twice"),
        ({"why": "x" * 31}, "why", "X1", "the limit is 30"),
        ({"way": [[1, 49]]}, "way", "X1", "The place 1/49 is off the table"),
        ({"builds": [{}, {"what": "red", "pay": 6}]}, "builds.1.pay", "X1", "from 0 to 5"),
        ({"colur": "red"}, "colur", "X1", "nothing called “colur”"),
    ],
)
def test_a_fault_says_what_where_and_by_which_rule(args, field, rule, words):
    with pytest.raises(Illegal) as refusal:
        clean(**args)
    (fault,) = refusal.value.faults
    assert (fault.field, fault.rule) == (field, rule)
    assert words in fault.message


def test_the_last_point_of_a_budget_can_be_spent_and_what_is_held_is_free():
    assert clean(bids={"b": 50, "a": 55})["bids"] == {"a": 55, "b": 50}


def test_text_loses_what_could_not_be_stored_or_would_break_a_header():
    assert clean(why="a\x00b\ud800\r\nBcc: c")["why"] == "ab Bcc: c"


def test_salvage_drops_only_the_offending_parts():
    rows = [{"what": "gold", "pay": 1}, {"what": "red", "pay": 2}]
    move, dropped = salvage(Move(verb="do", args=LEAST | {"builds": rows, "guard": {"men": 10}}), EVERYTHING.clean)
    assert (move["builds"], move["guard"], move["colour"]) == ([rows[1]], None, "red")
    assert [fault.field for fault in dropped] == ["builds.0.what", "guard.men"]


def test_a_half_filled_group_is_named():
    war = Group("war", "Minister of War", [Number("men", "Men", 1, 9), Number("ip", "IP", 0, 9)], optional=True)
    with pytest.raises(Illegal, match=r"^Minister of War is incomplete\. Men"):
        war.clean({"ip": 3})
    with pytest.raises(Illegal, match=r"^Men"):
        war.clean({"men": 10, "ip": 3})


def test_a_receipt_reads_a_row_as_a_sentence_with_its_details_in_brackets():
    who, where = Choice("who", "Who", [Option("ally", "Ally")]), Choice("at", "sleeps at", [Option("inn", "the inn")])
    points, name = Number("points", "Points", 1, 9, optional=True), Text("name", "Who or what", optional=True)
    rows = [{"who": "ally", "at": "inn", "points": 2, "name": "Moire"}, {"who": "ally", "name": "Dara"}]
    said = Rows("extras", "Extras", [who, where, points, name]).describe(rows)
    assert said == "Ally sleeps at the inn (points: 2, “Moire”); Ally (“Dara”)"
