"""The GM's page for one campaign."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from campaigns import clock, lobby
from campaigns.change import locked
from campaigns.draft import Actor
from campaigns.forms import CampaignForm, OptionsForm
from campaigns.lobby import Refused
from campaigns.models.people import new_code
from campaigns.pages import campaign_page, show
from campaigns.views.lobby import spectators
from campaigns.visit import Visit
from tabletop.setup import Setup


@campaign_page(gm_only=True, in_lobby=True)
def manage(request: HttpRequest, visit: Visit) -> HttpResponse:
    campaign, posted = visit.campaign, request.POST or None
    form = CampaignForm(posted, initial={name: getattr(campaign, name) for name in CampaignForm.base_fields})
    options = None if campaign.started else OptionsForm(visit.setup.options, posted)
    if form.is_valid() and (options is None or options.is_valid()):
        try:
            _save(visit, form, options)
        except Refused as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, "Saved.")
        return redirect("manage", campaign.pk) if campaign.started else redirect(campaign)
    return show(
        request,
        visit,
        "campaigns/manage.html",
        form=form,
        options_form=options,
        invitations=campaign.invitations.select_related("seat").order_by("pk"),
        spectators=spectators(visit),
        failing=campaign.jobs.filter(failures__gt=0),
    )


def _save(visit: Visit, form: CampaignForm, options: OptionsForm | None) -> None:
    with locked(visit.campaign.pk) as draft:
        for name, value in form.cleaned_data.items():
            setattr(draft.campaign, name, value)
        if options:
            old, new = visit.setup, Setup.new(visit.setup.rules, options.chosen)
            # Edited tables are kept, unless the new options call for other tables altogether.
            same_tables = new.tables == old.rules.default_tables(old.options)
            lobby.change_setup(draft, Setup(new.rules, new.options, old.tables) if same_tables else new)


@require_POST
@campaign_page(gm_only=True, in_lobby=True)
def act(request: HttpRequest, visit: Visit, action: str) -> HttpResponse:
    actor, campaign = Actor("gm", visit.person), visit.campaign
    with locked(campaign.pk) as draft:
        match action:
            case "pause":
                clock.pause(draft, actor, "The GM paused the campaign.")
            case "resume":
                clock.resume(draft, actor, "The GM resumed the campaign.")
            case "retry":
                campaign.jobs.filter(failures__gt=0).update(due=timezone.now())
            case "new-links":
                for invitation in campaign.invitations.all():
                    invitation.code = new_code()
                    invitation.save()
                messages.success(request, "The old invitation links no longer work.")
            case "remove-spectator":
                for member in spectators(visit):
                    if str(member.pk) == request.POST.get("member"):
                        member.delete()
    return redirect("manage", campaign.pk)
