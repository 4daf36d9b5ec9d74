"""Regnal as an owner runs it: separate processes, on SQLite or on PostgreSQL with Redis and Celery."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import pytest

from tests.harness.programs import eventually, free_port, is_listening, need

ROOT = Path(__file__).resolve().parents[2]
SETTINGS = ("REGNAL_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")


class Deployment(ExitStack):
    def __init__(self, program=(sys.executable, str(ROOT / "manage.py")), **settings):
        super().__init__()
        self.program = list(program)
        self.folder = Path(tempfile.mkdtemp(prefix="regnal-deployment-"))
        self.folder.chmod(0o755)
        self.callback(shutil.rmtree, self.folder, ignore_errors=True)
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(SETTINGS)}
        self.env |= {"REGNAL_DATA": str(self.folder / "data"), **settings}

    def spawn(self, name, command, stop=signal.SIGTERM, env=None, **options):
        log = self.enter_context((self.folder / f"{name}.log").open("ab"))
        options |= {"stdout": log, "stderr": log, "cwd": self.folder, "start_new_session": True}
        process = subprocess.Popen(command, env=self.env | (env or {}), stdin=subprocess.DEVNULL, **options)
        self.callback(self.end, process, stop)
        return process

    def end(self, process, stop=signal.SIGTERM):
        if process.poll() is None:
            os.killpg(process.pid, stop)
            with suppress(subprocess.TimeoutExpired):
                process.wait(20)
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def regnal(self, *arguments, check=True, **options):
        command = [*self.program, *map(str, arguments)]
        done = subprocess.run(command, env=self.env, cwd=self.folder, capture_output=True, text=True, **options)
        assert not check or done.returncode == 0, done.stderr
        return done

    def python(self, code):
        """Run code with the deployment's settings, and return what it prints."""
        return self.regnal("shell", "--no-imports", "-c", code).stdout.strip()

    def serve(self):
        port = self.port = getattr(self, "port", None) or free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.web = self.spawn("web", [*self.program, "serve", "--port", str(port)])
        eventually(lambda: self.web.poll() is not None or self._answers(), "the server to start")
        assert self.web.poll() is None, self.log("web")
        return self

    def _answers(self):
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/healthz", trust_env=False).is_success

    def demo(self, ruleset, players):
        return json.loads(self.regnal("demo", ruleset, "--players", players, "--json").stdout)["campaigns"][0]

    def api(self, demo, sitter):
        """A client whose paths start at the campaign. `read(client)` gets the campaign itself."""
        headers = {"Authorization": f"Bearer {sitter['token']}"}
        base = f"{self.url}/api/v1/campaigns/{demo['id']}"
        return self.enter_context(httpx.Client(base_url=base, headers=headers, timeout=60, trust_env=False))

    def use_postgres(self):
        initdb, postgres = (need(name, install="PostgreSQL") for name in ("initdb", "postgres"))
        home, port = self.folder / "postgres", free_port()
        home.mkdir()
        user = {"user": "nobody"} if os.geteuid() == 0 else {}  # PostgreSQL won't run as root.
        if user:
            shutil.chown(home, "nobody")
        command = [initdb, "-D", home, "-U", "regnal", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run(command, check=True, capture_output=True, cwd=self.folder, **user)
        command = [postgres, "-D", home, "-p", str(port), "-h", "127.0.0.1", "-k", ""]
        self.spawn("postgres", command, signal.SIGINT, **user)
        eventually(lambda: "ready to accept" in self.log("postgres"), "PostgreSQL to start")
        self.env["DATABASE_URL"] = f"postgres://regnal@127.0.0.1:{port}/postgres"

    def use_redis(self):
        port = self.redis_port = getattr(self, "redis_port", None) or free_port()
        command = [need("redis-server", install="Redis"), "--port", str(port), "--bind", "127.0.0.1", "--save", ""]
        self.redis = self.spawn("redis", command)
        eventually(lambda: is_listening(port), "Redis to start")
        self.env["REDIS_URL"] = f"redis://127.0.0.1:{port}/0"

    def celery(self, role):
        options = ["--concurrency=2", "--without-gossip", "--without-mingle"] if role == "worker" else []
        command = [sys.executable, "-m", "celery", "-A", "regnal", role, "--loglevel=INFO", *options]
        return self.spawn(role, command, signal.SIGKILL, env={"PYTHONPATH": str(ROOT)})


def read(api):
    return api.get(str(api.base_url).rstrip("/")).raise_for_status().json()


def play_suggested(api):
    """Whether there was a move to make."""
    if move := read(api)["suggested"]:
        api.post("moves", json={**move, "key": f"{move['prompt']} suggested"}).raise_for_status()
    return bool(move)


@pytest.fixture
def deployment():
    with Deployment() as fresh:
        yield fresh


@pytest.fixture(scope="session")
def production():
    """A web process, a Celery worker and beat, on PostgreSQL and Redis. Tests share it, each with a demo of its own."""
    with Deployment() as running:
        running.use_postgres()
        running.use_redis()
        running.serve()
        running.celery("worker")
        running.celery("beat")
        yield running
