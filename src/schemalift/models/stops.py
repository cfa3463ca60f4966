"""The providers and models that a run has given up on, known to all of its processes."""

import threading
from contextlib import suppress
from pathlib import Path

from schemalift import files
from schemalift.models.faults import CallFailed
from schemalift.models.locks import Lock
from schemalift.models.records import Model


class Stops:
    def __init__(self, run_dir: Path) -> None:
        self._folder = run_dir / "stopped"
        self._messages: dict[str, str] = {}
        self._writing = threading.Lock()

    def check(self, model: Model) -> None:
        for scope in (_scope(model, provider=True), _scope(model, provider=False)):
            if message := self._message(scope):
                raise CallFailed(message)

    def stop(self, model: Model, message: str, *, provider: bool) -> CallFailed:
        """The error to raise. The first message stands, so that every call gives the same one."""
        scope = _scope(model, provider=provider)
        with self._writing:
            with suppress(OSError), Lock(self._folder / f"{scope}.lock"):
                if not self._message(scope):
                    files.write_text(self._folder / scope, message)
            return CallFailed(self._message(scope) or self._messages.setdefault(scope, message))

    def _message(self, scope: str) -> str | None:
        if scope not in self._messages:
            with suppress(OSError):
                self._messages[scope] = (self._folder / scope).read_text(encoding="utf-8")
        return self._messages.get(scope)


def _scope(model: Model, *, provider: bool) -> str:
    which = "" if provider else model.model_id
    return files.digest([model.provider, model.endpoint, model.key_name, which])[:16]
