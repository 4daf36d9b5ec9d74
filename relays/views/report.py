from collections.abc import Sequence

from django import forms
from django.http import HttpRequest, HttpResponse

from campaigns.pages import campaign_page, show
from campaigns.visit import Visit
from relays.reports import Turn, turns_of, write_report


class ReportForm(forms.Form):
    """Turns are numbered by public events alone, so a number tells nothing of private ones."""

    turn = forms.TypedChoiceField(coerce=int)
    through = forms.TypedChoiceField(label="Up to", coerce=int, required=False, empty_value=None)
    markup = forms.ChoiceField(choices=[("bbcode", "BBCode"), ("markdown", "Markdown")], widget=forms.RadioSelect)
    working = forms.BooleanField(label="With dice, arithmetic and rules", required=False)

    def __init__(self, turns: Sequence[Turn], asked: dict[str, str]) -> None:
        super().__init__({"turn": str(len(turns)), "markup": "bbcode", **asked})
        choices = [(number, turn.title) for number, turn in enumerate(turns, start=1)]
        self.fields["turn"].choices = choices  # type: ignore[attr-defined]
        self.fields["through"].choices = [("", "The end of that turn"), *choices]  # type: ignore[attr-defined]


@campaign_page()
def report(request: HttpRequest, visit: Visit) -> HttpResponse:
    turns = turns_of(visit.campaign)
    form, text = ReportForm(turns, {name: str(request.GET[name]) for name in request.GET}), ""
    if form.is_valid():
        chosen = form.cleaned_data
        first, last = sorted([chosen["turn"], chosen["through"] or chosen["turn"]])
        text = write_report(visit.campaign.name, turns[first - 1 : last], chosen["markup"], chosen["working"])
    return show(request, visit, "relays/report.html", form=form, report=text)
