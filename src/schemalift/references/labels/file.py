"""The file of flat labels."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from schemalift.errors import InputError
from schemalift.parsing.datafile import read_data
from schemalift.record import Data
from schemalift.references.items import field, items_in
from schemalift.references.kinds import LabelFields
from schemalift.references.labels.event import KEY, Event, read_event
from schemalift.scoring.records import Gold
from schemalift.study.names import safe_name

_MOST_CREDITED = 5


class Label(NamedTuple):
    event: Event
    source: str
    labeler: str


def load_labels(path: Path, fields: LabelFields) -> dict[str, Gold]:
    """By paper, in the order of their names."""
    data = read_data(path)
    if isinstance(data, Mapping) and str(data.get("format", 1)) != "1":
        raise InputError(path, f"its format is {data['format']}, not 1", "Upgrade schemalift.")
    items = items_in(data, "labels", fields.fact)
    if not items:
        raise InputError(path, "it holds no label", "Write a JSON list with one object per label.")
    by_paper: dict[str, list[Label]] = {}
    for number, item in enumerate(items, 1):
        name = field(item, fields.id)
        label = _read(item, fields, f"{path}, label {number}" + (name and f" ({name})"))
        by_paper.setdefault(safe_name(label.event.document), []).append(label)
    labels = [label for labels in by_paper.values() for label in labels]
    _check_field_names(path, labels, items[0], fields)
    return {paper: _gold(by_paper[paper], fields) for paper in sorted(by_paper)}


def _read(item: Mapping[str, Data], fields: LabelFields, source: str) -> Label:
    event = read_event(item, fields)
    if not event.document:
        raise InputError(source, f"it has no '{fields.document}'", _fix(item, "document"))
    if not event.fact and not event.type:
        cause = f"it has neither '{fields.fact}' nor '{fields.type}'"
        raise InputError(source, cause, _fix(item, "fact"))
    return Label(event, field(item, fields.source), field(item, fields.labeler))


def _check_field_names(
    path: Path, labels: list[Label], first: Mapping[str, Data], fields: LabelFields
) -> None:
    """A misspelt field would be left out of the match rule, and every score would rise."""
    for name in Event._fields:
        is_needed = name == "fact" or name in fields.model_fields_set
        if is_needed and not any(getattr(label.event, name) for label in labels):
            raise InputError(path, f"no label has '{getattr(fields, name)}'", _fix(first, name))


def _fix(item: Mapping[str, Data], name: str) -> str:
    return f"Add it, or set `labels.fields.{name}` to one of: {', '.join(item)}."


def _gold(labels: list[Label], fields: LabelFields) -> Gold:
    labelers = sorted({label.labeler for label in labels} - {""})
    sources = sorted({label.source for label in labels} - {""})
    credit = {"Labelled by": labelers, "Source:": sources}
    return Gold(
        data={KEY: [label.event.as_data(fields) for label in labels]},
        labelled_by="model" if "model" in map(str.casefold, labelers) else "unknown",
        credit=" ".join(
            f"{lead} {', '.join(names[:_MOST_CREDITED])}."
            for lead, names in credit.items()
            if names
        ),
    )
