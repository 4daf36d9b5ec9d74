"""Each folder beside this file holds what one release stored. They are added to, and never changed."""

import json
import lzma
from functools import cache
from pathlib import Path

HERE = Path(__file__).parent
RELEASES = sorted(folder for folder in HERE.iterdir() if (folder / "openapi.json").exists())


@cache
def read_json(path):
    data = path.read_bytes()
    return json.loads(lzma.decompress(data) if path.suffix == ".xz" else data)


def write_json(path, value):
    data = (json.dumps(value, indent=1, ensure_ascii=False) + "\n").encode()
    path.write_bytes(lzma.compress(data) if path.suffix == ".xz" else data)


def scenario_files(release):
    """Each is named by its game, and by the id that it has in the release's server."""
    return sorted(release.glob("scenarios/*"))


def lost(old, new, at=""):
    """The places where `new` doesn't hold what `old` did. It may hold more."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [place for key in old for place in lost(old[key], new.get(key, ...), f"{at}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [place for index, each in enumerate(old) for place in lost(each, new[index], f"{at}[{index}]")]
    return [] if old == new else [at]
