"""A release's database, backup and export open in this one, show what they showed, and can be played to the end."""

import lzma
import re
import shutil

import pytest
from django.test import Client

from accounts.models import Person
from battles.models import Battle
from campaigns import jobs
from campaigns.models import Campaign
from scenarios.models import StoredScenario
from skirmish.models import BattleTurn
from talk.models import Post
from tests.archives.files import Arrived, exported, regnal
from tests.battles.scenes import Fight
from tests.frozen.releases import RELEASES, lost, read_json, scenario_files
from tests.frozen.story import picture_digests
from tests.frozen.test_scenario_files import assert_holds_its_file
from tests.harness.deployment import play_suggested, read
from tests.harness.party import PASSWORD, Party
from tests.harness.programs import eventually
from tests.harness.secrecy import pages_of
from tests.regnal.test_backups import rows_of

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
FIRST, *LATER = RELEASES
each_later_release = pytest.mark.parametrize("release", LATER, ids=[release.name for release in LATER])


def assert_still_sees(release, person, campaign, journal):
    assert lost(person["view"], campaign["view"]) == []
    told, now = person["journal"], journal["entries"]
    if (release, campaign["ruleset"], campaign["status"]) == (FIRST, "throne-war", "finished"):
        # 1.0.0 showed everyone every secret of a finished game.
        told, now = (told_to(campaign["seat"], entries) for entries in (told, now))
    assert lost(told, now[: len(told)]) == []


def told_to(seat, entries):
    events = (event for entry in entries for event in entry["events"])
    return [event for event in events if event["to"] is None or seat in (*event["to"], "gm")]


def assert_can_search(party):
    def sources(seat, words):
        answer = party.api(seat).get(f"{party.api_url}/search", {"q": words}).json()
        return {hit["source"] for hit in answer["hits"]}

    for post in Post.objects.filter(thread__campaign=party.id, event="").select_related("thread"):
        for seat in party.people:
            may_read = post.thread.is_public or seat in post.thread.keys
            assert ("talk" in sources(seat, post.text.partition("\n")[0])) == may_read, (seat, post.text)
    first = party.visit("p1").journal(after=0, most=1)[0][0].events[0]
    assert "journal" in sources("p1", first.text[:100].rpartition(" ")[0])


def assert_still_reads(party, described):
    for seat, address, shown, hidden in described.get("pages", ()):
        page = party.browser(seat).get(party.url + address).text
        assert [words for words in shown + hidden if words in page] == shown, (seat, address)
    assert picture_digests(party) == described.get("pictures", {})


def assert_everyone_still_sees(release, party, described):
    for seat, person in described["people"].items():
        api = party.api(seat)
        journal = api.get(f"{party.api_url}/journal?after=0").json()
        assert_still_sees(release, person, api.get(party.api_url).json(), journal)
    assert_still_reads(party, described)


def described_in(release, **wanted):
    return next(each for each in read_json(release / "campaigns.json.xz") if wanted.items() <= each.items())


class Restored(Party):
    def __init__(self, described):
        self.id = Campaign.objects.get(pk=described["id"]).pk
        self.url, self.api_url = self.campaign.get_absolute_url(), f"/api/v1/campaigns/{self.id}"
        self.people = {seat: Person.objects.get(email=each["email"]) for seat, each in described["people"].items()}


@each_release
def test_its_database_is_served_and_every_campaign_finished(release, deployment):
    (data := deployment.folder / "data").mkdir()
    (data / "regnal.sqlite3").write_bytes(lzma.decompress((release / "regnal.sqlite3.xz").read_bytes()))
    shutil.copy(release / "secret-key", data)
    deployment.serve()
    served = [
        (campaign, {seat: deployment.api(campaign, person) for seat, person in campaign["people"].items()})
        for campaign in read_json(release / "campaigns.json.xz")
    ]
    for campaign, apis in served:
        for seat, api in apis.items():
            assert_still_sees(release, campaign["people"][seat], read(api), api.get("journal?after=0").json())
            assert read(api)["status"] == campaign["status"]
    for campaign, apis in served:

        def is_over(apis=apis):
            return not any(map(play_suggested, apis.values())) and read(apis["gm"])["status"] == "finished"

        eventually(is_over, f"the end of {campaign['ruleset']}")
    browser = deployment.client(base_url=deployment.url, headers={"Origin": deployment.url}, follow_redirects=True)
    browser.get("/account/login/")
    form = {"login": campaign["people"]["p1"]["email"], "password": PASSWORD}
    home = browser.post("/account/login/", data=form | {"csrfmiddlewaretoken": browser.cookies["regnal_csrf"]})
    assert f"/campaigns/{campaign['id']}/" in home.text


