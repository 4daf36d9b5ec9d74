"""The editor's first page: the scenario's name and its briefings."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect

from accounts.limits import Limited
from campaigns.lobby import Refused
from pictures import references
from pictures.errors import BadPicture
from scenarios.forms import StoryForm
from scenarios.pages import editing_page, show
from scenarios.working import Overtaken, Work


@editing_page
def story(request: HttpRequest, work: Work) -> HttpResponse:
    form = StoryForm(work, request.POST or None, request.FILES or None)
    if form.is_bound and request.headers.get("Accept") == "application/json":
        return _save_as_typed(work, form)
    if form.is_valid():
        try:
            _save(work, form)
        except Overtaken as overtaken:
            form.insist()
            form.add_error(None, str(overtaken))
        except (Refused, BadPicture, Limited) as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, "Saved.")
            return redirect(work.stored)
    return show(request, work, "scenarios/story.html", 422 if form.errors else 200, form=form)


def _save_as_typed(work: Work, form: StoryForm) -> HttpResponse:
    detail = "Not saved. Press Save to see why."
    if form.is_valid():
        try:
            work.save(*form.changes())
            return JsonResponse({"opened": form.opened_now()})
        except Refused as refusal:
            detail = f"{refusal} Press Save to go on."
    return JsonResponse({"detail": detail}, status=422)


def _save(work: Work, form: StoryForm) -> None:
    if file := form.cleaned_data["picture"]:
        picture = work.upload(file)
        line = references.markdown(picture.key, file.name.rpartition(".")[0])
        form.cleaned_data["briefing"] = f"{form.cleaned_data['briefing']}\n\n{line}".strip()
    work.save(*form.changes())
