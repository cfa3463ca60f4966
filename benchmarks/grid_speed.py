"""How fast a grid runs against a loopback server, beside a plain loop and Inspect AI.

    python benchmarks/grid_speed.py latency [--inspect PYTHON]
    python benchmarks/grid_speed.py overhead [--inspect PYTHON] [--cells 1000 10000]

PYTHON is an interpreter that has inspect-ai and openai installed. Run on a quiet machine.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

from loopback import Server
from studies import Lab, answer, paper_text

MODELS = [f"lab/m{number}" for number in range(5)]
LEVELS = ["baseline", "class_names", "full_classes", "with_enums"]
IN_FLIGHT = 48
FILLER = " The cells were washed, fixed and counted as described before." * 100

INSPECT = """
import json, sys
from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.scorer import includes
samples = [Sample(input=prompt, target="drug") for prompt in json.load(open(sys.argv[1]))]
(log,) = eval(Task(dataset=samples, scorer=includes()), model="openai-api/lab/m0",
              max_connections=int(sys.argv[2]), display="none")
assert log.status == "success"
"""
LOOP = """
import json, sys, time, llm
model = llm.get_model("lab/m0")
start = time.monotonic()
for prompt in json.load(open(sys.argv[1])):
    model.prompt(prompt).text()
print(time.monotonic() - start)
"""


class Timed(NamedTuple):
    seconds: float
    megabytes: float


def timed(command, folder, env):
    """Wall time, and the peak memory of the largest process."""
    start = time.monotonic()
    with (folder / "printed.log").open("w") as log:
        env = {**os.environ, **env}
        process = subprocess.Popen(command, cwd=folder, env=env, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit((folder / "printed.log").read_text())
    return Timed(time.monotonic() - start, usage.ru_maxrss / 1024)


def make_study(folder, server, cells):
    papers = cells // (len(MODELS) * len(LEVELS))
    lab = Lab.make(folder, server, papers=papers, models=MODELS, levels=LEVELS)
    lab.env["OLLAMA_HOST"] = server.url
    for number in range(1, papers + 1):
        lab.write(f"papers/p{number}.txt", paper_text(number) + FILLER)
    return lab


def run_grid(lab):
    command = [sys.executable, "-m", "snakemake", "--cores", "4", "results/all"]
    return timed([*command, "--config", f"max_in_flight={IN_FLIGHT}"], lab.folder, lab.env)


def prompts_file(lab, requests):
    path = lab.folder / "prompts.json"
    path.write_text(json.dumps([seen.prompt for seen in requests]))
    return path


def run_inspect(python, lab, server, requests):
    command = [python, "-c", INSPECT, prompts_file(lab, requests), str(IN_FLIGHT)]
    return timed(command, lab.folder, {"LAB_BASE_URL": f"{server.url}/v1", "LAB_API_KEY": "none"})


def warm_up(folder, inspect):
    """Run each tool once, so that neither is timed reading its libraries from a cold disk."""
    with Server(answer=answer) as server:
        lab = make_study(folder / "warm", server, 20)
        run_grid(lab)
        if inspect:
            run_inspect(inspect, lab, server, server.requests)


def latency(folder, inspect, cells=480, delay=10, sample=3):
    ideal = cells / IN_FLIGHT * delay
    with Server(answer=answer, delay=delay) as server:
        lab = make_study(folder / "latency", server, cells)
        ours = run_grid(lab).seconds
        requests = list(server.requests)
        assert len(requests) == cells
        print(f"{cells} cells, {delay} s a reply, {server.most_in_flight} in flight")
        print(f"schemalift       {ours:8.1f} s  {ours / ideal:6.2f} x the ideal {ideal:.0f} s")
        timed(
            [sys.executable, "-c", LOOP, prompts_file(lab, requests[:sample])], lab.folder, lab.env
        )
        loop = float(lab.read("printed.log").split()[-1]) / sample * cells
        print(f"sequential loop  {loop:8.1f} s  {loop / ours:6.2f} x schemalift ({sample} timed)")
        if inspect:
            theirs = run_inspect(inspect, lab, server, requests).seconds
            print(f"Inspect AI       {theirs:8.1f} s  {theirs / ideal:6.2f} x the ideal")
            print(f"schemalift takes {ours / theirs:.2f} x as long as Inspect AI")


def overhead(folder, inspect, sizes):
    first = None
    for cells in sizes:
        with Server(answer=answer) as server:
            lab = make_study(folder / f"cells{cells}", server, cells)
            run, idle = run_grid(lab), run_grid(lab)
            assert len(server.requests) == cells
            first = first or run
            print(
                f"{cells:,} cells: {run.seconds:.1f} s, {1000 * run.seconds / cells:.0f} ms each, "
                f"{run.megabytes:.0f} MB, {run.seconds / first.seconds:.1f} x the first; "
                f"with nothing to do {idle.seconds:.1f} s",
                flush=True,
            )
            if inspect and run is first:
                theirs = run_inspect(inspect, lab, server, server.requests).seconds
                ratio = f"schemalift takes {run.seconds / theirs:.1f} x as long"
                print(f"Inspect AI: {1000 * theirs / cells:.0f} ms a sample; {ratio}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", choices=["latency", "overhead"])
    parser.add_argument("--inspect", metavar="PYTHON")
    parser.add_argument("--cells", type=int, nargs="+", default=[1000, 10000])
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        warm_up(Path(folder), given.inspect)
        if given.benchmark == "latency":
            latency(Path(folder), given.inspect)
        else:
            overhead(Path(folder), given.inspect, given.cells)


if __name__ == "__main__":
    main()
