import shutil
import subprocess
import sys
import zipfile

import httpx

from campaigns.games import all_games
from manual.pages import address_of, page_names
from tests.harness.deployment import ROOT, Deployment


def test_the_wheel_serves_pages_styles_and_every_game_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    # From only what the Dockerfile's build is given.
    ignored = [pattern.removeprefix("**/") for pattern in (ROOT / ".dockerignore").read_text().split()]
    context = shutil.copytree(ROOT, tmp_path / "context", ignore=shutil.ignore_patterns(*ignored))
    subprocess.run(build, cwd=context, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    # An editable install would otherwise supply whatever the wheel had left out.
    start = f"import sys; sys.path = [p for p in sys.path if p != {str(ROOT)!r}]; from regnal.cli import main; main()"
    with Deployment([sys.executable, "-c", start], PYTHONPATH=str(tmp_path / "site")) as installed:
        installed.serve().regnal("demo")
        rulebooks = [f"/games/{game.key}/rules/" for game in all_games() if game.key != "wager"]
        manual = ["/help/", "/help/pictures/phone.png", *map(address_of, page_names())]
        for path in ["/", "/static/regnal/regnal.css", "/static/vendor/htmx/LICENSE", *rulebooks, *manual]:
            assert httpx.get(installed.url + path, trust_env=False, timeout=60).status_code == 200, path
