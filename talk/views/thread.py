from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns import hooks
from campaigns.lobby import Refused
from campaigns.pages import campaign_page, is_watched, new_key, number_asked, show
from campaigns.visit import Visit
from tabletop.characters import Character
from talk import readers, reading, scenes, tables, threads, unread, voices, whispers
from talk.forms import ThreadForm
from talk.models import POSTS_A_PAGE, Post, Thread
from talk.post_form import post_from, whisper_boxes


@campaign_page(in_lobby=True)
def thread(request: HttpRequest, visit: Visit, slug: str = threads.TABLE) -> HttpResponse:
    found = threads.found_by(visit, slug)
    if request.method != "POST":
        return _thread_page(request, visit, found)
    try:
        made = post_from(request, visit, found)
    except Refused as refusal:
        return _thread_page(request, visit, threads.found_by(visit, slug), str(refusal))
    return redirect(f"{found.get_absolute_url()}#post-{made.number}")


def _thread_page(request: HttpRequest, visit: Visit, thread: Thread, fault: str = "") -> HttpResponse:
    # Counted before the posts are read, so that one which arrives meanwhile makes the page fetch itself again.
    _ = visit.heard
    last = number_asked(request, "upto")
    kept = readers.posts_for(thread, visit)
    if last is not None:
        kept = kept.filter(number__lte=last)
    posts = list(kept.order_by("-number")[:POSTS_A_PAGE])[::-1]
    unseen = readers.unseen(thread, visit.answers_for)
    read = max(unread.read_of(thread, visit.person), unseen)
    if posts and read < posts[-1].number and is_watched(request):
        unread.mark_read(thread, visit.person, posts[-1].number)
    before = posts[0].number - 1 if posts else 0
    characters = voices.voices_of(visit)
    return show(
        request,
        visit,
        "talk/thread.html",
        422 if fault else 200,
        thread=thread,
        title=readers.title_of(thread, visit),
        who_can_read=readers.who_can_read(thread, visit),
        cast=readers.names_of(readers.cast_of(thread, visit), visit),
        waiting_for=readers.names_of(thread.waiting.split(), visit),
        runs=scenes.runs(thread, visit) and not thread._state.adding,
        threads=threads.listed(visit),
        posts=reading.seen(posts, visit),
        read=read,
        earlier=before if before > unseen else 0,
        first_unread=read + POSTS_A_PAGE if read < before else 0,
        later=last + POSTS_A_PAGE if last is not None and last < thread.length else None,
        fault=fault,
        muted=hooks.why_no_writing(visit.campaign, visit.person),
        typed=request.POST.get("text", ""),
        tables=tables.shelf_of(visit.campaign) if visit.answers_for and visit.campaign.started else [],
        characters=characters,
        voice=request.POST.get("voice", "") if fault else _usual_voice(thread, posts, visit, characters),
        listeners=whispers.listeners(thread, visit),
        whisper_boxes=whisper_boxes(request),
        key=new_key(),
    )


def _usual_voice(thread: Thread, posts: list[Post], visit: Visit, characters: list[Character]) -> str:
    """A player goes on as the character they last were. A GM changes voice too often for that to be safe.

    A player with one character starts as it, in a scene where others have written in character.
    """
    own = [each for each in posts if each.author_id == visit.person.pk and not (each.ooc or each.event)]
    if visit.is_gm:
        return ""
    if not own:
        in_character = not thread.is_the_table and any(each.shown_voice for each in posts)
        return characters[0].key if in_character and len(characters) == 1 else ""
    return next((each.key for each in characters if each.name == own[-1].voice), "")


@campaign_page(in_lobby=True)
def new_thread(request: HttpRequest, visit: Visit) -> HttpResponse:
    if not visit.answers_for:
        raise Http404
    initial = {"title": request.GET.get("title", ""), "chosen": request.GET.getlist("chosen")}
    form = ThreadForm(visit, request.POST or None, initial)
    if form.is_valid():
        try:
            started = threads.thread_for(visit, form.audience, form.cleaned_data["title"])
            return redirect(post_from(request, visit, started).thread)
        except Refused as refusal:
            form.add_error("text", str(refusal))
    return show(request, visit, "talk/new.html", 422 if form.errors else 200, form=form, key=new_key())
