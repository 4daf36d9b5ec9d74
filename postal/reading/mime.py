"""Parses bytes into MIME parts within fixed bounds, and finds the parts that are the body."""

import codecs
import re
from collections.abc import Iterator
from email.message import Message as Part
from email.parser import BytesParser
from email.policy import Compat32
from itertools import count
from typing import Any

from postal.reading.charsets import decode
from postal.reading.errors import EmptyMessage, MessageTooComplex, MessageTooLarge, NotAMessage

MAX_BYTES = 10 * 1024 * 1024
MAX_LINES = 250_000
MAX_PARTS = 500
MAX_DEPTH = 16

_HEADER = re.compile(rb"([!-9;-~]{1,100})[ \t]*:")
_MAIL_HEADERS = {"from", "to", "subject", "message-id", "received", "return-path", "mime-version", "content-type"}


class _RawHeaders(Compat32):
    """Hands over headers undecoded and cut short: the library's header parsers are quadratic on long values."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        return value[: 1_000 if name.lower().startswith("content-") else 20_000]


def parse(raw: bytes) -> Part:
    if len(raw) > MAX_BYTES:
        raise MessageTooLarge("The message is larger than 10 MB. Send it again without its attachments.")
    raw = _as_sent(raw)
    if not raw:
        raise EmptyMessage("The message is empty.")
    if raw.count(b"\n") + raw.count(b"\r") > MAX_LINES:
        raise MessageTooComplex(f"The message has more than {MAX_LINES:,} lines.")
    mail = _parse_within_bounds(_mend_headers(raw))
    if not _MAIL_HEADERS.intersection(name.lower() for name in mail):
        raise NotAMessage("This is not a mail message: it doesn't start with headers such as From and Subject.")
    return mail


def _as_sent(raw: bytes) -> bytes:
    """Undoes what saving a message from an editor does to it."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raw = raw.decode("utf-16", "replace").encode()
    raw = raw.removeprefix(codecs.BOM_UTF8).lstrip().removesuffix(b"\x1a")
    if b"\n" not in raw:
        return raw.replace(b"\r", b"\n")
    return raw.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n")


def _mend_headers(raw: bytes) -> bytes:
    """A header folded with no indent would end the headers early, and those after it would be read as the body."""
    gap = re.search(rb"\n[ \t]*\n" if b"\n\n" not in raw else rb"\n\n", raw)
    if not gap or not (_HEADER.match(raw) or raw.startswith(b"From ")):
        return raw
    lines = raw[: gap.start()].split(b"\n")
    headers = [_HEADER.match(line) for line in lines]
    last = max((number for number, header in enumerate(headers) if header), default=0)
    for number, header in enumerate(headers[: last + 1]):
        if header:
            lines[number] = header[1] + b":" + lines[number][header.end() :]
        elif number and not lines[number][:1].isspace():
            lines[number] = b" " + lines[number]
    return b"\n".join(lines) + b"\n\n" + raw[gap.end() :]


def _parse_within_bounds(raw: bytes) -> Part:
    parts = count(1)

    class BoundedPart(Part):
        depth = 0

        def attach(self, payload: Any) -> None:
            payload.depth = self.depth + 1
            if payload.depth > MAX_DEPTH or next(parts) > MAX_PARTS:
                raise MessageTooComplex(f"The message has over {MAX_PARTS} parts, or nests them over {MAX_DEPTH} deep.")
            super().attach(payload)

        def get_boundary(self, failobj: Any = None) -> Any:
            return parameter(self, "boundary") or failobj

    return BytesParser(BoundedPart, policy=_RawHeaders()).parsebytes(raw)


def parameter(part: Part, name: str) -> str:
    """A parameter of Content-Type, or nothing when it is missing or malformed."""
    try:
        value = part.get_param(name, "")
    except (TypeError, ValueError):
        return ""
    return (value[2] if isinstance(value, tuple) else value).strip()


def children(part: Part) -> list[Part]:
    payload = part.get_payload() if part.is_multipart() else []
    return [child for child in payload if isinstance(child, Part)]


def own_parts(part: Part) -> Iterator[Part]:
    """Every part, without going inside an attached message."""
    yield part
    if part.get_content_maintype() == "multipart":
        for child in children(part):
            yield from own_parts(child)


def body_parts(part: Part, prefer: str) -> list[Part]:
    """The parts that a mail program would show in a row, taking the preferred type wherever there is a choice."""
    if part.get_content_maintype() != "multipart":
        return [part] if part.get_content_type() in ("text/plain", "text/html") else []
    shown = [body_parts(child, prefer) for child in children(part) if not _is_attachment(child)]
    shown = [parts for parts in shown if parts]
    if part.get_content_subtype() in ("alternative", "related"):
        preferred = [parts for parts in shown if parts[0].get_content_type() == prefer]
        return next(iter(preferred or shown), [])
    return [leaf for parts in shown for leaf in parts]


def _is_attachment(part: Part) -> bool:
    disposition = part.get("content-disposition", "").lower()
    return disposition.lstrip().startswith("attachment") or "filename" in disposition or bool(parameter(part, "name"))


def payload_bytes(part: Part) -> bytes:
    encoding = part.get("content-transfer-encoding")
    if encoding and encoding != encoding.strip():
        part.replace_header("content-transfer-encoding", encoding.strip())
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def text_of(part: Part) -> str:
    data = payload_bytes(part)
    label = parameter(part, "charset")
    if not label and (meta := re.search(rb"(?i)<meta[^>]{0,200}charset=[\"']?([\w-]+)", data[:4_000])):
        label = meta[1].decode()
    return decode(data, label)
