"""A campaign made from a sheet of bids, through its pages: each player's bids stay with their seat."""

import json
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from auctions.models import Bid
from auctions.rules import RULES
from auctions.rules.catalogue import Collected
from auctions.rules.options import Options
from campaigns import storage
from campaigns.models import Campaign, StoredSetup
from tabletop.dice import Dice
from tabletop.game import Game
from tabletop.seats import numbered_seat
from tabletop.setup import Setup
from tests.archives.files import regnal
from tests.harness.live import look
from tests.harness.party import browser_of, new_person

SHEET = "Player,Psyche,Pattern\nAnn,10,50\nBob,20,50\nCy,30,50"


class Lobby:
    def __init__(self):
        self.person = new_person("Gwen")
        self.gm = browser_of(self.person)
        carried = self.gm.post("/games/throne-war/sheet/", {"points": 500, "text": SHEET}).context["carried"]
        self.url = self.gm.post("/games/throne-war/sheet/result/", {"carried": carried}).url
        self.id = Campaign.objects.get(gm=self.person).pk

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.id)

    def seat(self, name):
        return self.campaign.seats.get(name=name)

    def press(self, action, name=None, /, **more):
        seat = {"seat": self.seat(name).pk} if name else {}
        self.gm.post(f"{self.url}lobby/{action}/", seat | more)

    def rename(self, old, new):
        self.press("rename", old, name=new)

    def join(self, name):
        link = self.campaign.invitations.get(plays=True, seat=None).get_absolute_url()
        browser_of(new_person(name)).post(link)

    def give(self, player, name):
        return self.gm.post(f"{self.url}give-bids/", {"player": player, "seat": self.seat(name).pk}, follow=True)

    def choose_preset(self, preset):
        page = self.gm.get(f"{self.url}manage/").context
        fields = [*page["form"], *page["options_form"]]
        sent = {field.html_name: field.value() for field in fields if field.value() is not None}
        assert self.gm.post(f"{self.url}manage/", sent | {page["options_form"]["preset"].html_name: preset}).url
        assert storage.setup_of(self.campaign).options.preset == preset

    def as_the_first_release_stored_it(self):
        data = json.loads(self.campaign.setup.data)
        del data["tables"]["collected"]["seats"]
        stored = StoredSetup.objects.get_or_create(digest="0" * 64, defaults={"data": json.dumps(data)})[0]
        Campaign.objects.filter(pk=self.id).update(setup=stored)

    def page(self):
        return unescape(self.gm.get(self.url).content.decode())

    def shown(self):
        return {seat.name: note for seat, note, _ in self.gm.get(self.url).context["roster"]}

    def start(self):
        """Who has which bid on Psyche. What the lobby showed must be what happens."""
        shown = self.shown()
        self.press("start")
        bids = dict(Bid.objects.filter(campaign=self.id, lot="psyche").values_list("bidder", "amount"))
        if bids:
            bidders = {10: "Ann", 20: "Bob", 30: "Cy"}
            assert shown == {name: f"Has {bidders[amount]}’s bids" for name, amount in bids.items()}
        return bids


@pytest.fixture(params=["new", "stored by 1.0.0"])
def lobby(request, db):
    lobby = Lobby()
    if request.param != "new":
        lobby.as_the_first_release_stored_it()
    return lobby


def test_bids_stay_with_seats_that_are_renamed_and_moved(lobby):
    lobby.rename("Ann", "Fiona")
    lobby.rename("Bob", "Ann")
    lobby.press("move-up", "Cy")
    lobby.press("move-up", "Cy")
    assert "Has Bob’s bids" in lobby.page()
    assert lobby.start() == {"Fiona": 10, "Ann": 20, "Cy": 30}


def test_the_one_new_seat_gets_the_bids_of_the_one_removed(lobby):
    lobby.rename("Bob", "Brand")
    lobby.press("remove", "Ann")
    assert "No seat has the bids of Ann." in lobby.page()
    lobby.join("Dee")
    assert lobby.start() == {"Brand": 20, "Cy": 30, "Dee": 10}


def test_with_two_seats_replaced_the_gm_must_say_whose_bids_are_whose(lobby):
    for name in ("Ann", "Bob"):
        lobby.press("remove", name)
    for name in ("Robert", "Annie"):
        lobby.join(name)
    assert lobby.start() == {}
    assert "Give the bids of Ann and Bob to seats" in lobby.page()
    lobby.give(0, "Annie")
    assert lobby.start() == {"Annie": 10, "Robert": 20, "Cy": 30}


