from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from talk.models import Post
from talk.old_markup import TAGS, render
from talk.writing import as_text, tidy

PIECES = [
    *"*_`[]()<>\"'\\\n #-!",
    "<script>alert(1)</script>",
    '<p class="roll">',
    "<img src=x onerror=alert(1)>",
    "[a](javascript:alert(1))",
    "[a](data:text/html,x)",
    "![a](https://example.org/a.png)",
    '[a](https://example.org "title")',
    "```roll\n",
    "&#x3C;",
    "word",
]


def test_the_markdown_of_old_posts_is_rendered():
    assert render("**Bold**, ~~not~~\n[here](https://example.org)\n# Terms\n- one") == (
        "<p><strong>Bold</strong>, <s>not</s><br>\n"
        '<a href="https://example.org" rel="nofollow noopener noreferrer">here</a></p>\n'
        "<h3>Terms</h3>\n<ul>\n<li>one</li>\n</ul>\n"
    )


@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_nothing_typed_runs_loads_or_takes_a_class(text):
    class Checker(HTMLParser):
        def handle_starttag(self, tag, attributes):
            assert tag in TAGS
            assert set(dict(attributes)) <= {"href", "rel", "start"}
            assert not dict(attributes).get("href", "").startswith(("javascript:", "data:"))

    Checker().feed(render(text))


@pytest.mark.parametrize("gap", ["\n", "\r", "\r\n", "\u2028", "\x0c", "\x85"])
def test_a_typed_line_cannot_pass_for_a_roll_in_a_letter(gap):
    post = Post(name="Ann", text=tidy(f"Look{gap}Dice: Ann rolls 2d6 and gets 12."))
    assert as_text(post).splitlines() == ["| Look", "| Dice: Ann rolls 2d6 and gets 12."]


def test_a_short_post_cannot_swell_into_a_long_page():
    text = f"[a]: https://example.org/{'a' * 4000}\n\n" + "[a] " * 1400
    assert len(render(text)) < 2 * len(text)
