import io
import json

import pytest

from archives import pages
from archives.leaving import ERASED, NAMELESS, delete_account
from archives.own_data import write_data
from library import editing, reading
from library.models import Page, Version
from tests.archives.files import Arrived, exported
from tests.harness.party import Party
from tests.library.shelf import change, write

pytestmark = pytest.mark.django_db


def stocked(**how):
    party = Party("wager", **how)
    page = write(party, "gm", "Amber", "drafted")
    change(party, "gm", page, text="Known\n:::gm\nplotted")
    editing.reveal(party.visit("gm"), page.slug, "*")
    write(party, "p2", "Diary", "confided", "gm")
    return party


def library_of(party, who):
    visit = party.visit(who)
    return {
        page.slug: [
            (each.name, each.at, editing.wording_of(visit, page, each)) for each in reading.versions_for(visit, page)
        ]
        for page in reading.pages(visit)
    }


@pytest.mark.parametrize("gm_plays", [False, True])
def test_pages_travel_with_their_versions_and_readers(tmp_path, gm_plays):
    party = stocked(gm_plays=gm_plays)
    copy = Arrived(exported(party, tmp_path))
    for who in ("p1", "p2", "p3"):
        assert library_of(copy, who) == library_of(party, who) != {}


def test_a_members_copy_and_own_data_have_only_what_may_be_read():
    party, file = stocked(), io.BytesIO()
    assert [(line.title, line.text) for line in pages.read_pages(party.campaign, False)] == [("Amber", "Known")]
    write_data(party.people["p2"], file)
    data = json.loads(file.getvalue())
    assert [each["text"] for each in data["campaigns"][0]["library"]] == ["Known", "confided"]
    assert [each["text"] for each in data["pages"]] == ["confided"]


@pytest.mark.parametrize(("erase", "text"), [(False, "confided"), (True, ERASED)])
def test_a_deleted_account_leaves_its_pages_unsigned_or_erased(erase, text):
    delete_account(stocked().people["p2"], erase)
    assert Page.objects.get(title="Diary").open_text == text
    assert set(Version.objects.filter(title="Diary").values_list("name", "text")) == {(NAMELESS, text)}
