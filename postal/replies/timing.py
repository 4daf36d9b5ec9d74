"""A reply answers the decisions of the letter that it replies to, as of when it reached the mailbox."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta

from campaigns.models import Prompt
from campaigns.visit import Visit
from postal.content import warning
from postal.models import Arrival, Letter
from postal.replies.objections import Objection
from postal.replies.orders import Play
from tabletop.commands import Reading

# A mailbox keeps time in whole seconds, by a clock of its own.
SLACK = timedelta(seconds=5)


def too_late(title: str) -> Objection:
    return Objection("too late", warning(f"“{title}” had closed when your reply came, so nothing in it was played."))


def starts_with_verb(line: str, verbs: Iterable[str]) -> bool:
    spelt = "|".join(re.escape(verb).replace("_", "[ _]") for verb in verbs)
    return bool(spelt and re.match(rf"\W*(?:{spelt})\b", line, re.IGNORECASE))


def refuse_closed(visit: Visit, letter: Letter, reading: Reading) -> None:
    """A bid for the last round mustn't be played in this one, or be skipped as chat while the rest is played."""
    still_open = {ask.prompt for ask in visit.asks}
    meant = {offer.verb for ask in visit.asks if ask.free or ask.prompt in letter.asked for offer in ask.offers}
    unread = [*reading.skipped, *(problem.text for problem in reading.problems)]
    for prompt, asked in letter.asked.items():
        verbs = set() if prompt in still_open else set(asked["verbs"]) - meant
        if any(each.move.verb in verbs for each in reading.commands) or any(
            starts_with_verb(line, verbs) for line in unread
        ):
            raise too_late(asked["title"])


def refuse_overtaken(visit: Visit, letter: Letter, plays: list[Play], reached: datetime) -> None:
    """A reply that lay in the mailbox doesn't answer a decision that opened, or undo an order given, meanwhile."""
    later_replies = Arrival.objects.filter(person=visit.person, campaign=visit.campaign, handled__gt=reached)
    for row in Prompt.objects.filter(campaign=visit.campaign, key__in=[play.ask.prompt for play in plays]):
        if row.key not in letter.asked and row.opened > reached + SLACK:
            raise Objection("too early", warning(f"Your reply came before “{row.title}” opened, and wasn't played."))
        if row.ordered is None:
            continue
        by_mail = [each.reached for each in later_replies.filter(handled__gte=row.ordered) if row.key in each.prompts]
        if max(by_mail, default=row.ordered) > reached + SLACK:
            message = f"You gave another order for “{row.title}” after this reply reached the mailbox. That one stands."
            raise Objection("a later order stands", warning(message))
