from email.errors import MissingHeaderBodySeparatorDefect
from email.message import EmailMessage

from postal.reading import headers
from postal.reading.attachments import attachments_of
from postal.reading.automatic import is_automatic
from postal.reading.body import own_text
from postal.reading.bounces import is_delivery_report
from postal.reading.errors import MessageUnreadable
from postal.reading.failures import read_failure, read_notice
from postal.reading.message import Kind, LeftOut, Message
from postal.reading.mime import parse


def read_message(raw: bytes) -> Message:
    """Reads a message as it came from the mail server. Raises a kind of MessageRefused, and nothing else."""
    mail = parse(raw)
    notice = read_notice(mail)
    kind: Kind
    left_out: tuple[LeftOut, ...]
    if is_delivery_report(mail, notice):
        text, left_out, bounce = "", (), read_failure(mail, notice)
        kind = "bounce" if bounce else "automatic"
    else:
        (text, left_out), bounce = own_text(mail), None
        kind = "automatic" if is_automatic(mail, text) else "reply"
    if kind == "reply":
        _refuse_damaged(mail, text)
    return Message(
        kind=kind,
        text=text,
        sender=headers.sender(mail),
        recipients=headers.recipients(mail),
        message_id=headers.message_id(mail),
        in_reply_to=next(iter(headers.message_ids(mail, "in-reply-to")), None),
        references=tuple(headers.message_ids(mail, "references")),
        subject=headers.header(mail, "subject"),
        date=headers.date(mail),
        left_out=left_out,
        attachments=attachments_of(mail) if kind == "reply" else (),
        bounce=bounce,
    )


def _refuse_damaged(mail: EmailMessage, text: str) -> None:
    if any(isinstance(defect, MissingHeaderBodySeparatorDefect) for defect in mail.defects):
        raise MessageUnreadable("A line among the message's headers is no header, so its text can't be told from them.")
    if "\ufffd" in text:
        raise MessageUnreadable("The message's text isn't all in the charset that it names. Send it again as UTF-8.")
