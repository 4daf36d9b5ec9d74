from typing import Any

from django import forms

from accounts.forms import NameField
from campaigns.journal import EVERYONE
from campaigns.visit import Visit
from talk import threads, voices
from talk.models import LONGEST_TITLE

CHOSEN = "chosen"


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
