"""What a push says. Anyone who picks up the phone can read it, so it holds only what a spectator may know."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from django.urls import reverse

from accounts import server
from campaigns.journal import MOVED_FOR, REWIND
from campaigns.news import news_of
from campaigns.visit import Visit
from rulings.petitions import PETITION
from tabletop.overruling import RULED
from tabletop.seats import GM
from tabletop.waiting import OpenPrompt
from talk import readers, reading, threads, unread
from talk.models import Post

# RFC 8291: what is left, after encryption, of the 4,096 bytes that every push service takes.
MOST_BYTES = 3993
CALLS = ("turn", "reminder")
# These may be secret. They get the same few words as a secret decision, so that the words give away neither.
TALK = "talk"
PRIVATE = (TALK, "message", PETITION, RULED, MOVED_FOR)
PUSHED = (*CALLS, *PRIVATE, "briefing", "result", "paused", REWIND)
SOMETHING_NEW = "there is something new"


@dataclass(frozen=True)
class Push:
    """A later push with the same `tag` takes this one's place on the screen."""

    title: str
    lines: list[str]
    path: str
    tag: str

    def as_json(self) -> bytes:
        """With as many of its lines as fit."""
        for count in range(len(self.lines), -1, -1):
            body = "\n".join(self.lines[:count])
            fields = {"title": self.title, "body": body, "url": server.absolute(self.path), "tag": self.tag}
            data = json.dumps(fields, ensure_ascii=False).encode()
            if len(data) <= MOST_BYTES:
                break
        return data


def greeting() -> Push:
    return Push("Notifications are on", ["Regnal will tell this device when it is your turn."], "/", "greeting")


def push_for(visit: Visit, about: str) -> Push | None:
    """From the campaign as it stands now. None if the notice no longer holds."""
    campaign = visit.campaign
    owed = [prompt for prompt in visit.own_prompts if prompt.awaited]
    in_the_open = [prompt for prompt in owed if not prompt.discreet]
    path = campaign.get_absolute_url() + _anchor(visit, owed)
    if about in CALLS and not owed:
        return None
    if about == "result":
        if not visit.outcome:
            return None
        what = "the game is over"
    elif about == "paused":
        if not campaign.paused_by_clock:
            return None
        what, path = "paused, as a deadline was missed", reverse("manage", args=[campaign.pk])
    elif about == REWIND:
        what = "the GM has taken the game back"
    elif in_the_open and about not in PRIVATE:
        what = "it is still your turn" if about == "reminder" else "your turn"
    else:
        what = SOMETHING_NEW
        path = reverse("rulings", args=[campaign.pk]) if about == PETITION else path
    headlines = [line.text for line in news_of(visit).lines if line.public]
    wanted = list(dict.fromkeys(_wanted(visit, prompt) for prompt in in_the_open))
    return Push(f"{campaign.name}: {what}", [*headlines, *wanted], path, str(campaign.pk))


def push_for_talk(visit: Visit, details: Mapping[str, Any]) -> Push | None:
    """It leads to the thread, and its words name neither that nor the writer."""
    path = _talk_to_read(visit, details)
    push = push_for(visit, TALK) if path else None
    return replace(push, path=path) if push else None


def _talk_to_read(visit: Visit, details: Mapping[str, Any]) -> str:
    """The path of a scene that waits for the reader, or of an unread post in one. At the table, only whispers count."""
    if "waiting" in details:
        thread = threads.found_by(visit, details["waiting"])
        return thread.get_absolute_url() if set(thread.waiting.split()) & set(visit.answers_for) else ""
    post = Post.objects.select_related("thread").filter(pk=details["post"]).first()
    if post is None or post.is_gone or not visit.answers_for or not readers.may_read_post(post, visit):
        return ""
    is_for_them = not post.thread.is_the_table or reading.one(post, visit).whispers
    return post.get_absolute_url() if is_for_them and unread.is_unread(post, visit.person) else ""


def _anchor(visit: Visit, owed: list[OpenPrompt]) -> str:
    """Where the news's own Decide button leads."""
    if not owed:
        return ""
    return f"#{owed[0].id if owed[0].seat == GM else visit.hosted.decide_at or owed[0].id}"


def _wanted(visit: Visit, prompt: OpenPrompt) -> str:
    deadline = visit.deadline_of(prompt.id)
    if deadline is None:
        return f"To decide: {prompt.title}."
    local = deadline.astimezone(visit.person.zone)
    return f"To decide: {prompt.title}, by {local:%a} {local.day} {local:%b, %H:%M %Z}."
