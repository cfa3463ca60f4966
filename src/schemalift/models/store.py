"""`replies/`: one JSON file per request, named by its key."""

import json
import logging
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

from schemalift import files
from schemalift.errors import InputError
from schemalift.models.cache import user_cache
from schemalift.models.locks import Lock
from schemalift.models.records import Reply

log = logging.getLogger("schemalift")

Kept = TypeVar("Kept", bound=BaseModel)

_KEY = re.compile(r"[0-9a-f]{64}")


class ReplyStore:
    def __init__(self, folder: Path) -> None:
        self.folder = Path(folder)
        self._pending = self.folder / ".pending"

    def path(self, key: str) -> Path:
        return self.folder / f"{key}.json"

    def get(self, key: str) -> Reply | None:
        """The stored reply. A damaged file is set aside and named, and counts as absent."""
        return read_kept(self.path(key), Reply, lambda reply: reply.key == key)

    def put(self, reply: Reply) -> None:
        files.write_bytes(self.path(reply.key), _serialise(reply), sync=True)

    def __iter__(self) -> Iterator[Reply]:
        for path in sorted(self.folder.glob("*.json")):
            if _KEY.fullmatch(path.stem) and (reply := self.get(path.stem)):
                yield reply

    def lock(self, name: str) -> Lock:
        return Lock(self._pending / f"{name}.lock")

    @contextmanager
    def room(self, key: str, size: int) -> Iterator[None]:
        """Hold disk space for a reply before it is paid for. The caller holds the key's lock."""
        path = self._pending / f"{key}.room"
        try:
            path.write_bytes(bytes(size))
            yield
        finally:
            with suppress(OSError):
                path.unlink()

    def put_in_room(self, reply: Reply) -> None:
        """Store a reply in the very blocks held for it, which no other writer can have taken."""
        path = self._pending / f"{reply.key}.room"
        with path.open("r+b") as file:
            file.write(_serialise(reply))
            file.truncate()
            file.flush()
            os.fsync(file.fileno())
        path.replace(self.path(reply.key))

    def put_elsewhere(self, reply: Reply) -> Path:
        """Keep a reply that this disk cannot take in the user's cache, until `recover`."""
        path = self._elsewhere(reply.key)
        files.write_bytes(path, _serialise(reply), sync=True)
        return path

    def recover(self, key: str) -> Reply | None:
        path = self._elsewhere(key)
        reply = read_kept(path, Reply) if os.access(path, os.R_OK) else None
        if reply:
            self.put(reply)
            path.unlink()
        return reply

    def _elsewhere(self, key: str) -> Path:
        study = files.digest(str(self.folder.absolute()))[:16]
        return user_cache() / "unstored" / f"{study}-{key}.json"


def _serialise(reply: Reply) -> bytes:
    return reply.model_dump_json(indent=1).encode() + b"\n"


def read_kept(
    path: Path, kind: type[Kept], is_sound: Callable[[Kept], bool] = lambda _: True
) -> Kept | None:
    """Any file of `replies/`; None when it is absent, or damaged and now set aside."""
    try:
        content = path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        cause = f"cannot be read ({error.strerror})"
        raise InputError(path, cause, "Check its permissions.") from None
    with suppress(ValueError):
        if is_sound(kept := kind.model_validate_json(content)):
            return kept
    _refuse_newer(path, content)
    _set_aside(path, content)
    return None


def _refuse_newer(path: Path, content: bytes) -> None:
    """A file from a later version is not damaged, and must not be replaced."""
    try:
        newer = json.loads(content)["format"] > 1
    except (ValueError, KeyError, TypeError):
        newer = False
    if newer:
        raise InputError(path, "a newer schemalift wrote it", "Upgrade schemalift.")


def _set_aside(path: Path, content: bytes) -> None:
    target = path.parent / "damaged" / f"{path.name}.{files.digest(content)[:8]}"
    try:
        target.parent.mkdir(exist_ok=True)
        # Another thread may have set it aside, and stored a sound reply, since it was read.
        if path.read_bytes() == content:
            path.replace(target)
            log.warning("%s is damaged. It was set aside as %s.", path, target)
    except FileNotFoundError:
        pass
    except OSError as error:
        log.warning("%s is damaged, and could not be set aside (%s).", path, error.strerror)
