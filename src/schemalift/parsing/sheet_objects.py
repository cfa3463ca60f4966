"""Read a sheet through a schema: columns are slots, and each row is an object of a flat class."""

import re
from dataclasses import dataclass
from pathlib import Path

from schemalift.errors import InputError
from schemalift.parsing.lookup import Lookup
from schemalift.parsing.sheet import Sheet, normalise, read_sheets
from schemalift.parsing.sheet_values import Ambiguous, plain_dates, plain_numbers
from schemalift.record import Data
from schemalift.schema.model import Class, Schema, Slot
from schemalift.spelling import suggest

ABOUT = "_gold"
_PAPER = "paper"
_REMARKS = frozenset({"note", "notes", "comment", "comments", "remark", "remarks"})
_DEEPEST_COLUMN = 3
_QUANTITY = re.compile(r"([-+−]?[0-9.]+(?:[eE][-+]?[0-9]+)?)\s*([^\s0-9±+,–-].*)?")

Route = tuple[Slot, ...]
"""The slots that lead from the root class to a column's values."""


@dataclass(frozen=True)
class _Source:
    path: Path
    lookup: Lookup


def read_objects(path: Path, schema: Schema, *, by_paper: bool = False) -> dict[str, Data]:
    """Data by the name in the `paper` column, or under "" when there is no such column."""
    source = _Source(path, Lookup(schema))
    routes = _routes(source.lookup, source.lookup.root, ())
    names = {name for route in routes for name in _column_names(route)}
    papers: dict[str, Data] = {}
    for sheet in read_sheets(path, [_PAPER, *sorted(names)]):
        if by_paper and _PAPER not in sheet.header:
            raise InputError(path, "it has no `paper` column", "Add one, with each row's paper.")
        has_papers = by_paper or (_PAPER in sheet.header and _PAPER not in names)
        used = [title for title in sheet.header if any(row.values[title] for row in sheet.rows)]
        about = [title for title in used if title.startswith(f"{ABOUT}.")]
        aside = {*about, *(_REMARKS - names), *([_PAPER] if has_papers else [])}
        titles = [title for title in used if title not in aside]
        columns = _choose_routes(source, titles, routes, sheet.name)
        values = {title: _values(source, sheet, title, route) for title, route in columns.items()}
        for index, row in enumerate(sheet.rows):
            if has_papers and not row.values[_PAPER]:
                raise InputError(path, f"line {row.line} names no paper", "Fill in its `paper`.")
            data = papers.setdefault(row.values[_PAPER] if has_papers else "", {})
            for title in filter(row.values.get, about):
                data.setdefault(ABOUT, {})[title.partition(".")[2]] = row.values[title]
            entries = [(route, values[title][index]) for title, route in columns.items()]
            _add_row(source, data, entries, row.line)
    return papers


def _routes(lookup: Lookup, owner: Class, above: Route) -> list[Route]:
    routes = []
    for slot in owner.slots.values():
        routes.append((*above, slot))
        inner = lookup.classes(slot)[:1] if slot.inlined else []
        is_second_list = slot.multivalued and any(each.multivalued for each in above)
        if inner and not is_second_list and len(above) + 1 < _DEEPEST_COLUMN:
            routes += _routes(lookup, inner[0], (*above, slot))
    return routes


def _column_names(route: Route) -> list[str]:
    """The dotted path, and the same without its first step."""
    starts = range(min(2, len(route)))
    return [normalise(".".join(slot.name for slot in route[start:])) for start in starts]


def _choose_routes(
    source: _Source, titles: list[str], routes: list[Route], worksheet: str
) -> dict[str, Route]:
    full = {_column_names(route)[0]: route for route in routes}
    short = [title for title in titles if title not in full]
    if not short:
        return {title: full[title] for title in titles}
    tops = [normalise(name) for name in source.lookup.root.slots]
    homes = [top for top in tops if all(f"{top}.{title}" in full for title in short)]
    named = {normalise(worksheet), *(title.partition(".")[0] for title in titles)}
    homes = [top for top in homes if top in named] or homes
    if len(homes) == 1:
        return {title: full.get(f"{homes[0]}.{title}") or full[title] for title in titles}
    known = {name for route in routes for name in _column_names(route)}
    if unknown := [title for title in short if title not in known]:
        cause = f"the column '{unknown[0]}' is no slot of the schema"
        raise InputError(source.path, cause, suggest(unknown[0], sorted(known)))
    example = next(f"{top}.{short[0]}" for top in homes or tops if f"{top}.{short[0]}" in full)
    cause = f"its columns fit {' and '.join(homes[:3]) or 'no single class'}"
    raise InputError(source.path, cause, f"Say where a column belongs, as in '{example}'.")


def _values(source: _Source, sheet: Sheet, title: str, route: Route) -> list[list[Data]]:
    """For each row, the column's values: none, one, or several in a multivalued slot."""
    slot = route[-1]
    kinds = {each.kind for each in slot.ranges}
    is_quantity = any({"value", "unit"} <= set(c.slots) for c in source.lookup.classes(slot))
    entries = [
        (row.line, text.strip())
        for row in sheet.rows
        for text in (
            re.split("[;|\n]", row.values[title]) if slot.multivalued else [row.values[title]]
        )
        if text.strip()
    ]
    try:
        if is_quantity or slot.name == "value" or kinds & {"number", "integer"}:
            entries = plain_numbers(entries, sheet.separator, whole=kinds == {"integer"})
        elif "date" in kinds:
            entries = plain_dates(entries)
    except Ambiguous as error:
        raise InputError(
            source.path, f"in the column '{title}', {error.cause}", error.fix
        ) from None
    by_line: dict[int, list[Data]] = {row.line: [] for row in sheet.rows}
    for line, text in entries:
        parts = _QUANTITY.fullmatch(text) if is_quantity else None
        by_line[line].append({"value": parts[1], "unit": parts[2]} if parts else text)
    return list(by_line.values())


def _add_row(source: _Source, data: Data, row: list[tuple[Route, list[Data]]], line: int) -> None:
    started: dict[Route, Data] = {}
    for route, values in row:
        if not values:
            continue
        parent = data
        for depth, slot in enumerate(route[:-1], 1):
            if not slot.multivalued:
                parent = parent.setdefault(slot.name, {})
            elif route[:depth] in started:
                parent = started[route[:depth]]
            else:
                item: Data = {}
                parent.setdefault(slot.name, []).append(item)
                parent = started[route[:depth]] = item
            if not isinstance(parent, dict):
                cause = f"line {line} gives '{slot.name}' both whole and in dotted columns"
                raise InputError(source.path, cause, "Keep one of the two.")
        name = route[-1].name
        if route[-1].multivalued:
            # A list that belongs to the whole paper is often repeated on each of its rows.
            given = parent.setdefault(name, [])
            given += [value for value in values if value not in given]
        elif parent.setdefault(name, values[0]) != values[0]:
            cause = f"line {line} gives '{name}' a second value, and it holds only one"
            raise InputError(source.path, cause, "Give each paper one value there.")
