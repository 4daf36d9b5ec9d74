"""How the rules say whom an event concerns, and how much. The server picks each seat's headlines by these marks.

A mark is stored in its event, so all who may read the event may read the mark. To tell one seat more, whisper.
"""

from collections.abc import Mapping
from typing import Literal

from tabletop.model import Model

Weight = Literal["grave", "triumph", "bad", "good", "notable", "minor"]


class Mark(Model):
    """`headline` stands in for the event's text. Of a seat's marks with one `topic`, only the latest is shown."""

    weight: Weight
    headline: str = ""
    topic: str = ""


# By seat. PUBLIC is every reader who has no mark of their own, and None is a side that nobody plays.
Marks = Mapping[str | None, Mark] | Mapping[str, Mark]


def grave(headline: str = "", topic: str = "") -> Mark:
    """A loss that changes the seat's game: a death, a banishment, a rout."""
    return Mark(weight="grave", headline=headline, topic=topic)


def triumph(headline: str = "", topic: str = "") -> Mark:
    """A gain that changes the seat's game: a crown, a conquest."""
    return Mark(weight="triumph", headline=headline, topic=topic)


def bad(headline: str = "", topic: str = "") -> Mark:
    """A setback, or an order that failed."""
    return Mark(weight="bad", headline=headline, topic=topic)


def good(headline: str = "", topic: str = "") -> Mark:
    """A gain, or an order that worked."""
    return Mark(weight="good", headline=headline, topic=topic)


def notable(headline: str = "", topic: str = "") -> Mark:
    """Worth knowing, and neither good nor bad."""
    return Mark(weight="notable", headline=headline, topic=topic)


def minor(headline: str = "", topic: str = "") -> Mark:
    """Routine, such as income. It is shown if there is room."""
    return Mark(weight="minor", headline=headline, topic=topic)
