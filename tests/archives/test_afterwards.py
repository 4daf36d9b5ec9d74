"""What outlives a game: on pages, in the API, in the chronicle and in a member's download."""

import base64
import io
import json
import zipfile
import zlib

import pytest
from django.core.management import CommandError
from django.urls import reverse

from auctions.rules.options import Options
from campaigns.models import Member
from houserules.models import OwnTable
from tabletop.notation.text_tables import TextTable
from tabletop.offers import Move
from tests.archives.files import Forgery, exported, own_data, regnal, say
from tests.harness.party import Party
from tests.rulings.bench import decree, grant, petition

pytestmark = pytest.mark.django_db
LIMIT = [{"lot": "psyche", "up-to": 287}]


def download(party, seat, folder):
    (path := folder / f"{seat}.zip").write_bytes(party.browser(seat).get(reverse("export", args=[party.id])).getvalue())
    return path


def unpacked(data):
    with zipfile.ZipFile(io.BytesIO(data)) as zipped:
        parts = {name: zipped.read(name).decode() for name in zipped.namelist()}
    states = [json.loads(line)["state"] for line in parts.pop("states.jsonl").splitlines()]
    return "\n".join([*parts.values(), *(zlib.decompress(base64.b64decode(each)).decode() for each in states if each)])


def all_given(party, seat, entries=()):
    """Everything but talk. `entries` are stepped to, through every pair of eyes."""
    browser, api = party.browser(seat), party.api(seat)
    urls = [f"{party.url}{page}" for page in ("", "journal/", "journal/?after=0", "rulings/")]
    urls += [reverse(page, args=[party.id]) for page in ("chronicle", "auctions:sheets", "auctions:results")]
    urls += [f"{reverse('past', args=[party.id, seq])}?as={eyes}" for seq in entries for eyes in ("gm", "p1", "p2")]
    urls += [reverse("rewind", args=[party.id, seq]) for seq in (1, *entries)]
    given = [browser.get(url, follow=True).getvalue().decode() for url in urls]
    given += [api.get(f"{party.api_url}{path}").text for path in ("", "/journal", "/seats/p1", "/seats/p2")]
    given += [json.dumps(each["journal"]) for each in own_data(browser)["campaigns"]]
    copy = browser.get(reverse("export", args=[party.id]))
    return "\n".join([*given, unpacked(copy.getvalue()) if copy.status_code == 200 else ""])


@pytest.fixture
def confidences():
    """Ann rolls where only Bob can read it, and the GM answers her privately. Gives the party and those entries."""
    party = Party("wager")
    party.add_spectator()
    table = OwnTable(campaign=party.campaign)
    table.hold(TextTable(name="Venoms", dice="1d2", rows=[{"low": 1, "high": 2, "label": "Hemlock"}]))
    table.save()
    first = party.campaign.seq + 1
    say(party, "p1", "/roll d20 to poison Cleo\n/roll Venoms", audience="p1 p2")
    decree(party, grant("p1", 1), reason="For your silence.", confided=[], petition=petition(party, "p1", "A loan?"))
    return party, [first, first + 1]


ROLL, REASON = ["to poison Cleo", "says: “Hemlock"], ["For your silence.", "The petition of Ann"]
READERS = {"p1": ROLL + REASON, "p2": ROLL, "gm": REASON, "p3": [], "public": []}


@pytest.mark.slow
@pytest.mark.parametrize("ended", [False, True])
def test_private_words_stay_with_those_who_were_told_them(confidences, ended):
    party, entries = confidences
    if ended:
        party.play_on()
    for seat, theirs in READERS.items():
        given = all_given(party, seat, entries)
        assert [words for words in ROLL + REASON if words in given] == theirs, seat


def test_a_gm_who_views_the_game_as_a_seat_does_not_read_its_private_rolls(confidences):
    party, entries = confidences
    Member.objects.filter(person=party.gm).update(viewing_as="p1")
    assert "to poison Cleo" not in all_given(party, "gm", entries)


def test_a_gm_reads_a_roll_in_a_thread_of_theirs():
    party = Party("wager")
    say(party, "p1", "/roll d20 to ask a favour", audience="gm p1")
    assert "to ask a favour" in party.browser("gm").get(f"{party.url}journal/").text


def test_pages_of_the_journal_are_filled_past_what_is_withheld():
    party = Party("wager")
    say(party, "gm", "/roll d6 in the open")
    for number in range(4):
        say(party, "p1", f"/roll d6 number {number}", audience="p1 p2")
    say(party, "gm", "/roll d6 in the open again")
    visit = party.visit("gm")
    pages = [visit.journal(most=2), visit.journal(after=1, most=2)]
    assert [([each.seq for each in passages], more) for passages, more in pages] == [([2, 7], True), ([2, 7], False)]


def test_the_games_own_secrets_open_and_a_copy_without_the_private_words_verifies(confidences, tmp_path):
    party, entries = confidences
    party.play_on()
    assert "Bob sealed an order" in party.browser("p3").get(f"{party.url}journal/").text
    whole = regnal("verify", exported(party, tmp_path), "--json")
    for seat, withheld in {"p1": [], "p2": entries[1:], "gm": entries[:1], "public": entries}.items():
        answer = regnal("verify", download(party, seat, tmp_path), "--json")
        assert answer == whole | {"withheld": withheld}
    printed = regnal("verify", tmp_path / "public.zip", "--expect", party.campaign.head)
    assert f"may read: entries {entries[0]} to {entries[1]}" in printed
    assert f"in this copy covers the entries from {entries[1] + 1}" in printed
    with pytest.raises(CommandError, match="member’s copy"):
        regnal("import", tmp_path / "public.zip")


