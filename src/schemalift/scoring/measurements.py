"""Measurement F1: a result counts with its value and unit, under the right assay and condition."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from schemalift.record import Data
from schemalift.scoring import loose, roles
from schemalift.scoring import text as texts
from schemalift.scoring.align import Alignment, Match
from schemalift.scoring.assignment import assign
from schemalift.scoring.compare import UNIT_ID_DIFFERS, Comparer
from schemalift.scoring.lookup import ValueIndex
from schemalift.scoring.records import Counts, Gold
from schemalift.scoring.results import Cues, Result, cues, result_cues, singles_out
from schemalift.scoring.tree import Entry, Stray, Tree
from schemalift.scoring.units import Unit, convert
from schemalift.scoring.values import Value, as_text
from schemalift.scoring.verdicts import Line

_LONGEST_CUE = 160


class Claim(NamedTuple):
    """A number that an extraction offers as a result, with no fact of gold paired with it."""

    value: Value
    path: str
    cues: Cues
    judged: bool


@dataclass
class Measurements:
    results: Sequence[Result]
    comparer: Comparer
    reference: Gold

    def count(self, lines: Sequence[Line], found: Tree, alignment: Alignment) -> Counts:
        """Also adds to a line's reason where its verdict does not show how it was counted."""
        by_fact = {line.gold.identity: line for line in lines if line.gold}
        matches = {match.gold: match for match in alignment.matches}
        overruled = {line.gold.identity for line in lines if line.gold and line.overruled}
        correct = extracted = gold = 0
        open_results = []
        for result in self.results:
            line = by_fact[result.entry.identity]
            gold += line.verdict != "unjudged"
            if line.verdict in ("correct", "wrong_value") or line.overruled:
                extracted += line.verdict == "correct" or bool(
                    line.found and line.verdict != "unjudged"
                )
                correct += self._holds(result, line, matches, overruled)
            else:
                open_results.append((result, line))
        accepted = sum(
            not line.gold and line.verdict == "correct" and line.entry.role == "result"
            for line in lines
        )
        claims = [*_unpaired_claims(lines), *self._stray_claims(found, lines)]
        credited = self._credit(open_results, claims)
        extracted += sum(claim.judged or i in credited for i, claim in enumerate(claims))
        return Counts(
            correct=correct + len(credited) + accepted,
            extracted=extracted + accepted,
            gold=gold + accepted,
        )

    def _holds(
        self, result: Result, line: Line, matches: dict[Entry, Match], overruled: set[str]
    ) -> bool:
        if line.overruled:
            return line.verdict == "correct"
        if line.reason not in ("", UNIT_ID_DIFFERS):
            return False
        conditions = [fact for fact in result.conditions if fact.identity not in overruled]
        stated = [matches[fact] for fact in conditions if fact in matches]
        if wrong := next(filter(self._contradicts, stated), None):
            line.reason = f"no measurement: {wrong.gold.slot} should be {wrong.gold.shown}"
            return False
        assert line.found
        if len(stated) == len(conditions) or singles_out(
            result_cues(line.found), result, self.results
        ):
            return True
        line.reason = "no measurement: its condition is not stated"
        return False

    def _contradicts(self, match: Match) -> bool:
        """Another condition, and not merely the same one under another name or identifier."""
        gold, found = match.gold.leaf, match.found.leaf
        if match.difference in ("", UNIT_ID_DIFFERS) or not (gold and found):
            return match.difference not in ("", UNIT_ID_DIFFERS)
        if gold.kind not in ("text", "term") or not (gold.text and found.text):
            return True
        ours, theirs = cues([texts.words(gold.text)]), cues([texts.words(found.text)])
        # `control` may stand for `vehicle control`, but not `MUC5AC` for `MUC5B`.
        if not (ours <= theirs or theirs <= ours) or texts.negated(gold.text, found.text):
            return True
        return any(
            fact.slot == match.gold.slot
            and fact.leaf
            and not self.comparer.difference(replace(fact.leaf, curie=""), found)
            and fact.leaf.key != gold.key
            for result in self.results
            for fact in result.conditions
        )

    def _stray_claims(self, found: Tree, lines: Sequence[Line]) -> Iterator[Claim]:
        if not found.strays:
            return
        units = {r.entry.value.unit for r in self.results if r.entry.value and r.entry.value.unit}
        settled = {line.found.path for line in lines if line.found and line.verdict == "correct"}
        offered = [
            (scalar, value)
            for stray in found.strays
            for scalar in _scalars(stray)
            if not {scalar.path, scalar.path.rpartition(".")[0]} & settled
            and (value := self._offered(scalar, units))
        ]
        holding = {id(holder) for scalar, _ in offered for holder in scalar.holders}
        judged = self.reference.complete and not self.reference.scope
        for scalar, value in offered:
            yield Claim(value, scalar.path, _stray_cues(scalar, holding), judged)

    def _offered(self, scalar: loose.Scalar, units: Collection[Unit]) -> Value | None:
        """A number that could be one of gold's results, going by its unit."""
        values = list(loose.quantities(scalar, units))[:1]
        values = values or list(loose.in_sentence(scalar.text, units))
        values = [v for v in values if v.unit and any(_converts(v.unit, unit) for unit in units)]
        if len(values) != 1:
            return None
        key = scalar.keys[-1]
        aside = roles.is_incidental(key) or roles.may_name_condition(key)
        # Under a key such as `sd` or `dose`, a number is offered only if it is a result of gold.
        wanted = (result.entry.value for result in self.results)
        if aside and all(not v or self.comparer.difference(v, values[0]) for v in wanted):
            return None
        return None if roles.is_spread(key) else values[0]

    def _credit(self, results: Sequence[tuple[Result, Line]], claims: Sequence[Claim]) -> set[int]:
        """The claims that state a result which the alignment left open, one to one."""
        if not (results and claims):
            return set()
        index = ValueIndex((claim.value for claim in claims), self.comparer)
        fits = [[0.0] * len(claims) for _ in results]
        for row, (result, _) in zip(fits, results, strict=True):
            assert result.entry.value
            for column in index.find(result.entry.value, result.entry.rule):
                row[column] = float(singles_out(claims[column].cues, result, self.results))
        pairs = assign(fits)
        for i, j in pairs:
            results[i][1].reason = f"counts as a measurement: stated at {claims[j].path}"
        return {j for _, j in pairs}