def test_players_who_came_by_the_common_link_get_the_bids_of_their_empty_seats(lobby):
    for name in ("Bob", "Ann"):
        lobby.join(name)
    for name in ("Ann", "Bob"):
        lobby.press("remove", name)
    assert lobby.start() == {"Ann 2": 10, "Bob 2": 20, "Cy": 30}


def test_the_gm_can_swap_two_seats_bids(lobby):
    assert "Choose a player" in lobby.give(3, "Bob").text
    lobby.give(0, "Bob")
    lobby.give(0, "Bob")
    assert lobby.start() == {"Bob": 10, "Ann": 20, "Cy": 30}
    assert "already started" in lobby.give(0, "Cy").text


@pytest.mark.parametrize("preset", ["classic", "blank"])
def test_bids_outlast_another_preset(lobby, preset):
    lobby.choose_preset(preset)
    lobby.press("move-up", "Bob")
    assert lobby.start() == {}
    lobby.choose_preset("throne-war")
    assert lobby.start() == {"Ann": 10, "Bob": 20, "Cy": 30}


def test_a_lobby_keeps_its_ties_on_another_server(lobby, tmp_path):
    lobby.rename("Ann", "Fiona")
    lobby.rename("Cy", "Ann")
    regnal("export", lobby.id, tmp_path / "lobby.zip")
    copy = Campaign.objects.get(pk=regnal("import", tmp_path / "lobby.zip", "--json")["id"])
    notes = copy.hosted.seat_notes(storage.setup_of(copy).tables, list(copy.seats.all()))
    assert notes == ["Has Ann’s bids", "Has Bob’s bids", "Has Cy’s bids"]


@pytest.mark.django_db
def test_seats_that_were_renamed_and_moved_under_the_first_release_have_their_own_bids():
    lobby = Lobby()
    lobby.rename("Ann", "Fiona")
    lobby.rename("Bob", "Ann")
    lobby.press("move-up", "Cy")
    lobby.as_the_first_release_stored_it()
    assert lobby.start() == {"Fiona": 10, "Ann": 20, "Cy": 30}


def test_a_campaign_that_the_first_release_started_replays_as_it_was_played():
    bids = [{"player": n, "round": 1, "lot": "pattern", "amount": 50} for n in range(3)]
    collected = Collected(names=["Ann", "Bob", "Cy"], bids=bids, keeps=[None] * 3)
    setup = Setup(RULES, Options(), RULES.default_tables(Options()).model_copy(update={"collected": collected}))
    places = [numbered_seat(number, name) for number, name in enumerate(["Cy", "Dee", "Ann"])]
    assert list(Game.start(setup, places, Dice(b""), True, False).table.state.characters) == ["p3", "p2", "p1"]


@pytest.mark.django_db
@settings(max_examples=4, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 2), st.sampled_from(["up", "Ann", "Bob", "Cy"])), min_size=3, max_size=5))
def test_no_run_of_moves_and_new_names_parts_a_seat_from_its_bids(changes):
    lobby = Lobby()
    seats = list(lobby.campaign.seats.values_list("pk", flat=True))
    for number, change in changes:
        name = lobby.campaign.seats.get(pk=seats[number]).name
        lobby.press("move-up", name) if change == "up" else lobby.rename(name, change)
    bids = lobby.start()
    assert [bids[lobby.campaign.seats.get(pk=seat).name] for seat in seats] == [10, 20, 30]


def test_the_gm_gives_out_bids_in_a_browser(browser):
    page = browser.open(new_person("Gwen"), "/games/throne-war/sheet/")
    page.locator("textarea").fill(SHEET)
    page.get_by_role("button", name="Resolve").click()
    page.get_by_role("button", name="campaign").click()
    for button in ("Remove Ann", "Remove Bob", "Add a bot", "Take a seat myself"):
        page.get_by_role("button", name=button).click()
    expect(page.get_by_role("button", name="Start the campaign")).to_be_disabled()
    look(page, "lobby-from-a-sheet", axe=True)
    page.get_by_label("To the seat of").select_option(label="Gwen")
    page.get_by_role("button", name="Give the bids").click()
    expect(page.locator("#seats li", has_text="Gwen")).to_contain_text("Has Ann’s bids")
    expect(page.get_by_role("button", name="Start the campaign")).to_be_enabled()
