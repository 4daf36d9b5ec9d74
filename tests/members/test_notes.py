import io
import json
import zipfile

import pytest

from archives.own_data import write_data
from campaigns import substitutes
from campaigns.change import locked
from campaigns.draft import Actor
from campaigns.models import Member
from members.models import Note
from tests.archives.files import exported
from tests.harness.party import Party, api_of, new_person
from tests.harness.secrecy import assert_looks_the_same

pytestmark = pytest.mark.django_db

SECRET = "\n  Bob is <b>lying</b> about the zebra.\t\n"


def put(party, seat, text):
    return party.api(seat).put(f"{party.api_url}/notes", {"text": text}, content_type="application/json")


def test_notes_come_back_exactly_as_typed_on_any_device_and_are_in_the_persons_own_data():
    party = Party("wager", 2)
    assert party.api("p1").get(f"{party.api_url}/notes").json() == {"text": ""}
    assert put(party, "p1", SECRET).json() == {"text": SECRET}
    assert party.api("p1").get(f"{party.api_url}/notes").json() == {"text": SECRET}
    assert ">\n\n  Bob is &lt;b&gt;lying" in party.browser("p1").get(party.url).text
    write_data(party.people["p1"], file := io.BytesIO())
    assert json.loads(file.getvalue())["notes"] == [{"campaign": str(party.id), "text": SECRET}]


@pytest.mark.slow
def test_a_gm_cant_tell_that_there_are_any_even_through_the_seats_eyes():
    party = Party("wager", 2)
    twin = Party("wager", 2, like=party)
    put(party, "p1", SECRET)
    Member.objects.filter(person=party.gm).update(viewing_as="p1")
    assert party.campaign.revision == twin.campaign.revision
    assert "zebra" not in party.browser("gm").get(party.url).text
    Member.objects.update(viewing_as="")
    assert_looks_the_same(party, twin, "gm")


def test_no_substitute_or_export_has_them(tmp_path):
    party = Party("wager", 2)
    put(party, "p1", SECRET)
    newcomer = new_person("Sue")
    with locked(party.id) as draft:
        Member.objects.create(campaign=draft.campaign, person=newcomer)
        substitutes.give_to_person(draft, draft.seat("p1"), newcomer, Actor("gm", party.gm))
    assert api_of(newcomer).get(f"{party.api_url}/notes").json() == {"text": ""}
    export = zipfile.ZipFile(exported(party, tmp_path))
    assert not any(b"zebra" in export.read(name) for name in export.namelist())


@pytest.mark.parametrize(
    ("text", "status"), [("x" * 50_001, 413), ("a\0b", 422), (None, 422)], ids=["long", "nul", "none"]
)
def test_what_cant_be_kept_is_refused_and_the_old_notes_stand(text, status):
    party = Party("wager", 2)
    put(party, "p1", "Old")
    assert put(party, "p1", text).status_code == status
    assert Note.objects.get().text == "Old"


def test_a_page_left_open_on_another_device_loses_nothing():
    party = Party("wager", 2)
    browser, url = party.browser("p1"), f"{party.url}notes/"
    browser.post(url, {"text": "On the\r\nphone", "version": 0, "_key": "phone"})
    browser.post(url, {"text": "On the\r\ntrain", "version": 0, "_key": "phone"})
    browser.post(url, {"text": "At the desk", "version": 0, "_key": "desk"})
    assert Note.objects.get().text == "At the desk\n\n— — —\n\nOn the\ntrain"
    refused = browser.post(url, {"text": "long" * 20_000, "version": 3, "_key": "desk"})
    assert (refused.status_code, "long" * 20_000 in refused.text) == (422, True)
