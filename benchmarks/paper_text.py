"""The text step: its time beside plain PyMuPDF, and how many mislabelled symbols it recovers.

python benchmarks/paper_text.py [PDF ...] [--font FILE ...]

Each PDF is read in a fresh process, as in a study, so the times include imports. They are CPU
seconds, the least of several runs. With no PDF, a paper of 15 pages is made.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import pymupdf

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
from papers.mislabelled import trial
from papers.typeset import column, write

READERS = {
    "plain PyMuPDF": "import pymupdf; [page.get_text() for page in pymupdf.open(path)]",
    "schemalift": "from schemalift.papers.read import read_paper; read_paper(path)",
}
RUNS = 3
SEEDS = 3


def cpu_seconds(reader: str, pdf: Path) -> float:
    code = f"import pathlib, sys; path = pathlib.Path(sys.argv[1]); {reader}"
    # An idle BLAS thread spins, which would count as work.
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-c", code, pdf], check=True, env=environment)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def make_paper(path: Path) -> Path:
    lines = [f"well {n} held 7.76 ± 0.87 µm of mucus, as the con-" for n in range(55)]
    return write(path, *[column(50, 90, lines) + column(310, 90, lines)] * 15)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pdfs", nargs="*", type=Path)
    parser.add_argument("--font", nargs="+", default=[], help="TrueType or OpenType files")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        print("paper", "pages", *READERS, "ratio", sep="\t")
        for pdf in arguments.pdfs or [make_paper(Path(folder, "made.pdf"))]:
            plain, ours = (min(cpu_seconds(r, pdf) for _ in range(RUNS)) for r in READERS.values())
            with pymupdf.open(pdf) as opened:
                pages = opened.page_count
            print(f"{pdf.name}\t{pages}\t{plain:.2f}\t{ours:.2f}\t{ours / plain:.1f}")

        # PyMuPDF's fonts are the specimens themselves, so they are tried only when warped.
        sources, warped = arguments.font or ["symb", "tiro", "tiit", "helv"], not arguments.font
        trials = [trial(Path(folder, "trial.pdf"), sources, seed, warped) for seed in range(SEEDS)]
    counts = sum(trials[1:], trials[0])
    symbols, true = counts["recovered"] + counts["lost"], counts["kept"] + counts["changed"]
    print(f"recovered: {counts['recovered']} of {symbols} ({counts['recovered'] / symbols:.1%})")
    print(f"correct characters changed: {counts['changed']} of {true}")


if __name__ == "__main__":
    main()
