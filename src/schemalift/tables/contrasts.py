"""Paired contrasts: which systems are compared, and which comparisons are corrected together."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from schemalift.errors import InputError
from schemalift.spelling import suggest
from schemalift.stats.estimate import ALPHA
from schemalift.stats.multiple import holm, is_settled
from schemalift.stats.paired import Paired, paired
from schemalift.stats.power import papers_needed
from schemalift.tables.records import Run
from schemalift.tables.rows import AXES, Axis, Contrast, System
from schemalift.tables.scores import ByPaper, by_split
from schemalift.tables.settings import NamedContrast, StatisticsSettings

BASELINE_LEVEL = "baseline"
NAMED_FAMILY = "named in config"


class Comparison(NamedTuple):
    axis: Axis
    a: System
    b: System


def families(
    run: Run, systems: Sequence[System], settings: StatisticsSettings
) -> dict[str, list[Comparison]]:
    """The comparisons to make, by the family within which they are corrected."""
    named = list(
        dict.fromkeys(
            pair for wanted in settings.contrasts for pair in named_pairs(wanted, systems)
        )
    )
    taken = {frozenset((pair.a, pair.b)) for pair in named}
    found = {NAMED_FAMILY: named} if named else {}
    for axis in ("level", "model", "prompt", "text"):
        for line in _lines(axis, systems):
            pairs = _level_pairs(run, line) if axis == "level" else _all_pairs(axis, line)
            if pairs := [pair for pair in pairs if frozenset((pair.a, pair.b)) not in taken]:
                found[_family_name(axis, line[0])] = pairs
    return found


def contrast_family(
    run: Run, metric: str, name: str, pairs: Sequence[Comparison], scores: Mapping[System, ByPaper]
) -> list[Contrast]:
    """One family's contrasts on one metric. Systems that share no scored paper give none."""
    tests = {pair: test for pair in pairs if (test := paired(scores[pair.a], scores[pair.b]))}
    adjusted = holm([test.p for test in tests.values()])
    return [
        Contrast(
            metric=metric,
            axis=pair.axis,
            a=pair.a,
            b=pair.b,
            test=test,
            family=name,
            p_holm=p_holm,
            settled=is_settled(p_holm),
            papers_needed=None if is_settled(p_holm) else papers_needed(test, ALPHA / len(tests)),
            gain_per_1k_tokens=gain_per_1k_tokens(run, pair.a.level, pair.b.level, test),
            by_split=paired_by_split(run, scores[pair.a], scores[pair.b]),
            same_prompt=pair.axis == "level" and same_prompt(run, pair.a.level, pair.b.level),
        )
        for (pair, test), p_holm in zip(tests.items(), adjusted, strict=True)
    ]


def paired_by_split(run: Run, a: ByPaper, b: ByPaper) -> dict[str, Paired]:
    return {split: test for split, part in by_split(run, a).items() if (test := paired(part, b))}


def only_tuning_gains(tests: Mapping[str, Paired]) -> bool:
    """The sign of a prompt fitted to the papers that it was written with."""
    if not {"tuning", "held_out"} <= tests.keys():
        return False
    return tests["tuning"].difference > 0 >= tests["held_out"].difference


def gain_per_1k_tokens(run: Run, level: str, below: str, test: Paired | None) -> float | None:
    tokens = {BASELINE_LEVEL: 0, **run.context_tokens}
    if test is None or level not in tokens or below not in tokens:
        return None
    # A placebo is made as long as its level: a few tokens either way would blow the ratio up.
    added = tokens[level] - tokens[below]
    if abs(added) <= 0.02 * max(tokens[level], tokens[below]):
        return None
    return 1000 * test.difference / added


def same_prompt(run: Run, a: str, b: str) -> bool:
    return any(a in group and b in group for group in run.same_prompt)


def check_contrasts(settings: StatisticsSettings, known: Mapping[Axis, Collection[str]]) -> None:
    """Refuse a named contrast that misspells a value of one of the axes in `known`."""
    for wanted in settings.contrasts:
        for axis, values in known.items():
            choice = getattr(wanted, axis) or ()
            for name in (choice,) if isinstance(choice, str) else choice:
                if name not in values:
                    cause = f"the study has no {axis} '{name}'"
                    raise InputError("statistics.contrasts", cause, suggest(name, values))


def _lines(axis: Axis, systems: Sequence[System]) -> list[list[System]]:
    """Groups of systems that differ along one axis only."""
    lines = defaultdict(list)
    for system in systems:
        lines[system._replace(**{axis: ""})].append(system)
    return list(lines.values())


def _all_pairs(axis: Axis, line: Sequence[System]) -> list[Comparison]:
    return [Comparison(axis, later, earlier) for earlier, later in combinations(line, 2)]


def _level_pairs(run: Run, line: Sequence[System]) -> list[Comparison]:
    at = {system.level: system for system in line}
    return [
        Comparison("level", system, at[below])
        for level, system in at.items()
        for below in dict.fromkeys((run.level_parents.get(level, ""), BASELINE_LEVEL))
        if below in at and below != level
    ]


def named_pairs(wanted: NamedContrast, systems: Sequence[System]) -> Iterator[Comparison]:
    first, second = getattr(wanted, wanted.axis)
    fixed = {axis: value for axis in AXES if isinstance(value := getattr(wanted, axis), str)}
    for a in systems:
        b = a._replace(**{wanted.axis: second})
        held = all(getattr(a, axis) == value for axis, value in fixed.items())
        if held and getattr(a, wanted.axis) == first and b in systems:
            yield Comparison(wanted.axis, a, b)


def _family_name(axis: Axis, system: System) -> str:
    plain = System("", "")
    fixed = [
        f"{other}={getattr(system, other)}"
        for other in AXES
        if other != axis and getattr(system, other) != getattr(plain, other)
    ]
    return f"{axis} at {', '.join(fixed)}"
