import csv
import io
import json

import openpyxl
import pytest
from django.core.management.base import CommandError

from auctions.bid_sheets.faults import SheetRefused
from auctions.bid_sheets.resolving import resolve_sheet
from auctions.management.commands.auction import Command
from auctions.results import as_csv, as_json
from auctions.rules import RULES
from auctions.rules.options import Options
from tabletop.spreadsheets import read_worksheets
from tests.auctions.saleroom import Saleroom

CLEAN = """\
Player,Round,Psyche,Strength,Warfare,Pattern,Shape Shifting,Command,Rebma,Jewel,Trump Deck,Keeps
Zoë,1,40,,100,75,,200,30,20,,Rebma
Íñigo,1,40,9,,50,35,10,,10,,
Wen,1,,20,7,50,,,5,,,
Zoë,2,,,,,,,,255,,
Íñigo,2,,,,75,,,,,,
"""


def resolved(sheet, points=None):
    return resolve_sheet(read_worksheets(sheet if isinstance(sheet, bytes) else sheet.encode()), points)


def result(sheet):
    found = resolved(sheet)
    return as_json(found.view, found.events)


def faults(sheet, points=None):
    with pytest.raises(SheetRefused) as refused:
        resolved(sheet, points)
    return [str(fault) for fault in refused.value.faults]


def each_line(change):
    return "".join(change(number, line) + "\n" for number, line in enumerate(CLEAN.splitlines()))


def workbook():
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Bids")
    for row in csv.reader(io.StringIO(CLEAN)):
        sheet.append([None, *(float(cell) if cell.isdigit() else cell or None for cell in row)])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def test_a_sheet_is_resolved_in_the_auctions_order_so_a_refund_pays_for_an_item():
    found = result(CLEAN)
    assert found["players"]["Zoë"] == {
        "modifiers": {"command": 58, "rebma": 13, "pattern-sword": 58, "jewel": 38, "trump-deck": -13},
        "ranks": {"psyche": 1, "strength": None, "endurance": None, "warfare": 1},
        "powers": {"pattern": "advanced"},
        "won": ["jewel", "rebma"],
        "attuned": True,
        "spent": 500,
        "left": 0,
    }
    rival = found["players"]["Íñigo"]
    assert (rival["won"], rival["powers"]["pattern"], rival["spent"]) == (["command"], "partial", 179)
    assert (found["unclaimed"], found["draws"]) == (["pattern-sword", "trump-deck"], [])


SAVED_OTHERWISE = {
    "semicolons": CLEAN.replace(",", ";").replace("40", "40,0"),
    "tabs in UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "capitals": each_line(lambda number, line: line if number in (1, 2, 3) else line.upper()),
    "a title": "Throne War, spring\nKept by the GM\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n,,,\n"),
    "a totals column": each_line(lambda number, line: line + (",123" if number else ",Total spent")),
    "a totals row": CLEAN + "Total,,80,29,107,250,35,210,35,285,0,\n",
    "an unnamed totals row": CLEAN + ",,80,29,107,250,35,210,35,285,0,\n",
    "row numbers": each_line(lambda number, line: f"{number or ''},{line}"),
    "remarks": each_line(lambda number, line: line + (",late" if number else ",Mood")) + "\nNote: all in by Friday\n",
    "units": CLEAN.replace("40", "40 pts").replace("75", " 75 points").replace("Psyche", "Psyche (pts)"),
    "zeros and dashes": CLEAN.replace("Wen,1,,20,7,50,,", "Wen,Round 1,0,20,7,50,–,n/a"),
    "exponents": CLEAN.replace("255", "2.55E+02").replace("Zoë,2", "Zoë.,2E+00"),
    "usual spellings": CLEAN.replace("Jewel", "Jewel of Judgment")
    .replace("Rebma", "Prince")
    .replace("Strength", "Str")
    .replace("Shape Shifting", "Shapeshifting")
    .replace("Trump Deck", "trump-deck"),
    "a repeated header": CLEAN.replace("Zoë,2", CLEAN.splitlines()[0] + "\nZoë,2"),
    "Markdown": "```\n" + each_line(lambda n, line: f"|{line}|".replace(",", " | ") + "\n|---|---|" * (n == 0)) + "```",
    "a workbook": workbook(),
}


