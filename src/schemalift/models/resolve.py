"""From the names in models.yaml to models, remembered so that most runs need not import `llm`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from pydantic import ValidationError

from schemalift import files
from schemalift.errors import InputError
from schemalift.models import plugins
from schemalift.models.keys import find_key, public_url
from schemalift.models.providers.base import Listing
from schemalift.models.providers.choose import provider_of
from schemalift.models.records import Model, ModelSpec
from schemalift.models.store import read_kept
from schemalift.record import Record
from schemalift.spelling import suggest

_FILE = "models.resolved"


class _Entry(Record):
    listing: Listing
    fingerprint: str
    checked: tuple[str, ...] = ()
    """Hashes of the sets of options that the plugin has accepted."""


class _Remembered(Record):
    format: Literal[1] = 1
    names: dict[str, _Entry] = {}


def resolve_models(
    specs: Sequence[ModelSpec], replies: Path, *, offline: bool = False
) -> dict[str, Model]:
    """Each spec's model, by name. Offline, a name means what it meant when it was last used."""
    before = _read(replies).names
    names = dict(before)
    offered = plugins.Plugins()
    fingerprint = ""
    for spec in specs:
        entry = names.get(spec.name)
        if entry and offline:
            continue
        fingerprint = fingerprint or plugins.fingerprint()
        names[spec.name] = _refreshed(spec, entry, offered, fingerprint)
    models = {spec.name: _configure(spec, names[spec.name].listing) for spec in specs}
    if names != before:
        with suppress(OSError):  # a study may be read-only, and this only saves time
            text = _Remembered(names=_read(replies).names | names).model_dump_json(indent=1)
            files.write_text(replies / _FILE, text)
    return models


def resolve_model(spec: ModelSpec, offered: plugins.Plugins) -> Model:
    """One model as it is now, with nothing read from a study or written to it."""
    return _configure(spec, _refreshed(spec, None, offered, "").listing)


def remembered_models(replies: Path) -> dict[str, list[Model]]:
    """Every model that the study has used, by id, once for each name that it went by."""
    models: dict[str, list[Model]] = {}
    for name, entry in sorted(_read(replies).names.items()):
        model = _configure(ModelSpec(name=name), entry.listing)
        models.setdefault(model.model_id, []).append(model)
    return models


def _read(replies: Path) -> _Remembered:
    return read_kept(replies / _FILE, _Remembered) or _Remembered()


def _refreshed(
    spec: ModelSpec, entry: _Entry | None, offered: plugins.Plugins, fingerprint: str
) -> _Entry:
    options = files.digest(spec.options)[:16]
    checked = entry.checked if entry and entry.fingerprint == fingerprint else ()
    if entry and options in checked:
        return entry
    try:
        model = offered.find(spec.name)
    except InputError:
        if entry is None:
            raise
        return entry  # its stored replies are still good; a new call says what is missing
    listing = _describe(model, offered)
    _check_options(spec.name, model, _configure(spec, listing).options)
    return _Entry(listing=listing, fingerprint=fingerprint, checked=(*checked, options))


def endpoint_of(model: Any) -> str:
    """Where a plugin's model is served, with no secret."""
    url = provider_of(type(model).__module__).endpoint(model)
    try:
        return url and public_url(url, find_key(model.needs_key or "", model.key_env_var or ""))
    except ValueError:
        cause = "the address of its server is not a URL"
        raise InputError(f"model '{model.model_id}'", cause, "Correct the address.") from None


def _describe(model: Any, offered: plugins.Plugins) -> Listing:
    provider = provider_of(type(model).__module__)
    endpoint = endpoint_of(model)
    listing = provider.describe(model).model_copy(update={"endpoint": endpoint})
    if not getattr(model, "api_base", None):
        return listing
    # Gateways that would share a name must not share a limit, or a slow one holds up the other.
    hosts = {
        _host(endpoint_of(other))
        for other in offered.siblings(model)
        if getattr(other, "api_base", None)
        and provider.describe(other).provider == listing.provider
    }
    if len(hosts) > 1:
        return listing.model_copy(update={"provider": f"{listing.provider}_{_host(endpoint)}"})
    return listing


def _host(endpoint: str) -> str:
    return re.sub(r"\W", "_", endpoint.split("/")[2])


def _configure(spec: ModelSpec, listing: Listing) -> Model:
    """Add the study's options and our defaults. An option set to null is left out."""
    options = dict(spec.options)
    if listing.limit_option and "max_tokens" in options:
        options.setdefault(listing.limit_option, options.pop("max_tokens"))
    window = _whole(spec, options, "num_ctx") or spec.context_tokens or listing.context_tokens
    if listing.local and window and listing.context_tokens:
        window = min(window, listing.context_tokens)  # a local model's own figure is certain
    default = min(listing.output_limit, max(window // 3, 1)) if window else listing.output_limit
    limit = _whole(spec, options, listing.limit_option) or default
    if listing.limit_option:
        options[listing.limit_option] = limit
    if window and limit >= window:
        cause = f"an output limit of {limit:,} leaves no room in a window of {window:,} tokens"
        raise InputError(f"model '{spec.name}'", cause, "Lower it, or raise context_tokens.")
    # Anthropic takes only one of temperature and top_p.
    if listing.takes_temperature and not (listing.provider == "anthropic" and "top_p" in options):
        options.setdefault("temperature", 0)
    return Model(
        name=spec.name,
        options={name: _number(value) for name, value in options.items() if value is not None},
        max_output_tokens=limit,
        context_tokens=window,
        **listing.model_dump(include=Model.model_fields.keys() - {"context_tokens"}),
    )


def _number(value: Any) -> Any:
    """0.0 and 0 are one request."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _whole(spec: ModelSpec, options: dict[str, Any], name: str) -> int | None:
    value = _number(options.get(name))
    if value is None:
        return None
    if not str(value).isdecimal() or not int(value):
        cause = f"its option {name} is {value!r}"
        raise InputError(f"model '{spec.name}'", cause, "Give a whole number above 0.")
    return int(value)


def _check_options(name: str, model: Any, options: dict[str, Any]) -> None:
    known = model.Options.model_fields
    for option in options:
        if option not in known:
            cause = f"it has no option '{option}'"
            raise InputError(f"model '{name}'", cause, suggest(option, known))
    try:
        model.Options(**options)
    except ValidationError as error:
        first = error.errors()[0]
        which = f"option {first['loc'][0]}" if first["loc"] else "options"
        fix = "Correct it in models.yaml; `llm models --options` describes each."
        raise InputError(f"model '{name}'", f"{which}: {first['msg']}", fix) from None
