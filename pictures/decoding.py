"""Turns a file that someone sent into clean copies, or says why it can't."""

import io
import json
import logging
import subprocess
import sys
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pictures.errors import BadPicture, TooLarge
from pictures.models import Copy
from pictures.references import SIZES

log = logging.getLogger(__name__)

MEGABYTE = 1024 * 1024
LARGEST_FILE = 20 * MEGABYTE
LONGEST_WAIT = 60
DECODER = Path(__file__).with_name("decoder.py")
TAKEN = "Send a JPEG, PNG, WebP, GIF or HEIC picture."
ACCEPTED = "image/jpeg,image/png,image/webp,image/gif,image/heic,.heic,.heif"  # By a file input.
# By a mark near the start of the file. They only give a refusal its name.
OTHER_FORMATS = {
    b"<svg": "an SVG drawing",
    b"%PDF-": "a PDF",
    b"ftypavif": "an AVIF picture",
    b"ftypqt": "a video",
    b"ftypmp4": "a video",
    b"ftypisom": "a video",
    b"<html": "a web page",
}
OTHER_STARTS = {
    b"BM": "a BMP picture",
    b"II*\0": "a TIFF picture",
    b"MM\0*": "a TIFF picture",
    b"8BPS": "a Photoshop file",
    b"PK\3\4": "a zip file or an office document",
}
OWN_STARTS = (b"\xff\xd8", b"\x89PNG", b"GIF8")

# Each decoder may take a gigabyte, or two for a battle map, so a process runs only two at once.
_decoders = threading.Semaphore(2)


@dataclass(frozen=True)
class Decoded:
    """`copies` are unsaved, and the largest is first. `moved` says that the file was an animation."""

    copies: list[Copy]
    moved: bool


@dataclass(frozen=True)
class Limits:
    megabytes: int
    megapixels: int


USUAL = Limits(LARGEST_FILE // MEGABYTE, 50)
# Map makers export 256 pixels to a square unless told otherwise, so 40 squares each way are 105 megapixels.
BATTLE_MAP = Limits(50, 110)


def tidy_name(name: str) -> str:
    return "".join(letter for letter in name if letter.isprintable())[-100:]


def decode(data: bytes, name: str = "", sides: Iterable[int] = SIZES.values(), limits: Limits = USUAL) -> Decoded:
    """It can take seconds, so call it outside any transaction. Raises `BadPicture`."""
    name = tidy_name(name)
    called = f"“{name}”" if name else "That file"
    if len(data) > limits.megabytes * MEGABYTE:
        raise TooLarge(f"{called} is too large: a picture may have at most {limits.megabytes} MB.")
    if not data:
        raise BadPicture(f"{called} is empty. {TAKEN}")
    answer, files = _run_decoder(data, sides, limits)
    if "fault" in answer:
        raise _refusal(answer, called, data[:4096], limits)
    copies = []
    for described in answer["copies"]:
        length = described.pop("length")
        copies.append(Copy(data=files.read(length), **described))
    return Decoded(copies, answer["moved"])


def _run_decoder(data: bytes, sides: Iterable[int], limits: Limits) -> tuple[dict[str, Any], io.BytesIO]:
    command = [sys.executable, "-P", str(DECODER), str(limits.megapixels), *map(str, sides)]
    with _decoders:
        try:
            done = subprocess.run(command, input=data, capture_output=True, timeout=LONGEST_WAIT)
        except subprocess.TimeoutExpired:
            return {"fault": "time"}, io.BytesIO()
    output = io.BytesIO(done.stdout)
    if done.returncode:
        log.warning("A picture couldn't be read: %r", done.stderr.strip().rpartition(b"\n")[2][-300:])
        return {"fault": "damaged"}, output
    return json.loads(output.readline()), output


def _refusal(answer: dict[str, Any], called: str, head: bytes, limits: Limits) -> BadPicture:
    fault = answer["fault"]
    if fault == "pixels":
        size = f"{answer['width']:,} by {answer['height']:,} pixels"
        return TooLarge(f"{called} is too large, at {size}: a picture may have at most {limits.megapixels} megapixels.")
    if fault in ("memory", "time"):
        return TooLarge(f"{called} takes too much {fault} to read. Save it at a smaller size.")
    if fault == "damaged" or head.startswith(OWN_STARTS) or head[8:12] in (b"WEBP", b"heic"):
        return BadPicture(f"{called} is damaged or cut short, and can’t be read.")
    names = [name for start, name in OTHER_STARTS.items() if head.startswith(start)]
    names += [name for mark, name in OTHER_FORMATS.items() if mark in head]
    if names:
        return BadPicture(f"{called} is {names[0]}, which can’t be used. {TAKEN}")
    return BadPicture(f"{called} isn’t a picture that can be used. {TAKEN}")
