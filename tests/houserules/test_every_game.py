import json
import re
from random import Random

import pytest
from django.http import QueryDict
from django.template.loader import render_to_string
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from campaigns import games
from houserules import edits
from houserules.differences import differences
from houserules.editor import Editor
from houserules.parts import Part, same
from tabletop.setup import Setup
from tests.harness.forms import form_values
from tests.harness.meddling import random_tables
from tests.harness.party import Party
from tests.houserules.desk import Gm, last_told, words

EVERY_GAME = pytest.mark.parametrize("hosted", games.all_games(), ids=lambda hosted: hosted.key)


def pages(root):
    return [part for part in root.walk() if part.is_page]


def sent_back(hosted, part, started=False):
    """The part's value after its page has been shown, and saved untouched."""
    editor = Editor.of(part, None, started)
    html = render_to_string(editor.root.template, {"control": editor.root, "top": True, "game": hosted})
    posted = QueryDict(mutable=True)
    for name, values in form_values(f'<form id="f"><input name="_opened">{html}</form>', "f").items():
        posted.setlist(name, values)
    editor = Editor.of(part, posted, started)
    assert editor.ready, (part.trail, [(control.name, fault) for control, fault in editor.placed])
    return editor.root.value


@EVERY_GAME
def test_a_page_saved_untouched_changes_nothing(hosted):
    for part in pages(Part.root(Setup.new(hosted.rules).tables)):
        if not part.is_catalogue and (not part.is_entry or part in part.parent.pages[::6]):
            assert same(sent_back(hosted, part), part.value), part.trail


@EVERY_GAME
@settings(max_examples=3, phases=[Phase.generate])
@given(seed=st.integers(0, 10**6), started=st.booleans())
def test_an_edit_is_told_survives_its_page_and_can_be_put_back(hosted, seed, started):
    rng = Random(seed)
    setup = Setup.new(hosted.rules, hosted.rules.random_options(hosted.rules.usual_players, rng))
    standard, edited = Part.root(setup.tables), Part.root(random_tables(setup, rng) or setup.tables)
    found = list(differences(standard, edited))
    assert all(each.before != each.after for each in found)
    for part in [edited.find(each.part.page.path) for each in found[:2]]:
        if part and not part.is_catalogue:
            assert same(sent_back(hosted, part, started), part.value)
    back = edits.restored(edited, standard, [], started=False, whole=True)
    assert not list(differences(standard, Part.root(hosted.rules.tables_model.model_validate(back))))


@pytest.mark.slow
@pytest.mark.django_db
@EVERY_GAME
def test_each_kind_of_page_is_read_and_saved_and_shows_no_code_and_a_set_carries_them_all(hosted):
    gm = Gm.in_lobby(hosted.key)
    digest = gm.campaign.setup_id
    largest_first = sorted(pages(gm.root), key=lambda part: -len(str(part.value)))
    kinds = {frozenset(type(each.declared) for each in part.walk()): part for part in largest_first}
    for part in kinds.values():
        shown = [gm.get(f"read/{part.address}/" if part.parent else "")]
        if not part.is_catalogue:
            form = gm.form(f"edit/{part.address}/".replace("//", "/"))
            shown.append(form.response)
            form.save()
        elif not part.shape.fixed:
            assert gm.form(f"add/{part.address}/").send().status_code == 422
        for page in shown:
            assert page.status_code == 200
            text = words(page)
            assert not re.search(r"[a-z]_[a-z]|\b(?:True|False)\b|\{['\"]|\[['\"]|object at", text), (part.trail, text)
    assert gm.campaign.setup_id == digest
    file = gm.get("download/").content
    assert same(json.loads(file)["content"]["setup"]["tables"], gm.root.value)
    assert "already plays by these rules" in words(gm.upload(file))


@pytest.mark.django_db
@pytest.mark.parametrize(
    "hosted", [each for each in games.all_games() if each.key != "wager"], ids=lambda each: each.key
)
def test_a_number_is_changed_in_play_and_journalled(hosted):
    party = Party(hosted.key, max(2, hosted.rules.players[0]))
    gm = Gm.of(party)
    numbers = (part for part in gm.root.walk() if type(part.value) is int and part.parent.is_page and not part.at_start)
    number = [part for part in numbers if part.value > 1][-1]
    form = gm.form(f"edit/{number.page.address}/".replace("//", "/"))
    form.save({f"v.{number.step}": str(number.value - 1)})
    assert last_told(party).endswith(f"{number.trail}: {number.value} → {number.value - 1}.")
