"""How often each claim matcher pairs rightly, and how often it pairs what has no partner.

    python benchmarks/claim_matching.py CORPUS

A claim file's `shortClaim` or `displayClaim` stands in for an extraction. In each trial a random
half of those claims is taken out of the reference. The last column chooses the threshold on all
papers but one, and measures on that one.
"""

import argparse
import random
from collections import Counter, defaultdict
from pathlib import Path

from schemalift.references.claims import similarity
from schemalift.references.claims.claim import Claim
from schemalift.references.claims.corpus import load_corpus
from schemalift.references.claims.embedding import cosines
from schemalift.references.claims.front_matter import read_markdown
from schemalift.references.claims.scoring import CLAIMS, score_claims
from schemalift.references.items import field
from schemalift.references.kinds import ClaimSettings
from schemalift.tables.text import format_table

WORDINGS = {
    "shortClaim, else displayClaim": ("shortClaim", "displayClaim"),
    "displayClaim": ("displayClaim",),
    "shortClaim": ("shortClaim",),
}
RECIPES = {"offline": similarity.OFFLINE, "lexical": similarity.LEXICAL}
THRESHOLDS = [step / 100 for step in range(24, 42, 2)]
MOST_FALSE = 0.10
"""The threshold is the lowest that stays under this share of false pairs."""


def trials(paper, keys, seeds):
    """(reference sentences, extracted sentences, each one's true partner or None)."""
    heads = [read_markdown(path)[0] for path in paper.files]
    reworded = {field(head, "claim"): field(head, *keys) for head in heads if field(head, *keys)}
    for seed in range(seeds if reworded else 0):
        chance = random.Random(f"{paper.name} {seed}")
        removed = chance.sample(sorted(reworded), (len(reworded) + seed % 2) // 2)
        reference = [claim.text for claim in paper.claims if claim.text not in removed]
        truth = [None if text in removed else reference.index(text) for text in reworded]
        yield reference, list(reworded.values()), truth


def count(result, truth):
    partners = {column: row for row, column in CLAIMS.pairs(result).items()}
    counts = Counter()
    for column, row in enumerate(truth):
        if row is None:
            counts.update(alone=1, false=column in partners)
        else:
            counts.update(partnered=1, right=partners.get(column) == row)
    return counts


def as_shipped(matcher, trial):
    *sides, truth = trial
    settings = ClaimSettings(folder="", matcher=matcher, compare_with=())
    return count(score_claims(*([Claim(text=t) for t in side] for side in sides), settings), truth)


def by_threshold(matcher, trial):
    *sides, truth = trial
    recipe, model = RECIPES[matcher], ClaimSettings(folder="").embedding_model
    embedded = cosines(model, *sides) if recipe.embedding_share else None
    weights = similarity.accept(*sides, similarity.margins(*sides, recipe, embedded), THRESHOLDS[0])
    items = [[{"claim": text} for text in side] for side in sides]
    return {
        threshold: count(CLAIMS.score(*items, (weights * (weights >= threshold)).tolist()), truth)
        for threshold in THRESHOLDS
    }


def choose(swept, papers):
    for threshold in THRESHOLDS:
        counts = sum((swept[paper][threshold] for paper in papers), Counter())
        if counts["false"] <= MOST_FALSE * counts["alone"]:
            return threshold
    return THRESHOLDS[-1]


def rates(counts):
    return f"{counts['right'] / counts['partnered']:.0%} / {counts['false'] / counts['alone']:.0%}"


def measure(matcher, corpus, seeds):
    shipped = defaultdict(Counter)
    swept = defaultdict(lambda: defaultdict(Counter))
    main = next(iter(WORDINGS))
    for paper in corpus.values():
        for wording, keys in WORDINGS.items():
            for trial in trials(paper, keys, seeds):
                shipped[wording] += as_shipped(matcher, trial)
                if wording == main:
                    for threshold, counts in by_threshold(matcher, trial).items():
                        swept[paper.name][threshold] += counts
    held_out = (swept[name][choose(swept, swept.keys() - {name})] for name in swept)
    return (
        matcher,
        f"{RECIPES[matcher].threshold} ({choose(swept, swept)})",
        *(rates(shipped[wording]) if shipped[wording] else "" for wording in WORDINGS),
        rates(sum(held_out, Counter())),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--seeds", type=int, default=40)
    arguments = parser.parse_args()
    corpus = load_corpus(arguments.corpus)
    rows = [measure(matcher, corpus, arguments.seeds) for matcher in RECIPES]
    print("Paired rightly / paired though there is no partner\n")
    print(format_table(("matcher", "threshold (best here)", *WORDINGS, "held out"), rows))


if __name__ == "__main__":
    main()
