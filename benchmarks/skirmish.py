"""The skirmish's figures: who wins each scenario, whether sneaking pays, and what a turn costs.

python -m benchmarks.skirmish [--games N] [--seed S] [--scenario KEY] [--only balance|speed]
"""

import argparse
import multiprocessing
import os
import tempfile
from statistics import median

from benchmarks.big_table import with_big_table
from benchmarks.skirmish_balance import report_balance
from benchmarks.timing import cpu_ms
from skirmish.rules import RULES
from skirmish.rules.forces import Muster
from skirmish.rules.ground import ground_of
from skirmish.rules.scenario import Scenario
from skirmish.rules.shipped import scenario_names, standard
from skirmish.rules.tables import Options
from tabletop.setup import Setup

FIGHTING_TURNS = (3, 4, 5)


def wide_awake(times: int) -> Scenario:
    """The printed forces, `times` over, with no mist and nobody asleep."""
    scenario = standard("regalia-raid")
    scenario.parts.mist = scenario.parts.asleep = False
    for company in scenario.companies:
        extra = [Muster(troop=each.troop, count=each.count * (times - 1)) for each in company.figures if times > 1]
        company.figures += extra
    return scenario


def speed(games: int) -> None:
    """CPU time in one process, through Django's middleware and SQLite, so that a busy machine matters little."""
    import django
    from django.core.management import call_command

    django.setup()
    call_command("migrate", verbosity=0)
    from django.test import Client

    from accounts.models import Person
    from accounts.tokens import issue_token
    from campaigns import jobs, lobby
    from campaigns.change import locked
    from campaigns.models import Member

    people = [Person.objects.create_user(f"{name}@example.org", name, None) for name in ("gm", "ann", "bob")]
    clients = [
        Client(headers={"Authorization": f"Bearer {issue_token(each, 'Benchmark')}", "Host": "127.0.0.1"})
        for each in people[1:]
    ]
    scenarios = {"raid": wide_awake(1), "big": with_big_table(wide_awake(1)), "tenfold": wide_awake(10)}
    costs: dict[str, list[float]] = {name: [] for name in scenarios}
    # The two that are compared take turns, so that a busy spell falls on both.
    for game, name in enumerate(["raid", "big"] * games + ["tenfold"] * max(1, games // 3)):
        setup = Setup(RULES, Options(), RULES.default_tables(Options()), scenarios[name])
        campaign = lobby.create_campaign(people[0], setup, "Benchmark", secret=f"{game:064x}", grace_minutes=0)
        with locked(campaign.pk) as draft:
            for person in people[1:]:
                Member.objects.create(campaign=draft.campaign, person=person)
                lobby.add_seat(draft, person.name, person)
            lobby.start(draft, people[0])
        url = f"/api/v1/campaigns/{campaign.pk}"
        while (turn := clients[0].get(url).json()["view"]["turn"]) <= FIGHTING_TURNS[-1]:
            for client in clients:
                if move := client.get(url).json()["suggested"]:
                    reply = client.post(f"{url}/moves", move | {"key": move["prompt"]}, "application/json")
                    if reply.status_code != 200:
                        raise SystemExit(f"The server answered {reply.status_code}: {reply.content[:300]!r}")
            cost = cpu_ms(lambda: jobs.sweep("game"))
            if turn in FIGHTING_TURNS:
                costs[name].append(cost)
    raid, big, tenfold = (median(each) for each in costs.values())
    print(f"A turn with 69 figures awake {raid:.0f} ms")
    print(f"With 200 figures among 500 wall segments {big:.0f} ms ({big / raid:.1f} times that)")
    print(f"With 690 figures {tenfold:.0f} ms ({tenfold / raid:.1f} times that)")


def first_turn(big: bool) -> None:
    """What a process that has never met the table must do first, as after a restart."""
    scenario = with_big_table(wide_awake(1)) if big else wide_awake(1)

    def survey() -> None:
        ground = ground_of(scenario.terrain)
        ground.in_sight((1, 1), [(20, 20), (40, 40)])
        ground.sheltered((20, 20))
        ground.ways.way((1, 1), (ground.width - 1, ground.depth - 1))

    cost = cpu_ms(survey)
    print(
        f"The first turn in a new process costs {cost:.0f} ms more on {'that table' if big else 'the Raid'}", flush=True
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=10_000, help="The first game's. Tune on others.")
    parser.add_argument("--scenario", choices=list(scenario_names()), help="Only this one's balance.")
    parser.add_argument("--only", choices=["balance", "speed"])
    options = parser.parse_args()
    if options.only != "speed":
        for key in [options.scenario] if options.scenario else scenario_names():
            report_balance(key, range(options.seed, options.seed + options.games))
    if options.only != "balance":
        with tempfile.TemporaryDirectory() as folder:
            os.environ |= {"DJANGO_SETTINGS_MODULE": "regnal.settings", "REGNAL_DATA": folder, "REDIS_URL": ""}
            os.environ |= {"DATABASE_URL": "", "EMAIL_URL": "", "REGNAL_URL": "http://127.0.0.1"}
            speed(6)
        for big in (True, False):
            process = multiprocessing.get_context("spawn").Process(target=first_turn, args=(big,))
            process.start()
            process.join()


if __name__ == "__main__":
    main()
