"""Safari on iOS 16.0 is the oldest browser that Regnal is written for."""

import re

import pytest
from django.conf import settings

STATIC = settings.ASSETS / "static"
TOO_NEW = {
    "css": {
        "light-dark()": r"light-dark\(",
        "color-mix()": r"color-mix\(",
        "a nested rule": r"&",
        "a range in a media query": r"@media[^{]*[<>]",
        "user-select without its prefix": r"\{(?![^}]*-webkit-user-select)[^{}]*user-select",
        "a newer at-rule": r"@(property|scope|starting-style)",
        "a newer unit": r"\dr?lh\b",
    },
    "js": {
        "a look-behind": r"\(\?<[=!]",
        "a static block": r"\bstatic \{",
        "a newer method": r"\.(groupBy|withResolvers|fromAsync|canParse|checkVisibility|union|intersection)\(",
        "a form's data with its button": r"new FormData\(\w+, ",
        "requestIdleCallback": r"requestIdleCallback",
    },
}
COLOURS = "(node) => ['backgroundColor', 'borderTopColor', 'borderTopStyle'].map((key) => getComputedStyle(node)[key])"


@pytest.mark.parametrize("kind", TOO_NEW)
def test_no_file_needs_what_ios_16_lacks(kind):
    files = [path for path in STATIC.rglob(f"*.{kind}") if "vendor" not in path.parts]
    found = [
        (path.name, name) for path in files for name, mark in TOO_NEW[kind].items() if re.search(mark, path.read_text())
    ]
    assert len(files) > 10
    assert found == []


def test_fields_and_buttons_have_their_colours_without_light_dark(browser):
    page = browser.open(path="/healthz")
    styles = (STATIC / "regnal/regnal.css").read_text().replace("light-dark(", "unknown(")
    page.route("**/regnal.css", lambda route: route.fulfill(body=styles, content_type="text/css"))
    page.goto("/account/login/")
    for media, scheme, sheet, edge, accent in [
        ("screen", "light", "rgb(255, 252, 244)", "rgb(141, 127, 102)", "rgb(143, 42, 34)"),
        ("screen", "dark", "rgb(37, 32, 25)", "rgb(139, 125, 102)", "rgb(235, 154, 140)"),
        ("print", "dark", "rgb(255, 255, 255)", "rgb(141, 127, 102)", "rgb(143, 42, 34)"),
    ]:
        page.emulate_media(media=media, color_scheme=scheme)
        assert page.locator("#id_password").evaluate(COLOURS) == [sheet, edge, "solid"]
        assert page.locator("button.primary").evaluate(COLOURS) == [accent, accent, "solid"]
