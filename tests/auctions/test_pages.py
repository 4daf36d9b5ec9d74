import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from auctions.forms import ExtrasForm, LotForm
from auctions.models import Bid
from auctions.rules import RULES
from auctions.rules.options import Options
from campaigns import lobby, record, storage
from campaigns.change import locked
from campaigns.models import Campaign, Member
from tabletop.drawing.raster import png
from tabletop.offers import Move
from tabletop.overruling import rule
from tabletop.setup import Setup
from tests.auctions.test_bid_sheets import CLEAN, workbook
from tests.harness.party import Party, browser_of, new_person
from tests.harness.secrecy import pages_of

pytestmark = pytest.mark.django_db
SHEET = "/games/throne-war/sheet/"


def text(response):
    return unescape(response.content.decode())


def post_move(party, seat, verb, cells):
    prompt = party.ask(seat, verb).prompt
    return party.browser(seat).post(party.url, {"_prompt": prompt, "_verb": verb, **cells})


def value_of(page, label):
    return re.search(rf'value="([^"]*)"[^>]*aria-label="{label}"', page)[1]


def test_the_bid_sheet_keeps_limits_in_their_priority_and_puts_a_fault_beside_its_cell():
    party = Party("throne-war", 2)
    rows = {"limits.0.lot": "psyche", "limits.0.up-to": "60", "limits.1.lot": "strength", "limits.1.up-to": "9"}
    cells = {"bids.pattern": "50", **rows, "limits.1.priority": "1"}
    refused = text(post_move(party, "p1", "bid", cells | {"limits.1.up-to": "lots"}))
    assert re.search(r'limits-1-up-to-errors"><p class="fault">Up to must be a whole number', refused)
    assert value_of(refused, "Limit on Strength") == "lots"
    post_move(party, "p1", "bid", cells)
    party.play_on(but=["p1"])
    page = text(party.browser("p1").get(party.url))
    assert [value_of(page, f"{part} Psyche") for part in ("Limit on", "Priority of")] == ["60", "2"]
    assert "<dt>Worst-case bill</dt><dd>119</dd>" in page


def test_the_record_has_each_round_of_a_closed_lot_and_can_be_rebuilt():
    party = Party("throne-war", 2)
    party.play("p1", "bid", bids={"psyche": 20, "pattern": 50}, limits=[{"lot": "psyche", "up-to": 60}], settled=True)
    party.play("p2", "bid", bids={"psyche": 30, "pattern": 50}, settled=True)
    party.run_jobs()
    assert not Bid.objects.exists()
    party.play_on(lambda: party.game.table.state.stage == "extras")

    def rows():
        return list(Bid.objects.filter(lot="psyche").values_list("bidder", "round", "amount", "rank", "paid"))

    written = rows()
    assert written == [("Ann", 1, 20, None, 0), ("Bob", 1, 30, 2, 30), ("Ann", 2, 31, 1, 31)]
    record.rebuild(party.campaign)
    assert rows() == written
    assert "Round 2" in text(party.browser("p2").get(f"{party.url}lots/psyche/"))
    assert "Ann,1,Amber" in party.browser("p2").get(f"{party.url}auction-results.csv").content.decode()
    assert png(RULES.picture(party.visit("p1").view), 300).startswith(b"\x89PNG")


@pytest.mark.slow
@pytest.mark.parametrize("options", [Options(disclosure="rank"), Options(preset="classic", disclosure="amounts")])
def test_every_page_opens_for_everyone_at_every_stage(options):
    party = Party("throne-war", 3, bots=2, options=options)
    party.add_spectator()
    browsers = [party.browser(seat) for seat in party.people]
    stages = set()

    def open_each():
        if (phase := (party.campaign.phase.partition(",")[0], *party.visit("gm").waiting_on[:1])) not in stages:
            stages.add(phase)
            assert {browser.get(party.url).status_code for browser in browsers} == {200}
            assert browsers[len(stages) % 3].get(f"{party.url}lots/psyche/").status_code == 200

    party.play_on(open_each)
    assert party.game.outcome
    assert len(pages_of(party, "public")) > 10


