"""An oblong table on the play page: its key, its picture, and taps that land where they are aimed."""

import re
from html import unescape

import pytest
from django.test import Client
from django.urls import reverse
from playwright.sync_api import expect

from pictures.decoding import decode
from scenarios import illustrations
from scenarios.models import StoredScenario
from tests.harness.live import look
from tests.harness.party import Party
from tests.scenarios.mapping import painted_isle
from tests.skirmish.field import field
from tests.skirmish.tapping import Player

PICTURE = "ab" * 18
COUNTRY = {
    "areas": [
        {"key": "wood", "name": "Black Wood", "kind": "woods", "points": [(0, 6), (11, 5), (13, 11), (6, 15), (0, 14)]},
        {"key": "hill", "kind": "hill", "points": [(34, 24), (40, 22), (46, 25), (45, 32), (37, 33)]},
        {"key": "marsh", "kind": "marsh", "points": [(0, 20), (9, 21), (10, 26), (0, 27)]},
        {"key": "barley", "kind": "field", "points": [(14, 24), (21, 24), (21, 31), (14, 31)]},
    ],
    "rivers": [{"key": "leam", "name": "The Leam", "points": [(0, 17), (12, 19), (24, 18), (36, 16), (48, 18)]}],
    "crossings": [
        {"key": "bridge", "name": "Old Bridge", "points": [(24, 15.5), (24, 20.5)]},
        {"key": "ford", "kind": "ford", "points": [(42, 14.5), (42, 19.5)]},
    ],
    "roads": [{"key": "road", "points": [(26, 36), (24, 26), (24, 12), (25, 0)]}],
    "buildings": [{"key": "mill", "points": [(28, 4), (33, 4), (33, 7), (28, 7)]}],
    "walls": [{"key": "wall", "points": [(17, 0), (17, 10), (36, 10), (36, 0)]}],
    "gates": [{"key": "gate", "points": [(22.7, 10), (25.7, 10)], "held_by": "defenders"}],
}


def at_first_orders(terrain):
    party = Party("regalia-raid", 2, scenario=field(terrain=terrain))
    party.play_on(until=lambda: party.game.table.state.turn)
    return party


@pytest.mark.parametrize("touch", [False, True], ids=["desk", "phone"])
def test_a_tap_beyond_the_river_is_previewed_by_the_bridge_and_up_to_the_gate(browser, touch):
    player = Player(browser, at_first_orders(COUNTRY), "p1", touch=touch, color_scheme="dark" if touch else "light")
    player.page.set_default_timeout(10_000)
    player.reach("Orders for turn 1")
    key = player.page.get_by_role("list", name="Key to the ground")
    expect(key).to_contain_text('Woods. Move 4". Cover, −1 to hit. See through 3".')
    expect(key).not_to_contain_text("Rough")
    player.page.get_by_role("button", name="Zoom in").click()
    player.button("Reds").click()
    player.tap((20, 22))
    player.page.get_by_role("button", name="Show the whole table").click()
    x, y = map(float, player.field("orders.0.to").input_value().split("/"))
    assert (x, y) == pytest.approx((20, 22), abs=0.3)
    player.tap((34, 8.5))
    expect(player.page.locator("#raid-console")).to_contain_text("Batters the gate at 24/10 on turn")
    look(player.page, f"ground-{'phone' if touch else 'desk'}", axe=True)


def test_the_picture_under_the_table_is_on_the_play_page_and_the_report_for_players_alone(db):
    backdrop = {"picture": PICTURE, "width": 48, "height": 36}
    party = at_first_orders({"backdrop": backdrop})
    stored = StoredScenario.objects.get(campaign=party.id)
    illustrations.add(stored, None, {PICTURE: decode(painted_isle(96, 72), "isle.jpg").copies})
    reader = party.browser("p2")
    for url in (party.url, reverse("skirmish:report", args=[party.id])):
        (address,) = re.findall(r'<image href="([^"]+)" x="0" y="0" width="480" height="360"', reader.get(url).text)
        assert reader.get(unescape(address))["Content-Type"].startswith("image/")
    assert Client().get(unescape(address)).status_code != 200
