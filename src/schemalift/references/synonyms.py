"""A file of names that mean the same."""

from pathlib import Path

from schemalift.errors import InputError
from schemalift.parsing.datafile import read_data
from schemalift.record import Data

_FIX = "Write each name with a list of its synonyms, as `aspirin: [ASA, acetylsalicylic acid]`."


def load_synonyms(path: Path) -> tuple[tuple[str, ...], ...]:
    """From a map of a name or identifier to its synonyms, or from a list of groups."""
    data = read_data(path) or []
    if isinstance(data, dict):
        data = [[key, *(v if isinstance(v, list) else [v])] for key, v in data.items()]
    if not isinstance(data, list):
        raise InputError(path, "it is neither a map nor a list", _FIX)
    return tuple(_group(path, number, group) for number, group in enumerate(data, 1))


def _group(path: Path, number: int, group: Data) -> tuple[str, ...]:
    if not isinstance(group, list) or any(isinstance(name, dict | list) for name in group):
        raise InputError(path, f"entry {number} is not a list of names", _FIX)
    return tuple(dict.fromkeys(name.strip() for name in group if name and name.strip()))
