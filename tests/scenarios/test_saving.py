"""Two tabs on one scenario."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scenarios.merging import Clash, merged
from scenarios.models import StoredScenario
from tests.harness.party import browser_of, new_person
from tests.scenarios.worlds import Lobby, saved, world

FIELDS = st.dictionaries(st.sampled_from("abcde"), st.integers(0, 2))


@given(FIELDS, FIELDS, FIELDS)
def test_every_change_of_both_is_kept_unless_they_differ_over_one_thing(before, mine, theirs):
    def as_list(fields):
        return [{"key": key, "value": value} for key, value in fields.items()]

    changed = [{key for key in "abcde" if each.get(key) != before.get(key)} for each in (mine, theirs)]
    lists = [as_list(each) for each in (before, mine, theirs)]
    if any(mine.get(key) != theirs.get(key) for key in changed[0] & changed[1]):
        with pytest.raises(Clash):
            merged(*lists)
        return
    wanted = {key: (mine if key in changed[0] else theirs).get(key) for key in "abcde"}
    wanted = {key: value for key, value in wanted.items() if value is not None}
    assert merged(before, mine, theirs) == wanted
    assert sorted(merged(*lists), key=lambda item: item["key"]) == as_list(wanted)


def test_a_new_order_is_kept_with_what_another_has_added():
    def keyed(keys):
        return [{"key": key} for key in keys]

    assert merged(keyed("abc"), keyed("cab"), keyed("abcd")) == keyed("cabd")
    assert merged(keyed("abc"), keyed("adbc"), keyed("bc")) == keyed("dbc")


def send(stored, person, before, after):
    changes = {"before": before, "after": after}
    return browser_of(person).post(f"{stored.get_absolute_url()}data/", changes, content_type="application/json")


def renamed(side, name):
    return {"sides": [{"key": side.key, "name": side.name}]}, {"sides": [{"key": side.key, "name": name}]}


def test_two_tabs_keep_each_others_work_and_a_clash_saves_nothing(db):
    stored = saved(gm := new_person("Gwen"))
    first, second, third = stored.scenario.sides
    for side, name in [(first, "Mercia"), (second, "Wessex"), (first, "Mercia")]:
        assert send(stored, gm, *renamed(side, name)).status_code == 200
    late = send(stored, gm, *renamed(first, "Kent"))
    assert (late.status_code, "the name of Mercia has been changed" in late.json()["detail"]) == (409, True)
    assert [side["name"] for side in late.json()["scenario"]["sides"]] == ["Mercia", "Wessex", third.name]
    wide = send(stored, gm, {"map": {"grid": stored.scenario.map.grid}}, {"map": {"grid": "p" * 101}})
    assert (wide.status_code, "101 by 1 hexes, and the limit is 100 by 100" in wide.json()["detail"]) == (422, True)


def test_a_story_that_was_overtaken_shows_both_texts_and_then_changes_only_what_was_edited(db):
    stored = saved(gm := new_person("Gwen"))
    browser, url = browser_of(gm), stored.get_absolute_url()
    opened = browser.get(url).context["form"].stored
    form = opened | {"opened": json.dumps(opened)}
    assert browser.post(url, form | {"name": "Theirs", "briefing": "Their\r\nstory"}).status_code == 302
    refused = browser.post(url, form | {"name": "Mine"})
    assert "It now reads: “Theirs”" in refused.text
    assert browser.post(url, refused.context["form"].data.dict()).status_code == 302
    now = StoredScenario.objects.get().scenario
    assert (now.name, now.briefing) == ("Mine", "Their\nstory")


def test_a_tab_that_is_left_open_changes_nothing_after_the_start(db):
    lobby = Lobby(world())
    lobby.start()
    answer = send(lobby.stored, lobby.gm, *renamed(lobby.stored.scenario.sides[0], "Late"))
    assert (answer.status_code, "has started" in answer.json()["detail"]) == (422, True)
    assert StoredScenario.objects.get().revision == 1
