"""The manual as the app serves it, and the screens' links to it."""

import re
from urllib.parse import urldefrag, urljoin

import pytest
from django.urls import get_resolver

from manual import screens
from manual.pages import DOCS, address_of, page_names
from tests.harness.party import Party
from tests.pages.auditor import Auditor

ADDRESSES = ["/help/", *sorted(address_of(name) for name in page_names())]


def dead_among(client, addresses):
    """Those that give a visitor who isn't signed in no page, or no such heading."""
    answers, dead = {}, []
    for address in addresses:
        path, anchor = urldefrag(address)
        if path not in answers:
            answer = client.get(path)
            answers[path] = answer.status_code, answer.getvalue()
        status, content = answers[path]
        if status != 200 or (anchor and f'id="{anchor}"'.encode() not in content):
            dead.append(address)
    return dead


def test_every_link_and_picture_in_the_served_pages_is_served_too(client, db):
    links = set()
    for address in ADDRESSES:
        main = client.get(address).text.partition("<main")[2]
        links |= {urljoin(address, link) for link in re.findall(r'(?:href|src)="(?!https:)([^"]+)"', main)}
    assert {*ADDRESSES, "/help/pictures/phone.png", "/games/fandonia/rules/"} <= links
    assert dead_among(client, links) == []


def test_each_screens_link_leads_to_a_page_and_heading(client, db):
    places = [*screens.EXPLAINS, screens.LOBBY_FOR_A_GM, screens.LOBBY_FOR_A_PLAYER, screens.A_BATTLE]
    assert dead_among(client, map(address_of, places)) == []
    assert dead_among(client, ["/help/players/clock/#nothing"]) != []


def test_each_screen_that_is_explained_exists():
    for route in screens.PLACES:
        namespace, _, name = route.rpartition(":")
        resolver = get_resolver().namespace_dict[namespace][1] if namespace else get_resolver()
        assert name in resolver.reverse_dict, route


@pytest.mark.parametrize("path", ["hosts/hosting/", "README/", "../README/", "players/", "pictures/nothing.png"])
def test_nothing_else_is_served(client, db, path):
    assert client.get(f"/help/{path}").status_code == 404


def test_the_served_pages_name_no_source_file():
    for name in page_names():
        assert not re.search(r"\w\.(py|toml|js)\b|python -m", (DOCS / f"{name}.md").read_text("utf-8")), name


def test_a_screen_links_to_the_page_for_its_reader(client, db):
    party = Party("fandonia")

    def help_at(person, path):
        client.force_login(person)
        return re.search(r'href="([^"]+)">Help with this page', client.get(party.url + path).text)[1]

    assert help_at(party.people["p1"], "") == "/help/players/playing/#take-your-turn"
    assert help_at(party.people["p1"], "court/houses/") == "/help/games/fandonia/"
    assert help_at(party.people["p1"], "rulings/") == "/help/players/asking-the-gm/"
    assert help_at(party.campaign.gm, "rulings/") == "/help/gms/rulings/"
    assert 'href="/help/games/fandonia/"' in client.get("/games/fandonia/how-to-play/").text
    assert "Help with this page" not in client.get("/games/wager/how-to-play/").text


def test_pages_with_pictures_tables_and_commands_pass_axe_and_fit_a_phone(browser, live):
    auditor = Auditor(browser.open(path="about:blank"), live.url)
    for name in ("players/playing", "players/commands", "gms/map-editor", "games/throne-war"):
        auditor.visit(name, None, address_of(name))
    assert auditor.faults == []
