"""What a page shows and reads has a limit, however long an entry or the journal is, and the rest is a link away."""

import html
import re
from importlib import import_module
from urllib.parse import urljoin

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns import journal, story
from campaigns.change import locked
from campaigns.draft import CLOCK
from history.rewind import rewind
from postal import composing
from rulings import past
from rulings.ruling import make_ruling
from tabletop.events import Event
from tabletop.offers import Move
from tests.harness.party import Party
from tests.harness.secrecy import comparable

pytestmark = pytest.mark.django_db


def tell(party, *sizes, to=None, word="Line"):
    """An entry of each size, whose events are numbered throughout. Each entry is a phase."""
    number = 0
    with locked(party.id) as draft:
        for size in sizes:
            phase = f"Part {number}"
            events = [Event(text=f"{word} {each}.", phase=phase, to=to) for each in range(number, number + size)]
            draft.game.table.events += events
            draft.write(CLOCK)
            number += size


def lines_in(text):
    return [int(number) for number in re.findall(r"Line (\d+)\.", text)]


def follow(browser, url, *labels):
    """Each page that the first of these links leads to, for as long as there is one."""
    while url:
        page = browser.get(url).text
        yield page
        links = (re.search(rf'href="([^"]*)">{label}</a>', page) for label in labels)
        url = next((urljoin(url, html.unescape(link[1])) for link in links if link), None)


def test_no_page_shows_the_whole_of_a_long_entry():
    party = Party("wager")
    tell(party, 3000)
    party.play("p1", "stake", on={"odd": 1})
    gm = party.browser("gm")
    paths = {"": 10, "briefing/": 50, "journal/": 200, "journal/2/": 100 + 10, "journal/2/rewind/": 100}
    assert {path: len(lines_in(gm.get(party.url + path).text)) for path in paths} == paths


def test_every_event_is_reached_once_by_following_the_journals_links():
    party = Party("wager")
    tell(party, 150, 150, 150, 450, 3, 3)
    links = [r"Read the other \d+ events of this entry", "Later in this entry", "Later"]
    pages = [lines_in(page) for page in follow(party.browser("p1"), f"{party.url}journal/?after=0", *links)]
    assert [len(page) for page in pages] == [450, 200, 200, 50, 6]
    assert [line for page in pages for line in page] == list(range(906))


@pytest.mark.parametrize("entry", [0, 2, 3])
def test_an_entry_that_is_a_rivals_or_is_not_there_has_no_page(entry):
    party = Party("wager")
    tell(party, 500, to=["p2"])
    assert party.browser("p1").get(f"{party.url}journal/?entry={entry}").status_code == 404


def test_where_a_page_ends_says_nothing_of_a_rivals_events():
    one = Party("wager", gm_plays=True)
    other = Party("wager", like=one)
    for party, hidden in ((one, 1), (other, 2000)):
        tell(party, 5)
        tell(party, hidden, to=["p2"], word="Secret")
        tell(party, 5)
    for path in ("journal/", "journal/?after=0", "briefing/", "journal/1/rewind/", "journal/report/"):
        first, second = (comparable(party, party.browser("p1").get(party.url + path).text) for party in (one, other))
        assert first == second


def test_the_api_gives_whole_entries_and_fewer_of_the_long_ones():
    party = Party("wager")
    tell(party, 1000, 300, 300, 1)
    api, after, more, pages = party.api("p1"), 1, True, []
    while more:
        answer = api.get(f"{party.api_url}/journal?after={after}").json()
        pages.append([len(entry["events"]) for entry in answer["entries"]])
        after, more = answer["entries"][-1]["seq"], answer["more"]
    assert pages == [[1000], [300, 300], [1]]


def test_a_letter_reads_only_the_entries_that_it_tells(monkeypatch):
    party = Party("wager")
    tell(party, *[200] * 30)
    opened, open_body = [], journal.open_body
    monkeypatch.setattr(journal, "open_body", lambda *arguments: opened.append(1) or open_body(*arguments))
    blocks = composing.story(party.visit("p1"), after=0)
    assert lines_in(" ".join(line for block in blocks for line in block.items)) == list(range(5700, 6000))
    assert (blocks[1].text, len(opened)) == ("The journal has what came before", 2)


def test_a_rewinds_confirmation_says_how_far_its_list_goes():
    party = Party("wager")
    tell(party, *[1] * 210)
    gm = party.browser("gm")
    assert "goes up to entry 201, of 211" in gm.get(f"{party.url}journal/1/rewind/").text
    assert "Too much has happened" not in gm.get(f"{party.url}journal/11/rewind/").text


def test_forum_reports_offer_every_turn_a_stretch_at_a_time():
    party = Party("wager")
    tell(party, 1500, 600, 600, 5)
    ann, url, query, reports = party.browser("p1"), f"{party.url}journal/report/", {}, []
    while query is not None:
        page = ann.get(url, query).context
        turns = [value for value, _ in page["form"].fields["turn"].choices]
        reports.insert(0, lines_in(ann.get(url, query | {"turn": turns[0], "through": turns[-1]}).context["report"]))
        query = page["earlier"] and {"before": str(page["earlier"])}
    assert [len(report) for report in reports] == [500, 1000, 600, 605]
    assert [line for report in reports for line in report] == list(range(2705))


def test_the_latest_entries_are_found_without_reading_those_that_a_rewind_undid():
    party = Party("wager")
    tell(party, *[1] * 100)
    rewind(party.id, party.gm, 3, "Again.")
    visit = party.visit("p1")
    with CaptureQueriesContext(connection) as queries:
        latest, _ = visit.journal(most=6)
    assert ([passage.seq for passage in latest], len(queries)) == ([1, 2, 3, 102], 4)


@pytest.mark.slow
@settings(max_examples=8, deadline=None)
@given(st.lists(st.tuples(st.integers(1, 12), st.integers(1, 40)), min_size=1, max_size=4), st.integers(1, 50))
def test_reading_either_way_gives_the_entries_that_stand(rewinds, place):
    party = Party("wager")
    for entries, target in rewinds:
        tell(party, *[1] * entries)
        rewind(party.id, party.gm, min(target, party.campaign.seq - 1), "Again.")
    campaign = party.campaign
    standing = sorted(set(range(1, campaign.seq + 1)) - story.undone(campaign))

    def read(**where):
        return sorted(passage.seq for passage in journal.passages(campaign, ["p1"], **where))

    assert read() == standing
    assert read(before=place) + read(after=place - 1) == standing


def test_the_rulings_page_finds_its_entries_by_index_and_an_upgrade_marks_the_old_ones():
    party = Party("wager")
    make_ruling(party.id, party.gm, [Move(verb="grant", args={"to": "p3", "coins": 2})], "Fair play.")
    tell(party, 1, word='"kind":"ruling"')
    rewind(party.id, party.gm, 2, "Again.")

    def found():
        return [each.passage.seq for each in past.latest(party.visit("p1"))[0]]

    assert found() == [4, 2]
    party.campaign.entries.update(gm_stepped_in=None)
    assert found() == []
    import_module("campaigns.migrations.0005_earlier_campaigns").mark_entries(apps, None)
    assert list(party.campaign.entries.filter(gm_stepped_in=True).order_by("seq").values_list("seq")) == [(2,), (4,)]