def test_the_record_and_the_pages_follow_rulings():
    party = Party("throne-war", 2)
    party.play("p1", "bid", bids={"psyche": 20, "pattern": 50}, settled=True)
    party.play("p2", "bid", bids={"psyche": 30, "pattern": 50}, settled=True)
    party.play_on(lambda: party.game.table.state.stage == "extras")
    changes = [
        Move(verb="bid", args={"who": "p1", "lot": "psyche", "total": 5}),
        Move(verb="bid", args={"who": "p1", "lot": "psyche", "total": 41}),
        Move(verb="bid", args={"who": "p2", "lot": "psyche", "total": 0}),
    ]
    party.edit(lambda game: rule(game, changes, "A misread sheet."))
    rows = Bid.objects.filter(lot="psyche").values_list("bidder", "round", "amount", "rank", "paid")
    assert list(rows.all()) == [("Ann", 1, 41, 1, 41)]
    record.rebuild(party.campaign)
    assert list(rows.all()) == [("Ann", 1, 41, 1, 41)]
    assert "<strong>41</strong>" in text(party.browser("p2").get(f"{party.url}lots/psyche/"))


def test_every_page_opens_when_the_gm_ends_the_game_in_mid_auction():
    party = Party("throne-war", 2)
    party.edit(lambda game: rule(game, [Move(verb="points", args={"who": "p2", "by": 7})], "A prize."))
    party.play_on(lambda: party.game.table.state.category == "position")
    party.edit(lambda game: rule(game, [Move(verb="end", args={"who": "p1"})], "Time is up."))
    for page in ("", "lots/", "lots/jewel/", "auction-results.csv", "character-sheets/"):
        assert party.browser("p2").get(party.url + page).status_code == 200
    assert "By ruling" in text(party.browser("p1").get(f"{party.url}auction-results/"))


def test_a_game_against_bots_ends_with_the_standings():
    party = Party("throne-war", 3, bots=2, gm_plays=True)
    party.play_on()
    assert re.search(r"(?s)Worth on paper.*Ann.*Points spent at the auction", text(party.browser("p1").get(party.url)))


class Lobby:
    def __init__(self, preset="throne-war"):
        self.gm = new_person("Gwen")
        self.id = lobby.create_campaign(self.gm, Setup.new(RULES, Options(preset=preset)), "Lots").pk
        self.url, self.browser = f"/campaigns/{self.id}/", browser_of(self.gm)

    @property
    def tables(self):
        return storage.setup_of(Campaign.objects.get(pk=self.id)).tables

    def save(self, path, **changes):
        form = self.browser.get(self.url + path).context["form"]
        cells = {
            field.name: field.value() for field in form if field.value() not in (None, False) or field.value() == 0
        }
        return self.browser.post(self.url + path, cells | changes)


@pytest.mark.parametrize("preset", ["throne-war", "classic"])
def test_saving_the_editors_unchanged_changes_nothing(preset):
    tables = RULES.default_tables(Options(preset=preset))

    def untouched(make):
        form = make({field.name: field.value() for field in make(None)})
        assert form.is_valid(), form.errors
        return form

    for lot in tables.lots:
        assert untouched(lambda posted, lot=lot: LotForm(lot, tables, posted)).edited() == lot
    assert tables.model_copy(update=untouched(lambda posted: ExtrasForm(tables, posted)).cleaned_data) == tables


def test_a_gm_builds_an_auction_from_blank():
    room = Lobby("blank")
    room.save("new-lot/attribute/", name="Charm")
    room.save("new-lot/item/", name="Ming Vase", term0_lots=["charm"], term0_divisor=2, places4=2, picks="Blue\nRed")
    room.save("lots/charm/edit/", name="Wit")
    room.save("extras/", extras="Butler: 4 or 6\nHorse 3 pts\nGold", sell_downs="Dull: 5")
    vase = room.tables.lot("ming-vase")
    assert (vase.places, vase.terms[0].lots, vase.picks) == ({2: 1, 4: 2, 5: 1}, ["wit"], ["Blue", "Red"])
    assert [(each.name, each.prices) for each in room.tables.extras] == [
        ("Butler", [4, 6]),
        ("Horse", [3]),
        ("Gold", []),
    ]
    room.save("new-lot/attribute/", name="Nerve")
    room.browser.post(f"{room.url}lots/nerve/arrange/")
    assert [lot.key for lot in room.tables.of("attribute")] == ["nerve", "wit"]
    room.browser.post(f"{room.url}lots/wit/arrange/", {"remove": "1"})
    assert room.tables.lot("ming-vase").terms == []
    assert RULES.default_tables(Options(preset="blank")).lots == []


