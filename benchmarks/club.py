"""Times the club's pages with 100 and with 10,000 members and campaigns, and exits 1 if one takes 1.5 times as long.

python -m benchmarks.club [--postgres]. It makes a database of its own.
"""

import sys
from typing import Any

from benchmarks.growth import clock, ratios, run, vacuum
from benchmarks.speed.figures import Figure

SMALL, LARGE, TRIES, SEATS = 100, 10_000, 40, 4
RULESETS = ["throne-war", "fandonia", "regalia-raid"]


def grow(first: int, last: int) -> None:
    """Each member runs one campaign and sits in four. Two of three are listed lobbies, and the rest have results."""
    from django.utils import timezone

    from accounts.models import Person
    from campaigns import games, storage
    from campaigns.models import Campaign, Member, Seat
    from club.models import Listing, Profile, Rating, Result, Sitting
    from tabletop.setup import Setup

    setups = {key: storage.store_setup(Setup.new(games.hosted(key).rules)) for key in RULESETS}
    people = [Person(name=f"Member {number}", email=f"{number}@example.org") for number in range(first, last)]
    rows: dict[Any, list[Any]] = {model: [] for model in (Campaign, Member, Seat, Listing, Result, Sitting)}
    for number, gm in enumerate(people):
        key, over = RULESETS[number // 3 % 3], number % 3 == 0
        status = "finished" if over else "lobby"
        campaign = Campaign(name=f"Game {number}", ruleset=key, gm=gm, setup=setups[key], status=status)
        campaign.turns = {f"p{place}": [9, 1] for place in range(SEATS)} if over else None
        rows[Campaign].append(campaign)
        described = {"ruleset": key, "pitch": "Come and play. " * 10, "players": 6, "pace": "slow"}
        rows[Listing].append(Listing(campaign=campaign, shown=not over, free_seats=0 if over else 2, **described))
        for place in range(SEATS):
            theirs = {"campaign": campaign, "person": people[(number + place) % len(people)]}
            rows[Member].append(Member(**theirs))
            rows[Seat].append(Seat(**theirs, number=place, key=f"p{place}", name=f"Seat {place}"))
            if over:
                placed = {"listed": True, "place": place + 1, "seats": SEATS, "won": place == 0}
                rows[Result].append(Result(**theirs, **placed, change=10, at=timezone.now()))
                rows[Sitting].append(Sitting(**theirs, seat=f"p{place}", rescued=True))
    Person.objects.bulk_create(people, batch_size=500)
    rows[Profile] = [Profile(person=person, words="Evenings.") for person in people]
    rows[Rating] = [Rating(person=person, ruleset=RULESETS[0], mu=25, sigma=8, points=1020) for person in people]
    for model, made in rows.items():
        model.objects.bulk_create(made, batch_size=500)


def least_ms(client: Any, path: str) -> float:
    """The least of several tries, which other work on the machine changes least."""
    times = []
    for _ in range(TRIES):
        began = clock()
        assert client.get(path).status_code == 200, path
        times.append((clock() - began) * 1000)
    return min(times)


def measure(owner: Any, member: Any) -> dict[str, float]:
    from tests.harness.party import api_of, browser_of

    vacuum()
    browser = browser_of(owner)
    return {
        "Open games": least_ms(browser, "/open-games/"),
        "Open games, filtered": least_ms(browser, "/open-games/?ruleset=fandonia&pace=slow&kind=seats"),
        "Open games, when none fits": least_ms(browser, "/open-games/?pace=quick&kind=watch"),
        "Open games, by the API": least_ms(api_of(owner), "/api/v1/open-games"),
        "A profile": least_ms(browser, f"/people/{member.pk}/"),
        "The owner’s people page": least_ms(browser, "/server/people/"),
    }


def compare() -> list[Figure]:
    from accounts.models import Person
    from tests.harness.party import new_person

    owner = new_person("Owner", is_superuser=True)
    grow(0, SMALL)
    member = Person.objects.get(name="Member 3")
    small = measure(owner, member)
    grow(SMALL, LARGE)
    large = measure(owner, member)
    return ratios(small, large, most=1.5)


if __name__ == "__main__":
    sys.exit(run(compare))
