"""Keeps start-up quick, and a long-running server small. Where the C library isn't glibc, it does less."""

import ctypes
import gc
import os
import platform
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")
M_ARENA_MAX = -8
ROOMY_FRAME = 2**16
# By default the collector passes several times in each move. Moves and pages leave almost nothing for it to find.
SELDOM = (50_000, 1, 1)


def economise() -> None:
    """Call it before anything starts a thread or loads numpy."""
    # The skirmish's arrays are far too small to be worth a pool of threads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if platform.libc_ver()[0] == "glibc":
        # Glibc would give each thread a heap that never shrinks.
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
        os.environ.setdefault("MALLOC_ARENA_MAX", "1")  # For `serve --workers`.


@contextmanager
def loading() -> Iterator[None]:
    """Nearly all that imports make stays to the end. Collecting among it would take 40% of a short command's time."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(*SELDOM)
        gc.enable()


def settle() -> None:
    """Give back what starting up used, and spare the collector from walking what is left at every pass."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()
    gc.set_threshold(*SELDOM)
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def with_stack_room(work: Callable[..., T], *arguments: object) -> T:
    """CPython keeps its frames in blocks of 16 KB, and maps and unmaps one each time that calls cross into the next.

    Templates cross so often that it is a sixth of their time. This function's frame is declared to be just over
    512 KB, so it gets a block of 1 MB, and the calls under it use the rest. Untouched pages take no memory.
    """
    return work(*arguments)


with_stack_room.__code__ = with_stack_room.__code__.replace(co_stacksize=ROOMY_FRAME)


def give_threads_stack_room() -> None:
    """As `with_stack_room`, for the whole life of each thread that is started from now on."""
    threading.Thread.run.__code__ = threading.Thread.run.__code__.replace(co_stacksize=ROOMY_FRAME)
