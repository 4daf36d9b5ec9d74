import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletop.csv_out import csv_bytes


def read(data, delimiter=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=delimiter))


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "＝1"])
def test_text_that_could_start_a_formula_is_marked_as_text(name):
    assert read(csv_bytes([[name]])) == [["'" + name]]


def test_numbers_and_plain_names_are_unchanged():
    data = csv_bytes([["Brísa", "Jean-Luc, the Bold", -3, 6.5, None, True]])
    assert data.startswith(b"\xef\xbb\xbf")
    assert read(data) == [["Brísa", "Jean-Luc, the Bold", "-3", "6.5", "", "yes"]]


@given(st.lists(st.text('=+-@;,"\t\r\n a', max_size=6), min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_no_cell_is_a_formula_whichever_delimiter_the_spreadsheet_expects(names, delimiter):
    cells = [cell for row in read(csv_bytes([names]), delimiter) for cell in row]
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]
