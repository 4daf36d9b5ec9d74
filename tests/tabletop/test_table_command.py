import json

import pytest
from django.core.management import CommandError, call_command


@pytest.fixture
def show(tmp_path, capsys):
    def run(text, *options):
        (path := tmp_path / "sky.txt").write_text(text)
        call_command("table", "show", str(path), *options)
        return capsys.readouterr()

    return run


def test_json_is_one_value_and_problems_go_to_standard_error_too(show):
    out, err = show("d6\n1-2 Rain\n4-6 Snow", "--json")
    shown = json.loads(out)
    assert (shown["name"], shown["dice"]) == ("sky", "1d6")
    assert shown["rows"] == [{"low": 1, "high": 2, "text": "Rain"}, {"low": 4, "high": 6, "text": "Snow"}]
    assert shown["problems"] == err.splitlines() == ["No row covers 3, before line 3."]


def test_one_table_of_several(show):
    text = "d2 Day\n1 Sun\n2 Rain\n\nd4 Night\n1-3 Stars\n4 Fog ### Thick"
    assert "first of 2 tables" in show(text).err
    assert show(text, "--table", "2") == ("Night (1d4)\n1–3  Stars\n  4  Fog\n       Thick\n", "")
    with pytest.raises(CommandError, match="from 1 to 2"):
        show(text, "--table", "3")


def test_a_refusal_names_the_file_and_the_line(show):
    with pytest.raises(CommandError, match=r"sky\.txt: Line 2: the range runs backwards"):
        show("1-2 Rain\n6-3 Snow")
