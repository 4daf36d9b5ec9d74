from uuid import UUID

from django import forms
from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts import identities, owners, second_factor
from accounts.entry_limits import way_in
from accounts.forms import NewAccountForm
from accounts.models import Person
from accounts.owners import owner_required
from accounts.sessions import sign_in, signed_in
from campaigns.lobby import Refused
from campaigns.models import Status
from desk.matters import run_by
from owner import inviting, people
from owner.models import Invitation
from owner.views.paging import page_of
from tabletop.fields import tidy_text

GROUPS = {"owners": Q(is_superuser=True), "suspended": Q(is_active=False)}


class InviteForm(forms.Form):
    email = forms.EmailField(
        label="Their email address", max_length=254, required=False, help_text="Leave it empty for a link to copy."
    )

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if email and Person.objects.filter(email=email).exists():
            raise forms.ValidationError("That address already has an account.")
        return email


@owner_required
def everyone(request: HttpRequest) -> HttpResponse:
    owner = signed_in(request)
    if "withdraw" in request.POST:
        if Invitation.objects.filter(code=tidy_text(request.POST["withdraw"])).delete()[0]:
            owners.log(owner, "withdrew an invitation to the server")
        messages.success(request, "That invitation no longer works.")
        return redirect("owner:people")
    form = InviteForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        is_mailed = inviting.invite(owner, form.cleaned_data["email"])
        messages.success(request, "The invitation is on its way." if is_mailed else "Copy the new link, and send it.")
        return redirect("owner:people")
    words, group = tidy_text(request.GET.get("q", "")[:254]), request.GET.get("only", "")
    found = Person.objects.filter(GROUPS.get(group, Q())).order_by("-joined")
    if words:
        found = found.filter(Q(name__icontains=words) | Q(email__icontains=words))
    context = {"form": form, "words": words, "group": group, "invitations": inviting.standing()}
    return render(request, "owner/people.html", context | page_of(request, found))


@owner_required
def person(request: HttpRequest, person_id: UUID) -> HttpResponse:
    """It counts their campaigns, and names none."""
    them, link = get_object_or_404(Person, pk=person_id), ""
    if request.method == "POST":
        try:
            link = _act(request, them)
        except Refused as refusal:
            messages.error(request, str(refusal))
        if not link:
            return redirect("account" if them == request.user and not them.is_superuser else request.path)
    context = {
        "person": them,
        "new_link": link,
        "has_second_factor": second_factor.is_on(them),
        "seats": them.seats.exclude(campaign__status=Status.FINISHED).count(),
        "runs": run_by(them).exclude(status=Status.FINISHED).count(),
        "acts": them.owner_acts.select_related("owner").order_by("-pk")[:20],
    }
    return render(request, "owner/person.html", context)


def _act(request: HttpRequest, them: Person) -> str:
    """Returns any new sign-in link. It is shown in the answer, since the database must never hold one."""
    owner = signed_in(request)
    match request.POST.get("do"):
        case "link":
            return people.sign_in_link(owner, them)
        case "suspend":
            people.suspend(owner, them, free_seats="free_seats" in request.POST)
            news = "is suspended"
        case "lift":
            people.lift(owner, them)
            news = "can sign in again"
        case "make-owner":
            people.make_owner(owner, them)
            news = "is now an owner"
        case "unmake-owner":
            people.unmake_owner(owner, them)
            news = "is no longer an owner"
        case "remove-second-factor":
            people.remove_second_factor(owner, them)
            news = "now has no second factor"
        case _:
            raise Refused("Nothing was chosen.")
    messages.success(request, f"{them.name} {news}.")
    return ""


@way_in
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    invitation = inviting.find(token)
    if invitation is None:
        return render(request, "owner/dead_invitation.html", status=404)
    if request.user.is_authenticated:
        return render(request, "owner/welcome.html", {"invitation": invitation})
    sent = request.POST if request.method == "POST" else None
    form = NewAccountForm(sent, initial={"email": invitation.email}, identity=identities.pending(request))
    if form.is_valid():
        with transaction.atomic():
            if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
                return render(request, "owner/dead_invitation.html", status=404)
            newcomer = form.save()
            transaction.set_rollback(newcomer is None)
        if newcomer:
            sign_in(request, newcomer)
            return redirect("/")
    return render(request, "owner/welcome.html", {"invitation": invitation, "form": form})
