"""The editor's Share page: a copy for the account, the file, offering it, and deleting it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaigns.lobby import Refused
from scenarios import copies, files, keeping
from scenarios.pages import editing_page, show
from scenarios.working import Work


@editing_page
def share(request: HttpRequest, work: Work) -> HttpResponse:
    if request.method != "POST":
        return show(request, work, "scenarios/share.html", has_secrets=work.scenario != work.scenario.public())
    try:
        messages.success(request, _press(request, work))
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        if request.POST["do"] == "delete":
            return redirect("scenarios")
    return redirect("scenario-share", work.stored.pk)


def _press(request: HttpRequest, work: Work) -> str:
    in_account = work.stored.campaign_id is None
    match request.POST.get("do"):
        case "copy":
            return f"A copy of “{copies.save_copy(work.stored, work.person)}” is among your scenarios."
        case "offer" if in_account:
            if work.faults:
                raise Refused("It can’t be offered while it has a fault. The Check page lists them.")
            keeping.offer(work.stored, True, secrets="secrets" in request.POST)
            return "It is offered to everyone on this server."
        case "withdraw" if in_account:
            keeping.offer(work.stored, False)
            return "It is no longer offered. Copies that people have taken stay theirs."
        case "delete" if in_account:
            keeping.delete(work.stored)
            return f"“{work.stored}” is deleted."
    raise Refused("That can’t be done with this scenario.")


@require_safe
@editing_page
def download(request: HttpRequest, work: Work) -> HttpResponse:
    try:
        return files.download(copies.with_its_options(work.stored, secrets="public" not in request.GET))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("scenario-share", work.stored.pk)
