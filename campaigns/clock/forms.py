"""The clock's settings: the GM's, and a player's own."""

from typing import Any

from django import forms

from accounts.forms import zone_choices
from campaigns.clock.standing import LONGEST_ORDERS, MOST_ORDERS, lines_of
from campaigns.clock.wording import WEEKDAYS
from campaigns.models import Campaign, OnMiss

LONGEST_TURN_HOURS = 24 * 60
SHORTEST_WAKING_DAY = 8
HOURS = [(hour, f"{hour:02}:00") for hour in range(24)]


def _number(label: str, low: int, high: int, help_text: str, required: bool = False) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=low, max_value=high, help_text=help_text, required=required)


class ClockForm(forms.Form):
    """Once it is valid, `cleaned_data` holds columns of `Campaign`."""

    pace = forms.ChoiceField(
        label="Deadlines fall",
        required=False,
        widget=forms.RadioSelect,
        choices=[("duration", "Some hours after each turn begins"), ("fixed", "At a fixed hour, on chosen days")],
    )
    turn_hours = _number("Hours for each turn", 1, LONGEST_TURN_HOURS, "Leave it empty for no deadlines.")
    due_hour = forms.TypedChoiceField(label="Hour", choices=HOURS, coerce=int, empty_value=None, required=False)
    time_zone = forms.ChoiceField(label="In the time zone", choices=zone_choices, required=False)
    due_days = forms.MultipleChoiceField(
        label="Days", choices=list(enumerate(WEEKDAYS)), widget=forms.CheckboxSelectMultiple, required=False
    )
    on_miss = forms.ChoiceField(
        label="A missed turn is played by",
        choices=OnMiss.choices,
        widget=forms.RadioSelect,
        required=False,
        help_text="After two misses in a row, the game stops waiting for that player until they come back.",
    )
    late_hours = _number("Hours of grace when late", 0, 7 * 24, "Added once to a deadline that someone has missed.")
    waking_hours = _number(
        "Waking hours in each turn", 0, 48, "A deadline waits until everyone awaited has been awake this long."
    )
    reminder_hours = _number(
        "Reminder, in hours before the deadline", 1, LONGEST_TURN_HOURS, "Leave it empty for no reminders."
    )
    holiday_days = _number("Days of holiday for each player", 0, 365, "No deadline of theirs falls on these days.")
    grace_minutes = _number(
        "Minutes of grace for sealed orders",
        0,
        24 * 60,
        "How long they can still be changed after the last one is in.",
        required=True,
    )

    def __init__(self, posted: Any, campaign: Campaign | None = None, initial: dict[str, Any] | None = None) -> None:
        campaign = campaign or Campaign()
        current = {name: getattr(campaign, name) for name in self.base_fields if hasattr(campaign, name)}
        current |= {"pace": "duration", "due_hour": 18, "due_days": list(campaign.due_days)}
        if campaign.due_hour is not None:
            current |= {"pace": "fixed", "due_hour": campaign.due_hour}
        super().__init__(posted, initial=current | (initial or {}))

    @property
    def has_folded_errors(self) -> bool:
        return any(name in self.errors for name in ("waking_hours", "reminder_hours", "holiday_days", "grace_minutes"))

    def clean(self) -> None:
        chosen = self.cleaned_data
        if chosen.pop("pace", "") != "fixed":
            chosen["due_hour"] = None
        else:
            for name, wanted in [("due_hour", "an hour"), ("due_days", "at least one day")]:
                if name in chosen and chosen[name] in (None, []):
                    self.add_error(name, f"Choose {wanted}.")
        if "due_days" in chosen:
            chosen["due_days"] = "".join(sorted(set(chosen["due_days"])))
        for name in ("time_zone", "due_days", "on_miss", "late_hours", "waking_hours", "holiday_days"):
            if chosen.get(name) in (None, ""):
                chosen.pop(name, None)


class ExtendForm(forms.Form):
    hours = forms.IntegerField(min_value=1, max_value=LONGEST_TURN_HOURS)


class WakingForm(forms.Form):
    wakes = forms.TypedChoiceField(label="From", choices=HOURS, coerce=int)
    sleeps = forms.TypedChoiceField(label="Until", choices=HOURS, coerce=int)

    def clean(self) -> None:
        hours = self.cleaned_data
        if not self.errors and 0 < (hours["sleeps"] - hours["wakes"]) % 24 < SHORTEST_WAKING_DAY:
            raise forms.ValidationError(f"Give at least {SHORTEST_WAKING_DAY} hours of the day.")


class HolidayForm(forms.Form):
    first = forms.DateField(label="First day", widget=forms.DateInput({"type": "date"}))
    last = forms.DateField(label="Last day", widget=forms.DateInput({"type": "date"}))


class StandingOrdersForm(forms.Form):
    orders = forms.CharField(
        label="One order to a line",
        required=False,
        max_length=LONGEST_ORDERS,
        widget=forms.Textarea({"rows": 4, "spellcheck": "false", "autocapitalize": "none"}),
    )

    def clean_orders(self) -> str:
        lines = lines_of(self.cleaned_data["orders"])
        if len(lines) > MOST_ORDERS:
            raise forms.ValidationError(f"That is {len(lines)} orders, and the limit is {MOST_ORDERS}.")
        return "\n".join(lines)
