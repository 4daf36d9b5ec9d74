"""The forms that set a campaign up."""

from collections.abc import Sequence
from types import NoneType
from typing import Any, Literal, get_args, get_origin

from django import forms
from pydantic import ValidationError
from pydantic.fields import FieldInfo

from accounts.forms import NameField
from accounts.models import LONGEST_NAME
from campaigns.clock.forms import ClockForm
from campaigns.models import Campaign
from tabletop.model import Model

LARGEST_OPTION = 1_000_000


class CampaignForm(ClockForm):
    name = NameField(label="Name of the campaign", max_length=80)
    blind = forms.BooleanField(
        label="Hide sealed orders from the GM too",
        required=False,
        help_text="A GM who doesn’t play then can’t read or review them before they open. It is fixed at the start.",
    )

    def __init__(self, posted: Any, campaign: Campaign | None = None, initial: dict[str, Any] | None = None) -> None:
        super().__init__(posted, campaign, initial)
        if campaign and campaign.started:
            del self.fields["blind"]


class NewCampaignForm(CampaignForm):
    role = forms.ChoiceField(
        label="Your part",
        initial="runs",
        widget=forms.RadioSelect,
        choices=[("runs", "I run it, and see the players’ secrets"), ("plays", "I play too, and see only my own seat")],
    )


class SeatNameForm(forms.Form):
    name = NameField(max_length=LONGEST_NAME)


class OptionsForm(forms.Form):
    """Made from a game's options model. Once it is valid, `chosen` is an instance of that model."""

    prefix = "option"

    def __init__(self, current: Model, posted: Any, idle: Sequence[str] = ()) -> None:
        super().__init__(posted, initial=current.model_dump())
        self.chosen = current
        self.fields = {name: _field(info) for name, info in _declared(current).items() if name not in idle}

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.chosen = self.chosen.model_validate(self.chosen.model_dump() | self.cleaned_data)
        except ValidationError as invalid:
            for error in invalid.errors():
                name = next((str(part) for part in error["loc"] if part in self.fields), None)
                self.add_error(name, error["msg"].removeprefix("Value error, "))


def _declared(options: Model) -> dict[str, FieldInfo]:
    """Only what was declared with `option()` is the GM's to choose."""
    fields = type(options).model_fields
    return {name: info for name, info in fields.items() if info.title and _extra(info).get("in_forms", True)}


def _extra(info: FieldInfo) -> dict[str, Any]:
    return info.json_schema_extra if isinstance(info.json_schema_extra, dict) else {}


def _field(info: FieldInfo) -> forms.Field:
    words: dict[str, Any] = {"label": info.title, "help_text": info.description or ""}
    kinds, extra = get_args(info.annotation) or (info.annotation,), _extra(info)
    if get_origin(info.annotation) is Literal or extra.get("choices"):
        values = {
            str(value): value for value in (kinds if get_origin(info.annotation) is Literal else extra["choices"])
        }
        choices = [(text, _label(info, value)) for text, value in values.items()]
        return forms.TypedChoiceField(choices=choices, coerce=values.get, widget=forms.RadioSelect, **words)
    if bool in kinds:
        return forms.BooleanField(required=False, **words)
    if int in kinds:
        high = LARGEST_OPTION if extra.get("high") is None else extra["high"]
        return forms.IntegerField(required=NoneType not in kinds, min_value=extra.get("low"), max_value=high, **words)
    return NameField(required=False, max_length=200, **words)


def _label(info: FieldInfo, value: Any) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    choices = _extra(info).get("choices", {})
    return "Not set" if value in (None, "") else str(choices.get(value, choices.get(str(value), value)))


def describe_options(options: Model) -> list[tuple[str | None, str]]:
    return [(info.title, _label(info, getattr(options, name))) for name, info in _declared(options).items()]