@pytest.mark.parametrize(
    ("path", "changes", "cause"),
    [
        ("lots/trump/edit/", {"advanced": 40}, "the advanced price includes the basic one"),
        ("lots/trump/edit/", {"name": "pattern"}, "Two lots are called"),
        ("new-lot/item/", {"name": "???"}, "no letter or digit"),
        ("lots/admiral/edit/", {"places9": 3}, "more winners than things to pick"),
        ("lots/jewel/edit/", {"least": 9}, "must cover what a loser pays"),
        ("extras/", {"extras": "Ally: some"}, "should be a name, a colon"),
        ("extras/", {"fixed_powers": "on"}, "can't be compulsory"),
    ],
)
def test_an_edit_that_could_not_be_played_is_refused_with_its_cause(path, changes, cause):
    room = Lobby()
    assert cause in text(room.save(path, **changes))
    assert room.tables == RULES.default_tables(Options())


def test_only_the_gm_edits_lots_and_only_before_the_start():
    room, player = Lobby(), new_person("Ann")
    Member.objects.create(campaign_id=room.id, person=player)
    assert browser_of(player).post(f"{room.url}lots/jewel/arrange/", {"remove": "1"}).status_code == 403
    with locked(room.id) as draft:
        lobby.add_bot(draft)
        lobby.add_bot(draft)
        lobby.start(draft, room.gm)
    assert "has started" in text(room.save("lots/psyche/edit/", name="Mind"))
    assert room.tables == RULES.default_tables(Options())


def test_an_uploaded_sheet_downloads_as_csv_and_becomes_a_campaign_of_picks():
    gm = new_person("Gwen")
    browser = browser_of(gm)
    carried = browser.post(SHEET, {"points": 500, "file": SimpleUploadedFile("b.xlsx", workbook())}).context["carried"]
    download = browser.post(f"{SHEET}result/", {"carried": carried, "download": "1"})
    assert download.content.decode().splitlines()[1].endswith(",yes,500,0")
    browser.post(f"{SHEET}result/", {"carried": carried + "x"})
    assert not Campaign.objects.exists()
    browser.post(f"{SHEET}result/", {"carried": carried})
    with locked(Campaign.objects.get().pk) as draft:
        draft.seats[1].person = player = new_person("Ann")
        Member.objects.create(campaign=draft.campaign, person=player)
        lobby.start(draft, gm)
    assert "Command: your pick" in text(browser_of(player).get(draft.campaign.get_absolute_url()))
    assert Bid.objects.get(lot="jewel", fate="won").bidder == "Zoë"


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (lambda: {"file": SimpleUploadedFile("b.csv", b"a" * (2 * 1024 * 1024 + 1))}, "limit of 2 MB"),
        (lambda: {"text": "a" * 20_001}, "limit of 20,000 characters"),
        (lambda: {"file": SimpleUploadedFile("b.csv", b"")}, "The sheet is empty"),
        (dict, "Choose a file"),
        (lambda: {"text": CLEAN.replace("Wen", "<i>Wen").replace("7,50", "7,5")}, "&lt;i&gt;Wen, Pattern"),
    ],
)
def test_a_sheet_that_cannot_be_used_is_refused_and_what_was_pasted_is_kept(given, cause):
    response = browser_of(new_person("Gwen")).post(SHEET, {"points": 500, **given()})
    assert (response.status_code, cause in response.content.decode()) == (422, True)
    assert given().get("text", "") in text(response)


def test_bids_that_wait_for_a_missing_player_show_to_their_bidder_alone():
    party = Party("throne-war", 2, options=Options(review="none"))
    party.play("p1", "bid", bids={"psyche": 77, "pattern": 50})
    party.edit(lambda game: game.close(game.windows()[0].id))
    ann, bob = (party.browser(seat).get(party.url).text for seat in ("p1", "p2"))
    assert "Psyche 77" in ann.partition("Your bids are in")[2].partition("</section>")[0]
    assert ("Your bids are in" in bob, "Psyche 77" in bob) == (False, False)
