from typing import Any

from django import forms

from accounts.forms import NameField
from accounts.models import LONGEST_NAME
from campaigns import games
from campaigns.visit import Visit
from club import browsing, inviting, worlds
from club.models import LONGEST_PITCH, LONGEST_WORDS, Listing
from pictures.decoding import ACCEPTED
from talk.writing import printable


class WordsField(forms.CharField):
    """A few lines of plain text."""

    def __init__(self, label: str, most: int, help_text: str) -> None:
        super().__init__(
            label=label, max_length=most, required=False, help_text=help_text, widget=forms.Textarea({"rows": 3})
        )

    def to_python(self, value: Any) -> str:
        return printable(super().to_python(value) or "")


def _tick(label: str, help_text: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, help_text=help_text)


def _games() -> list[tuple[str, str]]:
    return [("", "Any"), *((game.key, game.name) for game in games.all_games())]


def _choice(label: str, options: dict[str, str]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, required=False, choices={"": "Any"} | options)


class FilterForm(forms.Form):
    ruleset = forms.ChoiceField(label="Game", required=False, choices=_games)
    pace = _choice("Each turn", browsing.PACES)
    kind = _choice("Kind", browsing.KINDS)
    before = forms.IntegerField(required=False, min_value=0)


class ListingForm(forms.Form):
    prefix = "listing"

    pitch = WordsField("Pitch", LONGEST_PITCH, "Every member of this server can read it, with your name.")
    players = forms.TypedChoiceField(label="Players in all", coerce=int)
    by_application = _tick("People apply, and I choose", "Otherwise they sit down at once.")
    starts_itself = _tick("Start by itself when full")
    watchable = _tick("Keep it listed for watching once it starts", "Spectators can read the table’s talk.")

    def __init__(self, visit: Visit, listing: Listing | None, posted: Any = None) -> None:
        allowed = worlds.players_of(visit.campaign)
        initial = {name: getattr(listing, name) for name in self.base_fields} if listing else {"players": allowed[-1]}
        super().__init__(posted, initial=initial)
        self.fields["players"].choices = [(count, count) for count in allowed]  # type: ignore[attr-defined]
        if visit.campaign.started:
            self.fields = {"pitch": self.fields["pitch"]}


class ApplicationForm(forms.Form):
    words = WordsField("A few words for the GM", LONGEST_WORDS, "Optional. Only the game’s GMs read them.")


class InviteForm(forms.Form):
    prefix = "invite"

    name = NameField(
        label="The member’s name",
        max_length=LONGEST_NAME,
        widget=forms.TextInput({"list": "member-names", "autocomplete": "off"}),
    )
    part = forms.ChoiceField(label="Invite them to")
    person = forms.UUIDField(required=False)

    def __init__(self, visit: Visit, posted: Any = None) -> None:
        super().__init__(posted)
        parts = [(inviting.WATCH, "Watch")]
        if not visit.campaign.started or visit.takes_newcomers:
            parts.insert(0, (inviting.PLAY, "Play"))
        if visit.campaign.status in browsing.IN_PLAY:
            parts += [(seat.key, f"Take over the seat of {seat.name}") for seat in visit.seats if not seat.retired]
        self.fields["part"].choices = parts  # type: ignore[attr-defined]


class ProfileForm(forms.Form):
    words = WordsField("A few words", LONGEST_WORDS, "What you like to play, and when.")
    picture = forms.FileField(
        required=False,
        allow_empty_file=True,
        help_text="JPEG, PNG, WebP, GIF or HEIC.",
        widget=forms.FileInput({"accept": ACCEPTED}),
    )
    no_picture = _tick("Remove my picture")
    hidden = _tick("Hide my profile", "You leave the list of people and the ladders, and can still play.")
    hears_of_games = _tick("Tell me of new games")
    volunteers = _tick("Tell me when a seat wants a substitute")
