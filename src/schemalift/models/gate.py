"""A provider's limit on calls in flight: halved when it answers 429, then raised again."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Slow enough that at a fixed ceiling about one call in twice that many is turned away.
_GAIN_PER_REPLY = 0.25
_POLL = 0.25


class Gate:
    def __init__(self, most: int) -> None:
        self._most = most
        self._limit = float(most)
        self._inside = 0
        self._round = 0
        self._closed_until = 0.0
        self._changed = threading.Condition()

    @property
    def limit(self) -> int:
        return int(self._limit)

    @contextmanager
    def enter(self, check: Callable[[], None]) -> Iterator[int]:
        """Wait for a place, unless `check` raises. Gives the round to pass to `limited`."""
        with self._changed:
            check()
            while self._inside >= self.limit or time.monotonic() < self._closed_until:
                self._changed.wait(_POLL)
                check()
            self._inside += 1
            entered = self._round
        try:
            yield entered
        finally:
            with self._changed:
                self._inside -= 1
                self._changed.notify(max(self.limit - self._inside, 0))

    def answered(self) -> None:
        with self._changed:
            self._limit = min(self._limit + _GAIN_PER_REPLY, self._most)

    def limited(self, entered: int, wait: float) -> bool:
        """Note a 429. True when too many calls at once may explain it."""
        with self._changed:
            if entered != self._round:
                return True  # sent under an earlier limit, which has been lowered since
            if self.limit == 1:
                self._closed_until = time.monotonic() + wait
                return False
            self._limit = max(min(self._limit, self._inside + 1) / 2, 1)
            self._round += 1
            return True

    def wake(self) -> None:
        with self._changed:
            self._changed.notify_all()
