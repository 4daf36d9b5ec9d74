import hashlib
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import HttpRequest

from accounts.forms import NameField
from campaigns.journal import EVERYONE
from campaigns.lobby import Refused
from campaigns.pages import new_key
from campaigns.visit import Visit
from pictures import uploading
from pictures.errors import BadPicture
from tabletop.characters import Character
from talk import threads, voices
from talk.models import LONGEST_TITLE, Post, Thread
from talk.posting import post
from talk.whispers import Aside

CHOSEN = "chosen"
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


class ThreadForm(forms.Form):
    readers = forms.ChoiceField(label="Who can read it", widget=forms.RadioSelect)
    chosen = forms.MultipleChoiceField(label="Choose them", widget=forms.CheckboxSelectMultiple, required=False)
    title = NameField(max_length=LONGEST_TITLE, required=False, help_text="Optional, except in a thread for everyone.")
    voice = forms.ChoiceField(label="Write as", required=False)
    text = forms.CharField(
        label="Your message",
        widget=forms.Textarea({"rows": 5, "data-editor": ""}),
        help_text="Markdown works. Roll dice with a line like /roll 2d6+1",
    )

    def __init__(self, visit: Visit, data: Any = None, initial: Any = None) -> None:
        super().__init__(data, initial=initial)
        self.visit = visit
        others, side = threads.correspondents(visit), threads.my_side(visit)
        choices = [(CHOSEN, "Only you and those you choose")] if others else []
        choices += [(side, "Your side")] if side else []
        choices += [(EVERYONE, "Everyone in the campaign")]
        self.fields["readers"].choices = choices  # type: ignore[attr-defined]
        self.fields["readers"].initial = choices[0][0]
        self.fields["chosen"].choices = others.items()  # type: ignore[attr-defined]
        if not others:
            del self.fields["chosen"]
        else:
            self.fields["chosen"].help_text = "You, or a GM who is in it, can bring others in later."
        characters = [(each.key, each.name) for each in voices.voices_of(visit)]
        self.fields["voice"].choices = [("", "Yourself"), *characters]  # type: ignore[attr-defined]
        if not characters:
            del self.fields["voice"]

    def clean(self) -> None:
        readers, chosen = self.cleaned_data.get("readers"), self.cleaned_data.get("chosen")
        if readers == CHOSEN and chosen == []:
            self.add_error("chosen", "Choose at least one reader.")
        if readers and readers != CHOSEN and chosen:
            self.add_error("chosen", "You ticked names, but chose a wider audience above. Change one or the other.")
        if readers == EVERYONE and self.cleaned_data.get("title") == "":
            self.add_error("title", "Give it a title, to tell it from the table's own thread.")

    @property
    def audience(self) -> str:
        readers: str = self.cleaned_data["readers"]
        return threads.between(self.visit, self.cleaned_data["chosen"]) if readers == CHOSEN else readers
