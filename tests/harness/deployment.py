"""Regnal as an owner runs it: separate processes, on SQLite or on PostgreSQL with Redis and Celery."""

import json
import os
import shutil
import signal
import sqlite3
import ssl
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import httpx
import psycopg
import pytest
from websockets.sync.client import connect

from tests.harness.blank_database import ROOT, SETTINGS, copy_blank_database
from tests.harness.programs import eventually, free_port, is_listening, need

UNPRIVILEGED = {"user": "nobody"} if os.geteuid() == 0 else {}  # PostgreSQL won't run as root.
NO_FSYNC = ("-c", "fsync=off", "-c", "synchronous_commit=off", "-c", "full_page_writes=off")


class Deployment(ExitStack):
    def __init__(self, program=(sys.executable, str(ROOT / "manage.py")), **settings):
        super().__init__()
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # It trusts nobody, so no client loads any certificates.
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

    def regnal(self, *arguments, check=True, text=True, **options):
        command = [*self.program, *map(str, arguments)]
        done = subprocess.run(command, env=self.env, cwd=self.folder, capture_output=True, text=text, **options)
        assert not check or done.returncode == 0, done.stderr
        return done

    def refuses(self, *arguments, saying, **options):
        done = self.regnal(*arguments, check=False, **options)
        assert (done.returncode in (1, 2), done.stdout, "Traceback" in done.stderr) == (True, "", False), done.stderr
        assert saying in done.stderr

    def python(self, code):
        """Run code with the deployment's settings, and return what it prints."""
        return self.regnal("shell", "--no-imports", "-c", code).stdout.strip()

    def lay_database(self):
        """Spares a test the first migration. The wheel, a game of one's own and the benchmarks go through it."""
        data, usual = Path(self.env["REGNAL_DATA"]), self.program[-1] == str(ROOT / "manage.py")
        in_a_test = "PYTEST_CURRENT_TEST" in self.env and not {"DATABASE_URL", "REGNAL_GAMES"} & set(self.env)
        if usual and in_a_test and not (data / "regnal.sqlite3").exists():
            data.mkdir(mode=0o700, exist_ok=True)
            copy_blank_database(data / "regnal.sqlite3")

    def quicken_migrations(self):
        self.lay_database()
        self.program = [sys.executable, "-m", "tests.harness.quick_migrations"]
        self.env["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), self.env.get("PYTHONPATH")]))

    def serve(self):
        self.lay_database()
        port = self.port = getattr(self, "port", None) or free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.web = self.spawn("web", [*self.program, "serve", "--port", str(port)])
        eventually(lambda: self.web.poll() is not None or self._answers(), "the server to start")
        assert self.web.poll() is None, self.log("web")
        return self

    def _answers(self):
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/healthz", trust_env=False, verify=self.tls).is_success

    def demo(self, ruleset, players, *options):
        self.lay_database()
        return json.loads(self.regnal("demo", ruleset, "--players", players, *options, "--json").stdout)["campaigns"][0]

    def api(self, demo, sitter):
        """A client whose paths start at the campaign. `read(client)` gets the campaign itself."""
        headers = {"Authorization": f"Bearer {sitter['token']}"}
        base = f"{self.url}/api/v1/campaigns/{demo['id']}"
        return self.client(base_url=base, headers=headers)

    def client(self, **options):
        return self.enter_context(httpx.Client(timeout=60, trust_env=False, verify=self.tls, **options))

    def signed_in(self, sitter):
        """A client with the cookies of someone's browser. It uses up their link."""
        browser = self.client(base_url=self.url, headers={"Origin": self.url})
        browser.get(sitter["link"]).raise_for_status()
        assert browser.post(sitter["link"], data={"csrfmiddlewaretoken": browser.cookies["regnal_csrf"]}).is_redirect
        return browser

    def socket(self, demo, browser):
        """The campaign's socket, as a page of a `signed_in` browser would open it."""
        address = f"{self.url.replace('http', 'ws', 1)}/campaigns/{demo['id']}/socket"
        cookie = {"Cookie": f"regnal_session={browser.cookies['regnal_session']}"}
        tls = self.tls if address.startswith("wss") else None
        return connect(address, origin=self.url, additional_headers=cookie, proxy=None, open_timeout=60, ssl=tls)

    def database(self):
        """A connection of the test's own, which commits each statement."""
        if url := self.env.get("DATABASE_URL"):
            return closing(psycopg.connect(url, autocommit=True, options="-c default_transaction_read_only=off"))
        return closing(sqlite3.connect(self.folder / "data" / "regnal.sqlite3", timeout=60, isolation_level=None))

    def sql(self, statement):
        with self.database() as database:
            cursor = database.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def use_postgres(self, *options, password=None):
        """`options` are for the `postgres` program. Its user, `regnal`, needs no password unless one is given."""
        home, self.postgres_port = self.folder / "postgres", free_port()
        home.mkdir()
        if UNPRIVILEGED:
            shutil.chown(home, UNPRIVILEGED["user"])
        (self.folder / "password").write_text(password or "unused")
        command = [need("initdb", install="PostgreSQL"), "-D", home, "-U", "regnal", "-E", "UTF8", "--no-locale"]
        command += ["--no-sync", "--pwfile=password", "-A", "scram-sha-256" if password else "trust"]
        subprocess.run(command, check=True, capture_output=True, cwd=self.folder, **UNPRIVILEGED)
        self._postgres_options = ["-D", home, "-p", str(self.postgres_port), "-h", "127.0.0.1", "-k", "", *options]
        self.start_postgres()
        self.env["DATABASE_URL"] = f"postgres://regnal@127.0.0.1:{self.postgres_port}/postgres"

    def start_postgres(self):
        command = [need("postgres", install="PostgreSQL"), *self._postgres_options]
        self.postgres = self.spawn("postgres", command, signal.SIGINT, **UNPRIVILEGED)
        ask = [need("pg_isready", install="PostgreSQL"), "-q", "-h", "127.0.0.1", "-p", str(self.postgres_port)]
        eventually(lambda: subprocess.run(ask).returncode == 0, "PostgreSQL to start")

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
