"""Time and memory of the bundled example, from nothing: `python benchmarks/first_run.py`.

Download the models first, as by running it once. Run on a quiet machine.
"""

import sys
import tempfile
from pathlib import Path

from grid_speed import timed

from schemalift.study.create import create_study

with tempfile.TemporaryDirectory() as scratch:
    study = Path(scratch, "study")
    create_study(study)
    command = [sys.executable, "-m", "snakemake", "--cores", "4", "results/all"]
    # A cache of its own, so that converting the models is timed too.
    run = timed(command, study, {"SCHEMALIFT_CACHE": str(Path(scratch, "cache"))})
    printed = (study / "printed.log").read_text()
    print(printed[printed.index("\nmodel ") : printed.index("Report:")])
    print(f"{run.seconds:.0f} s, {run.seconds / 240:.2f} x the target of 4 minutes")
    print(f"{run.megabytes:,.0f} MB, {run.megabytes / 3000:.2f} x the target of 3 GB")
