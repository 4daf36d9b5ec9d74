"""Backups between real servers: from one database to the other, and from an earlier release to this one."""

import json

import pytest

from tests.harness.deployment import NO_FSYNC, Deployment, play_suggested, read
from tests.harness.programs import eventually
from tests.regnal.test_backups import rows_of

# What restoring changes on purpose. The journal only grows.
REOPENED = {"campaigns_campaign", "campaigns_entry", "campaigns_job", "campaigns_pulse", "accounts_link"}
INVITE = """
from campaigns.models import Invitation
print(Invitation.objects.create(campaign_id="{id}", plays=False).get_absolute_url())
"""


def assert_carried_over(old, new):
    for table in old.keys() - REOPENED:
        assert sorted(map(json.dumps, old[table])) == sorted(map(json.dumps, new[table])), table
    assert old["campaigns_entry"] == new["campaigns_entry"][: len(old["campaigns_entry"])]


def test_an_embedded_server_moves_to_postgresql_and_back(deployment, tmp_path):
    first, second, third = (tmp_path / name for name in ("first", "second", "third"))
    demo = deployment.serve().demo("throne-war", 2)
    apis = [deployment.api(demo, seat) for seat in demo["seats"]]
    assert all(map(play_suggested, apis))
    eventually(lambda: play_suggested(apis[0]), "the second round")
    invitation, position = deployment.python(INVITE.format(id=demo["id"])), read(apis[0])
    deployment.regnal("backup", first)
    deployment.refuses("restore", first, saying="Regnal is running")
    deployment.end(deployment.web)

    with Deployment() as larger:
        larger.use_postgres(*NO_FSYNC)
        assert "resume them: 1" in larger.regnal("restore", first).stdout
        second.write_bytes(larger.regnal("backup", "-", text=False).stdout)
        assert_carried_over(rows_of(first), rows_of(second))

        larger.use_redis()
        worker = larger.celery("worker")
        eventually(lambda: " ready." in larger.log("worker"), "the worker")
        larger.refuses("restore", first, saying="Regnal is running")
        larger.end(worker)

        larger.serve()
        larger.env["REGNAL_DATA"] = str(tmp_path / "another machine")
        larger.refuses("restore", first, saying="Regnal is running")
        restored = read(larger.api(demo, demo["seats"][0]))
        assert (restored["status"], restored["orders"]) == ("paused", position["orders"])
        assert restored["view"] == position["view"]
        assert play_suggested(larger.api(demo, demo["seats"][1]))
        assert larger.client().get(larger.url + invitation).status_code == 200

    deployment.quicken_migrations()
    deployment.regnal("restore", "-", input=second.read_bytes(), text=False)
    deployment.regnal("backup", third)
    assert_carried_over(rows_of(first), rows_of(third))


@pytest.mark.parametrize("upgrade", ["serve", "migrate"])
def test_only_serve_and_migrate_upgrade_old_data_and_their_backup_of_it_can_be_restored(deployment, upgrade):
    if upgrade == "migrate":
        deployment.use_postgres(*NO_FSYNC)
    deployment.quicken_migrations()
    demo = deployment.demo("throne-war", 2)
    deployment.regnal("migrate", "campaigns", "0001")
    deployment.refuses("demo", saying="earlier Regnal")
    if upgrade == "serve":
        deployment.end(deployment.serve().web)
    else:
        assert "backed up as" in deployment.regnal("migrate").stdout
    (backup,) = (deployment.folder / "data" / "backups").iterdir()
    assert "co_gm" not in rows_of(backup)["campaigns_member"][0]
    deployment.regnal("restore", backup)
    ((identity, status),) = deployment.sql("SELECT id, status FROM campaigns_campaign")
    assert (str(identity).replace("-", ""), status) == (demo["id"].replace("-", ""), "paused")
    assert deployment.sql("SELECT count(*) FROM campaigns_member WHERE NOT co_gm") == [(3,)]
