"""Parses a message with the standard library, within fixed limits, and sorts its parts into body and attachments."""

import codecs
import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.headerregistry import HeaderRegistry, UnstructuredHeader
from email.message import EmailMessage
from functools import cache
from itertools import count
from typing import Any

from postal.reading.errors import EmptyMessage, MessageTooComplex, MessageTooLarge, MessageUnreadable, NotAMessage

# A picture of 20 MB takes 28 MB, in up to 440,000 lines, as an attachment.
MAX_BYTES = 30 * 1024 * 1024
MAX_LINES = 500_000
MAX_PARTS = 500
MAX_DEPTH = 16
# The library's header parser is slow on long values, so it sees only the start of each, and only so much in all.
LONGEST_HEADER = 4_000
MAX_HEADER_CHARACTERS = 100_000

_MAIL_HEADERS = {"from", "to", "subject", "message-id", "received", "return-path", "mime-version", "content-type"}
# Mail programs name the small standard and send its larger successor.
_SUPERSETS = {
    "us-ascii": "utf-8",
    "unknown-8bit": "utf-8",
    "iso-8859-1": "cp1252",
    "iso-8859-8-i": "iso-8859-8",
    "iso-8859-9": "cp1254",
    "iso-2022-jp": "iso2022_jp_ext",
    "shift_jis": "cp932",
    "windows-31j": "cp932",
    "gb2312": "gb18030",
    "big5": "cp950",
    "euc-kr": "cp949",
    "ks_c_5601-1987": "cp949",
    "windows-874": "cp874",
}
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufeff\ufffc\u200b]")
_LINE_END = re.compile("\r?\n|[\r\x0b\x0c\x85\u2028\u2029]")


def parse(raw: bytes) -> EmailMessage:
    if len(raw) > MAX_BYTES:
        raise MessageTooLarge("The message is larger than 30 MB. Send it again with smaller attachments, or none.")
    raw = raw.removeprefix(codecs.BOM_UTF8).lstrip()
    if not raw:
        raise EmptyMessage("The message is empty.")
    if max(raw.count(b"\n"), raw.count(b"\r")) > MAX_LINES:
        raise MessageTooComplex(f"The message has more than {MAX_LINES:,} lines.")
    limited = policy.default.clone(message_factory=_limited_parts(), header_factory=_limited_headers())
    mail: EmailMessage = message_from_bytes(raw, policy=limited)
    if not _MAIL_HEADERS.intersection(name.lower() for name in mail):
        raise NotAMessage("This is not a mail message: it doesn't start with headers such as From and Subject.")
    return mail


def _limited_parts() -> type[EmailMessage]:
    parts = count(1)

    class Part(EmailMessage):
        depth = 0

        def attach(self, payload: Any) -> None:
            payload.depth = self.depth + 1
            if payload.depth > MAX_DEPTH or next(parts) > MAX_PARTS:
                raise MessageTooComplex(f"The message has over {MAX_PARTS} parts, or nests them over {MAX_DEPTH} deep.")
            super().attach(payload)

    return Part


def _limited_headers() -> Any:
    registry, parsed = HeaderRegistry(), 0
    # An id is only compared and a date is parsed where it is used, so neither needs to be well formed.
    for name in ("message-id", "in-reply-to", "references", "date"):
        registry.map_to_type(name, UnstructuredHeader)  # type: ignore[arg-type]

    @cache
    def parse_header(name: str, value: str) -> Any:
        nonlocal parsed
        value = value[:LONGEST_HEADER].strip()
        parsed += len(value)
        if parsed > MAX_HEADER_CHARACTERS:
            raise MessageTooComplex(f"The message's headers have more than {MAX_HEADER_CHARACTERS:,} characters.")
        try:
            return registry(name, value)
        except Exception:  # On a malformed value the library raises anything from IndexError to RecursionError.
            if name.lower().startswith("content-"):
                raise MessageUnreadable(f"The message's {name.title()} header is malformed.") from None
            return registry(name, "")

    return parse_header


def children(part: EmailMessage) -> list[EmailMessage]:
    payload = part.get_payload() if part.is_multipart() else []
    return [child for child in payload if isinstance(child, EmailMessage)]


def own_parts(part: EmailMessage) -> Iterator[EmailMessage]:
    """Every part, without going inside an attached message."""
    yield part
    if part.get_content_maintype() == "multipart":
        for child in children(part):
            yield from own_parts(child)


def body_parts(part: EmailMessage, prefer: str) -> list[EmailMessage]:
    """The parts that a mail program would show in a row, taking the preferred type wherever there is a choice.

    `get_body()` gives only the first, and Apple Mail starts another after each picture.
    """
    if part.get_content_maintype() != "multipart":
        return [part] if part.get_content_type() in ("text/plain", "text/html") else []
    shown = [body_parts(child, prefer) for child in children(part) if not is_attachment(child)]
    shown = [parts for parts in shown if parts]
    if part.get_content_subtype() in ("alternative", "related"):
        preferred = [parts for parts in shown if parts[0].get_content_type() == prefer]
        return next(iter(preferred or shown), [])
    return [leaf for parts in shown for leaf in parts]


def is_attachment(part: EmailMessage) -> bool:
    return part.is_attachment() or bool(part.get_filename())


def payload_bytes(part: EmailMessage) -> bytes:
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def text_of(part: EmailMessage) -> str:
    """Bytes that aren't in the charset that the part names become U+FFFD."""
    charset = part.get_content_charset() or "us-ascii"
    try:
        # Punycode is a codec but no charset, and takes minutes over a large body.
        if codecs.lookup(codec := _SUPERSETS.get(charset, charset)).name != "punycode":
            return printable(payload_bytes(part).decode(codec, "replace"))
    except (LookupError, ValueError):
        pass
    raise MessageUnreadable(f"The message is in an unknown charset, {charset[:40]!r}. Send it again as UTF-8.")


def printable(text: str) -> str:
    """Text that any database can store, with \\n for every line end."""
    return _UNPRINTABLE.sub("", _LINE_END.sub("\n", text))
