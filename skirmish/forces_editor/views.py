from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.lobby import Refused
from scenarios.cast.editing import Edit, as_opened
from scenarios.pages import show
from scenarios.working import Work
from skirmish.editor.pages import skirmish_page
from skirmish.forces_editor.aims import aims_form
from skirmish.forces_editor.boxes import Form, Sheet
from skirmish.forces_editor.kinds import kinds_form
from skirmish.forces_editor.special import special_form
from skirmish.forces_editor.units import units_form
from skirmish.rules.forces import SIDES
from skirmish.rules.scenario import Scenario
from skirmish.rules.tables import joined

LayOut = Callable[[Sheet], Form]


@skirmish_page
def forces(request: HttpRequest, work: Work) -> HttpResponse:
    return _page(request, work, "kinds", kinds_form)


@skirmish_page
def units(request: HttpRequest, work: Work, side: str) -> HttpResponse:
    for each in SIDES:
        if each == side:
            return _page(request, work, "units", partial(units_form, each))
    raise Http404


@skirmish_page
def objectives(request: HttpRequest, work: Work) -> HttpResponse:
    return _page(request, work, "objectives", aims_form)


@skirmish_page
def special_rules(request: HttpRequest, work: Work) -> HttpResponse:
    return _page(request, work, "special", special_form)


def _page(request: HttpRequest, work: Work, template: str, lay_out: LayOut) -> HttpResponse:
    """A POST saves what it can. If that is all of it, the answer leads back to the page."""
    edit = Edit(request.POST)
    if request.method == "POST":
        work = _save(work, edit, lay_out)
        if edit.all_saved and "X-Saving" not in request.headers:
            return redirect(f"{request.path}#{edit.anchor or 'saving'}")
    form = lay_out(Sheet(joined(work.setup.tables, work.scenario), work.json))
    edit.mark(form.all_boxes)
    return show(
        request,
        work,
        f"skirmish/forces_editor/{template}.html",
        200 if edit.all_saved else 422,
        edit=edit,
        opened=as_opened(form.all_boxes, form.sections),
        problems=work.problems,
        scenario=work.scenario,
        **form.context,
    )


def _save(work: Work, edit: Edit, lay_out: LayOut) -> Work:
    def rewrite(data: dict[str, Any]) -> dict[str, Any]:
        form = lay_out(Sheet(joined(work.setup.tables, Scenario.model_validate(data)), data))
        edit.fill_in(Scenario, data, form.all_boxes, form.sections)
        form.tidy()
        try:
            _press(edit, form)
        except Refused as refusal:
            edit.notices.append(str(refusal))
        return data

    return edit.save(work, rewrite)


def _press(edit: Edit, form: Form) -> None:
    if pressed := edit.pressed(form.sections):
        edit.anchor = form.press(*pressed)
    elif button := edit.posted.get("_button"):
        edit.anchor = form.buttons(button)
