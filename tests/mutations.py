"""Seeded changes to an extraction: those that keep its meaning, and those that do not."""

import copy
import re
from decimal import Decimal
from itertools import pairwise

ONTOLOGY_ID = re.compile(r"(CL|UO|UBERON|NCBITaxon|CHEBI|PR):\d+")
NUMBER = re.compile(r"-?\d+(\.\d+)?")


def places(data, path=()):
    """Every (path, value) below the top."""
    members = data.items() if isinstance(data, dict) else enumerate(data)
    for key, value in members:
        yield (*path, key), value
        if isinstance(value, dict | list):
            yield from places(value, (*path, key))


def edited(data, *edits):
    """A copy with each (path, value) set; a value of `...` deletes."""
    data = copy.deepcopy(data)
    for path, value in edits:
        holder = data
        for key in path[:-1]:
            holder = holder[key]
        if value is ...:
            del holder[path[-1]]
        else:
            holder[path[-1]] = value
    return data


def mapped(data, change, key=None):
    """A copy with `change(key, scalar)` in place of each scalar."""
    if isinstance(data, dict):
        return {k: mapped(v, change, k) for k, v in data.items()}
    if isinstance(data, list):
        return [mapped(v, change, key) for v in data]
    return change(key, data)


def shuffled(data, rng):
    if isinstance(data, dict):
        return {k: shuffled(data[k], rng) for k in rng.sample(list(data), len(data))}
    if isinstance(data, list):
        return [shuffled(v, rng) for v in rng.sample(data, len(data))]
    return data


def with_new_ids(data, rng):
    """Opaque, numbered or CURIE-like ids; sometimes a new one for every copy of an object."""
    form = rng.choice(["{:x}", "{}", "ex:{:07d}", "OBJ:{}"])
    per_copy = rng.random() < 0.3
    names = {}

    def rename(key, value):
        if key != "id" or ONTOLOGY_ID.fullmatch(value):
            return value
        if per_copy or value not in names:
            names[value] = form.format(rng.randrange(10**6, 10**7))
        return names[value]

    return mapped(data, rename)


def is_number(value):
    return not isinstance(value, bool) and bool(NUMBER.fullmatch(str(value)))


def respelt(data, rng):
    def respell(_, value):
        if not is_number(value):
            return value
        number = Decimal(str(value))
        padded = f"{number}0" if "." in str(number) else f"{number}.0"
        forms = [padded, f"{number:e}", f"{number:,}", float(number), str(number).replace("-", "−")]
        return rng.choice(forms)

    return mapped(data, respell)


def with_new_keys(data):
    if isinstance(data, dict):
        return {f"k{i}": with_new_keys(v) for i, v in enumerate(data.values())}
    return [with_new_keys(v) for v in data] if isinstance(data, list) else data


def other_digit(value, rng):
    text = str(value)
    at = rng.choice([m.start() for m in re.finditer(r"\d", text)])
    return text[:at] + rng.choice([d for d in "123456789" if d != text[at]]) + text[at + 1 :]


def changes_of_meaning(data, rng):
    """By kind, every single change as a list of edits."""
    every = list(places(data))
    values = dict(every)
    objects = [(p, v) for p, v in every if isinstance(v, dict) and v]
    members = [(p, v) for p, v in objects if isinstance(p[-1], int)]
    scalars = [(p, v) for p, v in every if isinstance(v, str | int | float)]
    stated = [(p, v) for p, v in scalars if p[-1] not in ("id", "name")]
    results = [(p, v) for p, v in stated if p[-1] == "value" and "has_exposure_condition" not in p]
    invented = {"id": "x:new", "name": "Something that gold lacks"}
    pairs = [(rng.choice(results), rng.choice(results)) for _ in range(400 if results else 0)]
    near = list(pairwise(results))
    return {
        "dropped": [[(p, ...)] for p, _ in objects],
        "duplicated": [[(p[:-1], [*values[p[:-1]], v])] for p, v in members],
        "invented": [
            [(p[:-1], [*values[p[:-1]], invented if "id" in v else v | {"value": 987.6}])]
            for p, v in members
        ],
        "digit": [[(p, other_digit(v, rng))] for p, v in stated if re.search(r"\d", str(v))],
        "sign": [[(p, str(-Decimal(str(v))))] for p, v in stated if is_number(v) and float(v)],
        "unit": [
            [(p, "kilogram")]
            for p, _ in scalars
            if p[-1] in ("unit", "currency") or p[-2:] == ("unit", "name")
        ],
        "ontology id": [
            [(p, other_digit(v, rng))] for p, v in scalars if ONTOLOGY_ID.fullmatch(str(v))
        ],
        "swapped": [[(p, w), (q, v)] for (p, v), (q, w) in near + pairs if float(v) != float(w)],
    }
