from typing import Any

from django import forms
from django.urls import reverse

from accounts.forms import NameField
from campaigns.audiences import SIDE
from campaigns.journal import EVERYONE
from campaigns.visit import Visit
from library import reading
from library.editing import Wording
from library.models import LONGEST_TITLE, Kind, Page
from pictures import uploading
from pictures.decoding import ACCEPTED
from pictures.errors import BadPicture
from tabletop.seats import GM

NOBODY, CHOSEN = "nobody", "chosen"


class WordingForm(forms.Form):
    """`base` is the version that the writer began from. It is kept with their draft."""

    title = NameField(max_length=LONGEST_TITLE, help_text="Its title in [[double brackets]] links to it.")
    kind = forms.ChoiceField(choices=Kind.choices, initial=Kind.SETTING, help_text="A GM can speak as an NPC in talk.")
    text = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 14, "data-editor": "sections"}),
        help_text="Markdown works. A section from a line :::gm to a line ::: is for you and the GM alone.",
    )
    new_portrait = forms.FileField(
        label="Portrait", required=False, widget=forms.FileInput({"accept": ACCEPTED}), help_text="Optional."
    )
    no_portrait = forms.BooleanField(label="Take the portrait away", required=False)
    portrait = forms.CharField(required=False, max_length=64, widget=forms.HiddenInput({"data-draft": True}))
    base = forms.IntegerField(required=False, widget=forms.HiddenInput({"data-draft": True}))
    announce = forms.BooleanField(label="Tell its readers of this change", required=False)

    def __init__(self, visit: Visit, data: Any = None, files: Any = None, page: Page | None = None, **more: Any):
        super().__init__(data.copy() if data else None, files or None, **more)
        self.visit = visit
        self.fields["text"].widget.attrs["data-preview"] = reverse("page-preview", args=[visit.campaign.pk])
        for name in ("title", "kind"):
            self.fields[name].widget.attrs["data-draft"] = True
        if page is None or not page.audience:
            del self.fields["announce"]
        if page is None or not page.portrait:
            del self.fields["no_portrait"]
        if page and (page.readers_edit or not reading.reader_of(visit).owns(page)):
            self.fields["text"].help_text = "Markdown works."
            self.fields["text"].widget.attrs["data-editor"] = ""

    def replace(self, name: str, value: object) -> None:
        """For when the form is shown again."""
        self.data[name] = value  # type: ignore[index]

    def clean(self) -> None:
        if self.cleaned_data.get("no_portrait"):
            self.cleaned_data["portrait"] = ""
        if file := self.cleaned_data.get("new_portrait"):
            try:
                self.cleaned_data["portrait"] = uploading.upload(self.visit, file).key
            except BadPicture as error:
                self.add_error("new_portrait", str(error))
            else:  # A browser forgets its file if the form comes back.
                self.replace("portrait", self.cleaned_data["portrait"])
        try:
            added = uploading.attach(self.visit, self.files.getlist("pictures")) if self.files else ""
        except BadPicture as error:
            self.add_error("text", str(error))
        else:
            self.cleaned_data["text"] = self.cleaned_data.get("text", "") + added
            if added:
                self.replace("text", self.cleaned_data["text"])

    @property
    def wording(self) -> Wording:
        return Wording(*(self.cleaned_data.get(name, "") for name in ("title", "text", "kind", "portrait")))


class ReadersForm(forms.Form):
    readers = forms.ChoiceField(
        label="Who can read it",
        widget=forms.RadioSelect,
        help_text="New readers are told. It stays so after the game, and a seat’s pages pass to any substitute.",
    )
    chosen = forms.MultipleChoiceField(label="Choose them", widget=forms.CheckboxSelectMultiple, required=False)
    readers_edit = forms.BooleanField(label="Players who can read it can edit it too", required=False)

    def __init__(self, visit: Visit, data: Any = None, page: Page | None = None) -> None:
        super().__init__(data, initial=_initial(page) if page else {"readers": NOBODY})
        seats = [seat for seat in visit.seats if seat.key]
        others = [(seat.key, seat.name) for seat in seats if seat != visit.seat]
        by_gm = page.by_gm if page else visit.is_gm
        choices = [(NOBODY, "Only you, and any other GM who doesn’t play" if by_gm else "Only you")]
        if not by_gm and _may_address_gm(visit, page):
            choices.append((GM, "You and the GM"))
            others.append((GM, "The GM"))
        if others:
            choices.append((CHOSEN, "You and those you choose"))
            self.fields["chosen"].choices = others  # type: ignore[attr-defined]
        else:
            del self.fields["chosen"]
        choices += [(SIDE + side, f"The side {side}") for side in _sides(visit, page)]
        self.fields["readers"].choices = [*choices, (EVERYONE, "Everyone in the campaign")]  # type: ignore[attr-defined]

    def clean(self) -> None:
        readers, chosen = self.cleaned_data.get("readers"), self.cleaned_data.get("chosen")
        if readers == CHOSEN and chosen == []:
            self.add_error("chosen", "Choose at least one reader.")
        # Ticks that were there when the form was drawn needn't be cleared.
        if readers and readers != CHOSEN and chosen and set(chosen) != set(self.initial.get("chosen", ())):
            self.add_error("chosen", "You ticked names, but chose other readers above. Change one or the other.")

    @property
    def audience(self) -> str:
        readers: str = self.cleaned_data["readers"]
        if readers == CHOSEN:
            return " ".join(sorted(set(self.cleaned_data["chosen"])))
        return "" if readers == NOBODY else readers


def _may_address_gm(visit: Visit, page: Page | None) -> bool:
    """A GM who plays is chosen by their seat."""
    return bool(page and GM in page.audience.split()) or any(each.is_the_gm for each in reading.members(visit.campaign))


def _sides(visit: Visit, page: Page | None) -> list[str]:
    """A player's own, or every side for a GM. A side of one is only a seat."""
    every = [seat.side for seat in visit.seats if seat.side]
    offered = [visit.seat.side] if visit.seat and not visit.is_gm else every
    sides = {side for side in offered if every.count(side) > 1}
    if page and page.audience.startswith(SIDE):
        sides.add(page.audience.removeprefix(SIDE))
    return sorted(sides)


def _initial(page: Page) -> dict[str, object]:
    readers: dict[str, object] = {"readers": CHOSEN, "chosen": page.audience.split()}
    if page.audience in ("", GM, EVERYONE) or page.audience.startswith(SIDE):
        readers = {"readers": page.audience or NOBODY}
    return readers | {"readers_edit": page.readers_edit}
