"""Notes the SQL that each test makes Regnal send to SQLite, so that the run on PostgreSQL can leave out repeats."""

import hashlib
import json
import re
import sys
import time
from collections import Counter
from contextlib import contextmanager
from functools import cache, lru_cache

import pytest
from django.conf import settings
from django.db.backends.utils import CursorWrapper

from tests.harness.blank_database import ROOT

NOTES = ROOT / ".pytest_cache" / "statements"
INSERT = re.compile(r'INSERT [A-Z ]*INTO "(\w+)" \((.*?)\)')
UPDATE = re.compile(r'UPDATE "(\w+)" SET ((?:"\w+" = (?:%s|NULL),? )+)')
LONGER_THAN_ANY_LIMIT = 3000


@lru_cache(maxsize=4096)
def shape_of(sql):
    """The same for statements that differ only in their numbers, or in the lengths of their lists."""
    sql = re.sub(r'\b\d+\b|"s\d+_x\d+"', "0", sql)
    sql = re.sub(r"%s(, %s)+", "%s", sql)
    return re.sub(r"(, \(%s\))+", "", sql)


@lru_cache(maxsize=4096)
def columns_written(sql):
    if insert := INSERT.match(sql):
        return [f"{insert[1]}.{column}" for column in re.findall(r'"(\w+)"', insert[2])] * sql.count("(%s")
    if update := UPDATE.match(sql):
        return [f"{update[1]}.{column}" for column in re.findall(r'"(\w+)" = %s', update[2])]
    return []


@cache
def _is_ours(filename):
    return filename.startswith(f"{ROOT}/") and "site-packages" not in filename


def _sender():
    """SQLite is never sent FOR UPDATE, so the same words from two lines may be two statements on PostgreSQL."""
    frame = sys._getframe(2)
    while frame and not _is_ours(frame.f_code.co_filename):
        frame = frame.f_back
    return f"{frame.f_code.co_filename.removeprefix(f'{ROOT}/')}:{frame.f_lineno}" if frame else ""


class Sent:
    """Each statement, each oddity of its values, and the size of the largest value written to each column."""

    def __init__(self):
        self.statements, self.sizes = set(), Counter()

    def note(self, sender, sql, values):
        shape = shape_of(sql)
        self.statements.add((sender, shape, ""))
        for value in values:
            if type(value) is int and abs(value) >= 2**31:
                self.statements.add((sender, shape, "a huge number"))
            elif isinstance(value, str):
                if "\0" in value or "\\u0000" in value:
                    self.statements.add((sender, shape, "a NUL"))
                if not value.isascii() and sql.startswith("SELECT"):
                    self.statements.add((sender, shape, "not ASCII"))
        for column, value in zip(columns_written(sql), values, strict=False):
            if isinstance(value, str):
                self.sizes[column] = max(self.sizes[column], min(len(value), LONGER_THAN_ANY_LIMIT))
            elif type(value) is int and abs(value) >= 2**15:
                self.sizes[column] = max(self.sizes[column], value.bit_length())

    def notes(self, seconds):
        digests = [hashlib.sha256(repr(each).encode()).hexdigest()[:12] for each in list(self.statements)]
        return {"seconds": seconds, "statements": digests, "sizes": dict(self.sizes)}


def notes_of(test):
    name = f"{test.path.relative_to(ROOT)}::{test.name}"
    return NOTES / f"{hashlib.sha256(name.encode()).hexdigest()[:24]}.json"


def uses_database(test):
    named = test.get_closest_marker("django_db") or {"db", "transactional_db"} & set(test.fixturenames)
    return bool(named) and not test.get_closest_marker("browser")


@contextmanager
def noting():
    sent, execute = Sent(), CursorWrapper._execute_with_wrappers

    def note(cursor, sql, params, many, executor):
        sender = _sender()
        if not sender.startswith("tests/"):
            sent.note(sender, sql, () if many else params or ())
        try:
            return execute(cursor, sql, params, many, executor)
        except Exception:
            sent.statements.add((sender, shape_of(sql), "it failed"))  # That ends a transaction on PostgreSQL.
            raise

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(CursorWrapper, "_execute_with_wrappers", note)
        yield sent


@pytest.fixture(autouse=True)
def keeping_notes(request):
    if settings.ON_POSTGRES or not uses_database(request.node):
        yield
        return
    start = time.process_time()
    with noting() as sent:
        yield
    NOTES.mkdir(parents=True, exist_ok=True)
    notes_of(request.node).write_text(json.dumps(sent.notes(time.process_time() - start)))


def repeats_among(tests, is_kept):
    """Those that send nothing that the rest don't, slowest first. A test that has no notes is no repeat."""
    notes = {test: json.loads(notes_of(test).read_text()) for test in tests if notes_of(test).exists()}
    largest = Counter()
    for each in notes.values():
        largest |= Counter(each["sizes"])
    sent = {
        test: {*each["statements"], *(column for column, size in each["sizes"].items() if size == largest[column])}
        for test, each in notes.items()
    }
    senders, repeats = Counter(each for things in sent.values() for each in things), set()
    for test in sorted(notes, key=lambda test: -notes[test]["seconds"]):
        if not is_kept(test) and all(senders[each] > 1 for each in sent[test]):
            senders.subtract(sent[test])
            repeats.add(test)
    return repeats
