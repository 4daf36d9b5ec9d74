from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect

from accounts.limits import Limited
from campaigns.pages import campaign_page, show
from campaigns.visit import Visit
from pictures import arms, clearing, portraits, uploading
from pictures.errors import BadPicture
from pictures.models import Picture, Quota, Showing
from pictures.uploading import Taken

PICTURES_A_PAGE = 24


@campaign_page(in_lobby=True)
def pictures(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.method != "POST":
        return _page(request, visit)
    from_editor = request.headers.get("Accept") == "application/json"
    try:
        if from_editor:
            return _for_the_editor(_sent(request, visit))
        messages.success(request, _act(request, visit))
    except (BadPicture, Limited) as refusal:
        status = refusal.status if isinstance(refusal, BadPicture) else 429
        if from_editor:
            return JsonResponse({"detail": str(refusal)}, status=status)
        messages.error(request, str(refusal))
        return _page(request, visit, status)
    return redirect("pictures", visit.campaign.pk)


def _for_the_editor(taken: Taken) -> HttpResponse:
    picture = taken.picture
    url = picture.get_absolute_url()
    return JsonResponse({"id": picture.key, "url": url, "markdown": picture.markdown, "note": taken.note})


def _sent(request: HttpRequest, visit: Visit) -> Taken:
    file = request.FILES.get("picture")
    if file is None:
        raise BadPicture("Choose a picture first.")
    return uploading.take_file(visit, file)


def _act(request: HttpRequest, visit: Visit) -> str:
    """Does what the pressed button asks, and says what was done."""
    sent = request.POST
    if "discard" in sent:
        clearing.delete(_own(visit).filter(key=sent["discard"].replace("\0", ""), showings=None))
        return "The picture is deleted."
    taken = None if "remove" in sent else _sent(request, visit)
    picture, note = (taken.picture, taken.note) if taken else (None, "")
    if "seat" in sent:
        seat = next((seat for seat in arms.seats_for(visit) if str(seat.number) == sent["seat"]), None)
        if seat is None:
            raise BadPicture("Choose whose arms these are.")
        arms.set_arms(visit, seat, picture)
        return f"{seat.name} now bears {'these' if picture else 'the generated'} arms. {note}"
    if "character" in sent:
        portraits.set_portrait(visit, sent["character"], picture)
        return f"The portrait is {'saved' if picture else 'taken away'}. {note}"
    return f"The picture is uploaded. Copy the line under it into whatever you write. {note}"


def _own(visit: Visit) -> QuerySet[Picture]:
    return visit.campaign.pictures.filter(uploader=visit.person)


def _page(request: HttpRequest, visit: Visit, status: int = 200) -> HttpResponse:
    characters, shown = portraits.characters_for(visit), portraits.keys(visit)
    own = _own(visit).annotate(used=Exists(Showing.objects.filter(picture=OuterRef("pk")))).order_by("-uploaded")
    return show(
        request,
        visit,
        "pictures/pictures.html",
        status,
        seats=arms.seats_for(visit),
        characters=characters,
        chosen=request.POST.get("character") or request.GET.get("character"),
        portrayed=[each for each in characters if each.key in shown],
        uploads=Paginator(own, PICTURES_A_PAGE).get_page(request.GET.get("page")),
        quota=Quota.current(),
    )
