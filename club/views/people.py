"""Profiles and ladders. They are for members who are signed in, and show no address."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Person
from accounts.sessions import signed_in
from campaigns import games
from campaigns.views.games import game_or_404
from club import blocking, profiles, ratings, sittings
from club.forms import ProfileForm
from club.models import Block, Profile, Rating, Result
from pictures import serving
from pictures.decoding import LARGEST_FILE
from pictures.errors import BadPicture
from tabletop.fields import tidy_text

ROWS_A_PAGE, RESULTS_A_PAGE = 50, 20
CHOICES = ["words", "hidden", "hears_of_games", "volunteers"]


@never_cache
@login_required
def people(request: HttpRequest) -> HttpResponse:
    sought = tidy_text(request.GET.get("q", "")[:40])
    found = profiles.shown().filter(person__name__icontains=sought).order_by("person__name", "pk")
    page = Paginator(found, ROWS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "club/people.html", {"page": page, "sought": sought})


def _profile_for(reader: Person, person_id: UUID) -> Profile:
    """Raises `Http404` alike for a hidden profile and for none. A member can always see their own."""
    if person_id == reader.pk:
        return Profile.objects.filter(person=reader).first() or Profile(person=reader, hidden=True)
    return get_object_or_404(profiles.shown(), person=person_id)


@never_cache
@login_required
def profile(request: HttpRequest, person_id: UUID) -> HttpResponse:
    reader = signed_in(request)
    shown = _profile_for(reader, person_id)
    person, keys = shown.person, [game.key for game in games.all_games()]
    results = Result.objects.filter(person=person).select_related("campaign").defer("campaign__snapshot")
    context = {
        "profile": shown,
        "person": person,
        "local_time": f"{timezone.now().astimezone(person.zone):%H:%M}",
        "zone": person.time_zone.replace("_", " "),
        "reliability": sittings.reliability_of(person),
        "ratings": Rating.objects.filter(person=person, ruleset__in=keys).order_by("-points"),
        "page": Paginator(results.order_by("-at"), RESULTS_A_PAGE).get_page(request.GET.get("page")),
        "is_blocked": bool(blocking.blockers(person, [reader.pk])),
    }
    return render(request, "club/profile.html", context)


@never_cache
@require_safe
@login_required
def picture(request: HttpRequest, person_id: UUID) -> HttpResponse:
    found = _profile_for(signed_in(request), person_id).picture
    if found is None:
        raise Http404
    return serving.answer(request, found)


@never_cache
@login_required
def settings(request: HttpRequest) -> HttpResponse:
    person = signed_in(request)
    own = Profile.objects.filter(person=person).first() or Profile(person=person)
    posted, files = (request.POST, request.FILES) if request.method == "POST" else (None, None)
    form = ProfileForm(posted, files, initial={name: getattr(own, name) for name in CHOICES})
    if own.picture_id is None:
        del form.fields["no_picture"]
    if form.is_valid():
        try:
            note = _save(person, form)
        except BadPicture as refusal:
            form.add_error("picture", str(refusal))
        else:
            messages.success(request, f"Saved. {note}")
            return redirect(own)
    blocked = Person.objects.filter(pk__in=Block.objects.filter(person=person).values("blocked")).order_by("name")
    context = {"form": form, "own": own, "blocked": blocked}
    return render(request, "club/settings.html", context, status=422 if form.errors else 200)


def _save(person: Person, form: ProfileForm) -> str:
    chosen, note = {name: form.cleaned_data[name] for name in CHOICES}, ""
    if file := form.cleaned_data["picture"]:
        note = profiles.set_picture(person, file.read(LARGEST_FILE + 1), tidy_text(file.name))
    elif form.cleaned_data.get("no_picture"):
        profiles.remove_picture(person)
    Profile.objects.update_or_create(person=person, defaults=chosen)
    return note


@never_cache
@require_POST
@login_required
def block(request: HttpRequest, person_id: UUID) -> HttpResponse:
    person = signed_in(request)
    other = get_object_or_404(Person.objects.exclude(pk=person.pk), pk=person_id)
    if "undo" in request.POST:
        blocking.unblock(person, other)
        messages.success(request, f"{other.name} is no longer blocked.")
    else:
        blocking.block(person, other)
        messages.success(request, f"{other.name} can no longer send you private messages or invitations.")
    then = request.POST.get("then", "")
    return redirect(then if then.startswith("/") and url_has_allowed_host_and_scheme(then, None) else "club:settings")


@never_cache
@login_required
def ladder(request: HttpRequest, key: str) -> HttpResponse:
    game = game_or_404(key)
    page = Paginator(ratings.ladder(key), ROWS_A_PAGE).get_page(request.GET.get("page"))
    rows = list(enumerate(page, page.start_index()))
    return render(request, "club/ladder.html", {"game": game, "games": games.all_games(), "page": page, "rows": rows})
