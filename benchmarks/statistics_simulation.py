"""How the statistics behave on simulated studies, and what the tables cost.

python benchmarks/statistics_simulation.py [--trials N]
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

import simulations
from runs import random_run

from schemalift.tables.analysis import analyse
from schemalift.tables.text import format_table
from schemalift.tables.write import write_tables

PAPERS = (5, 10, 30)
GRIDS = {"many papers": ((125, 2), (1250, 2)), "20 models": ((13, 20), (125, 20))}


def rates(trials: int) -> str:
    simulated = {
        "coverage": simulations.coverage,
        "coverage, a fifth score 0": lambda n, t: simulations.coverage(n, t, zeros=0.2),
        "one deviation found": simulations.power,
        "lone winner among 28 equal": simulations.lone_winners,
        "one of 28 equal not tied": simulations.wrongly_dropped,
        "false alarm, 1 system": lambda n, t: simulations.false_alarms(n, t, systems=1),
        "false alarm, 8 systems": lambda n, t: simulations.false_alarms(n, t // 4, systems=8),
    }
    rows = [
        [name, *(f"{rate(papers, trials):.1%}" for papers in PAPERS)]
        for name, rate in simulated.items()
    ]
    return format_table([f"{trials} trials", *(f"{papers} papers" for papers in PAPERS)], rows)


def cpu_seconds(papers: int, models: int) -> float:
    run = random_run(papers, models)
    with tempfile.TemporaryDirectory() as folder:
        start = time.process_time()
        write_tables(run, analyse(run), Path(folder))
        return time.process_time() - start


def timings() -> str:
    cpu_seconds(3, 2)  # so that imports are not timed
    rows = []
    for name, (small, large) in GRIDS.items():
        first, second = cpu_seconds(*small), cpu_seconds(*large)
        rows.append([name, f"{first:.2f}", f"{second:.2f}", f"{second / first:.1f}"])
    return format_table(["CPU seconds", "1,000 cells", "10,000 cells", "ratio"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=2000)
    trials = parser.parse_args().trials
    print(timings(), end="\n\n", flush=True)
    print(rates(trials))
