"""Faults in gold: reported before any call, and scored all the same."""

import csv
import logging
from collections import Counter, defaultdict
from collections.abc import Iterator

from schemalift.steps.context import checker_of
from schemalift.steps.failures import explained
from schemalift.steps.reading import Unreadable
from schemalift.steps.text import try_document
from schemalift.study import paths
from schemalift.study.study import Study
from schemalift.tables.tsv import write_tsv

_COLUMNS = ("paper", "kind", "path", "message")
_MOST_NAMED = 10

_log = logging.getLogger("schemalift")


@explained
def check_gold(study: Study) -> None:
    write_tsv(study.paths.of(paths.GOLD_CHECKS), _COLUMNS, list(gold_faults(study)))
    for note in (*study.notes, *gold_notes(study)):
        _log.warning(note)


def gold_faults(study: Study) -> Iterator[tuple[str, str, str, str]]:
    for paper, gold in study.gold.items():
        document = try_document(study, paper, study.paths.default_text)
        pages = () if isinstance(document, Unreadable) else document.pages
        for problem in checker_of(study).check(gold.data, pages).problems:
            yield paper, problem.kind, problem.path, problem.message


def gold_notes(study: Study) -> Iterator[str]:
    path = study.paths.of(paths.GOLD_CHECKS)
    if not path.exists():
        return
    by_paper: dict[str, Counter[str]] = defaultdict(Counter)
    with path.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            by_paper[row["paper"]][row["kind"].replace("_", " ")] += 1
    for paper, kinds in list(by_paper.items())[:_MOST_NAMED]:
        found = ", ".join(f"{kind} ({count})" for kind, count in kinds.most_common())
        yield f"Gold of {paper} has faults, and is scored as it is: {found}. See {path.name}."
    if len(by_paper) > _MOST_NAMED:
        yield f"So has the gold of {len(by_paper) - _MOST_NAMED} more papers."
