"""The ways in which a table can start."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods
from pydantic import ValidationError

from accounts.limits import Limited
from campaigns.lobby import Refused
from pictures.decoding import ACCEPTED, BATTLE_MAP, USUAL
from pictures.errors import BadPicture
from scenarios import illustrations, sources
from scenarios.pages import show
from scenarios.starting import Start, replaced_key
from scenarios.working import Work
from skirmish.battle_maps import ENDINGS, MOST_BYTES, read_battle_map
from skirmish.editor.importing import terrain_of
from skirmish.editor.pages import skirmish_page
from skirmish.editor.replacing import replace_table
from skirmish.editor.things import layout_of
from skirmish.rules.terrain import LARGEST_TABLE, SMALLEST_TABLE, Backdrop, Terrain
from tabletop.scenario_files import first_fault
from tabletop.text_files import Unreadable
from tabletop.wording import counted

SURFACES = [(surface, surface.capitalize()) for surface in ("grass", "earth", "sand", "snow", "stone")]


def _inches(label: str, initial: int) -> forms.FloatField:
    errors = dict.fromkeys(("min_value", "max_value"), f"Give from {SMALLEST_TABLE} to {LARGEST_TABLE} inches.")
    return forms.FloatField(
        label=label, initial=initial, min_value=SMALLEST_TABLE, max_value=LARGEST_TABLE, error_messages=errors
    )


class Blank(Start):
    tool = "ground"
    width = _inches("Width", 48)
    depth = _inches("Depth", 36)
    surface = forms.ChoiceField(label="Surface", choices=SURFACES)

    def begin(self) -> list[str]:
        replace_table(self.work, Terrain(**self.cleaned_data))
        return []


class FromPicture(Start):
    tool = "ground"
    picture = forms.FileField(label="Picture", widget=forms.FileInput({"accept": ACCEPTED}))
    longest = _inches("Its longer side, in inches", 48)

    def begin(self) -> list[str]:
        file, longest = self.cleaned_data["picture"], self.cleaned_data["longest"]
        picture = self.work.upload(file)
        copy = picture.copy_at("large")
        scale = longest / max(copy.width, copy.height)
        width, depth = (max(round(side * scale, 1), SMALLEST_TABLE) for side in (copy.width, copy.height))
        backdrop = Backdrop(picture=picture.key, width=width, height=depth, shows_terrain=True)
        replace_table(self.work, Terrain(width=width, depth=depth, backdrop=backdrop))
        return ["The picture has no effect by itself. Draw over its woods, rivers and walls to give them one."]


class FromBattleMap(Start):
    tool = "select"
    # A phone would grey out files whose ending it doesn't know, so any file can be chosen.
    map = forms.FileField(label="Map file", help_text=", ".join(ENDINGS))

    def begin(self) -> list[str]:
        file = self.cleaned_data["map"]
        map = read_battle_map(file.read(MOST_BYTES + 1))
        terrain, notes = terrain_of(map)
        try:
            if map.picture:
                picture = illustrations.upload(self.work.stored, self.work.person, map.picture, file.name, BATTLE_MAP)
                backdrop = Backdrop(picture=picture.key, width=map.width, height=map.height, shows_terrain=True)
                terrain = terrain.model_copy(update={"backdrop": backdrop})
        except BadPicture as refusal:
            if not map.walls and not map.doors:
                raise
            notes.append(f"The map’s picture was left out. {refusal}")
        replace_table(self.work, terrain)
        brought = f"{counted(len(terrain.walls), 'wall')} and {counted(len(terrain.gates), 'door')}"
        return [f"The table is {terrain.width:g} by {terrain.depth:g} inches, with {brought}.", *map.notes, *notes]


class FromScenario(Start):
    tool = "select"

    def __init__(self, work: Work, *args: Any, **kwargs: Any) -> None:
        super().__init__(work, *args, **kwargs)
        listed = sources.listed(work.person, work.stored.hosted)
        self.sources = {source.key: source for source in listed if source.key != str(work.stored.pk)}
        choices = [(key, source.name) for key, source in self.sources.items()]
        self.fields["scenario"] = forms.ChoiceField(label="Scenario", choices=choices)

    def begin(self) -> list[str]:
        source = self.sources[self.cleaned_data["scenario"]]
        terrain, prize = source.scenario.terrain, source.scenario.parts.prize
        wanted = terrain.backdrop.picture if terrain.backdrop else None
        pictures = {key: copies for key, copies in source.pictures().items() if key == wanted}
        with transaction.atomic():
            illustrations.add(self.work.stored, self.work.person, pictures)
        replace_table(self.work, terrain, source.scenario.zones, prize.at if prize else None)
        return []


WAYS: dict[str, type[Start]] = {"blank": Blank, "map": FromBattleMap, "picture": FromPicture, "scenario": FromScenario}


@require_http_methods(["GET", "HEAD", "POST"])
@skirmish_page
def new_table(request: HttpRequest, work: Work) -> HttpResponse:
    """A script that sends a file, to show its progress, asks for JSON."""
    ways = {name: kind(work) for name, kind in WAYS.items()}
    chosen, scripted = request.POST.get("way", ""), request.headers.get("Accept") == "application/json"
    if chosen in WAYS:
        form = ways[chosen] = WAYS[chosen](work, request.POST, request.FILES)
        if form.is_valid() and _begin(request, form):
            request.session[replaced_key(work)] = layout_of(work.json)
            editor = f"{reverse('skirmish:table', args=[work.stored.pk])}#{form.tool}"
            return JsonResponse({"next": editor}) if scripted else redirect(editor)
        if scripted:
            faults = [str(fault) for faults in form.errors.values() for fault in faults]
            return JsonResponse({"detail": " ".join(faults)}, status=422)
    status = 422 if request.method == "POST" else 200
    largest = {"map": BATTLE_MAP.megabytes, "picture": USUAL.megabytes}
    return show(request, work, "skirmish/editor/new.html", status, ways=ways, largest=largest)


def _begin(request: HttpRequest, form: Start) -> bool:
    try:
        if notes := form.begin():
            messages.info(request, " ".join(notes))
    except (Refused, Unreadable, BadPicture, Limited) as refusal:
        form.add_error(None, str(refusal))
    except ValidationError as invalid:
        form.add_error(None, f"The map doesn’t fit on a table. {first_fault(invalid)}")
    return not form.errors
