"""Small studies for end-to-end tests, run by real Snakemake against the loopback server."""

import csv
import os
import re
import subprocess
import sys
from pathlib import Path

import yaml

from schemalift.study.create import create_study

SCHEMA = """\
id: https://example.org/trials
name: trials
prefixes: {linkml: https://w3id.org/linkml/, ex: https://example.org/trials/}
default_prefix: ex
default_range: string
imports: [linkml:types, ./parts/outcomes]
classes:
  Trial:
    tree_root: true
    description: One trial.
    attributes:
      drug: {description: What was given.}
      patients: {range: integer}
      outcome: {range: Outcome}
"""
OUTCOMES = """\
id: https://example.org/outcomes
name: outcomes
enums:
  Outcome:
    permissible_values:
      improved: {description: They got better.}
      worsened: {description: They got worse.}
"""
TABLES = "results/cells.tsv"
"""A target that spares a test the seconds that the report takes."""
SLOW = bool(os.environ.get("SCHEMALIFT_TEST_SLOW"))
"""Whether to run what takes too long for every commit."""
TIMINGS = ("duration_ms", "tokens_per_second")


def truth(number):
    return {"drug": f"drug{number}", "patients": 100 + number, "outcome": "improved"}


def paper_text(number):
    return f"Trial number {number}. We gave drug{number} to {100 + number} patients, who improved."


def paper_number(prompt):
    return int(re.search(r"Trial number (\d+)", prompt)[1])


def answer(seen):
    """A model that knows the outcome only when it is shown the enum."""
    data = truth(paper_number(seen.prompt))
    if "They got better" not in seen.prompt:
        data["outcome"] = "worsened"
    return yaml.safe_dump(data)


class Lab:
    """A study on disk, and the environment in which it runs."""

    def __init__(self, folder, env=None):
        self.folder = Path(folder)
        self.env = dict(env or {})

    @classmethod
    def make(cls, folder, server, *, papers=2, models=("lab/a",), gateway=(), **config):
        """`gateway` names more models that the server offers and the study does not yet run."""
        folder = Path(folder)
        lab = cls(
            folder, server.gateway(folder.with_name(f"{folder.name}-llm"), [*models, *gateway])
        )
        lab.write("schema/trials.yaml", SCHEMA)
        lab.write("schema/parts/outcomes.yaml", OUTCOMES)
        lab.write("extract.yaml", {"system": "You extract data.", "prompt": "Extract the trial."})
        prices = {name: [1.0, 2.0] for name in (*models, *gateway)}
        lab.write("models.yaml", {"models": list(models), "pricing": prices})
        for number in range(1, papers + 1):
            lab.add_paper(number)
        create_study(folder, schema=str(folder / "schema/trials.yaml"), papers=folder / "papers")
        settings = {"schema": "schema/trials.yaml", "papers": "papers", "gold": "gold"}
        lab.write(
            "config/config.yaml", {**settings, "levels": ["baseline", "with_enums"], **config}
        )
        return lab

    def add_paper(self, number):
        self.write(f"papers/p{number}.txt", paper_text(number))
        self.write(f"gold/p{number}.yaml", truth(number))

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str) else yaml.safe_dump(content, sort_keys=False)
        path.write_text(text, encoding="utf-8")

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def edit(self, name, old, new):
        assert old in self.read(name)
        self.write(name, self.read(name).replace(old, new))

    def update(self, name, **changes):
        self.write(name, {**yaml.safe_load(self.read(name)), **changes})

    def configure(self, **changes):
        self.update("config/config.yaml", **changes)

    def start(self, module, *args, **options):
        """Start `python -m module` in the study. Its stderr is part of its stdout."""
        return subprocess.Popen(
            [sys.executable, "-m", module, *map(str, args)],
            cwd=self.folder,
            env={**os.environ, **self.env},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            **options,
        )

    def snakemake(self, *args, ok=True, target="results/all", traceback=False):
        """Run Snakemake as the README does, and return what it printed."""
        return finish(self.start("snakemake", "--cores", 4, target, *args), ok, traceback)

    def cli(self, *args, ok=True):
        return finish(self.start("schemalift", *args), ok)

    def table(self, name="cells"):
        with (self.folder / "results" / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file, delimiter="\t"))

    def numbers(self):
        """Every table, timings aside."""
        return {
            name: [
                {key: value for key, value in row.items() if not key.endswith(TIMINGS)}
                for row in self.table(name)
            ]
            for name in ("cells", "summary", "contrasts", "slots", "steps")
        }


def finish(process, ok=True, traceback=False):
    try:
        output, _ = process.communicate(timeout=900)
    finally:
        process.kill()
    assert (process.returncode == 0) == ok, output
    assert traceback or "Traceback" not in output, output
    return output
