"""The offline and lexical matchers: how likely it is that two claims are one.

Different claims of one paper share its vocabulary, so no fixed similarity tells them apart. A
pair must instead stand out from the other reference claims that resemble the extracted one.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from schemalift.references.contradiction import contradicts
from schemalift.references.wording import content

Matrix: TypeAlias = NDArray[np.float64]
"""Reference claims by extracted claims."""


class Recipe(NamedTuple):
    embedding_share: float
    threshold: float
    """Set with benchmarks/claim_matching.py, to pair under a tenth of claims with no partner."""


OFFLINE = Recipe(embedding_share=0.25, threshold=0.34)
LEXICAL = Recipe(embedding_share=0.0, threshold=0.32)

_OPENING_SHARE = 1 / 3
_OPENING_WORDS = 8
_MOOD_PENALTY = 0.15
_RIVALS = 3
_RIVAL_SHARE = 0.5
_UNSEEN_RIVAL = 0.2
"""Stands in for the rivals that a paper with very few claims lacks."""

_FORECAST = re.compile(r"^if\b|\b(?:should|would|will|predicts? that|hypothesis predicts)\b", re.I)
_SENTENCE_END = re.compile(r"(?<=[a-z)]{2})\.\s+(?=[A-Z])")


def margins(
    reference: Sequence[str], extracted: Sequence[str], recipe: Recipe, cosines: Matrix | None
) -> Matrix:
    """Each pair's likeness, less a share of the likeness of its closest rivals."""
    likeness = _wording(reference, extracted)
    if cosines is not None:
        likeness += recipe.embedding_share * (cosines - likeness)
    # A prediction and the result that bears it out use the same words, and are two claims.
    likeness -= _MOOD_PENALTY * np.not_equal.outer(_forecasts(reference), _forecasts(extracted))
    unseen = np.full((max(0, _RIVALS + 1 - len(reference)), len(extracted)), _UNSEEN_RIVAL)
    best = -np.sort(-np.vstack([likeness, unseen]), axis=0)[: _RIVALS + 1]
    rivals = (best.sum(axis=0) - np.maximum(likeness, best[-1])) / _RIVALS
    return np.asarray(likeness - _RIVAL_SHARE * rivals)


def accept(
    reference: Sequence[str], extracted: Sequence[str], margin: Matrix, threshold: float
) -> Matrix:
    """Weights for the scorer: the margin where it is wide enough and nothing clashes, else 0."""
    weights = np.where(margin >= threshold, np.minimum(margin, 1.0), 0.0)
    for row, column in np.argwhere(weights):
        if contradicts(reference[row], extracted[column]):
            weights[row, column] = 0.0
    return weights


def _wording(reference: Sequence[str], extracted: Sequence[str]) -> Matrix:
    """How much of the extracted claim the reference holds, and how much of the reference's
    opening, where its main point stands, the extracted claim holds. Rare words count more."""
    texts = list(dict.fromkeys((*reference, *extracted)))
    words = {text: list(dict.fromkeys(content(text))) for text in texts}
    seen_in = Counter(word for text in texts for word in words[text])
    column = {word: place for place, word in enumerate(seen_in)}
    rarity = np.array([math.log((len(texts) + 1) / count) for count in seen_in.values()])

    def earliness(side: Sequence[str]) -> Matrix:
        table = np.zeros((len(side), len(column)))
        for row, text in enumerate(side):
            for place, word in enumerate(words[text]):
                table[row, column[word]] = 1 / (1 + place / _OPENING_WORDS)
        return table

    early, present = earliness(reference), earliness(extracted) > 0
    held = (early > 0) @ _shares(present * rarity).T
    opening = _shares(early * rarity) @ present.T
    return np.asarray((1 - _OPENING_SHARE) * held + _OPENING_SHARE * opening)


def _shares(weights: Matrix) -> Matrix:
    return np.asarray(weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-12))


def _forecasts(texts: Sequence[str]) -> list[bool]:
    return [bool(_FORECAST.search(_SENTENCE_END.split(text)[0])) for text in texts]
