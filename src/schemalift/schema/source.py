"""Reading the files of a schema, from disk or from a URL."""

import tempfile
from pathlib import Path
from string import punctuation
from typing import Any, TypeAlias
from urllib.parse import quote, unquote, urljoin, urlsplit

from schemalift import files
from schemalift.errors import InputError
from schemalift.parsing.datafile import read_settings
from schemalift.record import Data

Node: TypeAlias = dict[str, Any]
"""A schema file as parsed, or one map inside it."""

_TIMEOUT_S = 30


def is_url(location: str) -> bool:
    return location.lower().startswith(("http://", "https://"))


def absolute(location: str) -> str:
    """One spelling for each file, so that a file reached by two routes is read once."""
    if is_url(location):
        return location
    if location.startswith("file://"):
        location = unquote(urlsplit(location).path)
    return str(Path(location).expanduser().resolve())


def beside(location: str, reference: str) -> str:
    """Where `reference` leads when the file at `location` names it."""
    if is_url(location):
        return urljoin(location, reference)
    return absolute(reference if "://" in reference else str(Path(location).parent / reference))


def read_source(location: str) -> Node:
    content = _fetch(location) if is_url(location) else read_settings(Path(location))
    if not isinstance(content, dict):
        cause = "it is empty" if content is None else "it holds no schema"
        raise InputError(location, cause, "Give a LinkML schema or a JSON Schema.")
    return content


def _fetch(url: str) -> Data:
    import urllib.request
    from http.client import HTTPException

    try:
        with urllib.request.urlopen(quote(url, safe=punctuation), timeout=_TIMEOUT_S) as response:
            raw = response.read(files.MAX_TEXT_BYTES + 1)
    except (OSError, ValueError, HTTPException) as error:
        fix = "Check the address and the network, or save the schema as a file."
        raise InputError(url, f"cannot be fetched ({error})", fix) from None
    if raw.lstrip()[:14].lower().startswith((b"<!doctype html", b"<html")):
        raise InputError(url, "it is a web page", "Give the address of the raw file.")
    # Through a file, so that encodings and limits are those of any other input.
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "schema"
        copy.write_bytes(raw)
        try:
            return read_settings(copy)
        except InputError as error:
            raise InputError(url, error.cause, error.fix) from None
