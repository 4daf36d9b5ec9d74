import threading
import time
from collections import Counter


class RateLimit:
    """At most `most` uses of a key in each run of `seconds`, counted in this process."""

    def __init__(self, most: int, seconds: int) -> None:
        self.most = most
        self.seconds = seconds
        self._lock = threading.Lock()
        self._period = 0
        self._uses: Counter[str] = Counter()

    def allows(self, key: str) -> bool:
        with self._lock:
            period = int(time.time()) // self.seconds
            if period != self._period:
                self._period, self._uses = period, Counter()
            self._uses[key] += 1
            return self._uses[key] <= self.most
