from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from scenarios import keeping, sources
from tests.harness.party import browser_of, new_person


@pytest.mark.parametrize(
    ("sent", "tool", "size"),
    [
        ({"way": "blank", "width": 40, "depth": 30, "surface": "grass"}, "ground", (40, 30)),
        ({"way": "picture", "longest": 32}, "ground", (32, 24)),
    ],
)
def test_a_new_table_opens_in_the_editor_which_can_bring_the_old_one_back(db, sent, tool, size):
    gm, picture = new_person("Gwen"), BytesIO()
    Image.new("RGB", (80, 60)).save(picture, "PNG")
    source, client = sources.find(gm, "alder-bridge"), browser_of(gm)
    editor = f"{keeping.keep(source.game, source.scenario, gm).get_absolute_url()}table/"

    answer = client.post(f"{editor}new/", sent | {"picture": SimpleUploadedFile("map.png", picture.getvalue())})

    assert answer.url == f"{editor}#{tool}"
    opening = client.get(editor).context["opening"]
    assert (opening["state"]["document"]["width"], opening["state"]["document"]["depth"]) == size
    assert opening["replaced"]["width"] == source.scenario.terrain.width
