"""What Discord and Slack each expect."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

from relays import escaping
from relays.origins import origin_of
from relays.webhooks import hosts

if TYPE_CHECKING:
    import httpx

DISCORD_PATH = re.compile(r"(/api(?:/v\d+)?/webhooks/\d+/[\w-]+)(?:/slack|/github)?/?", re.ASCII)
SUPPRESS_EMBEDS = 1 << 2


@dataclass(frozen=True)
class Service:
    longest: int
    user_id: str
    user_id_example: str
    escape: Callable[[str], str]
    bold: Callable[[str], str]
    time: Callable[[datetime], str]
    payload: Callable[[str, str], dict[str, Any]]

    def fits(self, text: str) -> bool:
        """An emoji is counted as two, as in UTF-16, which is the stricter way to count."""
        return len(text.encode("utf-16-le")) // 2 <= self.longest

    def escaped_lines(self, line: str) -> Iterator[str]:
        """A line that is too long for one message is cut between words, and never inside an escape."""
        if self.fits(whole := self.escape(line)):
            yield whole
        else:
            yield from self._joined(map(self.escape, re.findall(r"\S{1,100}", line)), " ")

    def messages(self, lines: Iterable[str]) -> list[str]:
        return list(self._joined(lines, "\n"))

    def _joined(self, pieces: Iterable[str], joint: str) -> Iterator[str]:
        run = ""
        for piece in pieces:
            if run and not self.fits(run + joint + piece):
                yield run
                run = ""
            run += joint + piece if run else piece
        if run:
            yield run


def _discord_payload(text: str, mention: str) -> dict[str, Any]:
    allowed = {"parse": [], "users": [mention] if mention else []}
    return {"content": text, "allowed_mentions": allowed, "flags": SUPPRESS_EMBEDS}


def _slack_payload(text: str, mention: str) -> dict[str, Any]:
    return {"text": text, "link_names": False, "unfurl_links": False, "unfurl_media": False}


def _slack_time(moment: datetime) -> str:
    fallback = f"{moment.astimezone(UTC):%d %b, %H:%M} UTC"
    return f"<!date^{int(moment.timestamp())}^{{date_short_pretty}} at {{time}}|{fallback}>"


SERVICES = {
    "discord": Service(
        longest=2000,
        user_id=r"[0-9]{17,20}",
        user_id_example="A Discord user ID is a number of 17 to 20 digits, not a user name.",
        escape=escaping.markdown,
        bold="**{}**".format,
        time=lambda moment: "<t:{0}:f> (<t:{0}:R>)".format(int(moment.timestamp())),
        payload=_discord_payload,
    ),
    "slack": Service(
        longest=4000,
        user_id=r"[UW][A-Z0-9]{6,20}",
        user_id_example="A Slack member ID looks like U012AB3CD, and isn't a user name.",
        escape=escaping.slack,
        bold="*{}*".format,
        time=_slack_time,
        payload=_slack_payload,
    ),
}


def recognise(url: "httpx.URL") -> tuple[str, "httpx.URL"]:
    """The service, and the address to call. Any other chat server that the owner lists is spoken to as Slack is."""
    if found := DISCORD_PATH.fullmatch(url.path):
        # Without `wait`, Discord reports no error for a message that it didn't save.
        return "discord", url.copy_with(path=found[1], fragment=None).copy_set_param("wait", "true")
    if origin_of(url) in hosts.DISCORD:
        raise ValueError("That isn't a webhook. Discord's have /api/webhooks/ in them: use “Copy Webhook URL”.")
    if origin_of(url) in hosts.SLACK and not url.path.startswith("/services/"):
        raise ValueError("That isn't an incoming webhook. Slack's have /services/ in them.")
    return "slack", url
