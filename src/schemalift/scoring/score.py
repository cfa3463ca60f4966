"""Scoring one extraction against its paper's gold."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from schemalift.papers.document import Page
from schemalift.record import Data
from schemalift.schema.model import Schema
from schemalift.scoring import recall, verdicts
from schemalift.scoring.align import Aligner, Matcher
from schemalift.scoring.measurements import Measurements
from schemalift.scoring.passages import PaperIndex, index_paper
from schemalift.scoring.reading import Keyed, Rules, prepare, read_tree, same
from schemalift.scoring.records import Counts, Fact, Gold, Pair, Score
from schemalift.scoring.results import Result, find_results
from schemalift.scoring.settings import DEFAULTS, Overrule, ScoringSettings
from schemalift.scoring.tree import Entry, Tree
from schemalift.scoring.verdicts import Line

NOT_IN_SCHEMA = "(not in schema)"
"""The one class and slot under which keys that the schema lacks are counted."""
ABSENT = "(none)"
_NO_LABELS: Mapping[str, str] = {}


@dataclass(frozen=True)
class _Analysis:
    """What is worked out once for a paper's gold, and only read after that."""

    tree: Tree
    results: tuple[Result, ...]
    values: dict[str, Entry]


def score(
    gold: Gold,
    extraction: Data,
    schema: Schema,
    settings: ScoringSettings = DEFAULTS,
    *,
    pages: Sequence[Page] = (),
    overrules: Sequence[Overrule] = (),
    ontology_labels: Mapping[str, str] = {},
    matchers: Mapping[str, Matcher] = {},
) -> Score:
    """With `pages`, facts get their passage and recall is split by source. No score changes."""
    rules = prepare(schema, settings)
    ours = _analyse(gold, rules, ontology_labels, tuple(matchers))
    found = read_tree(extraction, rules, ours.tree.conventions, ontology_labels, matchers)
    alignment = Aligner(rules.comparer, ontology_labels, matchers).align(ours.tree, found)
    lines = verdicts.judge(ours.tree, found, alignment, gold, rules.comparer)
    verdicts.overrule(lines, overrules)
    measurements = Counts()
    if ours.results:
        measurements = Measurements(ours.results, rules.comparer, gold).count(
            lines, found, alignment
        )
    paper = index_paper(pages) if pages else None
    of_gold = [line for line in lines if line.gold]
    return Score(
        total=_count(lines),
        measurements=measurements,
        values=recall.count_values(ours.values, lines, found, extraction, rules),
        by_class=_count_by(lines, _class_name),
        by_slot=_count_by(lines, _slot_name),
        by_source=_count_by(of_gold, lambda entry: _source(entry, paper)) if paper else {},
        facts=tuple(_fact(line, paper) for line in lines),
        pairs=tuple(
            Pair(class_name=a.shape.name, gold_path=a.path, extracted_path=b.path)
            for a, b in alignment.objects[1:]
        ),
    )


def has_measurements(gold: Gold, schema: Schema, settings: ScoringSettings = DEFAULTS) -> bool:
    return bool(_analyse(gold, prepare(schema, settings), {}, ()).results)


def confusion(score: Score, schema: Schema) -> tuple[tuple[str, str, str, int], ...]:
    """(`Class.slot`, gold's value, the extracted value, count) for enum and boolean slots."""
    counts: Counter[tuple[str, str, str]] = Counter()
    for fact in score.facts:
        cls = schema.classes.get(fact.class_name)
        slot = cls.slots.get(fact.slot) if cls else None
        closed = slot and any(each.kind in ("enum", "boolean") for each in slot.ranges)
        if closed and fact.verdict != "unjudged":
            name, gold = f"{fact.class_name}.{fact.slot}", fact.gold or ABSENT
            if fact.verdict == "wrong_place":
                counts[name, gold, ABSENT] += 1
            else:
                right = fact.verdict == "correct" and fact.gold
                counts[name, gold, right or fact.extracted or ABSENT] += 1
    return tuple((*key, count) for key, count in sorted(counts.items()))


def _analyse(
    gold: Gold, rules: Rules, labels: Mapping[str, str], kept_whole: tuple[str, ...]
) -> _Analysis:
    data = Keyed(gold.data, repr(gold.data))
    return _analyse_once(data, rules, same(labels or _NO_LABELS), kept_whole)


@lru_cache(maxsize=128)
def _analyse_once(
    data: Keyed[Data], rules: Rules, labels: Keyed[Mapping[str, str]], kept_whole: tuple[str, ...]
) -> _Analysis:
    tree = read_tree(data.item, rules, None, labels.item, kept_whole)
    return _Analysis(tree, find_results(tree, rules.settings), recall.distinct_values(tree))


def _count(lines: Sequence[Line]) -> Counts:
    correct = extracted = gold = 0
    for line in lines:
        if line.verdict != "unjudged":
            right = line.verdict == "correct"
            correct += right
            extracted += right or (line.found is not None and line.verdict != "missed")
            gold += right or (line.gold is not None and line.verdict != "extra")
    return Counts(correct=correct, extracted=extracted, gold=gold)


def _count_by(lines: Sequence[Line], group_of: Callable[[Entry], str]) -> dict[str, Counts]:
    groups: dict[str, list[Line]] = defaultdict(list)
    for line in lines:
        if line.verdict == "wrong_place" and line.gold and line.found:
            groups[group_of(line.gold)].append(Line(line.gold, None, "missed"))
            groups[group_of(line.found)].append(Line(None, line.found, "extra"))
        elif line.verdict != "unjudged":
            groups[group_of(line.entry)].append(line)
    return {name: _count(groups[name]) for name in sorted(groups)}


def _class_name(entry: Entry) -> str:
    owner = next((node for node in entry.owner.lineage() if node.shape.name), None)
    return owner.shape.name if owner and entry.known else NOT_IN_SCHEMA


def _slot_name(entry: Entry) -> str:
    return f"{_class_name(entry)}.{entry.slot if entry.known else NOT_IN_SCHEMA}"


def _source(entry: Entry, paper: PaperIndex | None) -> str:
    value = entry.leaf
    if value and paper and paper.find(value):
        return "paper"
    if value and value.kind == "enum":
        return "schema"
    return "ontology" if value and value.curie else "none"


def _fact(line: Line, paper: PaperIndex | None) -> Fact:
    entry = line.entry
    passage = paper.find(entry.leaf) if paper and entry.leaf else None
    return Fact(
        class_name=_class_name(entry),
        slot=entry.slot,
        verdict=line.verdict,
        gold=line.gold.shown if line.gold else None,
        extracted=line.found.shown if line.found else None,
        gold_path=line.gold.path if line.gold else "",
        extracted_path=line.found.path if line.found else "",
        reason=line.reason,
        measurement=entry.role == "result",
        overruled=line.overruled,
        page=passage.page if passage else None,
        passage=passage.text if passage else "",
    )
