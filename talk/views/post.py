"""One post: what its edits replaced, and the forms that change it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.lobby import Refused
from campaigns.pages import campaign_page, show
from campaigns.visit import Visit
from pictures import references
from talk import readers, reading, revising, threads, whispers
from talk.models import Post
from talk.post_form import with_pictures


@campaign_page(in_lobby=True)
def post(request: HttpRequest, visit: Visit, slug: str, number: int) -> HttpResponse:
    found, fault = threads.post_found_by(visit, slug, number), ""
    thread = found.thread
    if request.method == "POST":
        try:
            _change(request, visit, found)
            return redirect(found)
        except Refused as refusal:
            fault = str(refusal)
    seen = reading.one(found, visit)
    typed = request.POST if request.POST.get("do") == "edit" else {}
    pictures = seen.every_picture() if visit.is_gm else []
    return show(
        request,
        visit,
        "talk/post.html",
        422 if fault else 200,
        thread=thread,
        title=readers.title_of(thread, visit),
        who_can_read=readers.who_can_read(thread, visit),
        seen=seen,
        fault=fault,
        edit_refused=bool(typed),
        typed=typed.get("text", found.words),
        whispered=[(each, typed.get(f"whisper-{n}", each.whisper.words)) for n, each in enumerate(seen.whispers)],
        pictures=[(key, references.address(visit.campaign.pk, key, "small")) for key in pictures],
        hidden_pictures=visit.is_gm and revising.hidden_pictures(seen),
    )


def _change(request: HttpRequest, visit: Visit, post: Post) -> None:
    sent, person = request.POST, visit.person
    match sent.get("do"):
        case "edit" if visit.answers_for:
            whispered = {n: sent[f"whisper-{n}"] for n in range(whispers.MOST) if f"whisper-{n}" in sent}
            revising.edit(post, person, with_pictures(request, visit, sent.get("text", "")), whispered)
        case "withdraw":
            revising.withdraw(post, person)
        case "hide":
            revising.hide(post, person, sent.get("picture"))
        case "show":
            revising.show_again(post, person)
        case _:
            raise Refused("Nothing was chosen that you can do.")
