"""What changed in the inputs between two runs."""

import difflib
import re
from collections.abc import Iterable

from schemalift.compare.records import InputChange
from schemalift.tables.records import Run

_DIGEST = re.compile(r"[0-9a-f]{16,}")


def changed_inputs(before: Run, after: Run) -> tuple[InputChange, ...]:
    old, new = _inputs(before), _inputs(after)
    # A paper brings its gold along: that is one change, not two.
    own_gold = {f"gold/{paper}" for paper in before.papers.keys() ^ after.papers.keys()}
    changes = []
    for name in sorted((old.keys() | new.keys()) - own_gold):
        if name not in old or name not in new:
            changes.append(InputChange(name=name, change="added" if name in new else "removed"))
        elif old[name] != new[name]:
            diff = _diff(old[name], new[name])
            changes.append(InputChange(name=name, change="changed", diff=diff))
    return tuple(changes)


def kinds_changed(changes: Iterable[InputChange]) -> list[str]:
    """`gold/a` and `gold/b` are one thing."""
    return sorted({change.name.partition("/")[0] for change in changes})


def _inputs(run: Run) -> dict[str, str]:
    return run.inputs | {
        "scoring/signature": run.signature,
        "scoring/primary_metric": run.primary_metric,
    }


def _diff(old: str, new: str) -> str:
    if _DIGEST.fullmatch(old) or _DIGEST.fullmatch(new):
        return ""
    lines = difflib.unified_diff(old.splitlines(), new.splitlines(), lineterm="", n=2)
    return "\n".join(list(lines)[2:])
