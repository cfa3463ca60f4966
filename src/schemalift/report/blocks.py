"""Compressed blocks inside the page, which the browser unpacks only when it needs one."""

import base64
import json
import zlib

from schemalift import files
from schemalift.record import Data

_TAG_BYTES = 64
"""What the element around a block adds to the page, at most."""


def pack(content: Data) -> str:
    """JSON, deflated, in base64: no character of it can end the element that holds it."""
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    return base64.b64encode(zlib.compress(text.encode("utf-8", "replace"))).decode("ascii")


class Blocks:
    """Blocks by element id. Equal content is stored once."""

    def __init__(self) -> None:
        self.packed: dict[str, str] = {}
        self.size = 0

    def add(self, name: str, content: Data) -> None:
        self.packed[name] = pack(content)
        self.size += len(self.packed[name]) + _TAG_BYTES

    def share(self, content: Data) -> str:
        """The id of a block that holds `content`, which many cells may ask for."""
        raw = content.encode("utf-8", "replace") if isinstance(content, str) else content
        name = f"s{files.digest(raw)[:16]}"
        if name not in self.packed:
            self.add(name, content)
        return name

    def keep_first(self, count: int) -> None:
        while len(self.packed) > count:
            self.size -= len(self.packed.popitem()[1]) + _TAG_BYTES