@pytest.mark.parametrize("way", SAVED_OTHERWISE)
def test_a_sheet_saved_another_way_gives_the_same_result(way):
    assert result(SAVED_OTHERWISE[way]) == result(CLEAN)


@pytest.mark.parametrize(
    ("old", "new", "start", "end"),
    [
        ("Wen,1,,20", "Wen,1,,lots", "Row 4, column D (Wen, Strength): “lots” is not a bid", "(TH2)"),
        ("Wen,1,,20", "Wen,1,,-20", "Row 4, column D (Wen, Strength): “-20” is not a bid", "(TH2)"),
        ("Wen,1,,20", "Wen,1,,2.5", "Row 4, column D (Wen, Strength): “2.5” is not a bid", "(TH2)"),
        ("Wen,1,,20", "Wen,1,,1.000", "Row 4, column D (Wen, Strength): “1.000” could be thousands", "(TH2)"),
        ("7,50", "7,fifty", "Row 4, column F (Wen, Pattern): “fifty” is not a bid", "(T2)"),
        ("7,50", "7,60", "Row 4, column F (Wen, Pattern): Pattern must be 50, or 75 or more", "(T2)"),
        ("7,50", "7,", "Row 4, column F (Wen, Pattern): Pattern is compulsory", "(TH1)"),
        ("10,,10", "10,,9", "Row 3, column J (Íñigo, Jewel of Judgement): Jewel of Judgement must be 10", "(T6)"),
        (",10,,\nWen", ",10,13,\nWen", "Row 3, column K (Íñigo, Trump Deck): Trump Deck must be 14 or more", "(T6)"),
        ("255", "256", "Row 5, column J (Zoë, Jewel of Judgement): Jewel of Judgement at 256 brings", "(TH2)"),
        ("255,", "200,20", "Row 5, column K (Zoë, Trump Deck): Trump Deck had no initial bid", "(T4)"),
        ("Zoë,2,,", "Zoë,2,39,", "Row 5, column C (Zoë, Psyche): Psyche already has 40", "(TH2)"),
        ("Zoë,2,,,,,,", "Zoë,2,,,,,35,", "Row 5, column G (Zoë, Shape Shifting): Shape Shifting wasn't", "(T1)"),
        ("Shape Shifting", "Logrus", "Row 3, column G (Íñigo, Logrus): Logrus needs Shape", "(TH1)"),
        ("Warfare", "Warfair", "Row 1, column E: “Warfair” is not a lot. Did you mean Warfare?", "remove it."),
        ("Warfare", "Str", "Row 1, column E: Strength already has column D", "two."),
        ("Warfare", "", "Row 2, column E: “100” is in a column with no heading", "."),
        ("Zoë,2", "Zoë,1", "Row 5, column A (Zoë): Zoë already has bids for round 1, in row 2", "column."),
        ("Zoë,2", "Zoe,2", "Row 5, column A (Zoe): Zoe has raises, but no row", "Did you mean Zoë? (T3)"),
        ("Zoë,1", "Zoë,soon", "Row 2, column B (Zoë): “soon” is not a round", "2 to 99."),
        ("Wen", "", "Row 4, column A: These bids have no player's name", "."),
        (",Rebma\n", ",Throne\n", "Row 2, column L (Zoë): “Throne” is not a position to keep", "(T14)"),
    ],
)
def test_a_fault_names_its_row_column_player_lot_and_rule(old, new, start, end):
    found = faults(CLEAN.replace(old, new))
    assert any(fault.startswith(start) and fault.endswith(end) for fault in found), found


def test_every_fault_is_listed_at_once_and_none_that_only_follows_from_another():
    found = faults("Player,Pattern,Marshal,Jewel\nAnn,?,5,\nBob,60,,9\n")
    assert [fault[:15] for fault in found] == [
        "Row 2, column B",
        "Row 2, column C",
        "Row 3, column B",
        "Row 3, column D",
    ]
    assert [fault.split()[-1] for fault in found] == ["(T2)", "(T17)", "(T2)", "(T6)"]


