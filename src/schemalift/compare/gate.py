"""Paired differences between two runs, and which of them are regressions."""

from collections.abc import Mapping
from typing import NamedTuple

from schemalift.compare.records import Difference
from schemalift.stats.multiple import holm, is_settled
from schemalift.stats.paired import differences, paired
from schemalift.stats.sign import sign_p
from schemalift.tables.contrasts import paired_by_split
from schemalift.tables.records import Run
from schemalift.tables.scores import ByPaper


class Sides(NamedTuple):
    before: ByPaper
    after: ByPaper


def judge(run: Run, metric: str, family: Mapping[str, Sides]) -> list[Difference]:
    """One difference for each system of a family, within which Holm's correction applies."""
    tests = {
        name: test for name, each in family.items() if (test := paired(each.after, each.before))
    }
    signs = {name: sign_p(test.wins, test.losses) for name, test in tests.items()}
    # A system in which no paper moved cannot raise an alarm, so it costs the others no power.
    moved = [name for name, test in tests.items() if test.wins or test.losses]
    by_size = dict(zip(moved, holm([tests[name].p for name in moved]), strict=True))
    by_count = dict(zip(moved, holm([signs[name] for name in moved]), strict=True))
    found = []
    for name, test in tests.items():
        before, after = family[name]
        settled = is_settled(by_size.get(name))
        # One large gain can hide many small losses from the t test, but not from a count.
        outnumbered = is_settled(by_count.get(name)) and test.losses > test.wins
        found.append(
            Difference(
                system=name,
                metric=metric,
                test=test,
                p_sign=signs[name],
                regression=test.difference < 0 if settled else outnumbered,
                improvement=settled and test.difference > 0,
                harmed=tuple(paper for paper, gap in differences(after, before).items() if gap < 0),
                by_split=paired_by_split(run, after, before),
            )
        )
    return found
