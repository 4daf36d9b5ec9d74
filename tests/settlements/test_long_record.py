"""The public record and its pages, once people have left the state (BH10)."""

import re

import pytest

from campaigns import record
from houserules.changing import change_tables
from rulings.ruling import make_ruling
from settlements import views
from settlements.models import Character
from settlements.rules import retirement
from settlements.rules.options import Options
from tabletop.offers import Move
from tests.archives.files import exported, regnal
from tests.frozen.releases import RELEASES, read_json
from tests.frozen.test_servers import Restored
from tests.harness.party import Party

pytestmark = [pytest.mark.django_db, pytest.mark.rule("BH10")]


def play_to_round(party, number):
    party.play_on(until=lambda: party.game.table.state.realm.round == number)


def linked(page):
    return set(re.findall(r'characters/([^/"]+)/', page))


@pytest.mark.slow
def test_the_retired_and_the_forgotten_keep_their_pages_and_their_place_in_the_tree(monkeypatch, tmp_path):
    monkeypatch.setattr(retirement, "LATEST_RETIRED", 1)
    party = Party("blood-royale", 2, options=Options(rounds=3))
    change_tables(party.id, party.gm, lambda tables: tables["dynasty"].update(court_size=1, house_size=1, heirs=1))
    play_to_round(party, 1)
    court = party.game.table.state.realm.courts_of("p1")[0]
    for name in ("Ivo", "Odo", "Ugo", "Udo", "Ino"):
        newcomer = Move(verb="newcomer", args={"court": court.key, "name": name, "sex": "male", "age": 0})
        adoption = Move(verb="parents", args={"who": name.lower(), "parent": court.members[3]})
        for move in (newcomer, adoption):
            make_ruling(party.id, party.gm, [move], "A foundling.")
    ann = party.browser("p1")
    assert ann.get(f"{party.url}families/p1/").text.count('<span class="tag">May retire') == 5

    play_to_round(party, 2)
    realm = party.game.table.state.realm
    forgotten = Character.objects.filter(seat="p1").exclude(key__in=realm.everyone())[0]
    assert (forgotten.retired, forgotten.died) == (1305, None)
    page = ann.get(f"{party.url}characters/{forgotten.key}/").text
    assert ("b. 1300, retired 1305" in page, "for a private life" in page) == (True, True)
    assert forgotten.key in linked(ann.get(f"{party.url}characters/{court.members[3]}/").text)
    assert forgotten.key in linked(ann.get(f"{party.url}families/p1/").text)

    recalled = list(realm.retired)[-1]
    make_ruling(party.id, party.gm, [Move(verb="revive", args={"who": recalled, "court": court.key})], "Recalled.")
    columns = Character.objects.order_by("key").values_list("key", "retired")
    rows = list(columns)
    record.rebuild(party.campaign)
    assert (list(columns.all()), dict(rows)[recalled]) == (rows, None)
    party.play_on()
    assert regnal("verify", exported(party, tmp_path), "--json")["unmatched"] == []


def test_a_large_tree_and_long_annals_come_in_pages_that_leave_nothing_out(monkeypatch):
    party = Party("blood-royale", 2)
    play_to_round(party, 2)
    ann = party.browser("p1")
    annals = f"{party.url}settlements/{next(iter(party.game.table.state.realm.settlements))}/"

    def events(url):
        return ann.get(url).text.partition('id="annals-title"')[2].count("<li")

    def tree(number):
        page = ann.get(f"{party.url}families/p1/?page={number}").text
        return linked(page.partition('class="family-tree"')[2].partition("</svg>")[0])

    all_events, whole_tree = events(annals), tree(1)
    monkeypatch.setattr(views, "PEOPLE_A_TREE", 3)
    monkeypatch.setattr(views, "ANNALS_A_PAGE", 3)
    pages = ann.get(annals).context["annals"].paginator.page_range
    assert events(annals) < all_events == sum(events(f"{annals}?page={number}") for number in pages)
    assert tree(1) < whole_tree == tree(1) | tree(2) | tree(3)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_campaign_from_before_the_rule_has_it_off_until_its_gm_turns_it_on(tmp_path):
    release = RELEASES[0]
    regnal("restore", release / "server.backup")
    (described,) = [each for each in read_json(release / "campaigns.json.xz") if each["ruleset"] == "blood-royale"]
    party = Restored(described)
    party.browser("gm").post(f"{party.url}manage/resume/")
    assert party.game.table.tables.dynasty.court_size == 0
    change_tables(party.id, party.people["gm"], lambda tables: tables["dynasty"].update(court_size=1, house_size=1))
    party.play_on()
    assert party.game.table.tables.dynasty.court_size == 1
    assert regnal("verify", exported(party, tmp_path), "--json")["unmatched"] == []
