"""Times a long thread and a search at two sizes, and exits 1 if ten times the posts take over twice as long.

python -m benchmarks.talk [--postgres]. It makes a database of its own.
"""

import sys
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from itertools import accumulate
from random import Random
from typing import Any

from benchmarks.growth import clock, ratios, run, vacuum
from benchmarks.speed.figures import Figure

THREADS, TRIES, WORDS_A_POST = 10, 15, 60
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aeiou"]
# The nth word is used in proportion to 1/n, as in real writing.
WORDS = [a + b + c for c in SYLLABLES[:5] for a in SYLLABLES for b in SYLLABLES]
WEIGHTS = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))
QUERIES = {
    "a word in nearly every post": WORDS[0],
    "a word in 1 post of 100": WORDS[560],
    "a word in 3 posts": "Kolvir",
    "a word in none": "Ganelon",
    "two common words": f"{WORDS[5]} {WORDS[20]}",
}


def grow(threads: list[Any], length: int, rng: Random) -> None:
    """Every tenth post has a whisper that the reader can't hear."""
    from talk.models import Post, Whisper

    posts = []
    for thread in threads:
        for number in range(thread.length + 1, length + 1):
            text = " ".join(rng.choices(WORDS, cum_weights=WEIGHTS, k=WORDS_A_POST))
            text += " **Kolvir**" if number in (1, 200, 400) and thread == threads[0] else ""
            at = thread.campaign.created + timedelta(seconds=number)
            posts.append(Post(thread=thread, number=number, name="Bob", seat="p2", by_gm=False, at=at, text=text))
        thread.length = length
        thread.save()
    Post.objects.bulk_create(posts, batch_size=500)
    Whisper.objects.bulk_create([Whisper(post=post, to="p3", text=post.text) for post in posts[::10]], batch_size=500)


def least_ms(request: Callable[[int], Any]) -> float:
    """The least of several tries, which other work on the machine changes least."""
    times = []
    for number in range(TRIES):
        began = clock()
        assert request(number).status_code in (200, 302)
        times.append((clock() - began) * 1000)
    return min(times)


def measure(party: Any, thread: Any, poster: str) -> dict[str, float]:
    from search import indexing

    began = clock()
    while not indexing.catch_up(party.campaign):
        pass
    print(f"Indexed up to {thread.length * THREADS:,} posts in {clock() - began:.1f} s", flush=True)
    vacuum()
    browser, api, writer = party.browser("p1"), party.api("p1"), party.browser(poster)
    url, posts = thread.get_absolute_url(), f"{party.api_url}/threads/{thread.slug}/posts"

    def search(query: str, _: int) -> Any:
        return api.get(f"{party.api_url}/search", {"q": query})

    times = {
        "Thread: its latest page": least_ms(lambda _: browser.get(url)),
        "Thread: its first page": least_ms(lambda _: browser.get(f"{url}?upto=50")),
        "Thread: 100 posts by the API": least_ms(lambda _: api.get(f"{posts}?after={thread.length // 2}")),
    }
    for name, query in QUERIES.items():
        times[f"Search: {name}"] = least_ms(partial(search, query))
    times["Thread: a new post"] = least_ms(lambda number: writer.post(url, {"text": f"Post {number}"}))
    thread.refresh_from_db()
    return times


def compare() -> list[Figure]:
    from talk import threads
    from tests.harness.party import Party

    party, rng = Party("throne-war"), Random(1)
    audiences = ["*", "p1 p2 p3", "p2 p3"]
    made = [threads.start(party.visit("p2"), audiences[n % 3], f"Scene {n}") for n in range(THREADS)]
    grow(made, 500, rng)
    short = measure(party, made[0], "p2")
    grow(made, 5000, rng)
    long = measure(party, made[0], "p3")
    return ratios(short, long, most=2)


if __name__ == "__main__":
    sys.exit(run(compare))
