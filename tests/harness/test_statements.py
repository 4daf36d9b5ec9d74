"""What the run on PostgreSQL leaves out."""

import json
from collections import namedtuple

import pytest

from tests.harness import statements
from tests.harness.party import new_person
from tests.harness.statements import Sent, notes_of, noting, repeats_among

Item = namedtuple("Item", "name path", defaults=[statements.ROOT / "test_it.py"])
FIND, ADD = 'SELECT 1 FROM "t" WHERE "a" IN ({})', 'INSERT INTO "t" ("a", "b") VALUES (%s, %s), (%s, %s)'


@pytest.fixture
def left_out(tmp_path, monkeypatch):
    """Each test sends one statement, and is slower than the one before. Gives the places of the repeats."""
    monkeypatch.setattr(statements, "NOTES", tmp_path)

    def choose(*sendings, is_kept=lambda test: False):
        tests = [Item(at) for at in range(len(sendings))]
        for test, sending in zip(tests, sendings, strict=True):
            (sent := Sent()).note(*sending)
            notes_of(test).write_text(json.dumps(sent.notes(seconds=test.name)))
        return sorted(test.name for test in repeats_among([*tests, Item("never run")], is_kept))

    return choose


def test_the_quickest_of_those_that_send_the_same_statement_stays_unless_another_is_kept_anyway(left_out):
    same = [("a.py:1", FIND.format(", ".join(["%s"] * count)), ["x"] * count) for count in (1, 2, 3)]
    assert left_out(*same) == [1, 2]
    assert left_out(*same, is_kept=lambda test: test.name == 2) == [0, 1]


@pytest.mark.parametrize(("line", "value"), [(2, "x"), (1, "x\0"), (1, "é"), (1, 2**31)])
def test_another_line_or_an_odd_value_is_no_repeat(left_out, line, value):
    assert 1 not in left_out(("a.py:1", FIND.format("%s"), ["x"]), (f"a.py:{line}", FIND.format("%s"), [value]))


def test_the_longest_text_that_is_written_to_each_column_stays(left_out):
    rows = [["x", "x", "x", "x"], ["x", "x", "longest", "x"], ["x", "long", "x", "x"], ["xx", "xx", "xx", "xx"]]
    assert left_out(*(("a.py:1", ADD, values) for values in rows)) == [0, 3]


def test_what_regnal_sends_is_noted_with_its_line_and_what_a_test_sends_is_not(db):
    with noting() as sent:
        person = new_person("Ann")
        type(person).objects.filter(name__endswith="nn").exists()
    assert {sender.partition(":")[0] for sender, _, _ in sent.statements} == {"accounts/models.py"}
    assert sent.sizes["accounts_person.name"] == 3
