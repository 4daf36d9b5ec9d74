import os
import secrets
import shutil
import socket
import time
from contextlib import suppress
from pathlib import Path

import pytest

TOOLS = Path(__file__).resolve().parents[2] / ".tools" / "bin"  # What `.ci/run` gets from conda-forge.
ELSEWHERE = ["/usr/sbin", "/usr/libexec/docker/cli-plugins"]
QUIET = [f"--disable-{each}" for each in ("gpu", "background-networking", "component-update", "sync", "quic")]


def need(*names, install):
    """The path of a program. Without it the test is skipped, or fails in CI."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    places = os.pathsep.join(map(str, [TOOLS, *debian, os.environ.get("PATH", ""), *ELSEWHERE]))
    for name in names:
        if found := shutil.which(name, path=places):
            return found
    _skip_unless_in_ci(f"{names[0]} is missing: install {install}.")


def need_root(reason):
    if os.geteuid() != 0:
        _skip_unless_in_ci(reason)


def _skip_unless_in_ci(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def need_chromium():
    # The shell takes a third less time than the whole browser.
    return need("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", install="Chromium")


def launch_chromium(playwright, *switches):
    return playwright.chromium.launch(executable_path=need_chromium(), args=[*QUIET, *switches])


def free_port():
    """From below the ports that the system hands out, so that nothing is given it before its server has started."""
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", 12_000 + secrets.randbelow(20_000))) as probe:
            return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def eventually(condition, what="the condition", seconds=120, pause=0.05):
    """The first true value of `condition()`. The limit is only there to end a test that has already failed."""
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up, f"Gave up waiting for {what}."
        time.sleep(pause)
    return value
