from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts import identities, owners
from accounts.limits import Limit
from accounts.owners import owner_required
from accounts.sessions import signed_in
from owner import providers
from owner.providers import KeysForm, ProviderForm

TRIES = Limit("providers", 30, 3600, "You can try to add a provider at most 30 times an hour.")


@owner_required
def every_provider(request: HttpRequest) -> HttpResponse:
    form = ProviderForm(request.POST if request.method == "POST" else None)
    if form.is_bound:
        TRIES.spend(request.user.pk)
    if form.is_valid():
        providers.add(form.app)
        owners.log(signed_in(request), f"set up signing in with {form.app.name}")
        messages.success(request, f"{form.app.name} is set up. Give it the redirect address below, and then try it.")
        return redirect("owner:provider", form.app.provider_id)
    return render(request, "owner/providers.html", {"form": form, "providers": identities.providers()})


@owner_required
def one_provider(request: HttpRequest, key: str) -> HttpResponse:
    app = get_object_or_404(identities.providers(), provider_id=key)
    if "remove" in request.POST and identities.is_only_way_in(signed_in(request), key):
        messages.error(request, f"{app.name} is your only way in. Set a password first, on your Account page.")
        return redirect(request.path)
    if "remove" in request.POST:
        providers.remove(key)
        owners.log(signed_in(request), f"removed signing in with {app.name}")
        messages.success(request, f"{app.name} no longer signs anyone in.")
        return redirect("owner:providers")
    form = KeysForm(request.POST if request.method == "POST" else None, initial={"client_id": app.client_id})
    if form.is_valid():
        identities.providers().filter(pk=app.pk).update(**form.cleaned_data)
        owners.log(signed_in(request), f"changed the keys for {app.name}")
        messages.success(request, "Saved.")
        return redirect(request.path)
    context = {"form": form, "provider": app, "return_address": identities.return_address(key)}
    return render(request, "owner/provider.html", context)
