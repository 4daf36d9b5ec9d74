"""The services of docker-compose.yml as plain processes: the same commands, settings and health checks, on loopback."""

import json
import os
import re
import shutil
import signal
import ssl
import subprocess
import sys
from graphlib import TopologicalSorter

import psycopg

from tests.harness.deployment import NO_FSYNC, ROOT, Deployment
from tests.harness.programs import eventually, free_port, need
from tests.postal.post_office import PostOffice


def compose_config(folder):
    """Docker Compose's own reading of the file, with every profile, and with whatever .env is in `folder`."""
    shutil.copy(ROOT / "docker-compose.yml", folder)
    program = need("docker-compose", install="Docker Compose, which conda-forge has as docker-compose")
    command = [program, "--profile", "*", "config", "--format", "json"]
    return subprocess.run(command, cwd=folder, env={"PATH": os.environ["PATH"]}, capture_output=True, text=True)


def new_env(folder, *arguments):
    return subprocess.run([ROOT / "deploy" / "new-env", *arguments], cwd=folder, capture_output=True, text=True)


class Stack(Deployment):
    """Clients come in through Caddy, by HTTPS. A `PostOffice` stands in for the mail catcher."""

    def up(self):
        self.office, self.running = PostOffice(), {}
        self.ports = {"8000": free_port(), "6379": free_port(), "2020": free_port(), "1025": self.office.port}
        self.url = f"https://localhost:{free_port()}"
        (project := self.folder / "project").mkdir()
        new_env(project, self.url).check_returncode()
        with (project / ".env").open("a") as settings:
            settings.write("EMAIL_URL=smtp://mailpit:1025\n")
        config = compose_config(project)
        assert config.returncode == 0, config.stderr
        self.services = json.loads(config.stdout)["services"]

        order = TopologicalSorter({name: service.get("depends_on", {}) for name, service in self.services.items()})
        for name in order.static_order():
            for needed, how in self.services[name].get("depends_on", {}).items():
                if how["condition"] == "service_healthy":
                    self.wait_for(needed)
                elif how["condition"] == "service_completed_successfully":
                    assert self.running[needed].wait() == 0, self.log(needed)
            {"postgres": self._set_up_postgres, "mailpit": self._open_office}.get(name, self.start)(name)
        self.wait_for("web", "worker", "mailer", "beat", "caddy")
        self.env = self.env | self.settings_of("web")
        authority = self.folder / "caddy" / "pki" / "authorities" / "local" / "root.crt"
        eventually(lambda: "certificate obtained" in self.log("caddy"), "Caddy's certificate")
        self.tls = ssl.create_default_context(cafile=authority)
        return self

    def _set_up_postgres(self, name):
        """What the image's entry point does."""
        service = self.services[name]
        self.use_postgres(*service["command"][1:], *NO_FSYNC[:2], password=service["environment"]["POSTGRES_PASSWORD"])
        self.ports["5432"], self.running[name] = self.postgres_port, self.postgres
        with psycopg.connect(self.settings_of("web")["DATABASE_URL"], dbname="postgres", autocommit=True) as first:
            first.execute(f"CREATE DATABASE {service['environment']['POSTGRES_USER']}")

    def _open_office(self, name):
        self.callback(self.office.open().close)

    def local(self, text, name):
        """A container's hosts, ports and folders become this machine's."""
        text = re.sub(rf"\b({'|'.join(self.services)})(?=:\d)|^0\.0\.0\.0$", "127.0.0.1", text)
        text = re.sub(r"(?:^|(?<=:))\d{4}\b", lambda port: str(self.ports.get(port[0], port[0])), text)
        places = {"/data": "data", "/tmp/alive": f"{name}.alive", "/etc/caddy/Caddyfile": "Caddyfile"}
        return str(self.folder / places[text]) if text in places else text

    def settings_of(self, name):
        return {key: self.local(value, name) for key, value in self.services[name].get("environment", {}).items()}

    def _as_process(self, name, command):
        """Its command line and its environment."""
        ours = {"regnal": self.program, "celery": [sys.executable, "-m", "celery"], "python": [sys.executable]}
        program = ours.get(command[0]) or [need(command[0], install=command[0])]
        homes = {"PYTHONPATH": str(ROOT), "XDG_DATA_HOME": str(self.folder), "no_proxy": "127.0.0.1"}
        return [*program, *(self.local(word, name) for word in command[1:])], self.settings_of(name) | homes

    def start(self, name):
        command, env = self._as_process(name, self.services[name]["command"])
        if name == "redis":
            command += ["--bind", "127.0.0.1"]
        if name == "caddy":
            caddyfile = self.local((ROOT / "deploy" / "Caddyfile").read_text(), name)
            on_loopback = f"{{\n\tdefault_bind 127.0.0.1\n\thttp_port {free_port()}"
            (self.folder / "Caddyfile").write_text(caddyfile.replace("{", on_loopback, 1))
        self.running[name] = self.spawn(name, command, signal.SIGKILL, env)
        return self.running[name]

    def kill(self, name):
        self.end(self.running[name], signal.SIGKILL)

    def is_healthy(self, name):
        command, env = self._as_process(name, self.services[name]["healthcheck"]["test"][1:])
        return subprocess.run(command, env=self.env | env, capture_output=True).returncode == 0

    def wait_for(self, *names):
        for name in names:
            process = self.running[name]
            eventually(lambda p=process, n=name: p.poll() is not None or self.is_healthy(n), name, 300, pause=0.5)
            assert process.poll() is None, self.log(name)
