"""Finds a model among `llm`'s plugins, importing only those that could offer it."""

import importlib
import json
import os
import threading
from collections.abc import Iterator
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from schemalift import files
from schemalift.errors import InputError
from schemalift.models.providers.choose import PROVIDERS, provider_of
from schemalift.models.spellings import plain
from schemalift.spelling import suggest

_USER_FILES = ("extra-openai-models.yaml", "aliases.json", "anthropic_models.json")
_VARIABLES = ("OPENAI_BASE_URL", "ANTHROPIC_BASE_URL", "OLLAMA_HOST", "LLM_LOAD_PLUGINS")
_EVERY_PLUGIN = ""

_importing = threading.Lock()


def user_folder() -> Path:
    """As `llm.user_dir`, which cannot be had without importing `llm`."""
    import click

    return Path(os.environ.get("LLM_USER_PATH") or click.get_app_dir("io.datasette.llm"))


def fingerprint() -> str:
    """A hash of all that decides what a name means."""
    paths = [user_folder() / name for name in _USER_FILES]
    return files.digest(
        {
            "files": [path.is_file() and files.digest(files.read_bytes(path)) for path in paths],
            "variables": [os.environ.get(name) for name in _VARIABLES],
            "plugins": _installed(),
            "packages": [metadata.version(name) for name in ("llm", "genai-prices")],
        }
    )


@cache
def _installed() -> dict[str, str]:
    """The version of each installed plugin, by module."""
    points = metadata.entry_points(group="llm")
    return {point.module: point.dist.version if point.dist else "" for point in points}


class Plugins:
    """The models on offer. Each plugin is asked once, since asking can take a request."""

    def __init__(self) -> None:
        self._offered: dict[str, dict[str, Any]] = {}
        self._asking: dict[str, threading.Lock] = {}

    def exact(self, name: str) -> Any | None:
        """The plugin's model with this id or alias."""
        name = _aliases().get(name, name)
        found = (offered.get(name) for offered in self._could_offer(name))
        return next(filter(None, found), None)

    def find(self, name: str) -> Any:
        """Also takes a provider's own spelling, where that fits one model only."""
        if model := self.exact(name):
            return model
        # A model of the provider that the name points to comes before a gateway's copy of it.
        for candidates in (self._could_offer(name), self._could_offer(None)):
            for offered in candidates:
                fitting = _fitting(name, offered)
                if len(fitting) == 1:
                    return offered[fitting[0]]
                if fitting:
                    fix = f"Choose from: {', '.join(fitting)}."
                    raise InputError(f"model '{name}'", "several models fit that name", fix)
        known = [known for offered in self._could_offer(None) for known in offered]
        fix = f"{suggest(name, known)} `llm models` lists them all."
        if name.startswith("ollama/") or ":" in name:
            fix += " An Ollama model is listed only while its server runs."
        elif "/" in name and not any(k.startswith(name.split("/")[0] + "/") for k in known):
            fix = f"Declare a gateway's models in {user_folder() / _USER_FILES[0]}. {fix}"
        raise InputError(f"model '{name}'", "`llm` knows no such model", fix)

    def siblings(self, model: Any) -> list[Any]:
        """The models offered together with this one."""
        lists = (list(offered.values()) for offered in self._offered.values())
        return next(models for models in lists if model in models)

    def _could_offer(self, name: str | None) -> Iterator[dict[str, Any]]:
        modules = [
            provider.plugin
            for provider in PROVIDERS
            if name is None or name.lower().startswith(provider.prefixes)
        ]
        # Nothing is known of another plugin's names, so then it is left to `llm`.
        is_foreign = any(not provider_of(module).plugin for module in _installed())
        if is_foreign or "LLM_LOAD_PLUGINS" in os.environ:
            modules = [_EVERY_PLUGIN]
        for module in modules:
            with self._asking.setdefault(module, threading.Lock()):
                if module not in self._offered:
                    self._offered[module] = _ask(module)
            yield self._offered[module]


def _fitting(name: str, offered: dict[str, Any]) -> list[str]:
    """The ids of the models whose name differs only in case, dots, date or provider's prefix."""
    wanted = plain(name)
    spellings = {wanted, *(f"{prefix}/{wanted}" for prefix in ("anthropic", "gemini", "ollama"))}
    spellings |= {wanted.removeprefix(prefix) for prefix in ("openai/", "google/", "models/")}
    ids = {model.model_id for known, model in offered.items() if plain(known) in spellings}
    if wanted != name.strip().lower().replace(".", "-"):
        # A date that was given is not to be swapped for another.
        ids = {model_id for model_id in ids if model_id.endswith(name[-8:])}
    return sorted(ids)


def _ask(module: str) -> dict[str, Any]:
    offered: dict[str, Any] = {}

    def register(model: Any, async_model: Any = None, aliases: Any = None) -> None:
        if model is not None:
            offered.update(dict.fromkeys([model.model_id, *(aliases or ())], model))

    try:
        with _importing:  # the plugins share modules, on which two threads can deadlock
            plugin = importlib.import_module(module or "llm")
        if module == _EVERY_PLUGIN:
            return dict(plugin.get_model_aliases())
        provider_of(module).list_models(plugin, register)
    except Exception as error:
        # The error's own text may quote a line of the file, and so a secret header.
        source = user_folder() / _USER_FILES[0]
        if module in (_EVERY_PLUGIN, PROVIDERS[-1].plugin) and source.exists():
            fix = "It must be a UTF-8 YAML list whose entries have model_id and model_name."
        else:
            source, fix = Path(module or "llm"), "Run `llm models` to see why."
        cause = f"`llm` cannot list its models ({type(error).__name__})"
        raise InputError(source, cause, fix) from None
    return offered


def _aliases() -> dict[str, str]:
    path = user_folder() / "aliases.json"
    try:
        return dict(json.loads(files.read_text(path))) if path.exists() else {}
    except (ValueError, TypeError):
        raise InputError(path, "it is not a JSON map of aliases", "Mend or delete it.") from None
