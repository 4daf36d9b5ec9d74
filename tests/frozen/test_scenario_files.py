"""The scenario files that a release wrote. 1.0.0 had none."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.frozen.releases import RELEASES, lost, read_json, scenario_files
from tests.frozen.story import downloaded
from tests.harness.party import Party, browser_of, new_person


def assert_holds_its_file(stored, path):
    """Pictures are encoded afresh on their way in, so only their keys are compared."""
    old, now = read_json(path), json.loads(downloaded(stored))
    scenario = old["scenario"]
    for upgrade in stored.hosted.rules.upgrades_from(old["version"]):
        scenario = upgrade.scenario(scenario)
    assert (lost(scenario, now["scenario"]), set(now["pictures"])) == ([], set(old["pictures"]))


@pytest.mark.parametrize(
    "path",
    [
        pytest.param(path, id=f"{each.name}-{path.name.partition('.')[0]}")
        for each in RELEASES
        for path in scenario_files(each)
    ],
)
def test_it_is_uploaded_whole_and_a_campaign_starts_on_it(db, path):
    file = SimpleUploadedFile("old.json", json.dumps(read_json(path)).encode())
    browser_of(person := new_person("Gwen")).post("/scenarios/", {"file": file})
    assert_holds_its_file(stored := person.scenarios.get(), path)
    party = Party(stored.ruleset, 2, scenario=stored.scenario)
    party.play_on(until=lambda: party.campaign.seq > 3)
    assert party.game.setup.scenario.name == stored.name
    assert party.browser("p1").get(party.url).status_code == 200