def test_initial_bids_are_all_committed_before_any_refund():
    assert "over the budget of 100" in faults("Player,Pattern,Rebma,Jewel\nAnn,50,30,30\nBob,50,40,\n", 100)[0]


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("Player,Pattern\nAnn,50\n", "2 to 12 players"),
        ("Player,Pattern\n" + "".join(f"Heir {number},50\n" for number in range(13)), "name 13"),
        ("Lot,Ann,Bob\nPsyche,1,2\nPattern,50,50\n", "down the side"),
        ("Dear GM,\nhere are my bids\n", "No header"),
        ("Psyche,Pattern\n1,50\n2,50\n", "No column names the players"),
    ],
)
def test_a_sheet_of_the_wrong_shape_is_refused_with_the_cause(sheet, cause):
    assert cause in faults(sheet)[0]


def test_a_keeps_that_is_not_won_is_ignored():
    sheet = "Player,Pattern,Command,Rebma,Keeps\nAnn,50,9,1,Rebma\nBob,50,,20,\n"
    assert result(sheet)["players"]["Ann"]["won"] == ["command"]


def test_a_tie_is_drawn_and_reported_and_a_campaign_made_from_the_sheet_keeps_the_draw():
    winners = set()
    for bid in range(1, 9):
        found = resolved(f"Player,Pattern,Pattern Sword\nAnn,50,{bid}\nBob,50,{bid}\n")
        [draw] = as_json(found.view, found.events)["draws"]
        winner = {"Ann": "p1", "Bob": "p2"}[draw["order"][0]]
        room = Saleroom(2, found.view.catalogue, seed=bid)
        assert room.awaited() == [winner]
        room.play(winner, "pick", picks=["werewindle"])
        assert room.until("extras").holders("pattern-sword") == {"werewindle": winner}
        winners.add(winner)
    assert winners == {"p1", "p2"}


def test_no_name_in_the_download_is_a_formula():
    rows = as_csv(resolved("Player,Pattern\n=2+2,50\n@Bob,75\n").view).decode("utf-8-sig").splitlines()
    assert [row.split(",")[0] for row in rows] == ["Player", "'=2+2", "'@Bob"]
    assert rows[2].endswith(",no,75,425")


def test_the_command_prints_json_or_words_and_refuses_in_words(tmp_path):
    sheet = tmp_path / "bids.csv"
    sheet.write_text(CLEAN, "utf-8")

    def run(*args):
        out = io.StringIO()
        command = Command(stdout=out)
        command.handle(**vars(command.create_parser("regnal", "auction").parse_args(["resolve", *args])))
        return out.getvalue()

    assert json.loads(run(str(sheet), "--json")) == result(CLEAN)
    assert "Zoë spent 500, and has 100 left." in run(str(sheet), "--points", "600")
    for args, cause in [(["--points", "499"], "Row 5, column J"), (["--points", "0"], "--points must be")]:
        with pytest.raises(CommandError, match=cause):
            run(str(sheet), *args)
    with pytest.raises(CommandError, match="can't be opened"):
        run(str(tmp_path))


def test_a_campaign_from_a_sheet_follows_its_players_to_their_seats_and_is_judged_again():
    tables = resolved("Player,Pattern,Jewel\nPlayer 3,50,400\nAnn,50,\nPlayer 1,75,\n").view.catalogue
    tables.collected.seats = ["p3", "p2", "p1"]
    room = Saleroom(3, tables).until("extras")
    assert [room[seat].paid for seat in ("p1", "p2", "p3")] == [75, 50, 450]
    assert "needs as many seats" in RULES.setup_faults(Options(), tables, 4, True)[0]
    assert "over the budget of 100" in RULES.setup_faults(Options(points=100), tables, 3, True)[0]


@pytest.mark.slow
def test_the_installed_command_prints_any_name_in_any_locale(deployment):
    deployment.env |= {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = deployment.regnal("auction", "resolve", "-", input=CLEAN, encoding="utf-8")
    assert "Zoë spent 500" in done.stdout
