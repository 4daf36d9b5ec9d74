from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, QuerySet, Sum
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template import Context
from django.views.decorators.http import require_POST

from accounts import owners
from accounts.limits import Limited
from accounts.sessions import signed_in
from campaigns.pages import campaign_page, show
from campaigns.visit import Visit
from pictures import arms, clearing, portraits, uploading
from pictures.decoding import MEGABYTE
from pictures.errors import BadPicture
from pictures.forms import QuotaForm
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


@login_required
@require_POST
def set_quota(request: HttpRequest) -> HttpResponse:
    if not signed_in(request).is_superuser:
        raise PermissionDenied
    form = QuotaForm(request.POST)
    if form.is_valid():
        Quota.objects.update_or_create(pk=1, defaults=form.cleaned_data)
        owners.log(signed_in(request), f"set the quota for pictures to {form.cleaned_data['megabytes']:,} MB")
        messages.success(request, f"Each campaign may now keep {form.cleaned_data['megabytes']:,} MB of pictures.")
    else:
        messages.error(request, f"The quota wasn’t changed. {form.errors['megabytes'][0]}")
    return redirect("owner:storage")


def quota_panel(page: Context) -> dict[str, Any]:
    if not page["user"].is_superuser:
        return {}
    stored = Picture.objects.aggregate(stored=Sum("stored", default=0))["stored"]
    return {"quota_form": QuotaForm(initial={"megabytes": Quota.current().megabytes}), "stored": stored / MEGABYTE}
