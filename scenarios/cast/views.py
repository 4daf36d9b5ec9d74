"""The editor's pages: the whole cast, one side, and one long list."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.limits import Limited
from campaigns.lobby import Refused
from houserules.shapes import Choice
from pictures.errors import BadPicture
from scenarios import campaign_world, illustrations
from scenarios.cast.boxes import Box
from scenarios.cast.buttons import press
from scenarios.cast.editing import Edit, as_opened
from scenarios.cast.outline import Outline, Part, Section
from scenarios.cast.sides import add_side, remove_side
from scenarios.cast.world import World
from scenarios.pages import cast_page, show
from scenarios.working import Work
from tabletop.drawing.arms import Arms, own_fields

# A longer list has a page of its own.
MOST_ROWS = 12
OTHER_ARMS = 11


@dataclass
class Layout:
    """What a page's form holds. `boxes` are those outside its sections."""

    boxes: list[Box]
    sections: list[Section]
    context: dict[str, Any] = field(default_factory=dict)
    most_rows: int = MOST_ROWS

    @property
    def open_sections(self) -> list[Section]:
        return [section for section in self.sections if len(section.rows) <= self.most_rows]

    @property
    def all_boxes(self) -> list[Box]:
        return [*self.boxes, *(box for section in self.open_sections for box in section.all_boxes)]


LayOut = Callable[[Outline], Layout]


def outline_of(work: Work, guessing: bool = True) -> Outline:
    world = World(work.scenario_rules, work.setup.tables, work.scenario)
    if not guessing or work.faults:
        return Outline(world, work.json)
    campaign, setup = work.stored.campaign, work.setup
    if campaign:
        filled = campaign_world.world_of(campaign, setup, len(setup.scenario.seated))
    else:
        filled = work.scenario_rules.fill(setup.scenario, Random(0), setup.options, setup.tables)
    return Outline(world, work.json, filled.model_dump(mode="json", by_alias=True, exclude={"map"}))


@cast_page
def cast(request: HttpRequest, work: Work) -> HttpResponse:
    return _page(request, work, "cast", _whole_cast)


@cast_page
def side(request: HttpRequest, work: Work, key: str) -> HttpResponse:
    if not work.scenario.side(key):
        messages.error(request, f"That {work.scenario_rules.side_word} is no longer there.")
        return redirect("scenario-cast", work.stored.pk)
    return _page(request, work, "side", partial(_one_side, key), key)


@cast_page
def long_list(request: HttpRequest, work: Work, name: str) -> HttpResponse:
    return _page(request, work, "list", partial(_one_list, name))


@require_POST
@cast_page
def remove(request: HttpRequest, work: Work, key: str) -> HttpResponse:
    called = work.scenario_rules.called(work.scenario, key)
    try:
        if work.scenario.side(key):
            work.change(partial(remove_side, rules=work.scenario_rules, tables=work.setup.tables, key=key))
            messages.success(request, f"{called} has been removed.")
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("scenario-cast", work.stored.pk)


def _whole_cast(outline: Outline) -> Layout:
    world, cards, boxes = outline.scenario(), [], []
    for part in outline.sides():
        own = [part.box("name"), part.box("run_by")]
        if part.ruler and (ruler := part.ruler.name_box):
            ruler.label = part.ruler.label
            own[2:] = [ruler, *(box for box in part.ruler.boxes if box.path[-1] == "sex")]
        cards.append({"part": part, "naming": own[:2], "ruler": own[2:], "arms": _arms(outline, part.key).picture(64)})
        boxes += own
    return Layout([*boxes, *world.boxes], world.sections, {"cards": cards, "part": world})


