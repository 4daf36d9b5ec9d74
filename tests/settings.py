import atexit
import os
import shutil
import tempfile

from regnal import environment

# A developer's own settings, in the environment or in `.env`, must never reach the tests.
environment.read_dotenv = lambda: None
for name in list(os.environ):
    if name.startswith("REGNAL_") or name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
        del os.environ[name]
os.environ["REGNAL_DATA"] = tempfile.mkdtemp(prefix="regnal-tests-")
atexit.register(shutil.rmtree, os.environ["REGNAL_DATA"], ignore_errors=True)
ON_POSTGRES = os.environ.get("TEST_ON") == "postgres"
if ON_POSTGRES:
    os.environ["DATABASE_URL"] = "postgres://regnal@127.0.0.1:1/postgres"  # It gets its port once it has started.

from regnal.settings import *  # noqa: E402, F403
from regnal.settings import DATABASES, INSTALLED_APPS, REGNAL_DATA  # noqa: E402

INSTALLED_APPS = [*INSTALLED_APPS, "tests.wager"]
if not ON_POSTGRES:
    # A file, not memory: the live server's threads each open it.
    DATABASES["default"]["TEST"] = {"NAME": str(REGNAL_DATA / "tests.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF; PRAGMA temp_store=MEMORY"
    DATABASES["default"]["OPTIONS"]["cached_statements"] = 2000  # Between them, the tests send far more than a server.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
