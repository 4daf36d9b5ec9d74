from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from archives.chronicle import agreeing
from campaigns.pages import campaign_page, show
from campaigns.visit import Visit


@campaign_page()
def scenes(request: HttpRequest, visit: Visit) -> HttpResponse:
    choices = agreeing.choices_for(visit)
    if request.method != "POST":
        return show(request, visit, "archives/chronicle_scenes.html", choices=choices)
    choice = next((each for each in choices if each.thread.slug == request.POST.get("scene")), None)
    if choice is None:
        raise Http404
    if "agree" in request.POST:
        agreeing.agree(visit, choice.thread)
        messages.success(request, f"You have agreed to “{choice.title}”, as it stands now.")
    else:
        agreeing.take_back(visit, choice.thread)
        messages.success(request, f"“{choice.title}” stays out of the chronicle from now on.")
    return redirect("chronicle-scenes", visit.campaign.pk)
