"""A hidden post's rolls, wherever the journal is read."""

import io
import zipfile

import pytest
from django.urls import reverse

from archives.own_data import write_data
from relays.reports import turns_of
from talk import revising
from tests.archives.files import regnal
from tests.harness.party import Party
from tests.talk.chat import say

pytestmark = pytest.mark.django_db


def told(party, seat):
    own = io.BytesIO()
    write_data(party.people[seat], own)
    pages = [party.browser(seat).get(party.url + path).text for path in ("", "journal/")]
    return [*pages, party.api(seat).get(f"{party.api_url}/journal?after=0").text, own.getvalue().decode()]


@pytest.mark.parametrize("others", [(), ("p2", "gm")])
def test_its_reason_leaves_the_journal_until_it_is_shown_again(others):
    party = Party("wager")
    say(party, "p1", "/roll d6 kindly", *others)
    rude = say(party, "p1", "/roll d20 rudely", *others)
    assert all("rudely" in text for text in told(party, "p2"))
    revising.hide(rude, party.people["gm"])
    for text in told(party, "p2"):
        assert ("kindly" in text, "rolls 1d20 and gets" in text, "rudely" in text) == (True, True, False)
    assert "rudely" not in str(turns_of(party.campaign))
    revising.show_again(rude, party.people["gm"])
    assert all("rudely" in text for text in told(party, "p2"))


def test_its_reason_is_in_no_download_and_the_dice_are_still_proved(tmp_path):
    party = Party("wager")
    say(party, "p1", "/roll d6 kindly")
    revising.hide(say(party, "p1", "/roll d20 rudely"), party.people["gm"])
    party.play_on()
    book, copy = (
        party.browser("p2").get(reverse(name, args=[party.id])).getvalue() for name in ("chronicle", "export")
    )
    with zipfile.ZipFile(io.BytesIO(copy)) as parts:
        unpacked = b"".join(map(parts.read, parts.namelist()))
    assert [(b"kindly" in each, b"rudely" in each) for each in (book, unpacked)] == [(True, False)] * 2
    (tmp_path / "copy.zip").write_bytes(copy)
    assert regnal("verify", tmp_path / "copy.zip", "--json")["ok"]
