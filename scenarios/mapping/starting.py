"""The ways in which a map can start. The Earth has a page of its own."""

from random import Random
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from accounts.limits import Limited
from campaigns.lobby import Refused
from campaigns.models import Campaign
from campaigns.visit import Visit
from pictures.decoding import ACCEPTED
from pictures.errors import BadPicture
from scenarios.mapping import borrowing
from scenarios.mapping.pages import is_started, map_page, map_rules
from scenarios.mapping.replacing import replace_map
from scenarios.pages import show
from scenarios.starting import Start, replaced_key
from scenarios.working import Work
from tabletop.hexes import ROOT_3
from tabletop.scenario_maps import LONGEST_SIDE, Backdrop, ScenarioMap

TOO_LARGE = f"A map can be at most {LONGEST_SIDE} by {LONGEST_SIDE} hexes."
HEXES_ON_A_PICTURE = 600


class Generated(Start):
    tool = "move"

    def __init__(self, work: Work, *args: Any, **kwargs: Any) -> None:
        super().__init__(work, *args, **kwargs)
        allowed, have = work.stored.hosted.rules.players, len(work.scenario.seated)
        self.fields["players"] = forms.IntegerField(
            label="Players",
            min_value=allowed[0],
            max_value=allowed[-1],
            initial=min(max(have or 4, allowed[0]), allowed[-1]),
        )

    def begin(self) -> list[str]:
        setup = self.work.setup
        world = map_rules(self.work).generate(Random(), setup.options, setup.tables, self.cleaned_data["players"])
        replace_map(self.work, world.map, {side.key: "" for side in world.sides})
        return []


def _side(label: str, initial: int) -> forms.IntegerField:
    errors = {"max_value": TOO_LARGE}
    return forms.IntegerField(label=label, initial=initial, min_value=2, max_value=LONGEST_SIDE, error_messages=errors)


class Blank(Start):
    tool = "terrain"
    columns = _side("Columns", 24)
    rows = _side("Rows", 16)
    ground = forms.ChoiceField(label="All", choices=[("~", "Sea"), ("p", "Plains")])

    def begin(self) -> list[str]:
        given = self.cleaned_data
        replace_map(self.work, ScenarioMap(grid="/".join([given["ground"] * given["columns"]] * given["rows"])))
        return []


class FromPicture(Start):
    tool = "picture"
    picture = forms.FileField(label="Picture", widget=forms.FileInput({"accept": ACCEPTED}))

    def begin(self) -> list[str]:
        file = self.cleaned_data["picture"]
        picture = self.work.upload(file)
        copy = picture.copy_at("large")
        replace_map(self.work, over_picture(picture.key, copy.height / copy.width))
        return []


def over_picture(key: str, tallness: float) -> ScenarioMap:
    """Plains, under a picture that keeps its shape and is as wide as the grid."""
    columns = min(max(round((HEXES_ON_A_PICTURE / tallness * ROOT_3 / 1.5) ** 0.5), 2), LONGEST_SIDE)
    width = 1.5 * columns + 0.5
    rows = min(max(round(width * tallness / ROOT_3 - 0.5), 2), LONGEST_SIDE)
    # A scan may have the GM's notes on it, so players get it only when the GM says so.
    height = ROOT_3 * (rows + 0.5)
    backdrop = Backdrop(picture=key, left=-1, top=-ROOT_3 / 2, width=width, height=height, shown=False)
    return ScenarioMap(grid="/".join(["p" * columns] * rows), backdrop=backdrop)


class CampaignChoice(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Campaign) -> str:
        return f"{obj.name} ({obj.hosted.name})"


class FromCampaign(Start):
    tool = "move"
    campaign = CampaignChoice(None, label="Campaign", empty_label=None)
    rename = forms.BooleanField(initial=True, required=False)

    def __init__(self, work: Work, *args: Any, **kwargs: Any) -> None:
        super().__init__(work, *args, **kwargs)
        self.campaigns = borrowing.campaigns_with_maps(work.person)
        assert isinstance(self.fields["campaign"], CampaignChoice)
        self.fields["campaign"].queryset = self.campaigns
        self.fields["rename"].label = f"Give my {work.scenario_rules.sides_word} the names that they have there"

    def begin(self) -> list[str]:
        visit = Visit.of(self.cleaned_data["campaign"].pk, self.work.person)
        return borrowing.borrow(self.work, visit, self.cleaned_data["rename"])


WAYS: dict[str, type[Start]] = {
    "generated": Generated,
    "blank": Blank,
    "picture": FromPicture,
    "campaign": FromCampaign,
}


@require_http_methods(["GET", "HEAD", "POST"])
@map_page
def new_map(request: HttpRequest, work: Work) -> HttpResponse:
    ways = {name: kind(work) for name, kind in WAYS.items()}
    chosen = request.POST.get("way", "")
    if chosen in WAYS:
        form = ways[chosen] = WAYS[chosen](work, request.POST, request.FILES)
        try:
            if form.is_valid():
                for note in form.begin():
                    messages.warning(request, note)
                return to_editor(request, work, form.tool)
        except (Refused, BadPicture, Limited) as refusal:
            form.add_error(None, str(refusal))
    status = 422 if request.method == "POST" else 200
    return show(request, work, "scenarios/map/new.html", status, ways=ways, has_one=is_started(work))


def to_editor(request: HttpRequest, work: Work, tool: str) -> HttpResponse:
    """`work` is from before the map was replaced."""
    if is_started(work):
        request.session[replaced_key(work)] = work.scenario.map.model_dump(mode="json")
    return redirect(f"{reverse('scenario-map', args=[work.stored.pk])}#{tool}")
