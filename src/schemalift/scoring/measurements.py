"""Measurement F1: a result counts with its value and unit, under the right assay and condition."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from schemalift.scoring import text as texts
from schemalift.scoring.align import Alignment, Match
from schemalift.scoring.assignment import assign
from schemalift.scoring.compare import UNIT_ID_DIFFERS, Comparer
from schemalift.scoring.lookup import ValueIndex
from schemalift.scoring.offers import Offer, StrayOffers, unpaired_offers
from schemalift.scoring.records import Counts, Gold
from schemalift.scoring.results import Result, cues, result_cues, singles_out
from schemalift.scoring.tree import Entry, Tree
from schemalift.scoring.verdicts import Line


@dataclass
class Measurements:
    results: Sequence[Result]
    comparer: Comparer
    reference: Gold

    def count(self, lines: Sequence[Line], found: Tree, alignment: Alignment) -> Counts:
        """Also adds to a line's reason where its verdict does not show how it was counted."""
        by_fact = {line.gold.identity: line for line in lines if line.gold}
        judged = [(result, by_fact[result.entry.identity]) for result in self.results]
        judged = [(result, line) for result, line in judged if line.verdict != "unjudged"]
        settled = [(result, line) for result, line in judged if _is_settled(line)]
        matches = {match.gold: match for match in alignment.matches}
        overruled = {fact for fact, line in by_fact.items() if line.overruled}
        held = sum(self._holds(result, line, matches, overruled) for result, line in settled)
        stated = sum(line.verdict == "correct" or bool(line.found) for _, line in settled)
        # An extra that a person has overruled as correct is a result that gold forgot.
        accepted = sum(
            not line.gold and line.verdict == "correct" and line.entry.role == "result"
            for line in lines
        )
        rest = self._count_offers(
            [pair for pair in judged if not _is_settled(pair[1])], lines, found
        )
        return rest + Counts(
            correct=held + accepted, extracted=stated + accepted, gold=len(settled) + accepted
        )

    def _count_offers(
        self, results: Sequence[tuple[Result, Line]], lines: Sequence[Line], found: Tree
    ) -> Counts:
        """The results that the alignment left open, against the numbers that it left over."""
        wanted = [result.entry.value for result in self.results if result.entry.value]
        covers_all = self.reference.complete and not self.reference.scope
        strays = StrayOffers(wanted, self.comparer, judged=covers_all)
        offers = [*unpaired_offers(lines), *strays.find(found, lines)]
        credited = self._credit(results, offers)
        extracted = sum(offer.judged or i in credited for i, offer in enumerate(offers))
        return Counts(correct=len(credited), extracted=extracted, gold=len(results))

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
        is_bare = bool(result.context) and not any(fact in matches for fact in result.context)
        if len(stated) == len(conditions) and not is_bare:
            return True
        if singles_out([result_cues(line.found)], result, self.results):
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

    def _credit(self, results: Sequence[tuple[Result, Line]], offers: Sequence[Offer]) -> set[int]:
        """The offers that state a result which the alignment left open, one to one."""
        if not (results and offers):
            return set()
        index = ValueIndex((offer.value for offer in offers), self.comparer)
        fits = [[0.0] * len(offers) for _ in results]
        for row, (result, _) in zip(fits, results, strict=True):
            assert result.entry.value
            for column in index.find(result.entry.value, result.entry.rule):
                row[column] = float(singles_out(offers[column].rings, result, self.results))
        pairs = assign(fits)
        for i, j in pairs:
            results[i][1].reason = f"counts as a measurement: stated at {offers[j].path}"
        return {j for _, j in pairs}


def _is_settled(line: Line) -> bool:
    return line.overruled or line.verdict in ("correct", "wrong_value")
