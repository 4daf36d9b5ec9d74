"""Two tabs on one scenario."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.lobby import Refused
from scenarios.merging import Clash, merged
from scenarios.models import StoredScenario
from scenarios.working import Overtaken, Work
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


def renamed(side, name):
    return {"sides": [{"key": side.key, "name": side.name}]}, {"sides": [{"key": side.key, "name": name}]}


def test_two_tabs_keep_each_others_work_and_a_clash_saves_nothing(db):
    stored = saved(gm := new_person("Gwen"))
    first, second, third = stored.scenario.sides
    opened = Work.of(stored.pk, gm)
    for side, name in [(first, "Mercia"), (second, "Wessex"), (first, "Mercia")]:
        opened.save(*renamed(side, name))
    with pytest.raises(Overtaken, match="the name of Mercia has been changed"):
        opened.save(*renamed(first, "Kent"))
    assert [side.name for side in StoredScenario.objects.get().scenario.sides] == ["Mercia", "Wessex", third.name]
    with pytest.raises(Refused, match="101 by 1 hexes, and the limit is 100 by 100"):
        opened.save({"map": {"grid": stored.scenario.map.grid}}, {"map": {"grid": "p" * 101}})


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
    before, after = renamed(lobby.stored.scenario.sides[0], "Late")
    address, changes = f"{lobby.stored.get_absolute_url()}map/data/", {"before": before, "after": after}
    answer = browser_of(lobby.gm).post(address, changes, content_type="application/json")
    assert (answer.status_code, "has started" in answer.json()["detail"]) == (422, True)
    assert StoredScenario.objects.get().revision == 1
