"""A GM who wants only the standard game meets no other choice on the way to it."""

import re

import pytest
from playwright.sync_api import expect

from tests.harness.live import look
from tests.harness.party import new_person

EXTRAS = re.compile(r"Battles|Edit this|Roll another|saved scenario|Choose another|open games|by name|rated game")


@pytest.mark.parametrize("game", ["civilized", "regalia-raid"])
def test_the_other_choices_are_folded_away_until_they_are_wanted(browser, game):
    gm = browser.open(new_person("Gwen"), f"/games/{game}/new/", width=360)
    assert not EXTRAS.search(gm.inner_text("main"))
    expect(gm.locator("[name=scenario]:visible, [name^=option-]:visible")).to_have_count(0)
    look(gm, f"new-{game}")
    gm.get_by_role("button", name="Create the campaign").click()
    assert not EXTRAS.search(gm.inner_text("main"))
    look(gm, f"lobby-{game}")
    gm.locator("#change-world summary").click()
    expect(gm.get_by_role("button", name="Edit this")).to_be_visible()
    if game == "civilized":
        for _ in range(2):
            gm.get_by_role("button", name="Roll another").click()
        expect(gm.get_by_role("button", name="Roll another")).to_be_in_viewport()
