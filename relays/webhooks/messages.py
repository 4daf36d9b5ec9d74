"""What a webhook has yet to be told. These move its bookmarks on, and leave the saving to their caller."""

from itertools import groupby

from django.urls import reverse

from accounts import server
from campaigns import hooks, journal, story
from campaigns.markup.writing import as_words
from campaigns.owed import owed_by
from campaigns.sight import Sight
from campaigns.visit import Visit
from relays.escaping import lines_of
from relays.models import Webhook
from relays.webhooks.services import SERVICES
from tabletop.seats import PUBLIC

ENTRIES_AT_ONCE = 200
MOST_MESSAGES_AT_ONCE = 5


def _mention(hook: Webhook) -> str:
    return f"<@{hook.mention}> " if hook.mention else ""


def greeting(hook: Webhook) -> list[str]:
    service = SERVICES[hook.service]
    name = service.bold(service.escape(hook.campaign.name))
    if hook.member:
        player = service.escape(hook.member.person.name)
        return [f"{_mention(hook)}Regnal will say here when it is {player}’s turn in {name}."]
    return [f"Regnal will post the public events of {name} here."]


def public_events(hook: Webhook) -> list[str]:
    campaign, service = hook.campaign, SERVICES[hook.service]
    sight = Sight(PUBLIC, PUBLIC, hush=hooks.hush(campaign.pk))
    passages, _ = journal.read(campaign, [PUBLIC], after=hook.told_seq, most=ENTRIES_AT_ONCE, screen=sight.of)
    if not passages:
        return []
    hook.told_seq = passages[-1].seq
    lines = []
    for phase, events in groupby((event for passage in passages for event in passage.events), lambda each: each.phase):
        lines.append(service.bold(service.escape(" · ".join([campaign.name, *lines_of(phase[:200])]))))
        for event in events:
            # A player's own words may run to several lines, none of which must pass for an event.
            for number, line in enumerate(lines_of(as_words(event))):
                lines += service.escaped_lines(f"{'│' if number else '•'} {line}")
    messages = service.messages(lines)
    if len(messages) > MOST_MESSAGES_AT_ONCE:
        rest = f"The rest is in the journal: {server.absolute(reverse('journal', args=[campaign.pk]))}"
        return [*messages[: MOST_MESSAGES_AT_ONCE - 1], rest]
    return messages


def your_turn(hook: Webhook, visit: Visit) -> list[str]:
    """Where merely being asked is a secret, a channel that others read is told nothing."""
    service = SERVICES[hook.service]
    secret = set(owed_by(visit.person).filter(campaign=visit.campaign, discreet=True).values_list("key", flat=True))
    owed = [ask for ask in visit.asks if ask.awaited and (hook.private or ask.prompt not in secret)]
    new = [ask for ask in owed if ask.prompt not in hook.told_prompts]
    hook.told_prompts = [ask.prompt for ask in owed]
    rewound = story.was_rewound(visit.campaign, after=hook.told_seq)
    hook.told_seq = visit.campaign.seq
    name = service.bold(service.escape(visit.campaign.name))
    lines = [f"The GM has rewound {name} to an earlier point."] * rewound
    lines += [f"Your turn in {name}, {service.escape(visit.person.name)}."] * bool(new)
    if not lines:
        return []
    lines[0] = _mention(hook) + lines[0]
    for ask in new:
        deadline = visit.deadline_of(ask.prompt)
        title = service.escape(" ".join(["•", *lines_of(ask.title[:200])]))
        lines.append(f"{title}, by {service.time(deadline)}" if deadline else title)
    return service.messages([*lines, server.absolute(visit.campaign.get_absolute_url())])
