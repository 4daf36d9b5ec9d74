import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class SizedCache(Generic[Key, Value]):
    """When it outgrows `most_bytes`, what was used longest ago is dropped. The newest stays, however large."""

    def __init__(self, most_bytes: int, weigh: Callable[[Key, Value], int]) -> None:
        self.most_bytes = most_bytes
        self.size = 0
        self._weigh = weigh
        self._kept: OrderedDict[Key, Value] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Key, make: Callable[[], Value]) -> Value:
        """`key` must stand for everything that `make` reads."""
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
                return self._kept[key]
        value = make()
        with self._lock:
            if key not in self._kept:
                self._kept[key] = value
                self.size += self._weigh(key, value)
            while self.size > self.most_bytes and len(self._kept) > 1:
                self.size -= self._weigh(*self._kept.popitem(last=False))
        return value
