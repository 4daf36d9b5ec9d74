"""The page of promised names, the programmers' other pages and the code all agree."""

import ast
import re
from functools import cache

import pytest

from tests.frozen.python_names import PAGE, broken_lines, promised_lines
from tests.frozen.releases import RELEASES

ROOT = PAGE.parents[2]
PACKAGES = {init.parent.name for init in ROOT.glob("*/__init__.py")}
# The rest of the programmers' pages are about HTTP, commands and files, whose keys aren't Python names.
ABOUT_PYTHON = ["adding-a-game", "drawing", "engine", "formats", "game-pages", "python-names", "scenarios"]
OTHER_PAGES = sorted(set(PAGE.parent.glob("*.md")) - {PAGE})
# These are Python's, Pydantic's, Django's or an example's own, and something in Regnal happens to have the same name.
NOT_OURS = {"join", "values", "Field", "max_length", "pk", "what"}


def paths(lines):
    return {line.partition("(")[0] for line in lines if line and not line.startswith("#")}


@cache
def defined_names():
    """Every class, function and class attribute of the packages that a game is written against."""
    source = "\n".join(
        file.read_text("utf-8") for each in ("tabletop", "campaigns") for file in (ROOT / each).rglob("*.py")
    )
    return set(re.findall(r"(?:class|def) (\w+)", source)) | set(re.findall(r"^    (\w+): ", source, re.MULTILINE))


def unpromised(text, about_python=True):
    """The names that a page shows, and that aren't promised."""
    promised = paths(promised_lines())
    words = set(re.findall(r"\w+", " ".join(promised_lines())))
    blocks = [ast.parse(block) for block in re.findall(r"```python\n(.*?)```", text, re.DOTALL)]
    nodes = [node for block in blocks for node in ast.walk(block)]
    spans = re.findall(r"`([^`]+)`", re.sub(r"```.*?```", "", text, flags=re.DOTALL))
    spans = " ".join(span for span in spans if not re.search(r"\{%|\.(html|md|jsonl?)\b", span))

    shown = {f"{node.module}.{each.name}" for node in nodes if isinstance(node, ast.ImportFrom) for each in node.names}
    shown |= {name.replace("/", ".").removesuffix(".py") for name in re.findall(r"\b\w[\w/]*\.[\w.]*\w", spans)}
    ours = {name for name in shown if name.partition(".")[0] in PACKAGES}
    found = {name for name in ours if not any(f"{path}.".startswith(f"{name}.") for path in promised)}
    if about_python:
        # A plain word may be anything. A call, an attribute, a capital or an underscore marks a Python name.
        names = {"".join(groups) for groups in re.findall(r"(\w+)\(|\.(\w+)|\b([A-Z][a-z]\w+|[a-z]+_\w+)", spans)}
        names |= {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        names |= {node.arg for node in nodes if isinstance(node, ast.keyword)}
        own = {node.name for node in nodes if isinstance(node, ast.ClassDef)}
        own |= {node.target.id for node in nodes if isinstance(node, ast.AnnAssign)}
        found |= (names & defined_names()) - words - own - NOT_OURS
    return sorted(found)


def test_every_promised_name_works_as_it_is_written():
    assert len(promised_lines()) > 300
    assert broken_lines("\n".join(promised_lines())) == []


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_the_page_keeps_every_name_that_a_release_promised(release):
    assert paths((release / "python.txt").read_text().splitlines()) - paths(promised_lines()) == set()


@pytest.mark.parametrize("page", [PAGE, *OTHER_PAGES], ids=lambda page: page.name)
def test_a_programmers_page_shows_only_promised_names(page):
    assert unpromised(page.read_text("utf-8"), page.stem in ABOUT_PYTHON) == []


def test_a_newly_promised_name_is_explained_on_some_page():
    released = {path for release in RELEASES for path in paths((release / "python.txt").read_text().splitlines())}
    code = " ".join(span for page in OTHER_PAGES for span in re.findall(r"`+([^`]+)`+", page.read_text("utf-8")))
    new = {path for path in paths(promised_lines()) if not any(f"{old}.".startswith(f"{path}.") for old in released)}
    assert {path for path in new if not re.search(rf"\b{path.rpartition('.')[2]}\b", code)} == set()


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Use `tabletop.sums.total`.", ["tabletop.sums.total", "total"]),
        ("See `campaigns/packing.py`.", ["campaigns.packing"]),
        ("Give it `seat_notes`, and a `Practice`.", ["Practice", "seat_notes"]),
        ("```python\nfrom tabletop.sums import Term\n```", ["tabletop.sums.Term"]),
        ("```python\nrules.takes_newcomers(table)\n```", ["takes_newcomers"]),
        ("Call `table.d6()`, from `tabletop.table`.", []),
    ],
)
def test_a_name_that_is_not_promised_is_found(text, found):
    assert unpromised(text) == found
