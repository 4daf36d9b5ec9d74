"""An imported row never does one thing while its words say another."""

import pytest

from houserules.own_tables import game_tables
from houserules.replacing import in_place_of
from tests.houserules.desk import Gm, words

pytestmark = pytest.mark.django_db

ROWS = [
    ("Laughable Effort", ["−3 PP"], -1, ""),
    ("Laughable Effort: lose 3 PP", ["−3 PP"], -1, ""),
    ("Laughable Effort: lose 1 PP", ["−1 PP"], -1, "were read from its words. “Laughable Effort” had: −3 PP"),
    ("laughable effort (−1 PP, +2 IP)", ["−1 PP", "+2 IP"], -1, "were read"),
    ("Laughable Effort - You lose two PP and 4 IP", ["−2 PP", "−4 IP"], -1, "were read"),
    ("Laughable Effort ### Gain 1 PP. +2 to future rolls", ["+1 PP"], 2, "were read"),
    ("Laughable Effort ### PP: -1; IP: 2; Modifier: 0", ["−1 PP", "+2 IP"], 0, "were read"),
    ("Laughable Effort: pay 1 IP and draw a card", ["−1 IP", "draw a card"], -1, "were read"),
    ("Off key: lose 1 PP", ["−1 PP"], -1, "were read"),
    ("Laughable Effort: the crowd jeers", ["−3 PP"], -1, "Check the effects"),
    ("Off key", ["−3 PP"], -1, "Check the effects"),
    ("Laughable Effort: no effect", [], -1, "Needs effects"),
    ("Laughable Effort: lose 1d6 PP", [], -1, "Needs effects"),
    ("Laughable Effort: lose 1 prestige", [], -1, "Needs effects"),
    ("Laughable Effort: 1 PP", [], -1, "Needs effects"),
    ("Laughable Effort: a rival loses 1 PP", [], -1, "Needs effects"),
    ("Laughable Effort: avoid a duel", [], -1, "Needs effects"),
    ("Laughable Effort: lose 1 PP or 2 IP", [], -1, "Needs effects"),
    ("Laughable Effort: lose 5000 PP", [], -1, "Needs effects"),
]


def editor_with(gm, row):
    preview = gm.preview(text=f"2d6\n2-3 -- Cacophony\n4 -- {row}\n5-12 -- Genius")
    return gm.form(f"{preview.redirect_chain[-1][0]}into/?of=pastimes/music")


@pytest.mark.slow
@pytest.mark.parametrize(("row", "effects", "modifier", "note"), ROWS)
def test_a_row_does_what_its_words_say(row, effects, modifier, note):
    gm = Gm.in_lobby("fandonia")
    form = editor_with(gm, row)
    assert note in words(form.response)
    assert ("Look at the effects" in words(form.response)) == bool(note)
    form.save()
    saved = gm.tables.pastimes["music"].row(4)
    assert ([str(effect) for effect in saved.effects], saved.modifier) == (effects, modifier)


def test_a_second_import_corrects_the_first_and_brings_its_story():
    gm = Gm.in_lobby("fandonia")
    editor_with(gm, "Laughable Effort: lose 1 PP").save()
    editor_with(gm, "Laughable Effort: lose 2 PP ### The dog howls along").save()
    saved = gm.tables.pastimes["music"].row(4)
    assert ([str(effect) for effect in saved.effects], saved.story) == (["−2 PP"], "The dog howls along")


def test_every_row_of_the_game_reads_back_from_its_own_words():
    for part in game_tables(Gm.in_lobby("fandonia").root):
        rows = [
            {"low": row.low, "high": row.high, "label": row.label, "description": ", ".join(map(str, row.effects))}
            for row in part.built().rows
        ]
        value, notes = in_place_of(part, {"dice": part.value["dice"], "rows": rows})
        assert (value, {note.text for note in notes}) == (part.value, {""})
