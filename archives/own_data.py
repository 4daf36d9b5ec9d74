"""All that the server keeps of one person, as far as they may see it. It holds nothing that would let a finder in."""

import json
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import IO, Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, Model

from accounts import identities, second_factor
from accounts.models import Person
from archives import pages
from archives.models import Agreement
from campaigns import journal
from campaigns.api.describe import entry_of, head_of
from campaigns.visit import Visit
from club import own_data as club
from devices import panels as devices
from houserules.models import SavedSet
from members.models import Note, Resignation
from moderation.models import Mute, Report
from pictures import owning
from postal.models import Arrival, Letter, Subscription
from relays.models import Feed, Webhook
from rulings.models import Petition
from scenarios.models import StoredScenario
from talk import reading as talk_reading
from talk.models import Post, Revision, Thread, Whisper
from talk.readers import posts_for, readable, title_of

ROWS_AT_ONCE = 50
MAIL_CHOICES = ["turns", "reminders", "receipts", "results", "talk", "digest", "stopped", "bounced", "bounce_reason"]


def write_data(person: Person, file: IO[bytes]) -> None:
    file.writelines(piece.encode() for piece in _as_json(_data_of(person)))


def _as_json(value: object) -> Iterator[str]:
    """An iterator is written as a list, an item to a line, so only one item is in memory at a time."""
    if isinstance(value, Iterator):
        yield "["
        for number, item in enumerate(value):
            yield ",\n" if number else "\n"
            yield from _as_json(item)
        yield "]"
    elif isinstance(value, dict) and any(isinstance(each, Iterator) for each in value.values()):
        for number, (name, item) in enumerate(value.items()):
            yield ("," if number else "{") + f'\n"{name}": '
            yield from _as_json(item)
        yield "}"
    else:
        yield json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False)


def _rows(model: type[Model], names: Iterable[str], **which: Any) -> Iterator[Any]:
    return model._default_manager.filter(**which).order_by("pk").values(*names).iterator(ROWS_AT_ONCE)


def _data_of(person: Person) -> dict[str, Any]:
    details = ["id", "name", "email", "time_zone", "joined", "last_login"]
    campaigns = person.memberships.order_by("pk").values_list("campaign", flat=True)
    posts = Post.objects.filter(author=person, event="").order_by("at")
    sets = _rows(SavedSet, ["ruleset", "name", "saved", "file"], person=person)
    scenarios = _rows(StoredScenario, ["ruleset", "version", "saved", "offered", "data"], owner=person)
    return {
        "format": "regnal-person",
        "version": 1,
        "account": {name: getattr(person, name) for name in details} | {"owner": person.is_superuser},
        "tokens": list(person.tokens.values("name", "created")),
        "devices": devices.data_of(person),
        "providers": list(identities.of(person).values("provider", "uid", "extra_data")),
        "second_factors": list(second_factor.factors_of(person).values("type", "created_at")),
        "done_by_owners": [{"at": act.at, "text": act.as_told} for act in person.owner_acts.order_by("pk")],
        "muted_in": _rows(Mute, ["campaign", "since"], person=person),
        "reports": _rows(Report, ["campaign", "at", "to_owner", "reason", "closed"], reporter=person),
        "calendar": Feed.objects.filter(person=person).exists(),
        "campaigns": (_campaign(Visit.of(each, person)) for each in campaigns),
        "posts": posts.values("at", "text", "rolls", "voice", campaign=F("thread__campaign")).iterator(ROWS_AT_ONCE),
        "whispers": _rows(Whisper, ["to", "text"], post__author=person),
        "replaced_by_edits": _rows(Revision, ["replaced", "text"], post__author=person),
        "petitions": _rows(Petition, ["campaign", "at", "text", "private", "state"], author=person),
        "notes": _rows(Note, ["campaign", "text"], person=person),
        "resignations": _rows(Resignation, ["campaign", "at"], person=person),
        "substitutions": _rows(Resignation, ["campaign", "filled"], substitute=person),
        "club": club.data_of(person),
        "pictures": owning.data_of(person),
        "scenes_for_chronicles": _rows(Agreement, ["thread__campaign", "thread__slug", "upto"], person=person),
        "pages": pages.written_by(person),
        "house_rules": (each | {"file": json.loads(each["file"])} for each in sets),
        "scenarios": (each | {"data": json.loads(each["data"])} for each in scenarios),
        "letters": _rows(Letter, ["campaign", "written", "address", "state", "title", "content"], person=person),
        "replies": _rows(Arrival, ["campaign", "reached", "outcome"], person=person),
    }


def _posts_read(thread: Thread, visit: Visit) -> Iterator[dict[str, Any]]:
    posts = posts_for(thread, visit).order_by("number").iterator(ROWS_AT_ONCE)
    while batch := list(islice(posts, ROWS_AT_ONCE)):
        for seen in talk_reading.seen(batch, visit):
            whispers = [{"to": each.whisper.keys, "text": each.whisper.words} for each in seen.whispers]
            yield {"name": seen.post.signature, "at": seen.post.at, "text": seen.post.words, "whispers": whispers}


def _campaign(visit: Visit) -> dict[str, Any]:
    campaign, member, person = visit.campaign, visit.member, visit.person
    passages = journal.passages(campaign, [visit.viewer], after=0, screen=visit.sight.of)
    talk = (
        {
            "thread": title_of(thread, visit),
            "posts": _posts_read(thread, visit),
        }
        for thread in readable(campaign.threads.order_by("slug"), visit)
    )
    return head_of(campaign) | {
        "gm": visit.is_gm,
        "seat": visit.seat and {name: getattr(visit.seat, name) for name in ("key", "name", "standing_orders")},
        "waking_hours": [member.wakes, member.sleeps],
        "holidays": list(member.holidays.values("starts", "ends")),
        "mail": Subscription.objects.filter(campaign=campaign, person=person).values(*MAIL_CHOICES).first(),
        "webhook": Webhook.objects.filter(member=member).values("service", "mention", "private").first(),
        "view": visit.view.model_dump(mode="json") if campaign.started else None,
        "journal": map(entry_of, passages),
        "talk": talk,
        "library": pages.read_by(visit),
    }
