"""The page from which the GM, or whoever began a thread, runs it."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.lobby import Refused
from campaigns.pages import campaign_page, show
from campaigns.visit import Visit
from talk import readers, scenes, threads, whispers
from talk.models import Thread


@campaign_page(in_lobby=True)
def scene(request: HttpRequest, visit: Visit, slug: str) -> HttpResponse:
    thread, fault = threads.found_by(visit, slug), ""
    if not scenes.runs(thread, visit):
        raise PermissionDenied
    if request.method == "POST":
        try:
            _change(request, visit, thread)
            return redirect(thread)
        except Refused as refusal:
            fault = str(refusal)
    return show(
        request,
        visit,
        "talk/scene.html",
        422 if fault else 200,
        thread=thread,
        title=readers.title_of(thread, visit),
        who_can_read=readers.who_can_read(thread, visit),
        outsiders=scenes.outsiders(thread, visit),
        dismissable=scenes.dismissable(thread, visit),
        awaitable=whispers.listeners(thread, visit),
        waiting=thread.waiting.split(),
        fault=fault,
    )


def _change(request: HttpRequest, visit: Visit, thread: Thread) -> None:
    sent, person = request.POST, visit.person
    match do := sent.get("do"):
        case "bring":
            if sent.get("past") not in ("yes", "no"):
                raise Refused("Choose whether they can read what went before.")
            scenes.bring_in(thread, person, sent.get("who", ""), with_the_past=sent["past"] == "yes")
        case "let-go":
            scenes.let_go(thread, person, sent.get("who", ""))
        case "wait":
            scenes.wait_for(thread, person, sent.getlist("who"))
        case "pin" | "unpin":
            scenes.pin(thread, person, pinned=do == "pin")
        case "close" | "reopen":
            scenes.close(thread, person, closed=do == "close")
        case _:
            raise Refused("Nothing was chosen that you can do.")
