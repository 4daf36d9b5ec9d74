"""Quotas, clearing away, exports, a person's data and deletion, and what leaves the server."""

import base64
import io
import json
import zipfile
from datetime import timedelta

import pytest
import time_machine
from django.core.management import CommandError
from django.utils import timezone

from archives.leaving import delete_account
from campaigns import jobs, removing
from pictures import arms, clearing
from pictures.errors import TooLarge
from pictures.models import Copy, Picture
from rulings.ruling import make_ruling
from tests.archives.files import Arrived, Forgery, exported, regnal, say
from tests.harness.party import Party, browser_of, new_person
from tests.harness.secrecy import assert_looks_the_same
from tests.pictures.files import uploaded
from tests.pictures.test_seeing import seers

pytestmark = pytest.mark.django_db


@pytest.fixture
def party():
    return Party("wager")


@pytest.fixture
def shown(party):
    """A picture in each kind of place, and one in none."""
    made = {name: uploaded(party, "p1", name) for name in ("red", "black", "gold", "white")}
    made["blue"] = uploaded(party, "gm", "blue")
    say(party, "p1", made["red"].markdown)
    say(party, "p1", made["black"].markdown, "p1 p2")
    arms.set_arms(party.visit("p1"), party.visit("p1").seat, made["gold"])
    make_ruling(party.id, party.gm, [], made["blue"].markdown, confided=["p3"])
    return made


def test_the_owner_sets_each_campaigns_quota(party):
    kept = uploaded(party, "p1")
    owner = browser_of(new_person("Olga", is_superuser=True))
    assert "wasn’t changed" in owner.post("/account/picture-quota/", {"megabytes": "-1"}, follow=True).text
    Picture.objects.update(stored=2**20)
    owner.post("/account/picture-quota/", {"megabytes": "1"})
    with pytest.raises(TooLarge, match="quota is 1 MB"):
        uploaded(party, "p2", "blue")
    assert uploaded(party, "p1") == kept
    assert uploaded(Party("wager"), "p1").stored > 0


def test_an_upload_that_nothing_shows_is_cleared_after_two_weeks(party, shown):
    with time_machine.travel(timezone.now() + timedelta(days=10)):
        late = uploaded(party, "p2")
    for days, gone in ((15, shown["white"]), (25, late)):
        with time_machine.travel(timezone.now() + timedelta(days=days)):
            before = set(Picture.objects.all())
            jobs.sweep("post")
            assert before - set(Picture.objects.all()) == {gone}
    assert not party.campaign.jobs.filter(kind=clearing.CLEAR).exists()


def test_pictures_travel_with_a_campaign_and_keep_their_readers(party, shown, tmp_path):
    copy = Arrived(exported(party, tmp_path))
    arrived = {each.key: each for each in copy.campaign.pictures.all()}
    assert shown.pop("white").key not in arrived
    for picture in shown.values():
        assert seers(copy, arrived[picture.key]) == seers(party, picture)
        assert arrived[picture.key].copy_at("large").data_url == picture.copy_at("large").data_url
    assert copy.visit("p1").seat.arms == shown["gold"].key


def test_an_export_whose_picture_is_something_else_is_refused(party, shown, tmp_path):
    forgery = Forgery(exported(party, tmp_path))
    forgery.parts["pictures.jsonl"] = forgery.parts["pictures.jsonl"].replace(b'"data":"/9j/', b'"data":"PHN2')
    with pytest.raises(CommandError, match="isn’t the JPEG that it says it is"):
        regnal("import", forgery.save())
    assert Picture.objects.count() == len(shown)


def test_a_members_copy_has_only_the_pictures_that_everyone_may_see(party, shown):
    party.play_on()
    with zipfile.ZipFile(io.BytesIO(party.browser("p3").get(f"{party.url}journal/export.zip").getvalue())) as copy:
        lines = [json.loads(line) for line in copy.read("pictures.jsonl").splitlines()]
    assert {line["id"]: line["shown_in"] for line in lines} == {shown["red"].key: [], shown["gold"].key: []}


def test_a_persons_data_has_their_uploads(party, shown):
    data = json.loads(party.browser("gm").get("/account/data.json").getvalue())
    files = [(each["name"], base64.b64decode(each["data"])) for each in data["pictures"]]
    assert files == [("blue.jpg", bytes(shown["blue"].copy_at("large").data))]


@pytest.mark.parametrize(("erase", "left"), [(False, ["", "", "", "blue.jpg"]), (True, ["blue.jpg"])])
def test_deleting_an_account_leaves_only_what_is_shown_and_not_that_if_it_is_erased(party, shown, erase, left):
    delete_account(party.people["p1"], erase)
    assert sorted(Picture.objects.values_list("name", flat=True)) == left
    assert (Copy.objects.count(), party.campaign.seats.get(key="p1").arms == "") == (len(left), erase)


def test_removing_a_campaign_removes_its_pictures():
    alone = Party("wager", 2, bots=1, gm_plays=True)
    uploaded(alone, "p1")
    removing.remove(alone.id, alone.gm)
    assert not Copy.objects.exists()


def test_twin_campaigns_that_differ_in_a_rivals_secret_pictures_look_the_same(party):
    twin = Party("wager", like=party)
    for each, colours in ((party, ["black"]), (twin, ["red", "navy"])):
        say(each, "p2", uploaded(each, "p2").markdown)
        secret = " ".join(uploaded(each, "p1", colour).markdown for colour in colours)
        say(each, "p1", secret, "p1 p3")
        make_ruling(each.id, each.gm, [], uploaded(each, "gm", colours[0]).markdown, confided=["p1"])
    assert_looks_the_same(party, twin, "p2")
    for key in Picture.objects.values_list("key", flat=True):
        assert len({each.api("p2").get(f"{each.url}pictures/{key}/").status_code for each in (party, twin)}) == 1
