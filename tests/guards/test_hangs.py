"""A parser's work grows with its input's length, and not with its square.

Work is counted in calls. That misses what a regular expression does inside one, so `benchmarks.hangs` also times them.
"""

import cProfile
from contextlib import suppress
from itertools import count

import pytest

from auctions.bid_sheets.faults import SheetRefused
from auctions.bid_sheets.resolving import resolve_sheet
from campaigns import games
from campaigns.lobby import Refused
from houserules.set_files import read_set
from postal.reading import MessageRefused, read_message
from prose.html import page_html
from prose.text import plain_text
from tabletop.commands import read_commands
from tabletop.spreadsheets import read_worksheets
from tabletop.table_import import read_pasted_tables
from tabletop.text_files import Unreadable
from talk import writing
from tests.guards.test_fuzz import positions
from tests.postal.raw_mail import mail

RUNS = [" ", "\n", "1", "1-", "1,", "a ", '"', "(", "[", "<", "> ", "|", "*_", "&#", "d6+", "=?", "@a.", "<b>", "On "]
UNCACHED = count()


def commands(text):
    _, ask, offer = positions("throne-war")[0]
    read_commands(f"{offer.verb} {text}", ask.offers)


PARSERS = {
    "commands": commands,
    "plain mail": lambda text: read_message(mail(text)),
    "HTML mail": lambda text: read_message(mail(text, "text/html")),
    "headers": lambda text: read_message(mail("x", To=(line := text.replace("\n", "\n ")), From=line, Subject=line)),
    "bid sheet": lambda text: resolve_sheet(read_worksheets(f"Player,Psyche\nAnn,1\nBob,{text}".encode())),
    "roll table": lambda text: read_pasted_tables(f"1 Rain\n2{text}"),
    "table's heading": lambda text: read_pasted_tables(f"# A{text}\n1 Rain\n2 Sun"),
    "house rules": lambda text: read_set(text.encode(), games.hosted("fandonia").rules),
    "Markdown": lambda text: (page_html(f"{text} {next(UNCACHED)}"), plain_text(text)),
    "talk": lambda text: writing.rolls_asked(writing.tidy(f"/roll {text}")),
}


def feed(name, run, length):
    with suppress(Refused, MessageRefused, SheetRefused, Unreadable):
        PARSERS[name](run * (length // len(run)) + "!")


def calls(name, run, length):
    with cProfile.Profile() as profile:
        feed(name, run, length)
    return sum(function.callcount for function in profile.getstats())


@pytest.mark.parametrize("name", PARSERS)
def test_eight_times_the_input_is_nothing_like_64_times_the_work(name):
    feed(name, "a", 10)
    counts = {run: (calls(name, run, 150), calls(name, run, 1200)) for run in RUNS}
    assert {run: (short, long) for run, (short, long) in counts.items() if long > 16 * short} == {}


def test_the_count_finds_a_parser_that_goes_back_over_its_input(monkeypatch):
    monkeypatch.setitem(PARSERS, "slow", lambda text: [each.isspace() for at in range(len(text)) for each in text[at:]])
    assert calls("slow", " ", 200) > 16 * calls("slow", " ", 25)
