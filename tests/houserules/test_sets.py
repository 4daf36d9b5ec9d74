import json

import pytest

from houserules.changing import change_tables
from houserules.models import SavedSet
from houserules.set_files import MOST_BYTES, checksum
from tests.harness.party import Party
from tests.houserules.desk import Gm, last_told, words

pytestmark = pytest.mark.django_db


@pytest.fixture
def author():
    gm = Gm.in_lobby("fandonia")
    change_tables(gm.id, gm.person, lambda data: data["duels"].update(stake_pp=9))
    gm.keep("d4 Météo\n1-3 Rain\n4 Sun")
    return gm


def test_a_set_is_saved_shared_previewed_and_applied(author):
    for _ in range(2):
        author.form("sets/", "save-set").save({"name": "Our <rules>"})
    (saved,) = SavedSet.objects.all()
    assert "Our <rules>" in words(author.client.get("/account/"))
    file = author.client.get(f"/house-rules/{saved.pk}/download/").content
    party = Party("fandonia")
    gm = Gm.of(party)
    assert gm.client.get(f"/house-rules/{saved.pk}/download/").status_code == 404
    assert gm.get(f"sets/{saved.pk}/").status_code == 404
    preview = gm.upload(json.dumps(json.loads(file), indent=2).replace("\n", "\r\n").encode("utf-16"))
    assert "→ 9" in words(preview)
    assert "Météo: added (1d4, 2 rows)" in words(preview)
    assert gm.tables.duels.stake_pp != 9
    form = gm.form(preview.redirect_chain[-1][0], "apply")
    change_tables(gm.id, gm.person, lambda data: data["duels"].update(apology_ip=7))
    assert "changed while you were looking" in words(form.send())
    form.save()
    assert gm.root.value == author.root.value
    assert "Météo: added" in last_told(party)
    author.person.delete()
    assert (SavedSet.objects.count(), author.campaign.own_tables.count()) == (1, 1)


def resealed(file, change):
    whole = json.loads(file)
    change(whole["content"])
    return json.dumps(whole | {"sha256": checksum(whole["content"])}).encode()


def test_a_bad_file_is_refused_with_its_cause(author):
    file = author.get("download/").content
    for data, cause in [
        (file[:-40], "cut short"),
        (file.replace(b'"stake_pp":9', b'"stake_pp":8'), "has been altered"),
        (file.replace(b'"version":1,"sha', b'"version":2,"sha'), "later Regnal"),
        (file + b" " * MOST_BYTES, "over the limit of 12 MB"),
        (Gm.in_lobby("throne-war").get("download/").content, "are for Throne War, and this campaign plays"),
        (b'{"name": "Goods", "results": []}', "not a set"),
        (b"[" * 100_000, "not a set"),
        (b"\xff\x00\xfe", "not a set"),
        (b"\n", "is empty"),
        (resealed(file, lambda content: content["setup"].update(version=99)), "Upgrade Regnal"),
        (resealed(file, lambda content: content["setup"]["tables"]["trial"]["rows"].pop(1)), "No row covers"),
        (resealed(file, lambda content: content["own_tables"][0].update(name="a\0")), "control character"),
        (resealed(file, lambda content: content.pop("ruleset")), "has been altered"),
    ]:
        answer = author.upload(data)
        assert (answer.status_code, cause in words(answer)) == (422, True), cause
    assert not SavedSet.objects.exists()
