"""The built-in schema and prompt, with a study's own field names and kinds of event."""

import re
from pathlib import Path

from schemalift import files
from schemalift.parsing.datafile import dump_yaml, read_settings
from schemalift.record import Data
from schemalift.references.kinds import LabelFields, LabelSettings

_SCHEMA = Path(__file__).with_name("schema.yaml")
_TEMPLATE = Path(__file__).with_name("extract.yaml")
_ENUM = "EventType"


def schema_file(settings: LabelSettings, folder: Path) -> Path:
    """The kinds of event come from config and never from the labels, which no model may see."""
    names = _renamed(settings.fields)
    if not names and not settings.types:
        return _SCHEMA
    schema = read_settings(_SCHEMA)
    event = schema["classes"]["Event"]
    if settings.types:
        event["attributes"][LabelFields().type]["range"] = _ENUM
        values = {name: {"description": text or None} for name, text in settings.types.items()}
        schema["enums"] = {_ENUM: {"permissible_values": values}}
    event["attributes"] = {names.get(key, key): slot for key, slot in event["attributes"].items()}
    return _keep(schema, folder / _SCHEMA.name)


def template_file(settings: LabelSettings, folder: Path) -> Path:
    names = _renamed(settings.fields)
    if not names:
        return _TEMPLATE
    template = read_settings(_TEMPLATE)
    prompt = re.sub(r"\w+(?=: <)", lambda key: names.get(key[0], key[0]), template["prompt"])
    return _keep({**template, "prompt": prompt}, folder / _TEMPLATE.name)


def _renamed(fields: LabelFields) -> dict[str, str]:
    pairs = zip(LabelFields().model_dump().values(), fields.model_dump().values(), strict=True)
    return {default: own for default, own in pairs if own != default}


def _keep(data: Data, path: Path) -> Path:
    text = dump_yaml(data)
    if not path.exists() or files.read_text(path) != text:
        files.write_text(path, text)
    return path
