"""No link in the docs or the README is dead, and no file names a page of the docs that isn't there."""

import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
MARKDOWN = MarkdownIt("commonmark").enable("table")


def links_of(page):
    return re.findall(r'<(?:a href|img src)="([^"]+)"', MARKDOWN.render(page.read_text("utf-8")))


def anchors_of(page):
    """As GitHub makes them."""
    headings = re.findall(r"<h\d>(.*?)</h\d>", MARKDOWN.render(page.read_text("utf-8")))
    return {re.sub(r"<.*?>|&\w+;|[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def is_dead(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return not target.exists() or (anchor and anchor not in anchors_of(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_to_a_page_and_heading(page):
    assert [link for link in links_of(page) if not re.match(r"\w+:", link) and is_dead(page, link)] == []


def test_every_page_that_the_code_names_is_there():
    folders = [init.parent for init in ROOT.glob("*/__init__.py")] + [ROOT / "static/regnal", ROOT / "templates"]
    files = [file for folder in folders for file in folder.rglob("*") if file.suffix in (".py", ".js", ".html")]
    named = {name for file in files for name in re.findall(r"\bdocs/[\w/-]+\.md", file.read_text("utf-8"))}
    assert named
    assert {name for name in named if not (ROOT / name).exists()} == set()
