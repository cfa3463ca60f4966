"""Reading the files of a schema, from disk or from a URL."""

import json
import tempfile
from pathlib import Path
from typing import Any, TypeAlias
from urllib.parse import unquote, urljoin, urlsplit

from schemalift import files
from schemalift.errors import InputError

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
    text = _download(location) if is_url(location) else files.read_text(Path(location))
    content = _parse(text, location)
    if not isinstance(content, dict):
        cause = "it holds no schema" if text.strip() else "it is empty"
        raise InputError(location, cause, "Give a LinkML schema or a JSON Schema.")
    return content


def _parse(text: str, location: str) -> object:
    import yaml

    try:
        return json.loads(text)
    except ValueError:
        pass
    try:
        return json.loads(json.dumps(yaml.load(text, yaml.CSafeLoader), default=str))
    except yaml.YAMLError as error:
        raise InputError(location, f"not valid YAML ({error})", "Correct it.") from None


def _download(url: str) -> str:
    import urllib.request
    from http.client import HTTPException

    try:
        with urllib.request.urlopen(url, timeout=_TIMEOUT_S) as response:
            raw = response.read(files.MAX_TEXT_BYTES + 1)
    except (OSError, ValueError, HTTPException) as error:
        fix = "Check the address and the network, or save the schema as a file."
        raise InputError(url, f"cannot be fetched ({error})", fix) from None
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "schema"
        copy.write_bytes(raw)
        try:
            return files.read_text(copy)
        except InputError as error:
            raise InputError(url, error.cause, error.fix) from None
