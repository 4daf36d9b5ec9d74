"""A new SQLite database takes seconds to migrate, so one is made for each set of migrations, and then copied."""

import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SETTINGS = ("REGNAL_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")


def copy_blank_database(to):
    sources = [*sorted(ROOT.glob("*/migrations/*.py")), ROOT / "constraints.txt", ROOT / "regnal" / "settings.py"]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]
    folder = ROOT / ".pytest_cache" / "blank-databases" / digest
    folder.mkdir(parents=True, exist_ok=True)
    blank = folder / "blank.sqlite3"
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not blank.exists():
            env = {name: value for name, value in os.environ.items() if not name.startswith(SETTINGS)}
            command = [sys.executable, ROOT / "manage.py", "migrate"]
            subprocess.run(command, env=env | {"REGNAL_DATA": str(folder)}, cwd=folder, check=True, capture_output=True)
            (folder / "regnal.sqlite3").rename(blank)
    shutil.copyfile(blank, to)
