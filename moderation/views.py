from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts import owners
from accounts.models import Person
from campaigns.gms import gm_ids
from campaigns.lobby import Refused
from campaigns.pages import campaign_page, show
from campaigns.visit import Visit
from moderation import muting, reporting
from moderation.models import LONGEST_REASON
from talk import readers, reading, threads, writing
from talk.reading import Seen


class ReportForm(forms.Form):
    to = forms.ChoiceField()
    whispers = forms.BooleanField(label="Show them the whispers above too", required=False)
    reason = forms.CharField(
        label="What is wrong", max_length=LONGEST_REASON, required=False, widget=forms.Textarea({"rows": 3})
    )

    def offer_for(self, seen: Seen) -> None:
        """Each choice names its readers, since the post's writer may be one of them."""
        gms = Person.objects.filter(pk__in=gm_ids(seen.visit.campaign), is_active=True).order_by("name")
        groups = [("gm", "The GM", gms), ("owner", "The server’s owner", owners.everyone())]
        choices = [(key, f"{role}: {', '.join(map(str, people))}") for key, role, people in groups if people]
        self.fields["to"] = forms.ChoiceField(label="Who should see it", choices=choices, widget=forms.RadioSelect)
        if not seen.whispers:
            del self.fields["whispers"]


@campaign_page(in_lobby=True)
def report(request: HttpRequest, visit: Visit, slug: str, number: int) -> HttpResponse:
    seen = reading.one(threads.post_found_by(visit, slug, number), visit)
    form = ReportForm(request.POST if request.method == "POST" else None)
    form.offer_for(seen)
    if form.is_valid():
        sent = form.cleaned_data
        to_owner = sent["to"] == "owner"
        try:
            reason = writing.printable(sent["reason"])
            reporting.report(seen, reason, to_owner=to_owner, with_whispers=sent.get("whispers", False))
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, f"The post is reported to the {'server’s owner' if to_owner else 'GM'}.")
            return redirect(seen.post.thread)
    return show(request, visit, "moderation/report.html", 422 if form.errors else 200, seen=seen, form=form)


@campaign_page(gm_only=True, in_lobby=True)
def order(request: HttpRequest, visit: Visit) -> HttpResponse:
    campaign = visit.campaign
    reports = reporting.waiting(to_owner=False).filter(campaign=campaign)
    members = campaign.members.exclude(person__in=gm_ids(campaign)).select_related("person").order_by("person__name")
    people = {str(member.person_id): member.person for member in members}
    if request.method == "POST":
        sent = request.POST
        if person := people.get(sent.get("mute") or sent.get("unmute", "")):
            _set_muted(request, visit, person)
        elif sent.get("close", "") in map(str, reports.values_list("pk", flat=True)):
            reporting.close(reports.filter(pk=sent["close"]))
            messages.success(request, "The report is closed.")
        else:
            messages.warning(request, "Nothing was changed: that member or that report has gone.")
        return redirect("order", campaign.pk)
    muted = muting.muted_in(campaign)
    return show(
        request,
        visit,
        "moderation/order.html",
        reports=[(each, readers.may_read_post(each.report.post, visit)) for each in reporting.shown(reports)],
        people=[(person, person.pk in muted) for person in people.values()],
    )


def _set_muted(request: HttpRequest, visit: Visit, person: Person) -> None:
    muted = bool(request.POST.get("mute"))
    try:
        muting.set_muted(visit, person, muted=muted)
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"{person.name} is {'muted' if muted else 'no longer muted'}.")
