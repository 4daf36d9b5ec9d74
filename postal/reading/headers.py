import binascii
import hashlib
import re
from datetime import UTC, datetime
from email.message import Message as Part
from email.utils import parsedate_to_datetime

from postal.reading.charsets import decode
from postal.reading.mime import payload_bytes

ADDRESS = re.compile(r"(?<![\w.+=%'-])\w[\w.+=%'-]{0,200}+@[\w-]{1,63}+(?:\.[\w-]{1,63}+){0,10}")
MESSAGE_ID = re.compile(r"<[^<>\s]{1,900}>")

_RECIPIENT_HEADERS = (
    *("to", "cc", "bcc", "delivered-to", "x-original-to", "envelope-to", "x-envelope-to", "x-delivered-to"),
    *("apparently-to", "x-apparently-to", "x-forwarded-to", "x-rcpt-to", "original-recipient", "resent-to"),
    *("resent-cc", "x-gm-original-to"),
)
_ENCODED_WORD = r"=\?([^?\s]{1,40})\?([bq])\?([^?]{0,2000})\?="
_DISPLAY_NAME = re.compile(r'"(?:[^"\\]|\\.){0,300}+"(?!@)|\([^()]{0,300}+\)')
_MOST_REPEATS = 20


def header(part: Part, name: str) -> str:
    """The first such header, decoded, on one line."""
    text = re.sub(r"\?= (?==\?)", "?=", next(iter(_values(part, name)), ""))
    return " ".join(re.sub(f"(?i)(?:{_ENCODED_WORD})+", _decode_words, text).split())


def _values(part: Part, name: str) -> list[str]:
    values = part.get_all(name, [])[:_MOST_REPEATS]
    return [" ".join(decode(value.encode("utf-8", "surrogateescape"), None).split()) for value in values]


def _decode_words(run: re.Match[str]) -> str:
    """Neighbouring words in one charset are decoded together, as some programs split a character between two."""
    pieces: list[tuple[str, bytes]] = []
    for label, method, payload in re.findall(_ENCODED_WORD, run[0], re.IGNORECASE):
        try:
            data = binascii.a2b_base64(payload + "==") if method in "bB" else binascii.a2b_qp(payload, header=True)
        except ValueError:
            data = payload.encode()
        before = pieces.pop()[1] if pieces and pieces[-1][0] == label else b""
        pieces.append((label, before + data))
    return "".join(decode(data, label.partition("*")[0]) for label, data in pieces)


def addresses(part: Part, name: str) -> list[str]:
    """An address that is only someone's display name doesn't count."""
    found: list[str] = []
    for value in _values(part, name):
        for mailbox in _DISPLAY_NAME.sub(" ", re.sub(f"(?i){_ENCODED_WORD}", " ", value)).split(","):
            bracketed = re.findall(r"<([^<>]*)>", mailbox)
            found += ADDRESS.findall(" ".join(bracketed) if bracketed else mailbox)
    return list(dict.fromkeys(address.lower() for address in found))


def sender(mail: Part) -> str:
    found = addresses(mail, "from")
    return found[0] if len(found) == 1 else ""


def recipients(mail: Part) -> tuple[str, ...]:
    found = [address for name in _RECIPIENT_HEADERS for address in addresses(mail, name)]
    # A blind copy may name its recipient only in the last server's trace.
    if envelope := re.search(r"\bfor <?(\S+)", header(mail, "received")):
        found += ADDRESS.findall(envelope[1].lower())
    return tuple(dict.fromkeys(found))


def message_ids(part: Part, name: str) -> list[str]:
    value = next(iter(_values(part, name)), "")
    if re.fullmatch(r"[^<>\s]{1,900}", value):
        return [f"<{value}>"]
    return MESSAGE_ID.findall(value.replace(" ", ""))


def message_id(mail: Part) -> str:
    if found := message_ids(mail, "message-id"):
        return found[0]
    # Trace headers are left out, because they differ between two deliveries of one message.
    digest = hashlib.sha256("\n".join(header(mail, name) for name in ("from", "to", "date", "subject")).encode())
    for part in mail.walk():
        digest.update(b"\x00" + payload_bytes(part).strip())
    return f"<{digest.hexdigest()}@digest.invalid>"


def date(mail: Part) -> datetime | None:
    try:
        moment = parsedate_to_datetime(header(mail, "date"))
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError, IndexError, TypeError):
        return None
