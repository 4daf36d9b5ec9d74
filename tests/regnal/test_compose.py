"""The Dockerfile and docker-compose.yml, as far as they can be tried without Docker's engine."""

import json
import re

import pytest

from tests.harness.compose import compose_config, new_env
from tests.harness.deployment import ROOT

SECRETS = ["REGNAL_SECRET_KEY", "POSTGRES_PASSWORD", "REDIS_PASSWORD"]


@pytest.mark.parametrize("missing", ["REGNAL_URL", *SECRETS])
def test_compose_has_no_default_for(missing, tmp_path):
    new_env(tmp_path, "https://games.example.org")
    (tmp_path / ".env").write_text(re.sub(f"{missing}=.*", "", (tmp_path / ".env").read_text()))
    refused = compose_config(tmp_path)
    assert refused.returncode != 0
    assert re.search(f"{missing}.*run deploy/new-env first", refused.stderr)


def test_new_env_makes_private_secrets_and_never_replaces_them(tmp_path):
    assert new_env(tmp_path).returncode == 2
    assert new_env(tmp_path, "https://games.example.org/").returncode == 0
    written = (tmp_path / ".env").read_text()
    settings = dict(line.split("=") for line in written.splitlines())
    assert (settings["REGNAL_URL"], settings["COMPOSE_PROFILES"]) == ("https://games.example.org", "https")
    assert len({settings[name] for name in SECRETS if len(settings[name]) == 64}) == 3
    assert (tmp_path / ".env").stat().st_mode & 0o777 == 0o600
    assert new_env(tmp_path, "http://localhost:8000").returncode == 1
    assert (tmp_path / ".env").read_text() == written


def test_only_caddy_is_open_to_the_world_and_regnal_is_not_root(tmp_path):
    new_env(tmp_path, "https://games.example.org")
    services = json.loads(compose_config(tmp_path).stdout)["services"]
    published = {(name, port.get("host_ip")) for name, each in services.items() for port in each.get("ports", [])}
    assert published == {("caddy", None), ("web", "127.0.0.1"), ("mailpit", "127.0.0.1")}
    assert {name for name, each in services.items() if "test" not in each["healthcheck"]} == {"migrate"}
    assert not any("user" in each for each in services.values())
    last_stage = (ROOT / "Dockerfile").read_text().rpartition("\nFROM ")[2]
    assert re.findall(r"--uid (\d+)", last_stage) == re.findall(r"^USER ([1-9]\d*)", last_stage, re.MULTILINE) != []
