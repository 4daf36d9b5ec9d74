"""One server's data, run first by 1.0.0 and then by this checkout."""

import sys
from pathlib import Path
from typing import Any

from benchmarks.speed.release import ROOT, python_of
from tests.harness.deployment import NO_FSYNC, Deployment
from tests.harness.programs import free_port
from tests.postal.post_office import REPLY_ADDRESS, PostOffice

CELERY = {
    "game": ["worker", "--queues=game", "--concurrency=1", "--hostname=game", "--without-mingle"],
    "post": ["worker", "--queues=post", "--concurrency=1", "--hostname=post", "--without-mingle"],
    "beat": ["beat"],
}


class Server:
    def __init__(self, deployment: Deployment, old: Path, production: bool) -> None:
        self.deployment, self.production = deployment, production
        self.workers: list[Any] = []
        self.office = PostOffice().open()
        deployment.callback(self.office.close)
        deployment.port = free_port()
        deployment.env |= {
            "EMAIL_URL": self.office.url,
            "REGNAL_REPLY_ADDRESS": REPLY_ADDRESS,
            "REGNAL_MAIL_DELAY": "0",
            "REGNAL_URL": f"http://127.0.0.1:{deployment.port}",
        }
        if production:
            deployment.use_postgres(*NO_FSYNC)
            deployment.use_redis()
        self._use(old, [str(python_of(old)), "-B"])
        deployment.regnal("migrate")

    def _use(self, checkout: Path, python: list[str]) -> None:
        self.python, self.deployment.program = python, [*python, str(checkout / "manage.py")]
        self.deployment.env["PYTHONPATH"] = str(checkout)

    def call_old(self, function: str, *arguments: str) -> str:
        """A function of `old_campaigns`. Gives what it prints."""
        path = str(Path(__file__).with_name("old_campaigns.py"))
        return str(self.deployment.python(f"import runpy; runpy.run_path({path!r})[{function!r}](*{arguments!r})"))

    def start(self) -> None:
        if self.production:
            celery = [*self.python, "-m", "celery", "--quiet", "-A", "regnal"]
            self.workers = [self.deployment.spawn(name, [*celery, *role]) for name, role in CELERY.items()]
        self.deployment.serve()

    def stop(self) -> None:
        """What 1.0.0 logged is dropped, since its mail server was down on purpose."""
        for process in (self.deployment.web, *self.workers):
            self.deployment.end(process)
        for name in ("web", *CELERY):
            (self.deployment.folder / f"{name}.log").write_text("")

    def upgrade(self) -> None:
        """By the steps in docs/hosts/hosting.md, or in production.md."""
        self._use(ROOT, [sys.executable])
        if self.production:
            self.deployment.regnal("migrate")
        self.start()

    def count(self, rows: str) -> int:
        return int(self.deployment.sql(f"SELECT COUNT(*) FROM {rows}")[0][0])

    def is_done_with_mail(self) -> bool:
        return not self.count("campaigns_job WHERE kind IN ('send-mail', 'notice')")

    def logs(self) -> str:
        return "".join(self.deployment.log(name) for name in ("web", *CELERY))