def _converts(source: Unit, target: Unit) -> bool:
    return convert(1.0, source, target) is not None


def _unpaired_claims(lines: Sequence[Line]) -> Iterator[Claim]:
    for line in lines:
        entry = line.found
        if entry and entry.value and entry.role == "result":
            unpaired = line.verdict in ("extra", "unjudged", "wrong_place")
            if unpaired and not (line.overruled and line.gold):
                yield Claim(entry.value, entry.path, result_cues(entry), line.verdict != "unjudged")


def _scalars(stray: Stray) -> Iterator[loose.Scalar]:
    nodes = list(stray.owner.lineage())[::-1]
    keys = (*(node.above.slot for node in nodes if node.above), stray.key)
    return loose.scalars(stray.raw, stray.path, keys, tuple(node.raw for node in nodes))


def _stray_cues(scalar: loose.Scalar, holding: Collection[int]) -> Cues:
    """The keys above a number, and what stands beside it below the top of the extraction."""
    phrases = [texts.name_words(key) for key in scalar.keys]
    beside = [text for holder in scalar.holders[1:] for text in _labels(holder, holding)]
    for text in (scalar.text, *beside):
        phrases.append(texts.words(texts.before_comparison(text)))
    return cues(phrases)


def _labels(raw: Data, holding: Collection[int]) -> Iterator[str]:
    """Short values that label a number, leaving out the mappings that hold other numbers."""
    if isinstance(raw, dict):
        for key, inner in raw.items():
            if not roles.is_incidental(str(key)) and id(inner) not in holding:
                yield from _labels(inner, holding)
    elif isinstance(raw, list):
        for inner in raw:
            if id(inner) not in holding and isinstance(inner, dict):
                yield from _labels(inner, holding)
    elif len(text := as_text(raw)) <= _LONGEST_CUE:
        yield text
