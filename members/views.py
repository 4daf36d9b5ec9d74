from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.change import locked
from campaigns.draft import Actor, Draft
from campaigns.lobby import Refused
from campaigns.pages import campaign_page, show
from campaigns.visit import Visit
from members import notes, resigning, votes
from members.models import Note

MERGED = "Your notes had also been changed on another page, so both versions are kept."


class NotesForm(forms.Form):
    version = forms.IntegerField(min_value=0)


class BallotForm(forms.Form):
    motion = forms.ChoiceField(choices=[(each, each) for each in votes.MOTIONS])
    answer = forms.ChoiceField(choices=[(each, each) for each in ("yes", "no", "overrule")])
    called = forms.DateTimeField(required=False)


@require_POST
@campaign_page()
def save_notes(request: HttpRequest, visit: Visit) -> HttpResponse:
    """notes.js asks for JSON. Without it, the form is posted by its button."""
    form, scripted = NotesForm(request.POST), request.headers.get("Accept") == "application/json"
    text = request.POST.get("text", "").replace("\r\n", "\n")
    version = form.cleaned_data["version"] if form.is_valid() else 0
    try:
        note = notes.save(visit, text, version=version, form=request.POST.get("_key", "").encode().hex()[:32])
    except Refused as refusal:
        if scripted:
            return JsonResponse({"detail": str(refusal)}, status=422)
        messages.error(request, f"{refusal} They aren’t saved.")
        return show(request, visit, "members/notes.html", 422, note=Note(text=text, version=version))
    said = "Your notes are saved." if note.text == text else MERGED
    if scripted:
        return JsonResponse({"version": note.version, "added": note.text[len(text) :], "detail": said})
    messages.success(request, said)
    return redirect(visit.campaign)


@campaign_page()
def vote(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.method != "POST":
        return show(request, visit, "members/vote.html")
    try:
        with locked(visit.campaign.pk) as draft:
            news = _vote(draft, visit, BallotForm(request.POST))
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, news)
    return redirect(visit.campaign)


def _vote(draft: Draft, visit: Visit, form: BallotForm) -> str:
    if not form.is_valid():
        raise Refused("Choose what to vote on, and how.")
    motion, answer, called = (form.cleaned_data[name] for name in ("motion", "answer", "called"))
    if answer != "overrule":
        return votes.cast(draft, Actor("web", visit.person), motion, answer == "yes", called)
    if not draft.is_gm(visit.person):
        raise Refused("Only the GM can call off a vote.")
    return votes.overrule(draft, Actor("gm", visit.person))


@campaign_page(in_lobby=True)
def resign(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The page says what would follow, and only its buttons act."""
    then = request.POST.get("then")
    if then not in ("leave", "watch") and visit.campaign.parent_id:
        return redirect("preferences", visit.campaign.pk)
    if then not in ("leave", "watch"):
        return show(request, visit, "members/resign.html")
    try:
        resigning.resign(visit.campaign.pk, visit.person, "web", watch=then == "watch" and visit.campaign.started)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(visit.campaign)
    if visit.campaign.parent_id:
        messages.success(request, "A bot commands your army for the rest of this battle.")
        return redirect(visit.campaign)
    if visit.is_gm or (then == "watch" and visit.campaign.started):
        messages.success(request, "You have given up your seat.")
        return redirect(visit.campaign)
    messages.success(request, f"You have left {visit.campaign.name}.")
    return redirect("home")
