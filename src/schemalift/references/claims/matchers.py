"""The match rules for claims. Each weighs every pair; the scorer then pairs one to one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Literal

import numpy as np

from schemalift.references.claims import similarity
from schemalift.references.claims.embedding import cosines
from schemalift.references.claims.judge import judge_claims
from schemalift.references.claims.overrules import MatchOverrule
from schemalift.references.claims.similarity import LEXICAL, OFFLINE, Matrix
from schemalift.references.kinds import ClaimSettings, MatcherName
from schemalift.references.reference import Ask
from schemalift.references.wording import plain, shared_wording

Grade = Literal["exact", "partial"]

_EXACT_WORDING = 0.85
# The same sentence outweighs two other pairs, so that no assignment gives it up for them.
_MOST_FOR_OTHER_WORDS = 0.45
_JUDGED = {"exact": 0.9, "partial": 0.4}


@dataclass
class Weighing:
    """One matcher's view of every pair, by the places of the reference and extracted claims."""

    matcher: str
    reference: Sequence[str]
    extracted: Sequence[str]
    weights: Matrix
    grades: dict[tuple[int, int], Grade] = field(default_factory=dict)
    forced: set[tuple[int, int]] = field(default_factory=set)

    def grade(self, row: int, column: int) -> Grade:
        """A judge's or a person's grade, else by how much wording the two share."""
        is_close = shared_wording(self.reference[row], self.extracted[column]) >= _EXACT_WORDING
        return self.grades.get((row, column), "exact" if is_close else "partial")

    def overrule(self, row: int, overrule: MatchOverrule) -> bool:
        """False when no extracted claim is the one that it speaks of."""
        columns = overrule.columns(self.extracted)
        if overrule.match == "none":
            self.weights[row, columns] = 0.0
        elif columns:
            taken = {column for _, column in self.forced}
            column = min(columns, key=taken.__contains__)
            self.weights[row, :] = self.weights[:, column] = 0.0
            self.weights[row, column] = 1.0
            self.grades[row, column] = overrule.match
            self.forced.add((row, column))
        return bool(columns)


def weigh(
    name: MatcherName,
    reference: Sequence[str],
    extracted: Sequence[str],
    settings: ClaimSettings,
    ask: Ask,
) -> Weighing:
    """A matcher sees only the claims' sentences: roles and panels are what it helps to measure."""
    blank = np.zeros((len(reference), len(extracted)))
    weighing = Weighing(describe(name, settings), reference, extracted, blank)
    if reference and any(extracted):
        _RULES[name](weighing, settings, ask)
    weighing.weights *= _MOST_FOR_OTHER_WORDS
    weighing.weights[:, [not text for text in extracted]] = 0.0
    rows, columns = (enumerate(map(plain, side)) for side in (reference, extracted))
    for (row, ours), (column, theirs) in product(rows, columns):
        if ours and ours == theirs:
            weighing.weights[row, column] = 1.0
            weighing.grades[row, column] = "exact"
    return weighing


def describe(name: MatcherName, settings: ClaimSettings) -> str:
    model = {"offline": settings.embedding_model, "judge": settings.judge}.get(name)
    return f"{name} ({model})" if model else name


def _by_words(weighing: Weighing, _settings: ClaimSettings, _ask: Ask) -> None:
    texts = weighing.reference, weighing.extracted
    margins = similarity.margins(*texts, LEXICAL, None)
    weighing.weights = similarity.accept(*texts, margins, LEXICAL.threshold)


def _by_embedding(weighing: Weighing, settings: ClaimSettings, _ask: Ask) -> None:
    texts = weighing.reference, weighing.extracted
    margins = similarity.margins(*texts, OFFLINE, cosines(settings.embedding_model, *texts))
    weighing.weights = similarity.accept(*texts, margins, OFFLINE.threshold)


def _by_judge(weighing: Weighing, settings: ClaimSettings, ask: Ask) -> None:
    """Claims on which the judge gives no usable ruling keep their lexical weights."""
    _by_words(weighing, settings, ask)
    settled = {"", *map(plain, weighing.reference)}
    asked = {text: None for text in weighing.extracted if plain(text) not in settled}
    rulings = judge_claims(ask, settings.judge, weighing.reference, list(asked))
    for column, text in enumerate(weighing.extracted):
        if ruling := rulings.get(text):
            weighing.weights[:, column] = 0.0
            if ruling.reference is not None and ruling.grade != "none":
                weighing.weights[ruling.reference, column] = _JUDGED[ruling.grade]
                weighing.grades[ruling.reference, column] = ruling.grade
    if unruled := len(asked) - len(rulings):
        weighing.matcher += f", and lexical for {unruled} of {len(asked)} claims with no verdict"


_RULES: dict[MatcherName, Callable[[Weighing, ClaimSettings, Ask], None]] = {
    "lexical": _by_words,
    "offline": _by_embedding,
    "judge": _by_judge,
}
