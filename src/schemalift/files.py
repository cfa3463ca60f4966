"""Reading text as people save it, and writing files so that none is ever half there."""

import codecs
import hashlib
import json
import os
import re
import uuid
from pathlib import Path

from pydantic import BaseModel

from schemalift.errors import InputError

MAX_TEXT_BYTES = 50_000_000
MAX_FILE_BYTES = 2_000_000_000

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_SURROGATE = re.compile("[\ud800-\udfff]")


def read_bytes(path: Path, limit: int = MAX_TEXT_BYTES) -> bytes:
    """A user's file, refused before it is read when it is over `limit` bytes."""
    try:
        size = path.stat().st_size
        if size > limit:
            cause = f"it is {size / 1e6:,.0f} MB, over the limit of {limit / 1e6:,.0f} MB"
            raise InputError(path, cause, "Split it, or leave out what is not needed.")
        return path.read_bytes()
    except FileNotFoundError:
        raise InputError(path, "no such file", "Check the path.") from None
    except OSError as error:
        raise InputError(path, f"cannot be read ({error.strerror})", "Check the path.") from None


def read_text(path: Path) -> str:
    """A user's text file in any common encoding, with `\\n` line ends and no byte order mark."""
    raw = read_bytes(path)
    try:
        text = _decode(raw)
    except UnicodeDecodeError:
        raise InputError(path, "its encoding is not recognised", "Save it as UTF-8.") from None
    text = text.rstrip("\x00\x1a")
    if "\x00" in text:
        raise InputError(path, "it is not a text file", "Save it as UTF-8 text.")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _decode(raw: bytes) -> str:
    for mark, encoding in _BOMS:
        if raw.startswith(mark):
            return raw.decode(encoding)
    # UTF-16 with no mark: Latin text has a zero in every other byte.
    head = raw[:400]
    if head.count(0) > len(head) / 3:
        return raw.decode("utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be")
    try:
        return raw.decode("utf-8")
    except UnicodeDecodeError:
        return raw.decode("cp1252")


def write_bytes(path: Path, content: bytes, *, sync: bool = False) -> None:
    """Write beside the target and rename. With `sync`, the file also survives a power cut."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        with partial.open("wb") as file:
            file.write(content)
            if sync:
                file.flush()
                os.fsync(file.fileno())
        partial.replace(path)
    except BaseException:
        partial.unlink(missing_ok=True)
        raise


def write_text(path: Path, text: str, *, sync: bool = False) -> None:
    write_bytes(path, storable(text).encode(), sync=sync)


def storable(text: str) -> str:
    """UTF-8 cannot hold surrogates, which come from escapes, split streams and broken fonts."""
    if text.isascii() or not _SURROGATE.search(text):
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def digest(content: object) -> str:
    """SHA-256 of bytes, or of records and what JSON can hold, whatever the order of its keys."""
    if not isinstance(content, bytes):
        content = json.dumps(content, sort_keys=True, default=_plain).encode()
    return hashlib.sha256(content).hexdigest()


def _plain(value: object) -> object:
    return value.model_dump(mode="json") if isinstance(value, BaseModel) else str(value)
