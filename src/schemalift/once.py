"""Work that a process does once, however many threads ask for it at the same moment."""

import functools
import threading
from collections.abc import Callable, Hashable
from typing import TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


def once(make: Callable[[K], V]) -> Callable[[K], V]:
    """Like `functools.cache`, which would let two threads both make the value."""
    cached, lock = functools.cache(make), threading.RLock()

    @functools.wraps(make)
    def get(key: K, /) -> V:
        with lock:
            return cached(key)

    return get
