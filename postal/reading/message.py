from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from typing import Literal

Kind = Literal["reply", "automatic", "bounce"]


class Why(Enum):
    """Why some lines of a message aren't part of its text."""

    LETTER = auto()  # Our letter, from its first line on.
    QUOTE = auto()  # Other lines that the sender marked as quoted.
    SPILL = auto()  # Unmarked lines that may be the wrapped ends of quoted ones.
    GUESSED_QUOTE = auto()  # What follows the heading of a forwarded message, or of a quote that isn't known as ours.
    SIGNATURE = auto()
    BELOW = auto()  # What follows our letter, in a reply that is written above it.
    FOOTER = auto()


@dataclass(frozen=True)
class LeftOut:
    why: Why
    text: str


class Standing(Enum):
    """Where a file stands in its message."""

    ATTACHED = auto()
    IN_THE_TEXT = auto()
    SIGNED_OFF = auto()  # After "Regards" or the like, with nothing else to mark a signature.
    SIGNATURE = auto()
    QUOTED = auto()
    OURS = auto()  # Inside our own quoted letter.


@dataclass(frozen=True)
class Attachment:
    """`picture` is its bytes, if it says that it is one."""

    name: str
    picture: bytes | None = field(repr=False)
    standing: Standing


@dataclass(frozen=True)
class Bounce:
    recipient: str
    """The address that couldn't be reached, in lower case. Empty when the report names none."""
    reason: str
    status: str
    """The RFC 3463 code, such as 5.1.1, or empty."""
    permanent: bool
    """False when the report is only a warning of delay, and the server is still trying."""
    original_message_id: str | None


@dataclass(frozen=True)
class Message:
    """Addresses are bare and in lower case. Message ids keep their angle brackets, ready for a header."""

    kind: Kind
    text: str
    """What the sender wrote, with no quote or signature. Empty for a bounce."""
    sender: str
    """The address in From. Empty unless there is exactly one."""
    recipients: tuple[str, ...]
    message_id: str
    """A digest of the message when it has no id, the same by whichever route it arrives."""
    in_reply_to: str | None
    references: tuple[str, ...]
    subject: str
    date: datetime | None
    """By the sender's own clock, so not to be trusted for a deadline."""
    left_out: tuple[LeftOut, ...]
    """The rest of the body, except the lines with which a mail program introduces a quote."""
    attachments: tuple[Attachment, ...]
    bounce: Bounce | None = None