def _one_side(key: str, outline: Outline) -> Layout:
    if key not in outline.world.sides:
        raise Refused("Nothing was saved: someone has just removed it.")
    part, arms, keys = outline.side(key), _arms(outline, key), list(outline.world.sides)
    seeds = [key, *(f"{key} {number}" for number in range(1, 10 * OTHER_ARMS))]
    different = {each.description: each for each in (Arms(seed, arms.seat) for seed in seeds)}
    offered = list(different.values())[: OTHER_ARMS + 1]
    shields = {each.description: each for each in (*offered, arms)}.values()
    choices = {each.seed: each.description for each in shields}
    path = ("sides", keys.index(key), "arms")
    box = Box(f"sides.{key}.arms", path, "Arms", Choice(given=lambda world: choices), arms.seed, "", choices=choices)
    naming, sections = [part.box("name"), part.box("run_by"), part.box("about")], list(part.sections)
    if others := [each for each in part.boxes if each not in naming]:
        numbers = [each.label for each in others if each.kind == "number"] or [others[0].label]
        label = " and ".join(each.label for each in others) if len(others) <= 2 else f"{numbers[0]} and more"
        sections.insert(2, Section(f"sides.{key}.others", (), label, "", others))
    after = keys[keys.index(key) + 1 :]
    context = {
        "part": part,
        "side": outline.world.scenario.side(key),
        "arms": arms.picture(64),
        "arms_box": box,
        "shields": [(each.seed, each.picture(44)) for each in shields],
        "naming": naming,
        "next_side": (after[0], outline.world.sides[after[0]]) if after else None,
    }
    return Layout([*naming, box], sections, context)


def _one_list(name: str, outline: Outline) -> Layout:
    key = name.split(".")[1] if name.startswith("sides.") else ""
    part: Part = outline.side(key) if key in outline.world.sides else outline.scenario()
    for section in part.sections:
        if section.name == name and section.listing:
            return Layout([], [section], {"part": part, "section": section}, section.listing.most)
    raise Http404


def _arms(outline: Outline, key: str) -> Arms:
    scenario = outline.world.scenario
    return Arms(scenario.side(key).arms_seed, scenario.numbers[key])


def _page(request: HttpRequest, work: Work, template: str, lay_out: LayOut, key: str = "") -> HttpResponse:
    """A POST saves what it can. If that is all of it, the answer leads back to the page."""
    edit = Edit(request.POST)
    if request.method == "POST":
        work = _save(request, work, edit, lay_out, key)
        if key and not work.scenario.side(key):
            return redirect("scenario-cast", work.stored.pk)
    layout = lay_out(outline_of(work))
    by_script = "X-Saving" in request.headers
    if request.method == "POST" and edit.all_saved:
        address = _way_back(request, work, layout)
        if not by_script or address != request.path:
            return redirect(f"{address}#{edit.anchor or 'saving'}")
    edit.mark(layout.all_boxes)
    sides = work.scenario.sides
    pictures = {work.scenario.numbers[each.key]: each.arms_picture for each in sides if each.arms_picture}
    return show(
        request,
        work,
        f"scenarios/cast/{template}.html",
        200 if edit.all_saved else 422,
        layout=layout,
        edit=edit,
        opened=as_opened(layout.all_boxes, layout.open_sections),
        own_arms=own_fields({at: illustrations.address(work.stored, each, "arms") for at, each in pictures.items()}),
        problems=[problem for problem in work.problems if not key or problem.side == key],
        words=work.scenario_rules,
        **layout.context,
    )


def _way_back(request: HttpRequest, work: Work, layout: Layout) -> str:
    """To a list's own page, if a button has just made it too long for this one."""
    pressed = request.POST.get("_do", "").split()[1:2]
    for section in layout.sections:
        if [section.name] == pressed and section not in layout.open_sections:
            return reverse("scenario-list", args=[work.stored.pk, section.name])
    return request.path


def _save(request: HttpRequest, work: Work, edit: Edit, lay_out: LayOut, key: str) -> Work:
    pressed, picture = request.POST.get("_do", ""), None
    if key and (file := request.FILES.get("picture")):
        try:
            picture = work.upload(file).key
        except (BadPicture, Limited, Refused) as refusal:
            edit.notices.append(str(refusal))
    elif pressed == "no-picture":
        picture = ""
    # Generating can be slow, so it is done before the lock is taken. Only the buttons of a list need it.
    filled = outline_of(work).filled if pressed.startswith(("add ", "adopt ")) else None

    def rewrite(data: dict[str, Any]) -> dict[str, Any]:
        rules = work.scenario_rules
        outline = Outline(World(rules, work.setup.tables, rules.model.model_validate(data)), data, filled)
        layout = lay_out(outline)
        edit.fill_in(rules.model, data, layout.all_boxes, layout.open_sections)
        if button := edit.pressed(layout.open_sections):
            press(edit, outline, *button)
        for each in data["sides"]:
            if each["key"] == key and picture is not None:
                each["arms_picture"] = picture
        if pressed == "add-side":
            edit.anchor = f"side-{add_side(data, rules)}"
        return data

    return edit.save(work, rewrite)
