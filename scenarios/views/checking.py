"""The editor's Check page: faults and warnings, and games among bots."""

import zlib
from collections import Counter
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from accounts.limits import Limited
from campaigns.lobby import Refused
from campaigns.markup.events import event_item
from campaigns.markup.seats import arms_image
from scenarios import drawing, illustrations, trials
from scenarios.models import Trial
from scenarios.pages import editing_page, show
from scenarios.sources import Source
from scenarios.working import Work
from tabletop.dice import Dice
from tabletop.events import Event
from tabletop.game import Game
from tabletop.seats import PUBLIC


@editing_page
def check(request: HttpRequest, work: Work) -> HttpResponse:
    if request.method == "POST":
        try:
            _press(request, work)
        except (Refused, Limited) as refusal:
            messages.error(request, str(refusal))
        return redirect("scenario-check", work.stored.pk)
    trial = Trial.objects.filter(scenario=work.stored).defer("snapshot").first()
    template = "scenarios/_trial.html" if request.headers.get("HX-Target") == "trial" else "scenarios/check.html"
    return show(request, work, template, counts=trials.COUNTS, trial=trial, **(_results(work, trial) if trial else {}))


def _press(request: HttpRequest, work: Work) -> None:
    if "stop" in request.POST:
        return trials.stop(work)
    games = next((count for count in trials.COUNTS if str(count) == request.POST.get("games")), None)
    if games is None:
        raise Refused("Choose how many games the bots are to play.")
    return trials.begin(work, games)


def _results(work: Work, trial: Trial) -> dict[str, Any]:
    scenario, rows = trials.setup_of(trial).scenario, []
    for side in scenario.sides:
        own = illustrations.address(work.stored, side.arms_picture, "arms") if side.arms_picture else ""
        arms = arms_image(scenario.numbers[side.key], side.arms_seed, "", own)
        rows.append((arms, work.scenario_rules.called(scenario, side.key), trial.wins.get(side.key, 0)))
    rows.sort(key=lambda row: -row[2])
    if "" in trial.wins:
        nobody = "Nobody" if work.scenario_rules.counts_endings else "Nobody who has a name here"
        rows.append((SafeString(), nobody, trial.wins[""]))
    return {
        "rows": rows,
        "endings": Counter(trial.endings).most_common() if work.scenario_rules.counts_endings else [],
        "stale": trial.setup != trials.setup_to_try(work),
        "has_replay": trial.moments.exists(),
    }


@require_safe
@editing_page
def picture(request: HttpRequest, work: Work) -> HttpResponse:
    return drawing.cover_of(Source.of_stored(work.stored), work.setup)


@require_safe
@editing_page
def replay(request: HttpRequest, work: Work) -> HttpResponse:
    trial = Trial.objects.filter(scenario=work.stored).first()
    if trial is None or not trial.moments.exists():
        raise Http404
    page = Paginator(trial.moments.all(), 1).get_page(request.GET.get("page"))
    moment, setup = page[0], trials.setup_of(trial)
    view = Game.load(setup, zlib.decompress(moment.snapshot), Dice(b"")).view(PUBLIC)
    events = [Event.model_validate(event | {"seat": None, "prose_from": None}) for event in moment.events]
    return show(
        request,
        work,
        "scenarios/replay.html",
        page=page,
        moment=moment,
        titles=trial.moments.values_list("title", flat=True),
        told=SafeString("".join(event_item(event, setup.rules.key, {}, name_readers=False) for event in events)),
        picture=SafeString(setup.rules.picture(view) or ""),
        summary=setup.rules.summary(view),
    )
