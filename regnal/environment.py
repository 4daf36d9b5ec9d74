"""Reads the settings that an owner gives, and says what is wrong with them."""

import io
import json
import os
import re
import secrets
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from accounts.domains import ascii_url
from regnal.files import replacing


def read_dotenv() -> None:
    with suppress(FileNotFoundError, IsADirectoryError):
        saved = Path(".env").read_bytes()
        # It knows Unicode's encodings and guesses at no code page, which could change a password.
        settings = saved.decode(json.detect_encoding(saved), errors="replace")
        if spoilt := re.search(r"^(?:export )?(\w+)=.*\ufffd", settings, re.MULTILINE):
            raise ImproperlyConfigured(f"{spoilt[1]} in .env has a character that can't be read. Save it as UTF-8.")
        environ.Env.read_env(io.StringIO(settings))


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def seconds(name: str, default: int) -> float:
    given = text(name) or str(default)
    if not given.replace(".", "", 1).isdecimal():
        raise ImproperlyConfigured(f"{name} must be a number of seconds, not {given!r}.")
    return float(given)


def choice(name: str, default: str, *choices: str) -> str:
    given = text(name).lower() or default
    if given not in choices:
        raise ImproperlyConfigured(f"{name} must be {' or '.join(choices)}, not {given!r}.")
    return given


def networks(name: str, default: str) -> list[str]:
    try:
        return [str(ip_network(each, strict=False)) for each in (text(name) or default).replace(",", " ").split()]
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} must list addresses or networks, such as 10.0.0.0/8: {error}.") from None


def games(name: str) -> list[str]:
    """Packages that each register a game, found without running any of their code."""
    packages = text(name).replace(",", " ").split()
    for package in packages:
        found = find_spec(package) if package.isidentifier() else None
        if found is None:
            raise ImproperlyConfigured(f"{name} names {package}, which Python can't find. Is it on PYTHONPATH?")
        if not any(Path(folder, "hosting.py").is_file() for folder in found.submodule_search_locations or ()):
            raise ImproperlyConfigured(f"{name} names {package}, which has no hosting.py to register a game.")
    return packages


def starting(prefix: str) -> dict[str, str]:
    return {name.removeprefix(prefix): text(name) for name in os.environ if name.startswith(prefix) and text(name)}


def address(name: str) -> str:
    given = text(name)
    if given and not re.fullmatch(r"[\w.+='-]+@[\w-]+(\.[\w-]+)*", given, re.ASCII):
        raise ImproperlyConfigured(f"{name} must be a bare mail address, such as play@example.org, not {given!r}.")
    return given


def url(name: str, *schemes: str) -> str:
    given = text(name)
    try:
        parts = urlsplit(given)
        well_formed = parts.scheme in schemes and parts.port != 0
    except ValueError:
        well_formed = False
    if given and well_formed and parts.scheme == "unix" and (parts.hostname or not parts.path):
        raise ImproperlyConfigured(f"{name} must have the socket's whole path, as in unix:///run/redis/redis.sock.")
    if given and not well_formed:
        raise ImproperlyConfigured(f"{name} must be an address that starts with {schemes[0]}://.")
    return given


def public_url() -> str:
    given = url("REGNAL_URL", "https", "http").rstrip("/")
    parts = urlsplit(given)
    if given and (parts.path or not parts.hostname):
        raise ImproperlyConfigured("REGNAL_URL must be a host with no path, such as https://games.example.org.")
    try:
        return ascii_url(given)
    except UnicodeError as error:
        raise ImproperlyConfigured(f"REGNAL_URL has a name that no domain can have: {error}.") from None


def data_path() -> Path:
    return Path(text("REGNAL_DATA") or platformdirs.user_data_dir("regnal", appauthor=False)).expanduser().resolve()


def data_folder() -> Path:
    folder = data_path()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"The data folder {folder} (REGNAL_DATA) can't be made: {error.strerror}.") from None
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if given := text("REGNAL_SECRET_KEY"):
        return given
    try:
        if not path.exists():
            # Linked into place whole, so that two processes that start together agree on one key.
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
                draft.write(secrets.token_urlsafe(48))
                draft.flush()
                os.fsync(draft.fileno())
                os.link(draft.name, path)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"The secret key can't be kept in {folder} (REGNAL_DATA): {error.strerror}."
        ) from None


def earlier_keys(folder: Path) -> list[str]:
    """The keys of the servers that were restored here. What they signed stays good."""
    with suppress(FileNotFoundError):
        return list(filter(None, (folder / "earlier-secret-keys").read_text("utf-8").splitlines()))
    return []


def keep_earlier_keys(folder: Path, keys: set[str]) -> None:
    known = earlier_keys(folder)
    if new := sorted(keys.difference(known)):
        with replacing(folder / "earlier-secret-keys") as file:
            file.write("".join(f"{key}\n" for key in [*known, *new]).encode())


def database(folder: Path) -> dict[str, Any]:
    given = url("DATABASE_URL", "postgres", "postgresql", "sqlite")
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "regnal.sqlite3"}
    if given:
        config = environ.Env.db_url_config(given)
    if "sqlite" in config["ENGINE"]:
        # A deferred transaction that later writes fails at once when another writer has got in first.
        pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
        options = {"transaction_mode": "IMMEDIATE", "timeout": 30, "init_command": pragmas}
        # Each thread keeps its connection, since SQLite reads the whole schema on connecting.
        return config | {"ENGINE": "regnal.sqlite", "OPTIONS": options, "CONN_MAX_AGE": None}
    options = {
        # The pool's waits between tries double. Left to go on for minutes, they would outlast the outage by as long.
        "pool": {"min_size": 1, "max_size": 12, "timeout": 10, "reconnect_timeout": 5},
        "connect_timeout": 5,
        "tcp_user_timeout": 30_000,
        "keepalives_idle": 10,
        "keepalives_interval": 5,
        **config.get("OPTIONS", {}),
        "application_name": f"regnal {secrets.token_hex(4)}",  # See `regnal.presence`.
    }
    return config | {"ENGINE": "regnal.postgres", "OPTIONS": options, "CONN_MAX_AGE": 0}
