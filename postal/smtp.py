import re
import smtplib
import ssl
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

from postal import addresses
from postal.hosts import Host, MailFailed, one_line

PATIENCE_SECONDS = 20


class LetterRefused(MailFailed):
    """The server works, and won't take this letter or this recipient."""

    def __init__(self, code: int, words: bytes | str) -> None:
        super().__init__(f"{code} {_said(words)}")
        # "Sign in first" and "relaying denied" are about the server's settings, which its owner can mend.
        self.for_good = code >= 500 and code != 530 and not re.search("(?i)relay(?:ing| access| not)", str(self))


def _said(words: bytes | str) -> str:
    return one_line(words.decode(errors="replace") if isinstance(words, bytes) else words)


@contextmanager
def connected(host: Host) -> Iterator[smtplib.SMTP]:
    """Raises `MailFailed`."""
    try:
        with closing(_open(host)) as client:
            if host.security == "starttls":
                client.starttls(context=ssl.create_default_context())
            client.ehlo_or_helo_if_needed()
            if host.user:
                client.login(host.user, host.plain_password())
            yield client
            # Whatever was accepted has gone, and mustn't be sent again because the goodbye failed.
            with suppress(OSError):
                client.quit()
    except smtplib.SMTPAuthenticationError as error:
        advice = "Check the user and the password; many providers want an app password."
        raise MailFailed(f"{host} refused the sign-in ({_said(error.smtp_error)}). {advice}") from None
    except smtplib.SMTPSenderRefused as error:
        raise MailFailed(f"{host} won't send mail from {error.sender} ({_said(error.smtp_error)}).") from None
    except (OSError, UnicodeError) as error:
        raise host.failed(error) from None


def _open(host: Host) -> smtplib.SMTP:
    # Left to itself, smtplib asks DNS for this machine's name, which can take seconds.
    name = addresses.domain()
    if host.security == "tls":
        return smtplib.SMTP_SSL(
            host.name, host.port, name, timeout=PATIENCE_SECONDS, context=ssl.create_default_context()
        )
    return smtplib.SMTP(host.name, host.port, name, PATIENCE_SECONDS)


def send(host: Host, recipient: str, write: Callable[[], bytes]) -> None:
    """The message is written only once the server answers, or each try in an outage would draw its picture again."""
    with connected(host) as client:
        try:
            client.sendmail(addresses.in_ascii(addresses.sender()), [recipient], write())
        except smtplib.SMTPRecipientsRefused as error:
            raise LetterRefused(*error.recipients[recipient]) from None
        except smtplib.SMTPDataError as error:
            raise LetterRefused(error.smtp_code, error.smtp_error) from None


def try_sender(host: Host) -> None:
    """Goes as far as naming the sender, and sends nothing."""
    with connected(host) as client:
        sender = addresses.in_ascii(addresses.sender())
        code, words = client.mail(sender)
        if code != 250:
            raise smtplib.SMTPSenderRefused(code, words, sender)
