"""Turns bytes into text when the charset label may be missing, unknown or wrong."""

import codecs
import re

from charset_normalizer import from_bytes

# Mail programs name the small standard and send its vendor's superset.
_SUPERSETS = {
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "big5": "cp950",
    "tis-620": "cp874",
    "iso2022_jp": "iso2022_jp_ext",
}
_ALIASES = {"unicode-1-1-utf-7": "utf-7", "windows-874": "cp874", "windows-31j": "cp932", "mac-roman": "mac_roman"}
# Python also has codecs that are not charsets, such as zlib and punycode.
_CHARSET = re.compile(r"utf-(7|8|16|32)|iso|cp\d|mac-|koi8|euc|gb|big5|shift_jis|tis-|hz|johab")
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufeff\ufffc\u200b]")
_LINE_END = re.compile("\r*\n|[\r\x0b\x0c\x85\u2028\u2029]")
_SAMPLE = 20_000


def decode(data: bytes, label: str | None) -> str:
    """Gives text that any database can store, with \\n for every line end."""
    return printable(_decode(data, _codec(label or "")))


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", _LINE_END.sub("\n", re.sub("\r{3,}", "\r\r", text)))


def _codec(label: str) -> str | None:
    name = label.strip("\"' ").lower().removeprefix("3d").strip('"').removeprefix("x-").removesuffix("-i")
    try:
        name = codecs.lookup(_ALIASES.get(name, name)).name
    except (LookupError, ValueError):
        return None
    return _SUPERSETS.get(name, name) if _CHARSET.match(name) else None


def _decode(data: bytes, codec: str | None) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) and codec != "utf-32":
        return data.decode("utf-16", "replace")
    if codec and codec.startswith(("utf-16", "utf-32")):
        if b"\x00" in data:
            return data.decode(codec, "replace")
        codec = None
    if data.isascii():
        if b"\x1b$" in data and not (codec or "").startswith("iso2022"):
            codec = "iso2022_jp_ext"
        return data.decode(codec or "ascii", "replace")
    # Text in another charset is almost never valid UTF-8 by chance, so UTF-8 outranks the label.
    for candidate in filter(None, ("utf-8", codec)):
        try:
            return data.decode(candidate)
        except UnicodeError:
            continue
    return data.decode(_guess(data[:_SAMPLE], codec), "replace")


def _guess(sample: bytes, codec: str | None) -> str:
    for candidate in filter(None, ("utf-8", codec)):
        text = sample.decode(candidate, "replace")
        if text.count("\ufffd") * 4 < sum(not letter.isascii() for letter in text):
            return candidate
    # Accents here and there among ASCII letters are Western. Statistics do badly on so few of them.
    if not re.search(rb"[\x80-\xff]{4}", sample):
        return "cp1252"
    best = from_bytes(sample).best()
    return best.encoding if best else "cp1252"
