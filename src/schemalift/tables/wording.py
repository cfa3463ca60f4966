"""Names, lists and numbers as they read in a sentence or a short table."""

from collections import defaultdict
from collections.abc import Sequence

from schemalift.stats.estimate import Estimate
from schemalift.tables.rows import System

_MOST_NAMED = 4

CHECK_PHRASES = {
    "schema_valid": "of extractions are valid",
    "known_keys": "of keys are known to the schema",
    "grounded": "of numbers and names are found in the paper",
}
"""The checks that stand in for scores when there is no gold, as they read after a percentage."""


def metric_label(metric: str) -> str:
    """`measurement_f1` reads as `measurement F1`."""
    return " ".join("F1" if word == "f1" else word for word in metric.split("_"))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def name_systems(systems: Sequence[System]) -> str:
    """`X and Y at full_classes`. A long list is summed up."""
    if len(systems) > _MOST_NAMED:
        return _name_many(systems)
    if len({system.model for system in systems}) == 1:
        return f"{systems[0].model} at {listed([system.setting for system in systems])}"
    models = defaultdict(list)
    for system in systems:
        models[system.setting].append(system.model)
    *first, last = (f"{listed(names)} at {setting}" for setting, names in models.items())
    return f"{', '.join(first)}, and {last}" if first else last


def _name_many(systems: Sequence[System]) -> str:
    settings = defaultdict(list)
    for system in systems:
        settings[system.model].append(system.setting)
    if len(settings) > _MOST_NAMED:
        return f"{systems[0].label} and {len(systems) - 1} others"
    noun = "level" if all(system.setting == system.level for system in systems) else "setting"
    return listed(
        [
            f"{model} at {counted(len(each), noun) if each[1:] else each[0]}"
            for model, each in settings.items()
        ]
    )


def interval(mean: Estimate) -> str:
    """For a score, which cannot leave 0 to 1 though a t interval can."""
    if mean.low is None or mean.high is None:
        return ""
    return f"{max(0.0, mean.low):.2f} to {min(1.0, mean.high):.2f}"


def dollars(amount: float | None) -> str:
    if amount is None:
        return ""
    if amount == 0:
        return "$0"
    if amount < 0.0001:
        return "<$0.0001"
    return f"${amount:,.2f}" if amount >= 1 else f"${amount:.4f}"
