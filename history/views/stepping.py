from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns import journal
from campaigns.models import Status
from campaigns.moveforms.forms import first_template
from campaigns.pages import campaign_page, show
from campaigns.play_page import play_context, play_templates
from campaigns.visit import Visit
from history.past import PastVisit, entry_for, eyes_for
from tabletop.seats import GM, PUBLIC

NAMES = {PUBLIC: "A spectator", GM: "All secrets shown"}


@campaign_page()
def past(request: HttpRequest, visit: Visit, seq: int) -> HttpResponse:
    """The game's own play page, as it stood after an entry. Steps pass over the entries that its viewer can't see."""
    campaign, eyes = visit.campaign, eyes_for(visit)
    viewer = request.GET.get("as") or visit.as_chosen().viewer
    if viewer not in eyes:
        raise Http404
    visit.member.viewing_as = ""  # Not saved. This page says whose sight it has, so the banner needn't.
    entry = entry_for(visit, seq)
    if entry.seq != seq:
        return redirect("past", campaign.pk, entry.seq)
    then, steps = PastVisit(visit, entry, viewer), journal.visible(campaign, [viewer]).values_list("seq", flat=True)
    return show(
        request,
        then,
        "history/past.html",
        **play_context(then),
        play_page=first_template(*play_templates(visit)),
        previous=steps.filter(seq__lt=seq).order_by("-seq").first(),
        next=steps.filter(seq__gt=seq).order_by("seq").first(),
        eyes=[(key, NAMES.get(key) or visit.seats_by_key[key].name) for key in eyes] if len(eyes) > 1 else [],
        chosen=viewer,
        all_seeing=viewer == GM,
        can_rewind=visit.is_gm
        and seq < campaign.seq
        and not (campaign.parent_id and campaign.status == Status.FINISHED),
    )
