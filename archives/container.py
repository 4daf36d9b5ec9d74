"""The ZIP file of an export: parts made of lines, and a manifest of their checksums. See docs/programmers/export.md."""

import codecs
import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from archives.upgrades import latest_version

FORMAT = "regnal-campaign"
MANIFEST = "manifest.json"

MB = 1024 * 1024
LARGEST_FILE = 1536 * MB
LARGEST_UNPACKED = 2560 * MB
LONGEST_LINE = 16 * MB
MOST_LINES = 200_000
MOST_MEMBERS = 100
DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError, OSError)


class BadFile(Exception):
    """The message is for the user. It names the cause, and the place if there is one."""


def pack(file: IO[bytes], parts: Mapping[str, Iterable[str]]) -> None:
    checksums = {}
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as zipped:
        for name, lines in parts.items():
            digest = hashlib.sha256()
            with zipped.open(name, "w") as part:
                for line in lines:
                    digest.update(data := f"{line}\n".encode())
                    part.write(data)
            checksums[name] = digest.hexdigest()
        manifest = {"format": FORMAT, "version": latest_version(), "parts": checksums}
        zipped.writestr(MANIFEST, json.dumps(manifest, indent=2))


@contextmanager
def unpack(path: Path) -> Iterator["Container"]:
    with path.open("rb") as file:
        if path.stat().st_size > LARGEST_FILE:
            raise BadFile(f"The file is over the limit of {LARGEST_FILE // MB} MB.")
        try:
            zipped = ZipFile(file)
        except DAMAGE:
            file.seek(0)
            cut = file.read(2) == b"PK"
            raise BadFile("The file is cut short or damaged." if cut else "This isn’t a Regnal export.") from None
        yield Container(zipped)


class Container:
    """Nothing is ever unpacked to disk, and a part is read a line at a time."""

    def __init__(self, zipped: ZipFile) -> None:
        self._zipped = zipped
        members = zipped.infolist()
        # `zipfile` reads no further than the size that a member declares.
        if len(members) > MOST_MEMBERS or sum(member.file_size for member in members) > LARGEST_UNPACKED:
            raise BadFile(f"The file unpacks to over the limit of {LARGEST_UNPACKED // MB} MB or {MOST_MEMBERS} parts.")
        if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
            raise BadFile("The file is packed by a method other than Deflate.")
        names = zipped.namelist()
        if len(set(names)) < len(names):
            raise BadFile("The file has two parts of one name.")
        # An export that was unpacked and zipped again is often inside a folder.
        manifests = [name for name in names if name.rpartition("/")[2] == MANIFEST]
        if len(manifests) != 1:
            raise BadFile(f"This isn’t a Regnal export: it must have one {MANIFEST}.")
        self._folder = manifests[0].removesuffix(MANIFEST)
        self.version, self.checksums = self._read_manifest()

    def _read_manifest(self) -> tuple[int, dict[str, str]]:
        try:
            manifest = json.loads(self.whole(MANIFEST))
        except (ValueError, RecursionError):
            manifest = None
        match manifest:
            case {"format": name, "version": int(version)} if name == FORMAT and version > latest_version():
                raise BadFile(f"The file is from a later Regnal (format {version}). Upgrade Regnal to read it.")
            case {"format": name, "version": int(version), "parts": dict(parts)} if name == FORMAT and version > 0:
                return version, parts
        raise BadFile(f"This isn’t a Regnal export, or its {MANIFEST} is damaged.")

    def lines(self, name: str) -> Iterator[bytes]:
        """Without their ends, and without what an editor may add: a byte-order mark, or blank lines."""
        try:
            with self._zipped.open(self._folder + name) as part:
                for number, line in enumerate(iter(lambda: part.readline(LONGEST_LINE + 1), b""), 1):
                    if len(line) > LONGEST_LINE or number > MOST_LINES:
                        limits = f"{MOST_LINES:,} lines, or {LONGEST_LINE // MB} MB a line"
                        raise BadFile(f"{name} is over the limit of {limits}.")
                    if line := line.removeprefix(codecs.BOM_UTF8).rstrip():
                        yield line
        except KeyError:
            raise BadFile(f"{name} is missing from the file.") from None
        except DAMAGE:
            raise BadFile(f"{name} can’t be unpacked: the file is damaged.") from None

    def whole(self, name: str) -> bytes:
        data = bytearray()
        for line in self.lines(name):
            data += line
            if len(data) > MB:
                raise BadFile(f"{name} is over the limit of 1 MB.")
        return bytes(data)

    def check(self, needed: Iterable[str]) -> None:
        for name in dict.fromkeys([*needed, *self.checksums]):
            digest = hashlib.sha256()
            for line in self.lines(name):
                digest.update(line + b"\n")
            if digest.hexdigest() != self.checksums.get(name):
                raise BadFile(f"{name} doesn’t match its checksum: the file has been altered.")
