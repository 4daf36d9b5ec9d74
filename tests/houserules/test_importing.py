import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from houserules.importing import as_lines
from houserules.models import Upload
from tests.harness.party import Party
from tests.houserules.desk import Gm, last_told, words
from tests.talk.chat import say

pytestmark = pytest.mark.django_db


def test_a_file_is_previewed_with_odds_and_kept_only_when_asked():
    gm = Gm.in_lobby("wager")
    export = {
        "name": "Omens",
        "formula": "2d4",
        "results": [{"range": [2, 4], "text": "Owl"}, {"range": [5, 8], "text": "Hare"}],
    }
    preview = gm.preview(file=SimpleUploadedFile("omens.json", json.dumps(export).encode()))
    assert "2–4 Owl 37.5% 5–8 Hare 62.5%" in words(preview)
    assert not gm.campaign.own_tables.exists()
    url = preview.redirect_chain[-1][0]
    gm.form(url, "keep").save()
    again = gm.form(url, "keep")
    assert "already has a table called “OMENS”" in words(again.send({"name": "OMENS"}))
    again.save({"replace": "on"})
    assert [own.name for own in gm.campaign.own_tables.all()] == ["OMENS"]


def test_what_cannot_be_read_or_rolled_names_its_line_and_the_text_is_kept():
    gm = Gm.in_lobby("wager")
    answer = gm.preview(text="1-2 -- Rain\r\n5-3 -- Fog")
    assert (answer.status_code, "Line 2: the range runs backwards" in words(answer)) == (422, True)
    assert "5-3 -- Fog</textarea>" in answer.text
    preview = gm.preview(text="d6 Weather\n1-2 -- Rain\n4-6 -- Fog")
    assert "No row covers 3, before line 3." in words(preview)
    assert "No row covers 3." in words(gm.form(preview.redirect_chain[-1][0], "keep").send())
    assert "4-6 -- Fog</textarea>" in gm.get(f"import/?upload={Upload.objects.get().pk}").text


def test_shared_totals_can_be_joined_and_gaps_filled():
    own = Gm.in_lobby("wager").keep("d8 Loot\n1-3 -- Jug\n3 -- Ladder\n5-6 -- Lamp", even="on")
    assert [(row.totals, row.label) for row in own.opened().rows] == [
        ("1–2", "Jug"),
        ("3", "Jug; Ladder"),
        ("4", "Nothing"),
        ("5–6", "Lamp"),
        ("7–8", "Nothing"),
    ]


def test_the_limits_are_refused():
    gm = Gm.in_lobby("wager")
    assert "limit of 2 MB" in words(gm.preview(file=SimpleUploadedFile("big.txt", b"a\n" * 1_100_000)))
    assert "limit of 10,000 rows" in words(gm.preview(text="Ash\n" * 10_001))
    assert "Choose a file" in words(gm.preview(text=" "))


@pytest.mark.slow
def test_ten_thousand_rows_can_be_read_and_rolled_on():
    party = Party("wager")
    gm = Gm.of(party)
    own = gm.keep("\n".join(f"{n}: Name {n}" for n in range(1, 10_001)), name="Names")
    assert "9950 Name 9950 1 in 10,000" in words(gm.get(f"tables/{own.pk}/?total=9950"))
    (roll,) = say(party, "p1", "/roll names").rolls
    assert (roll["asked"], roll["outcome"]) == ("1d10000", f"Name {roll['total']}")


def test_a_long_table_is_edited_a_page_at_a_time():
    gm = Gm.in_lobby("wager")
    own = gm.keep("\n".join(f"{n}: Name {n}" for n in range(1, 104)), name="Names")
    form = gm.form(f"tables/{own.pk}/edit/?page=2")
    assert "both cover 100" in words(form.send({"v.rows.0.low": "100"}))
    form.save({"v.rows.0.low": "101", "v.rows.0.label": "Aldous"})
    own.refresh_from_db()
    assert [row["label"] for row in own.data()["rows"][99:]] == ["Name 100", "Aldous", "Name 102", "Name 103"]


def test_an_own_table_that_is_replaced_is_journalled_in_one_line():
    party = Party("wager")
    gm = Gm.of(party)
    gm.keep("d6 Weather\n1-2 Rain\n3-4 Fog\n5-6 Sun")
    gm.keep("d6 Weather\n1-2 Rain\n3-4 Mist\n5-6 Sun", replace="on")
    assert last_told(party).endswith("own tables. Weather › Row 3–4 › Result: “Fog” → “Mist”.")
    gm.keep("d4 Weather\n1 Hail\n2 Snow\n3 Sleet\n4 Ice", replace="on")
    assert last_told(party).endswith("own tables. Weather: rewritten (1d4, 4 rows).")


@pytest.mark.parametrize(
    "text",
    [
        "# Luck (2d6)\nFor dark days.\n\n-1 or less: Doom\n0-6: 4 goblins ### They bite.\n7-12: 2-3 wolves, 1 elk",
        "d66 Omens\n11-36 Owl\n41-66 Hare | Fox, and {Weather}",
        "1d8+1d12 The 3 Roads\n2-10 -- North\n11-20 -- 10 miles; then south",
    ],
)
def test_a_table_edited_as_lines_reads_back_the_same(text):
    gm = Gm.in_lobby("wager")
    before = gm.keep(text).data()
    assert gm.keep(as_lines(before), replace="on").data() == before


def test_an_import_takes_the_place_of_a_games_table_and_keeps_the_effects_that_match():
    party = Party("fandonia", 2)
    gm = Gm.of(party)
    old = gm.tables.pastimes["music"]
    preview = gm.preview(text="2d6\n2 -- Booed off\n3-5 -- PLAGIARISM: fight a duel\n6-12 -- Applause, at last")
    form = gm.form(f"{preview.redirect_chain[-1][0]}into/?of=pastimes/music")
    assert "Look at the effects of: Booed off , Applause, at last" in words(form.response)
    assert gm.tables.pastimes["music"] == old
    form.press("add v.rows.2.effects")
    form.save({"v.rows.2.effects.n0.do": "pp", "v.rows.2.effects.n0.amount": "2"})
    new = gm.tables.pastimes["music"]
    assert [(row.totals, [str(effect) for effect in row.effects]) for row in new.rows] == [
        ("2", []),
        ("3–5", ["a duel"]),
        ("6–12", ["+2 PP"]),
    ]
    assert (new.name, new.rule) == (old.name, old.rule)
    (told,) = party.visit("p1").journal()[0][-1].events
    assert told.text.endswith(f"{old.name}: rewritten (2d6, 3 rows).")
    assert told.working[0].startswith(f"Before, on 2d6: 2 {old.rows[0].label}")
    assert told.working[1].startswith("Now, on 2d6: 2 Booed off; 3–5 PLAGIARISM")