def test_no_draw_or_state_can_be_changed_under_a_withheld_entry(confidences, tmp_path):
    party, entries = confidences
    party.play_on()
    path = download(party, "p3", tmp_path)

    def a_draw(forgery):
        draw = forgery.bodies[entries[0] - 1]["draws"][0]
        draw["value"] = (draw["value"] + 1) % 20

    def a_purse(forgery):
        state = forgery.state(entries[0])
        state["state"]["coins"]["p3"] += 1
        forgery.set_state(entries[0], state)

    def no_state(forgery):
        forgery.lines[entries[0] - 1]["state"] = ""

    for forge in (a_draw, a_purse, no_state):
        forge(forgery := Forgery(path))
        with pytest.raises(CommandError, match=f": Entry {entries[0]}: "):
            regnal("verify", forgery.save())


def throne_war(war, **details):
    """Bob sets a limit that is never reached and buys an artifact. Gives the party and the entries of his orders."""
    party = Party("throne-war", 2, options=Options(review="none", raises=1, war=war), **details)
    party.add_spectator()
    entries = [party.play("p2", "bid", bids={"pattern": 50, "psyche": 5}, limits=LIMIT)]
    party.play("p1", "bid", bids={"pattern": 50})
    party.run_jobs()
    while (game := party.game).table.state.stage != "extras":
        for prompt in (each for each in game.prompts() if each.awaited):
            party.submit(prompt.seat, prompt.id, game.default(prompt.id) or Move(verb="bid", args={"bids": {}}))
        party.run_jobs()
    entries += [party.play("p2", "buy", extras=[{"extra": "artifact", "points": 30, "name": "A thimble of night"}])]
    party.play("p1", "buy")
    party.run_jobs()
    return party, [*entries, party.campaign.seq]


def has_the_limit(given):
    return any(words in given for words in ("to 287", '"amount": 287', '"amount":287', '"up-to":287', "every limit is"))


@pytest.mark.slow
@pytest.mark.parametrize("details", [{}, {"gm_plays": True}], ids=["a GM who judges", "a GM who plays"])
def test_with_no_war_the_sheets_stay_secret_until_the_gm_shows_them(details, tmp_path):
    party, entries = throne_war(war=False, **details)
    party.play_on()
    assert party.campaign.status == "finished"
    own = all_given(party, "p2", entries)
    assert ("A thimble of night" in own, has_the_limit(own)) == (True, True)
    for seat in ("p1", "public"):
        given = all_given(party, seat, entries)
        assert ("A thimble of night" in given, "Bob spends" in given, has_the_limit(given)) == (False, False, False)
    answer = regnal("verify", download(party, "p2", tmp_path), "--json")
    assert (answer["draws"], answer["replayed"]) == (party.campaign.draws, False)
    assert answer["receipts"] > 1

    url = reverse("open-secrets", args=[party.id])
    assert party.browser("p2").post(url).status_code == 403
    gm = party.browser("gm")
    assert [url in each.get(party.url).text for each in (gm, party.browser("p2"))] == [True, False]
    for _ in range(2):
        gm.post(url)
    assert party.browser("p1").get(f"{party.url}journal/").text.count("shows everyone the character sheets") == 1
    assert "A thimble of night" in party.browser("public").get(reverse("auctions:sheets", args=[party.id])).text
    given = all_given(party, "p1", entries)
    assert ("Bob spends 30 in secret" in given, has_the_limit(given)) == (True, False)
    assert regnal("verify", exported(party, tmp_path), "--json")["unmatched"] == []


def test_a_crowning_shows_the_sheets_but_not_what_was_for_the_gm_or_one_player():
    party, entries = throne_war(war=True)
    party.play("gm", "send-back", seats=["p1"], reason="Too plain a sheet")
    party.play_on(until=lambda: party.game.table.state.stage == "war")
    entries += [party.play("p2", "orders", text="I stab Ann")]
    party.play_on(but=["gm"])
    entries += [party.play("gm", "report", text="Quiet.", private=[{"to": "p2", "text": "You were seen"}])]
    party.play_on(but=["gm"])
    party.play("gm", "crown", who="p2")
    given = all_given(party, "public", entries)
    assert "Bob spends 30 in secret" in given
    assert [words for words in ("Too plain a sheet", "I stab Ann", "You were seen") if words in given] == []
    assert not has_the_limit(given)


def test_a_guess_at_a_rivals_order_cannot_be_tried_against_its_receipt():
    party, entries = throne_war(war=False)
    party.play_on()
    (event,) = party.visit("p2").journal(after=entries[0] - 1, most=1)[0][0].events
    url = f"{reverse('trust', args=[party.id])}?kept={event.data['receipt']}"
    found = {seat: "That is the receipt" in party.browser(seat).get(url).text for seat in ("p1", "p2", "gm")}
    assert found == {"p1": False, "p2": True, "gm": True}


def test_a_blind_gm_learns_no_limit_even_after_the_end():
    party, entries = throne_war(war=False, blind=True)
    party.play_on()
    given = all_given(party, "gm", entries)
    assert ("A thimble of night" in given, has_the_limit(given)) == (True, False)
