"""All that the server keeps of one person, as far as they may see it. It holds nothing that would let a finder in."""

import json
from collections.abc import Iterable
from typing import Any

from django.db.models import F, Model

from accounts.models import Person
from campaigns.api.describe import entry_of, head_of
from campaigns.models import Member
from campaigns.visit import Visit
from houserules.models import SavedSet
from postal.models import Arrival, Letter, Subscription
from relays.models import Feed, Webhook
from rulings.models import Petition
from talk.models import Post
from talk.readers import readable, title_of

MAIL_CHOICES = ["turns", "reminders", "receipts", "results", "talk", "digest", "stopped", "bounced", "bounce_reason"]


def _rows(model: type[Model], names: Iterable[str], **which: Any) -> list[Any]:
    return list(model._default_manager.filter(**which).order_by("pk").values(*names))


def data_of(person: Person) -> dict[str, Any]:
    details = ["id", "name", "email", "time_zone", "joined", "last_login"]
    members = person.memberships.select_related("campaign").order_by("pk")
    posts = Post.objects.filter(author=person).order_by("at")
    sets = _rows(SavedSet, ["ruleset", "name", "saved", "file"], person=person)
    return {
        "format": "regnal-person",
        "version": 1,
        "account": {name: getattr(person, name) for name in details} | {"owner": person.is_superuser},
        "tokens": list(person.tokens.values("name", "created")),
        "calendar": Feed.objects.filter(person=person).exists(),
        "campaigns": [_campaign(member, person) for member in members],
        "posts": list(posts.values("at", "text", "rolls", campaign=F("thread__campaign"))),
        "petitions": _rows(Petition, ["campaign", "at", "text", "private", "state"], author=person),
        "house_rules": [each | {"file": json.loads(each["file"])} for each in sets],
        "letters": _rows(Letter, ["campaign", "written", "address", "state", "title", "content"], person=person),
        "replies": _rows(Arrival, ["campaign", "reached", "outcome"], person=person),
    }


def _campaign(member: Member, person: Person) -> dict[str, Any]:
    visit, campaign = Visit(member, person), member.campaign
    passages, _ = visit.journal(after=0, most=campaign.seq)
    talk = [
        {"thread": title_of(thread, visit), "posts": list(thread.posts.order_by("number").values("name", "at", "text"))}
        for thread in readable(campaign.threads.order_by("slug"), visit)
    ]
    return head_of(campaign) | {
        "gm": visit.is_gm,
        "seat": visit.seat and {name: getattr(visit.seat, name) for name in ("key", "name", "standing_orders")},
        "waking_hours": [member.wakes, member.sleeps],
        "holidays": list(member.holidays.values("starts", "ends")),
        "mail": Subscription.objects.filter(campaign=campaign, person=person).values(*MAIL_CHOICES).first(),
        "webhook": Webhook.objects.filter(member=member).values("service", "mention", "private").first(),
        "view": visit.view.model_dump(mode="json") if campaign.started else None,
        "journal": [entry_of(passage) for passage in passages],
        "talk": talk,
    }
