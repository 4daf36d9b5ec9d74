"""Reads one incoming mail message: what kind it is, who sent it, and what they wrote themselves."""

from postal.reading.attachments import TALLEST_LOGO
from postal.reading.errors import (
    EmptyMessage,
    MessageRefused,
    MessageTooComplex,
    MessageTooLarge,
    MessageUnreadable,
    NotAMessage,
)
from postal.reading.footers import has_signs_of_footer, is_greeting
from postal.reading.markers import LAST_WORDS, REPLY_MARKER
from postal.reading.message import Attachment, Bounce, Kind, LeftOut, Message, Standing, Why
from postal.reading.mime import MAX_BYTES
from postal.reading.reader import read_message

__all__ = [
    "LAST_WORDS",
    "MAX_BYTES",
    "REPLY_MARKER",
    "TALLEST_LOGO",
    "Attachment",
    "Bounce",
    "EmptyMessage",
    "Kind",
    "LeftOut",
    "Message",
    "MessageRefused",
    "MessageTooComplex",
    "MessageTooLarge",
    "MessageUnreadable",
    "NotAMessage",
    "Standing",
    "Why",
    "has_signs_of_footer",
    "is_greeting",
    "read_message",
]
