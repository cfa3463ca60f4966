"""Levels: how much of the schema a prompt carries, as a set of named ingredients."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from schemalift.errors import InputError
from schemalift.record import Record
from schemalift.spelling import suggest
from schemalift.study.paths import RESERVED

INGREDIENTS = ("keys", "classes", "descriptions", "mappings", "examples", "slots", "enums")
# These are details of classes, so each of them brings the class names along.
_DETAILS = INGREDIENTS[2:]

DEFAULT_LEVELS = ("baseline", "class_names", "full_classes", "with_enums")
LEAVE_ONE_OUT = "leave_one_out"
"""In a list of levels, stands for with_enums and each `without_<ingredient>`."""

_SAFE_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}")


class Level(Record):
    name: str
    ingredients: tuple[str, ...] = ()
    enforced: bool = False
    """The provider holds the reply to the JSON Schema."""
    placebo: bool = False
    """The context is unrelated text, as long as the ingredients would be."""
    base: str = ""
    """The level that this one varies, and is compared with."""


class LevelRecipe(Record):
    """A level of your own: some ingredients, or a change to another level."""

    base: str = ""
    """The level to start from, and to compare with."""
    ingredients: tuple[str, ...] = ()
    """What to add: keys, classes, descriptions, mappings, examples, slots or enums."""
    without: tuple[str, ...] = ()
    """What to leave out of `base`, which is with_enums unless you name another or ingredients."""
    enforced: bool | None = None
    """Have the provider hold the reply to the JSON Schema. By default, as in `base`."""
    placebo: bool | None = None
    """Send unrelated schema text of the same length instead. By default, as in `base`."""


LevelSpec: TypeAlias = LevelRecipe | tuple[str, ...]
"""A value under `define_levels:`. A bare list is a recipe of just those ingredients."""

_BUILT_IN: dict[str, LevelSpec] = {
    "baseline": (),
    "keys_only": ("keys",),
    "class_names": ("descriptions", "mappings", "examples"),
    "full_classes": ("descriptions", "mappings", "examples", "slots"),
    "with_enums": _DETAILS,
    "placebo": LevelRecipe(base="with_enums", placebo=True),
    "enforced": LevelRecipe(base="with_enums", enforced=True),
    **{f"without_{name}": LevelRecipe(without=(name,)) for name in _DETAILS},
}


def choose_levels(
    names: Iterable[str], defined: Mapping[str, LevelSpec] | None = None
) -> tuple[Level, ...]:
    """The named levels, least context first. Every definition is checked, used or not."""
    specs = {**_BUILT_IN, **_checked(defined or {})}
    levels = {name: _build(name, specs, ()) for name in specs}
    chosen: dict[str, Level] = {}
    for name in names:
        if name == LEAVE_ONE_OUT:
            group = ["with_enums", *(f"without_{ingredient}" for ingredient in _DETAILS)]
            chosen |= {member: levels[member] for member in group}
        elif name in levels:
            chosen[name] = levels[name]
        else:
            fix = suggest(name, [*levels, LEAVE_ONE_OUT])
            raise InputError("levels", f"there is no level '{name}'", fix)
    if not chosen:
        raise InputError("levels", "no level is chosen", suggest("", DEFAULT_LEVELS))
    return tuple(sorted(chosen.values(), key=_size))


def level_parents(levels: Sequence[Level]) -> dict[str, str]:
    """For each level, the one it is contrasted with: its base, else the richest one below it."""
    names = {level.name for level in levels}
    ladder = [level for level in levels if level.base not in names and not level.placebo]
    parents = {}
    for level in levels:
        below = [other for other in ladder if _offers(other) < _offers(level)]
        if level.base in names:
            parents[level.name] = level.base
        elif below:
            # Levels of your own do not come between the rungs of the default ladder.
            rungs = [other for other in below if other.name in DEFAULT_LEVELS]
            keep_to_rungs = level.name in DEFAULT_LEVELS and rungs
            parents[level.name] = max(rungs if keep_to_rungs else below, key=_size).name
    return parents


def _offers(level: Level) -> set[str]:
    if level.placebo:
        return {"placebo"}
    offers = set(level.ingredients)
    if "slots" in offers:
        offers.add("keys")
    return offers | {"enforced"} if level.enforced else offers


def _size(level: Level) -> tuple[bool, bool, bool, int, bool, bool, str]:
    """Slots far outweigh the other ingredients, so they come first in the order."""
    has = level.ingredients
    weight = ("slots" in has, "descriptions" in has, "classes" in has, len(has))
    return (*weight, level.enforced, level.placebo, level.name)


def _checked(defined: Mapping[str, LevelSpec]) -> Mapping[str, LevelSpec]:
    # Lower case, because some file systems take `Mine` and `mine` for one folder.
    taken = {*_BUILT_IN, *RESERVED, LEAVE_ONE_OUT}
    for name in defined:
        if not _SAFE_NAME.fullmatch(name):
            fix = "It names a folder: use up to 64 letters, digits, `_` and `-`."
            raise InputError("define_levels", f"'{name}' cannot be the name of a level", fix)
        if name.lower() in taken and not (name in _BUILT_IN and name.startswith("without_")):
            raise InputError("define_levels", f"the name '{name}' is taken", "Choose another.")
        taken.add(name.lower())
    return defined


def _build(name: str, specs: Mapping[str, LevelSpec], inside: tuple[str, ...]) -> Level:
    spec, source = specs[name], f"define_levels.{name}"
    recipe = spec if isinstance(spec, LevelRecipe) else LevelRecipe(ingredients=spec)
    for ingredient in (*recipe.ingredients, *recipe.without):
        if ingredient not in INGREDIENTS:
            cause = f"there is no ingredient '{ingredient}'"
            raise InputError(source, cause, suggest(ingredient, INGREDIENTS))
    base = recipe.base or ("with_enums" if recipe.without and not recipe.ingredients else "")
    if base and base not in specs:
        raise InputError(source, f"its base '{base}' is not a level", suggest(base, specs))
    if base in (*inside, name):
        raise InputError(source, "it is its own base", "Start from another level.")
    start = _build(base, specs, (*inside, name)) if base else Level(name="")
    chosen = {*start.ingredients, *recipe.ingredients} - set(recipe.without)
    if chosen.intersection(_DETAILS):
        if "classes" in recipe.without:
            fix = f"Also leave out {', '.join(each for each in _DETAILS if each in chosen)}."
            raise InputError(source, "its other ingredients need `classes`", fix)
        chosen.add("classes")
    return Level(
        name=name,
        ingredients=tuple(each for each in INGREDIENTS if each in chosen),
        enforced=start.enforced if recipe.enforced is None else recipe.enforced,
        placebo=start.placebo if recipe.placebo is None else recipe.placebo,
        base=base,
    )
