"""CPU time and memory of scoring, each as a share of its target.

python benchmarks/scoring.py [SOMA_FOLDER]

The folder holds SOMA's schema/soma.yaml and gold/. Without it, only the synthetic cases run.
"""

import argparse
import random
import resource
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from schemalift.record import Data
from schemalift.references.gold import load_gold
from schemalift.schema.load import load_schema
from schemalift.schema.model import Schema
from schemalift.scoring.records import Gold
from schemalift.scoring.score import score

Case = tuple[str, Schema, Data, Data, float]

SCHEMA = """{"type": "object", "properties": {"results": {"type": "array", "items": {
  "type": "object", "properties": {
    "analyte": {"type": "string"}, "group": {"type": "string"}, "note": {"type": "string"},
    "tags": {"type": "array", "items": {"type": "string"}},
    "level": {"type": "object", "properties": {
      "value": {"type": "number"}, "unit": {"type": "string"}}}}}}}}"""
WORDS = ["apical", "basal", "cilia", "donor", "layer", "mucus", "nasal", "swab", "tissue", "wash"]
MEMORY_MB = 500


def result(rng: random.Random) -> Data:
    return {
        "analyte": f"gene {rng.randrange(300)}",
        "group": rng.choice(WORDS),
        "note": " ".join(rng.choices(WORDS, k=10)),
        "tags": rng.sample(WORDS, 3),
        "level": {"value": rng.randrange(10**5) / 100, "unit": rng.choice(["mM", "µM", "ng/mL"])},
    }


def noisy_pair(size: int, noise: float) -> tuple[Data, Data]:
    """Gold, and a shuffled copy in which that share of the slots holds another value."""
    rng = random.Random(size)
    gold = [result(rng) for _ in range(size)]
    found = [
        {slot: result(rng)[slot] if rng.random() < noise else value for slot, value in each.items()}
        for each in rng.sample(gold, size)
    ]
    return {"results": gold}, {"results": found}


def cases(soma: Path | None) -> Iterator[Case]:
    with TemporaryDirectory() as folder:
        (path := Path(folder, "schema.json")).write_text(SCHEMA)
        schema = load_schema(str(path)).model
    yield "3 objects", schema, *noisy_pair(3, 0.2), 0.002
    yield "1,000 objects, a fifth of the values wrong", schema, *noisy_pair(1000, 0.2), 5
    yield "1,000 unrelated objects", schema, *noisy_pair(1000, 1), 5
    if soma:
        schema = load_schema(str(soma / "schema" / "soma.yaml")).model
        gold = {p.stem: load_gold(p, schema).data for p in sorted((soma / "gold").glob("*.yaml"))}
        for a in gold:
            for b in gold:
                yield f"{a} against {b}", schema, gold[a], gold[b], 0.25
        assay = gold["haswell2017"]["goblet_cell_assays"][-1]
        runs = [assay | {"id": f"a:{i}", "name": f"{assay['name']} run {i}"} for i in range(1000)]
        pair = ({"goblet_cell_assays": each} for each in (runs, runs[::-1]))
        yield "1,000 SOMA assays that differ only in name", schema, next(pair), next(pair), 5


def seconds(schema: Schema, gold: Data, found: Data) -> float:
    start = time.process_time()
    score(Gold(data=gold), found, schema)
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("soma", nargs="?", type=Path)
    print(f"{'case':<44}{'first, s':>10}{'later, s':>10}{'target, s':>11}{'later/target':>14}")
    for name, schema, gold, found, target in cases(parser.parse_args().soma):
        first = seconds(schema, gold, found)  # with gold's analysis, and any import it needs
        later = median(seconds(schema, gold, found) for _ in range(1 if target > 1 else 9))
        print(f"{name:<44}{first:>10.4f}{later:>10.4f}{target:>11}{later / target:>14.2f}")
    per_mb = 1e6 if sys.platform == "darwin" else 1e3
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / per_mb
    print(f"Peak memory of the process: {peak:.0f} MB, {peak / MEMORY_MB:.2f} of the target")


if __name__ == "__main__":
    main()
