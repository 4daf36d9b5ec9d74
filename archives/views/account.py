from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Person
from accounts.sessions import signed_in
from archives import leaving
from archives.own_data import write_data
from archives.views.downloads import attachment
from campaigns.lobby import Refused
from campaigns.models import Status
from campaigns.visit import Visit


class DeleteForm(forms.Form):
    erase_words = forms.BooleanField(label="Erase my posts, petitions, pages and pictures, too", required=False)
    email = forms.CharField(
        label="Type your email address to confirm",
        widget=forms.EmailInput({"autocomplete": "off"}),
    )

    def __init__(self, person: Person, posted: Any) -> None:
        super().__init__(posted)
        self.person = person

    def clean_email(self) -> None:
        if self.cleaned_data["email"].lower() != self.person.email.lower():
            raise forms.ValidationError("That isn’t the address of this account. Nothing was deleted.")


@require_safe
@never_cache
@login_required
def own_data(request: HttpRequest) -> FileResponse:
    return attachment(request, "regnal-my-data.json", "application/json", partial(write_data, signed_in(request)))


@never_cache
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    person = signed_in(request)
    form = DeleteForm(person, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            leaving.delete_account(person, form.cleaned_data["erase_words"])
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            logout(request)
            messages.success(request, "Your account has been deleted.")
            return redirect("home")
    members = (
        person.memberships.filter(campaign__parent=None)
        .exclude(campaign__status=Status.FINISHED)
        .select_related("campaign")
        .order_by("pk")
    )
    visits = [visit for member in members if (visit := Visit(member, person)).answers_for]
    return render(request, "archives/delete.html", {"form": form, "visits": visits, "bar": leaving.why_not(person)})