@each_release
@pytest.mark.django_db(transaction=True)
def test_its_backup_is_restored_whole_and_every_campaign_finished(release, tmp_path):
    regnal("restore", release / "server.backup")
    regnal("backup", tmp_path / "again")
    before, after = rows_of(release / "server.backup"), rows_of(tmp_path / "again")
    entries = before["campaigns_entry"]
    assert lost(entries, after["campaigns_entry"][: len(entries)]) == []
    unknown = {(step["campaign_id"], step["seq"]) for step in after["campaigns_recordstep"] if not step["changes"]}
    if release == FIRST:
        assert unknown == {(each["id"], each["seq"]) for each in before["campaigns_campaign"] if each["seq"]}
    for path in scenario_files(release):
        assert_holds_its_file(StoredScenario.objects.get(pk=path.name.split(".")[1]), path)
    shorter = {table for table, rows in before.items() if len(after[table]) < len(rows)}
    assert shorter <= {"campaigns_job", "campaigns_pulse"}
    for described in read_json(release / "campaigns.json.xz"):
        party = Restored(described)
        for person in described["people"].values():
            api = Client(headers={"Authorization": f"Bearer {person['token']}"})
            journal = api.get(f"{party.api_url}/journal?after=0").json()
            assert_still_sees(release, person, api.get(party.api_url).json(), journal)
        assert_still_reads(party, described)
        assert len(pages_of(party, "p1", most=14)) > 8
        if described["status"] == "running" or described["ruleset"] == "throne-war":  # The others then show all.
            assert "Bob sealed an order" not in party.browser("p1").get(f"{party.url}journal/").text
        assert_can_search(party)
    for described in read_json(release / "campaigns.json.xz"):
        party = Restored(described)
        # Figures now choose their way by the ground, so a turn that 1.0.0 played may be walked otherwise.
        turns = BattleTurn.objects.filter(campaign=party.id).values_list("seq", flat=True)
        old_turns = set(turns if release == FIRST else ())
        party.browser("gm").post(f"/campaigns/{described.get('parent', party.id)}/manage/resume/")
        jobs.sweep("game")
        party.play_on()
        assert party.campaign.status == "finished"
        if "parent" in described:
            assert Battle.objects.get(campaign=described["parent"], child=party.id).state == "fought"
        elif "staged" not in described:  # Its armies were put in place behind the rules' back.
            verified = regnal("verify", exported(party, tmp_path), "--json")
            assert (verified["ok"], set(verified["unmatched"]) - old_turns) == (True, set())


@each_release
def test_its_export_is_imported_finished_and_verified(release, db, tmp_path):
    party = Arrived(release / "export.zip")
    assert_everyone_still_sees(release, party, described_in(release, ruleset="fandonia"))
    browser = party.browser("p1")
    threads = re.findall(rf'href="({party.url}talk/[^"]+)"', browser.get(f"{party.url}talk/").text)
    shown = "".join([*pages_of(party, "p1", most=16).values(), *(browser.get(url).text for url in threads)])
    for words in ("Well met", "A word in private", "legacy was forgotten", "Weather", "Once more."):
        assert words in shown
    assert_can_search(party)
    party.resume()
    party.play_on()
    verified = regnal("verify", exported(party, tmp_path), "--json")
    assert (verified["ok"], verified["replayed"], verified["unmatched"]) == (True, True, [])


@each_later_release
def test_its_export_of_a_scenario_with_pictures_a_scene_and_a_library_is_imported_whole(release, db):
    party = Arrived(release / "story.zip")
    assert_everyone_still_sees(release, party, described_in(release, export="story.zip"))
    party.resume()
    party.play_on()
    assert party.campaign.status == "finished"


@each_later_release
def test_its_export_of_a_battle_in_mid_fight_is_imported_and_fought_out(release, db):
    party, described = Arrived(release / "battle.zip"), described_in(release, export="battle.zip")
    assert_everyone_still_sees(release, party, described)
    party.resume()
    party.run_jobs()
    assert_everyone_still_sees(release, fight := Fight(party), described_in(release, parent=described["id"]))
    fight.play_on()
    party.play_on()
    assert (Battle.objects.get().state, party.campaign.status) == ("fought", "finished")
