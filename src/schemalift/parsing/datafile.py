"""Users' YAML and JSON files, and YAML that every reader takes the same way."""

import re
from pathlib import Path
from typing import Any

import yaml

from schemalift import files
from schemalift.errors import InputError
from schemalift.parsing import strict
from schemalift.parsing.tree import OverLimit, Unreadable, to_data
from schemalift.record import Data

SUFFIXES = (".yaml", ".yml", ".json")


def read_data(path: Path) -> Data:
    """Every scalar is its text as spelt, or None for null. An empty file is None."""
    return _read(Path(path), strict.as_spelt)


def read_settings(path: Path) -> Data:
    """As `read_data`, but unquoted decimal numbers and true or false have their types."""
    return _read(Path(path), strict.as_setting)


def without_fence(text: str) -> str:
    """A file that was pasted from a chat with its code fence. Line numbers stay."""
    first, _, rest = text.partition("\n")
    if re.fullmatch(r"```\w*\s*", first) and rest.rstrip().endswith("\n```"):
        return "\n" + rest.rstrip().removesuffix("```")
    return text


def _read(path: Path, scalar: strict.Scalar) -> Data:
    text = without_fence(files.read_text(path))
    is_json = path.suffix.lower() == ".json"
    try:
        tree = _load(text, is_json, scalar) if text.strip() else None
        return to_data(tree, _refuse_repeat)
    except OverLimit as error:
        raise InputError(path, str(error), "Flatten it, or write the values out.") from None
    except _Twice as error:
        raise InputError(path, str(error), "Keep one, or join the two.") from None
    except Unreadable as error:
        yaml_fix = "Indent with spaces, and put quotes round a value with special characters."
        fix = "Check the commas, quotes and brackets there." if is_json else yaml_fix
        raise InputError(path, str(error), fix) from None


def _load(text: str, is_json: bool, scalar: strict.Scalar) -> Any:
    if is_json or text.lstrip().startswith(("{", "[")):
        try:
            return strict.load_json(text, scalar)
        except Unreadable:
            if is_json:
                raise
    documents = [tree for tree in strict.load_yaml(text, scalar) if tree is not None]
    if len(documents) > 1:
        raise _Twice("it holds more than one YAML document, with '---' between them")
    return documents[0] if documents else None


class _Twice(Unreadable):
    pass


def _refuse_repeat(key: str, values: list[Data]) -> Data:
    raise _Twice(f"the key '{key}' is given twice in one mapping")


class _Dumper(getattr(yaml, "CSafeDumper", yaml.SafeDumper)):  # type: ignore[misc]
    def ignore_aliases(self, data: Data) -> bool:
        return True


# PyYAML quotes only what it would misread itself; YAML 1.1 and 1.2 also type `n`, `1e3` and `09`.
_TYPED_ELSEWHERE = re.compile(r"[yYnN]|[-+.]*[0-9][-+0-9a-fA-FoxX_.:]*")
_OTHER_LINE_BREAK = re.compile("[\x85\u2028\u2029]")


def _represent_text(dumper: Any, text: str) -> Any:
    text = files.storable(text)
    style = "'" if _TYPED_ELSEWHERE.fullmatch(text) else None
    if "\n" in text or _OTHER_LINE_BREAK.search(text):
        style = '"'
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style=style)


_Dumper.add_representer(str, _represent_text)


def dump_yaml(data: Data) -> str:
    """Block YAML in the data's own order, with no aliases and no folded lines."""
    text: str = yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=2**30)
    return text
