"""The recipes for Compose, run by a shell. A script stands in for `docker`, and notes what it is asked."""

import gzip
import json
import os
import re
import subprocess

import pytest

from tests.harness.compose import compose_config, new_env
from tests.harness.deployment import ROOT

NEW = gzip.compress(b"the new backup")
DOCKER = """#!/bin/sh
echo "$*" >>asked
case "$*" in
  *"$FAILING"*) exit 1 ;;
  *config) echo "name: club" ;;
  *"backup -") cat answer ;;
  *"restore -") cat >restored ;;
esac
"""
FAILURES = [{"failing": "backup"}, {"answer": NEW[:-5]}, {"answer": b""}]


def shell(folder, script, answer=NEW, failing="nothing"):
    (folder / "answer").write_bytes(answer)
    (folder / "docker").write_text(DOCKER)
    (folder / "docker").chmod(0o755)
    env = {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}", "FAILING": failing}
    return subprocess.run(["sh", "-c", script], cwd=folder, env=env, capture_output=True).returncode


def backup_recipe():
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs" / "hosts" / "backups.md").read_text(), re.DOTALL)
    return next(block for block in blocks if "regnal backup -" in block)


def test_the_backup_recipe_replaces_the_last_backup_with_a_private_file(tmp_path):
    (last := tmp_path / "regnal.jsonl.gz").write_bytes(b"last night's")
    assert shell(tmp_path, backup_recipe()) == 0
    assert (last.read_bytes(), last.stat().st_mode & 0o777) == (NEW, 0o600)


@pytest.mark.parametrize("failure", FAILURES)
def test_the_backup_recipe_keeps_the_last_backup_when_it_fails(tmp_path, failure):
    (last := tmp_path / "regnal.jsonl.gz").write_bytes(b"last night's")
    assert shell(tmp_path, backup_recipe(), **failure) != 0
    assert last.read_bytes() == b"last night's"


def test_upgrading_postgresql_restores_the_backup_into_a_version_that_keeps_its_data_in_the_volume(tmp_path):
    new_env(tmp_path, "https://games.example.org")
    settings = (tmp_path / ".env").read_text()
    for version in (18, 19):
        assert shell(tmp_path, f"{ROOT}/deploy/upgrade-postgres {version}") == 0
        assert (tmp_path / ".env").read_text() == f"{settings}POSTGRES_VERSION={version}\n"
    assert (tmp_path / ".env").stat().st_mode & 0o777 == 0o600
    assert (tmp_path / "restored").read_bytes() == NEW
    steps = re.findall(r"backup|volume rm \S+|restore|up --detach", (tmp_path / "asked").read_text())
    assert steps == ["backup", "volume rm club_postgres", "restore", "up --detach"] * 2
    postgres = json.loads(compose_config(tmp_path).stdout)["services"]["postgres"]
    assert postgres["image"] == "postgres:19"
    assert postgres["environment"]["PGDATA"] == postgres["volumes"][0]["target"] == "/var/lib/postgresql/data"


@pytest.mark.parametrize("failure", [*FAILURES, {"failing": "pull"}, {"failing": "config"}, {"failing": "stop"}])
def test_the_old_database_is_not_removed_without_a_whole_backup_and_the_new_image(tmp_path, failure):
    new_env(tmp_path, "https://games.example.org")
    assert shell(tmp_path, f"{ROOT}/deploy/upgrade-postgres 18", **failure) == 1
    assert "volume rm" not in (tmp_path / "asked").read_text()
    assert "POSTGRES_VERSION" not in (tmp_path / ".env").read_text()
