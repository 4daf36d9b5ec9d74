"""Reads the form in which a post is written."""

import hashlib
from dataclasses import dataclass

from django.http import HttpRequest

from campaigns.lobby import Refused
from campaigns.pages import new_key
from campaigns.visit import Visit
from pictures import uploading
from pictures.errors import BadPicture
from tabletop.characters import Character
from talk import threads, voices
from talk.models import Post, Thread
from talk.posting import post
from talk.whispers import Aside

WHISPER_BOXES = 3


def request_key(request: HttpRequest) -> str:
    """A second click acts once. The same form sent with other words, as after going back, is a new post."""
    fields = sorted(pair for pair in request.POST.lists() if pair[0] != "csrfmiddlewaretoken")
    files = [(file.name, file.size) for file in request.FILES.getlist("pictures")]
    return hashlib.sha256(ascii([request.POST.get("_key") or new_key(), fields, files]).encode()).hexdigest()


def with_pictures(request: HttpRequest, visit: Visit, text: str) -> str:
    """Without JavaScript, pictures come with the form."""
    try:
        return text + uploading.attach(visit, request.FILES.getlist("pictures"))
    except BadPicture as fault:
        raise Refused(str(fault)) from None


def voice_of(request: HttpRequest, visit: Visit) -> Character | None:
    key, name = request.POST.get("voice", ""), request.POST.get("npc", "").strip()
    if name:
        return voices.named(visit, name)
    return voices.with_key(visit, key) if key else None


@dataclass(frozen=True)
class WhisperBox:
    number: int
    to: list[str]
    text: str

    @property
    def is_used(self) -> bool:
        return bool(self.to or self.text.strip())


def whisper_boxes(request: HttpRequest) -> list[WhisperBox]:
    sent = request.POST
    numbers = range(1, WHISPER_BOXES + 1)
    return [WhisperBox(n, sent.getlist(f"whisper-{n}-to"), sent.get(f"whisper-{n}", "")) for n in numbers]


def post_from(request: HttpRequest, visit: Visit, thread: Thread) -> Post:
    """A table chosen from the list is rolled on after the words."""
    if not visit.answers_for:
        raise Refused(threads.SPECTATORS)
    text = with_pictures(request, visit, request.POST.get("text", ""))
    if table := " ".join(request.POST.get("table", "").split()):
        text += f"\n/roll on {table}"
    return post(
        thread,
        visit.person,
        text,
        request_key(request),
        voice=voice_of(request, visit),
        ooc="ooc" in request.POST,
        asides=[Aside(box.to, box.text) for box in whisper_boxes(request) if box.is_used],
        cast=request.POST.get("_cast"),
    )
