"""A user's own Python function as an extractor."""

import ast
import dataclasses
import importlib
import importlib.util
import inspect
import json
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache, reduce
from pathlib import Path
from types import ModuleType
from typing import Any

from pydantic import BaseModel

from schemalift import files
from schemalift.errors import InputError
from schemalift.spelling import suggest

OFFERED = ("paper", "schema", "level")
"""What a function is given by keyword, if it names them."""

# Cells run in threads, and a user's function need not be safe in them.
_ONE_AT_A_TIME = threading.RLock()
_loaded: dict[tuple[Path, str], ModuleType] = {}
_users_files: set[str] = set()


def call(spec: str, study_dir: Path, text: str, offered: Mapping[str, object]) -> str:
    function = load(spec, study_dir)
    keywords = {name: offered[name] for name in _keywords(function, spec)}
    with _users_code(spec, study_dir, f"it failed on paper '{offered['paper']}'"):
        answer = function(text, **keywords)
        if answer is None or isinstance(answer, str):
            return answer or ""
        return json.dumps(answer, ensure_ascii=False, indent=1, default=as_plain_data)


def load(spec: str, study_dir: Path) -> Callable[..., Any]:
    where, name = _split(spec)
    module = _module(where, spec, study_dir)
    try:
        function: Any = reduce(getattr, name.split("."), module)
    except AttributeError:
        known = [key for key, value in vars(module).items() if inspect.isfunction(value)]
        raise InputError(spec, f"{where} has no function '{name}'", suggest(name, known)) from None
    if not callable(function):
        raise InputError(spec, f"'{name}' is not a function", "Name a function of the text.")
    _keywords(function, spec)
    return function  # type: ignore[no-any-return]


def fingerprint(spec: str, study_dir: Path) -> str:
    """Of the function's file and the study's files that it imports, blind to comments."""
    where, _ = _split(spec)
    path = _own_file(where, study_dir)
    if path is None:
        installed = getattr(_module(where, spec, study_dir), "__file__", None)
        return files.digest([spec, files.read_bytes(Path(installed)) if installed else ""])
    return files.digest([spec, _code(path, study_dir)])


def _split(spec: str) -> tuple[str, str]:
    where, _, name = spec.rpartition(":")
    if not (where.strip() and name.strip()):
        fix = "Write it as module:function or file.py:function."
        raise InputError(spec, "it does not name a function", fix)
    return where.strip(), name.strip()


def _own_file(where: str, folder: Path) -> Path | None:
    if where.endswith(".py"):
        return folder / where
    stem = folder.joinpath(*where.split("."))
    choices = (stem.parent / f"{stem.name}.py", stem / "__init__.py")
    return next((path for path in choices if path.is_file()), None)


def _sources(path: Path, study_dir: Path) -> list[Path]:
    found = [path.resolve()]
    for source in found:
        for name in _parsed(source, files.read_text(source))[1]:
            above = len(name) - len(name.lstrip("."))
            folders = source.parents[above - 1 : above] if above else (path.parent, study_dir)
            others = (_own_file(name.lstrip("."), folder.resolve()) for folder in folders)
            found += {other for other in others if other} - set(found)
    return found


def _code(path: Path, study_dir: Path) -> list[str]:
    sources = _sources(path, study_dir)
    return sorted(_parsed(source, files.read_text(source))[0] for source in sources)


@lru_cache(maxsize=256)
def _parsed(path: Path, source: str) -> tuple[str, tuple[str, ...]]:
    """The code without comments and layout, and the names that it may import."""
    try:
        tree = ast.parse(source)
    except SyntaxError as error:
        cause = f"line {error.lineno} is not valid Python ({error.msg})"
        raise InputError(path, cause, "Correct it.") from None
    names: list[str] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            start = "." * node.level + (f"{node.module}." if node.module else "")
            names += [start.removesuffix("."), *(start + alias.name for alias in node.names)]
    return ast.unparse(tree), tuple(name for name in names if name.strip("."))


def _module(where: str, spec: str, study_dir: Path) -> ModuleType:
    path = _own_file(where, study_dir)
    with _users_code(spec, study_dir, "it cannot be imported"):
        if path is None:
            return importlib.import_module(where)
        key = (path.resolve(), files.digest(_code(path, study_dir)))
        if key not in _loaded:
            _loaded[key] = _execute(path, where, study_dir, f"extractor_{key[1][:16]}")
        return _loaded[key]


def _execute(path: Path, where: str, study_dir: Path, name: str) -> ModuleType:
    """Under a name of its own, since two studies in one process may both have a `rules.py`."""
    for source in _sources(path, study_dir):
        _users_files.add(str(source))
        # Python trusts bytecode while its source has the same size and the same second.
        with suppress(OSError):
            Path(importlib.util.cache_from_source(str(source))).unlink()
    _forget_users_modules()
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    if not where.endswith(".py"):
        module.__package__ = where if path.stem == "__init__" else where.rpartition(".")[0]
    importlib.invalidate_caches()
    exec(compile(files.read_text(path), path, "exec"), vars(module))
    return module


def _forget_users_modules() -> None:
    """Python would go on using a module that was edited, or another study's of the same name."""
    for name, module in list(sys.modules.items()):
        if isinstance(module, ModuleType) and vars(module).get("__file__") in _users_files:
            parts = name.split(".")
            for length in range(len(parts)):
                sys.modules.pop(".".join(parts[: length + 1]), None)


@contextmanager
def _users_code(spec: str, study_dir: Path, failure: str) -> Iterator[None]:
    where, _ = _split(spec)
    own = [study_dir / where] if where.endswith(".py") else []
    folders = [str(folder.resolve()) for folder in (*(path.parent for path in own), study_dir)]
    with _ONE_AT_A_TIME:
        # Last on the path, so that a study's `random.py` cannot break the steps in other threads.
        sys.path.extend(folders)
        try:
            yield
        except InputError:
            raise
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            mine = [frame for frame in frames if frame.filename.startswith(tuple(folders))]
            place = f" at {Path(mine[-1].filename).name}, line {mine[-1].lineno}" if mine else ""
            cause = f"{failure}{place} ({type(error).__name__}: {error})"
            raise InputError(spec, cause, "Correct the function, or its name.") from None
        finally:
            for folder in folders:
                sys.path.remove(folder)


def _keywords(function: Callable[..., Any], spec: str) -> list[str]:
    try:
        signature = inspect.signature(function)
    except ValueError:  # some built-in functions have none
        return []
    names = [name for name in list(signature.parameters)[1:] if name in OFFERED]
    try:
        signature.bind("", **dict.fromkeys(names))
    except TypeError as error:
        fix = f"Take the text first, and then any of: {', '.join(OFFERED)}."
        raise InputError(spec, f"it cannot be called with a text ({error})", fix) from None
    return names


def as_plain_data(value: Any) -> Any:
    """What JSON has no form for, as its nearest plain data."""
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json")
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return dataclasses.asdict(value)
    if isinstance(value, set | frozenset):
        return sorted(value, key=str)
    if isinstance(value, Iterator):
        return list(value)
    return value.tolist() if hasattr(value, "tolist") else str(value)
