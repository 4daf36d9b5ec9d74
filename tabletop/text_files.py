"""A user's file as text, whatever it was saved with, and the limits on what is taken in."""

import codecs
import re
import unicodedata
from pathlib import Path

from charset_normalizer import from_bytes

MOST_BYTES = 2 * 1024 * 1024
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
CODE_PAGES = ("cp1252", "mac_roman", "cp850", "cp1250", "cp1251")
PUNCTUATION = "‘’“”„–—…•«»€£°×½\xa0"
SAMPLE = 20_000
MOST_STRAYS = 12


class Unreadable(Exception):
    """The message is for the user: it names the cause, and the place if there is one."""


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Unreadable("The file is over the limit of 2 MB.")


def read_limited(path: str | Path) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Unreadable(f"The file can't be opened: {error.strerror}.") from error
    check_size(len(data))
    return data


def decode(data: bytes, strays: bool = False) -> str:
    """`strays` lets through the few kinds of control character that copying leaves. A binary file has many kinds."""
    check_size(len(data))
    try:
        text = data.decode(_unicode_encoding(data))
    except UnicodeDecodeError:
        text = _from_code_page(data.removeprefix(codecs.BOM_UTF8))
    text = text.replace("\ufeff", "").rstrip("\x00\x1a")
    if len(set(re.findall("[\x00-\x08\x0e-\x1f]", text))) > (MOST_STRAYS if strays else 0):
        raise Unreadable("The file is not text. Save it as CSV, or as an Excel workbook (.xlsx).")
    return unicodedata.normalize("NFC", text)


def _unicode_encoding(data: bytes) -> str:
    for mark, encoding in MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:200].rstrip(b"\0")
    if start.count(0) > len(start) // 4:
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    return "utf-8"


def _from_code_page(data: bytes) -> str:
    """A detector has too little to go on in a few names, so the usual code pages are tried first, by how words look."""

    def oddness(encoding: str) -> int:
        return _oddness(data[:SAMPLE].decode(encoding, "replace"))

    best = min(CODE_PAGES, key=oddness)
    if oddness(best) and (guess := from_bytes(data[:SAMPLE]).best()):
        best = min(best, guess.encoding, key=oddness)
    return data.decode(best, "replace")


def _oddness(text: str) -> int:
    odd = sum(letter == "ƒ" or not (letter.isascii() or letter.isalpha() or letter in PUNCTUATION) for letter in text)
    for word in re.findall(r"[^\W\d_]+", text):
        if not word.isascii():
            scripts = {unicodedata.name(letter, "?").split()[0] for letter in word}
            odd += len(scripts & {"LATIN", "CYRILLIC", "GREEK"}) > 1
            odd += not (word.islower() or word.isupper() or word.istitle() or word.lower() == word.upper())
            odd += scripts == {"LATIN"} and bool(re.search(r"[^\x00-\x7f]{3}", word))
    return odd + len(re.findall(r"[^\W\d_][‘“”„…•«»€£°×½][^\W\d_]", text))
