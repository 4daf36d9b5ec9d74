from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prose.html import TAGS, Picture, letter_html, names_in, page_html, pictures_in
from prose.parsing import fenced_lines
from prose.text import excerpt, plain_text

PIECES = [
    *"*_`[]()<>\"'\\\n #-!|",
    "||",
    "[[",
    "]]",
    "[[Kolvir]]",
    '[[Kolvir|"><b>]]',
    "a|b\n:-|-:\n",
    "<slot>0</slot>",
    "&lt;slot&gt;7&lt;/slot&gt;",
    "<script>alert(1)</script>",
    '<p class="roll">',
    "[a](javascript:alert(1))",
    "[a](data:text/html,x)",
    "![a](https://example.org/a.png)",
    "![a](data:image/png;base64,AA)",
    '![" onerror="x](picture:ab)',
    "```roll\n",
    "&#x202E;",
    "word",
]
LINKS, PICTURES = {"kolvir": "/kolvir"}, {"ab": Picture("/ab", whole="/ab/large")}
CLASSES = {"scroll", "spoiler", "unseen", "left", "right", "center"}


@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_nothing_typed_runs_loads_or_takes_a_class(text):
    class Checker(HTMLParser):
        def handle_starttag(self, tag, pairs):
            attributes = dict(pairs)
            assert tag in TAGS | {"div", "img"}
            assert set(attributes) <= {"href", "rel", "start", "class", "tabindex", "src", "alt", "loading"}
            assert attributes.get("class", "left") in CLASSES
            assert attributes.get("src", "/ab") == "/ab"
            assert not attributes.get("href", "").startswith(("javascript:", "data:"))

    Checker().feed(page_html(text, LINKS, PICTURES))
    assert "<script" not in letter_html(text, LINKS, PICTURES)
    assert "\u202e" not in plain_text(text)


def test_headings_start_at_the_level_that_the_page_has_room_for():
    assert page_html("## Night\n#### Later", top_heading=2) == "<h2>Night</h2>\n<h3>Later</h3>\n"


def test_a_name_is_a_link_or_else_just_its_words():
    assert page_html("[[ KOLVÍR ]], [[Kolvir|the peak]], [[Arden]]", LINKS) == (
        '<p><a href="/kolvir">KOLVÍR</a>, <a href="/kolvir">the peak</a>, Arden</p>\n'
    )
    assert page_html("[[Kolvir]]") == page_html("Kolvir")
    assert names_in("`[[a]]` \\[[b]] [[1]](https://example.org) [[C]]") == ["c"]


def test_a_picture_from_another_site_is_only_a_link():
    assert "<img" not in page_html("![Map](https://example.org/a.png)")
    assert pictures_in("![a](picture:ab) `![b](picture:cd)`") == ["ab"]
    assert '<a href="/ab/large"><img src="/ab" alt="Map"' in page_html("![Map](picture:ab)", {}, PICTURES)


def test_a_spoiler_is_covered_and_kept_out_of_an_excerpt():
    text = "It was ||**Brand** all along||, or \\|\\|not\\|\\| || so"
    assert page_html(text).count('class="spoiler"') == 1
    assert excerpt(text) == "It was [Spoiler], or ||not|| || so"


def test_plain_text_has_the_words_and_shape_without_the_marks():
    text = "## Night\n**Bold** [[Kolvir]] [here](https://example.org)\n\n3. a\n   - b\n\n|x|y|\n|-|-:|\n|1|2|"
    assert plain_text(text, LINKS) == (
        "Night\n\nBold Kolvir (/kolvir) here (https://example.org)\n\n3. a\n   - b\n\nx | y\n1 | 2"
    )
    assert '<td class="right">2</td>' in page_html(text)


@pytest.mark.parametrize("mark", ["> ", "- ", "1. ", "> - "])
def test_deep_nesting_loses_no_words(mark):
    for depth in range(1, 30):
        assert "word" in page_html(mark * depth + "word")


def test_a_short_text_cannot_swell_into_a_long_page():
    sparse = "a|" * 1000 + "\n" + "-|" * 1000 + "\n" + "x\n" * 250
    assert len(page_html(sparse)) < 3 * len(sparse)


def test_fenced_lines_are_found():
    assert fenced_lines("a\n```\nb\n```\nc") == {1, 2, 3}
