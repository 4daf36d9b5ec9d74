import json
from typing import Any

from django import forms

from accounts.forms import NameField
from scenarios.working import Work
from tabletop.scenarios import LONGEST_BRIEFING


class BriefingField(forms.CharField):
    def __init__(self, rows: int, **words: Any) -> None:
        widget = forms.Textarea({"rows": rows, "data-editor": ""})
        super().__init__(required=False, max_length=LONGEST_BRIEFING, widget=widget, **words)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class StoryForm(forms.Form):
    """`opened` holds the texts as the page found them, so that saving changes only what was edited on it."""

    name = NameField(label="Name of the scenario", max_length=80, required=False)
    briefing = BriefingField(8, label="Briefing", help_text="Everyone reads it, in the lobby and in play.")
    picture = forms.FileField(label="Add a picture to the briefing", required=False)
    opened = forms.JSONField(widget=forms.HiddenInput)

    def __init__(self, work: Work, posted: Any = None, files: Any = None) -> None:
        scenario = work.scenario
        self.stored = {"name": scenario.name, "briefing": scenario.briefing}
        self.stored |= {f"secret-{side.key}": side.secret_briefing for side in scenario.seated}
        super().__init__(posted, files, initial=self.stored | {"opened": self.stored})
        for side in scenario.seated:
            label = work.scenario_rules.called(scenario, side.key)
            self.fields[f"secret-{side.key}"] = BriefingField(4, label=label)

    @property
    def secrets(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("secret-")]

    def clean_opened(self) -> dict[str, Any]:
        opened = self.cleaned_data["opened"]
        if not isinstance(opened, dict):
            raise forms.ValidationError("This page is out of date.")
        return opened

    def clean(self) -> None:
        for name, was in self.cleaned_data.get("opened", {}).items():
            typed = self.data.get(name, "").replace("\r\n", "\n").strip()
            if name not in self.stored and typed not in ("", was):
                self.add_error(None, f"Nothing was saved: this secret briefing’s side no longer has a seat. “{typed}”")

    def changes(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The scenario's JSON before and after, for `Work.save`."""
        edited = self._edited()
        return _as_scenario(self.cleaned_data["opened"], edited), _as_scenario(self.cleaned_data, edited)

    def opened_now(self) -> dict[str, Any]:
        """For a page that stays open after its changes are saved."""
        return {**self.cleaned_data["opened"], **{name: self.cleaned_data[name] for name in self._edited()}}

    def _edited(self) -> list[str]:
        opened, typed = self.cleaned_data["opened"], self.cleaned_data
        return [name for name in self.stored if name in opened and typed[name] != str(opened[name]).strip()]

    def insist(self) -> None:
        """After a clash, sending the form again replaces the other's text, which is shown meanwhile."""
        opened, data = self.cleaned_data["opened"], self.data.copy()  # type: ignore[attr-defined]
        for name, now in self.stored.items():
            if self.cleaned_data[name] == opened.get(name, ""):
                data[name] = now
            elif now not in (opened.get(name), self.cleaned_data[name]):
                self.add_error(name, f"It now reads: “{now}”. Save again to put yours in its place.")
        data["opened"] = json.dumps(self.stored)
        self.data = data


def _as_scenario(texts: dict[str, Any], names: list[str]) -> dict[str, Any]:
    secrets = [name for name in names if name.startswith("secret-")]
    sides = [{"key": name.removeprefix("secret-"), "secret_briefing": texts[name]} for name in secrets]
    return {name: texts[name] for name in names if name not in secrets} | {"sides": sides}
