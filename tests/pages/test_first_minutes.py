"""From the front page to the end of a game against bots."""

import struct
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from accounts import server
from campaigns import demos, games
from campaigns.models import Campaign
from tests.harness.live import look, press
from tests.harness.party import PASSWORD, Party, browser_of, new_person

pytestmark = pytest.mark.django_db
TRY = "/games/wager/against-bots/"


def test_the_front_page_of_an_open_server_offers_every_game_against_bots(client, monkeypatch):
    monkeypatch.setattr(server, "is_open", lambda: True)
    page = client.get("/").text
    for game in games.all_games():
        assert f'action="/games/{game.key}/against-bots/"' in page
        assert f'href="/games/{game.key}/how-to-play/"' in page
    assert "unofficial" in page


def test_a_press_made_while_signed_out_starts_the_game_once_its_maker_is_in(client):
    ann = new_person("Ann")
    assert client.post(TRY).url == f"/account/login/?next={TRY}"
    landed = client.post("/account/login/", {"login": ann.email, "password": PASSWORD, "next": TRY}, follow=True)
    campaign = Campaign.objects.get()
    assert (landed.redirect_chain[-1][0], campaign.status) == (campaign.get_absolute_url(), "running")
    assert [seat.bot for seat in campaign.seats.all()].count(False) == 1


def test_a_link_alone_starts_nothing_and_a_second_press_leads_to_the_same_game():
    ann = browser_of(new_person("Ann"))
    assert (ann.get(TRY).url, Campaign.objects.count()) == ("/games/wager/how-to-play/", 0)
    assert ann.post(TRY).url == ann.post(TRY).url == Campaign.objects.get().get_absolute_url()


def test_a_game_against_bots_can_be_given_up_but_not_one_that_others_are_in():
    party, ann = Party("wager"), new_person("Ann")
    assert "Other people are in it" in party.browser("gm").post(f"{party.url}remove/").text
    old, _ = demos.practice(games.hosted("wager"), ann)
    browser_of(ann).post(f"{old.get_absolute_url()}remove/", {"afresh": ""})
    new = Campaign.objects.get(gm=ann)
    assert new.pk != old.pk
    browser_of(ann).post(f"{new.get_absolute_url()}remove/")
    assert list(Campaign.objects.all()) == [party.campaign]


def test_the_ending_tells_a_winner_so_and_names_them_to_the_others():
    party = Party("wager", 2)
    party.edit(lambda game: game.table.finish(["p2"], "The house of coins stands highest.", rule="W1"))
    pages = [party.browser(seat).get(party.url).text for seat in ("p1", "p2")]
    assert [("You have won" in page, "Won by" in page, "Play again" in page) for page in pages] == [
        (False, True, True),
        (True, False, True),
    ]


def test_the_manifest_has_icons_of_the_sizes_that_it_claims(browser):
    page = browser.open()
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = page.request.get(found["url"]).json()
    assert (found["errors"], manifest["display"], manifest["start_url"]) == ([], "standalone", "/")
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in manifest["icons"]}
    for icon in manifest["icons"]:
        png = page.request.get(urljoin(found["url"], icon["src"])).body()
        assert "{}x{}".format(*struct.unpack(">II", png[16:24])) == icon["sizes"]


def test_on_a_phone_a_hint_fills_in_the_first_move_and_the_next_comes_into_sight(browser):
    page = browser.open(new_person("Ann"), width=360)
    page.get_by_role("button", name="Try it against bots: Throne War").click()
    press(page, page.get_by_role("button", name="Fill it in for me"))
    expect(page.locator("[name='bids.warfare']")).not_to_have_value("")
    press(page, page.get_by_role("button", name="Seal my bids"))
    expect(page.get_by_role("heading", name="Initial bids on positions and items")).to_be_in_viewport()
    expect(page.locator(".hint")).to_have_count(0)


def test_a_game_against_bots_ends_with_the_offer_of_another(browser):
    party = Party("wager", 2, bots=1, gm_plays=True)
    Campaign.objects.update(name="Wager against bots")
    party.edit(lambda game: game.table.finish(["p1"], "Ann has the most coins.", rule="W1"))
    page = browser.open(party.gm, party.url, width=360)
    look(page, "won-against-bots")
    page.get_by_role("button", name="Play again").click()
    expect(page.get_by_role("heading", name="Wager against bots")).to_be_visible()
    expect(page.get_by_role("button", name="Play again")).to_have_count(0)
