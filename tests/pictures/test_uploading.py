import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.harness.party import Party
from tests.pictures.files import drawn, opened

pytestmark = pytest.mark.django_db


def test_a_picture_sent_to_the_api_is_served_at_each_size_to_its_uploader_alone():
    party = Party("wager")
    ann = party.api("p1")
    sent = ann.post(f"{party.api_url}/pictures", drawn(size=(3000, 1500)), content_type="image/png").json()
    sizes = [opened(ann.get(sent["url"] + query).content).size for query in ("?size=small", "", "?size=large")]
    assert sizes == [(256, 128), (1200, 600), (2400, 1200)]
    assert sent["markdown"] == f"![Picture](picture:{sent['id']})"
    assert [party.api(seat).get(sent["url"]).status_code for seat in ("p2", "gm")] == [404, 404]


def test_the_editor_is_told_what_to_write_or_why_not():
    party = Party("wager")
    ann, headers = party.browser("p1"), {"Accept": "application/json"}

    def send(name, data):
        return ann.post(f"{party.url}pictures/", {"picture": SimpleUploadedFile(name, data)}, headers=headers)

    sent = send("Castle [Amber].png", drawn()).json()
    assert sent["markdown"] == f"![Castle Amber](picture:{sent['id']})"
    assert ann.get(sent["url"])["Content-Type"] == "image/jpeg"
    refused = send("map.png", b"<?xml?><svg/>")
    assert refused.status_code == 422
    assert refused.json()["detail"].startswith("“map.png” is an SVG drawing")
