"""The order in which campaigns' open pages are drawn.

One thread draws them all, so that however many are open, they take no more than their share from the moves. When it
can't keep up, a campaign that has gone quiet comes first: one that is still changing would soon need drawing again.
"""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

Drawing = Callable[[], None]

THREAD = ThreadPoolExecutor(1, thread_name_prefix="drawing")
QUIET_SECONDS = 0.8
NAP_SECONDS = 0.05
BUSY_SHARE = 0.3  # Of one core.
# In the order in which they were first asked for, each with the time at which it will have been quiet.
_waiting: dict[Drawing, float] = {}
_lock = threading.Lock()


def add(drawing: Drawing) -> None:
    """One that is waiting already keeps its place, and is done once."""
    with _lock:
        if drawing not in _waiting:
            THREAD.submit(_draw_next)
        _waiting[drawing] = time.monotonic() + QUIET_SECONDS


def _draw_next() -> None:
    with _lock:
        now = time.monotonic()
        drawing = next((each for each, quiet_at in _waiting.items() if quiet_at <= now), next(iter(_waiting)))
        del _waiting[drawing]
    with giving_way():
        drawing()


@contextmanager
def giving_way() -> Iterator[None]:
    """If other threads were busier than this one during the block, rests until a waiting campaign may be quiet.

    The process is then at its limit. Moves go first, and the changes that they make meanwhile are drawn together.
    """
    started, process, thread = time.monotonic(), time.process_time(), time.thread_time()
    yield
    own = time.thread_time() - thread
    others = time.process_time() - process - own
    now = time.monotonic()
    with _lock:
        until_quiet = min(_waiting.values(), default=now) - now
    if others > own and until_quiet > 0:
        _rest(now + min(3 * (now - started), until_quiet))


def _rest(until: float) -> None:
    """It ends early if the process is no longer busy."""
    while (left := until - time.monotonic()) > 0:
        used, nap = time.process_time(), min(left, NAP_SECONDS)
        time.sleep(nap)
        if time.process_time() - used < nap * BUSY_SHARE:
            return
