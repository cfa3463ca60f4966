"""The product as a stranger gets it: installed elsewhere, and driven by the manual."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from studies import Lab, finish

from schemalift.study.create import example_names

pytestmark = [pytest.mark.workflow, pytest.mark.weights]

CHECKOUT = Path(__file__).resolve().parents[2]
PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md"))]
GRID = "snakemake --cores 4 results/all"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), flags=re.M | re.S)


def run(*command):
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)


class Installation:
    """A clean environment, and the studies that it has made and run."""

    def __init__(self, folder):
        self.folder, self.studies = folder, {}
        self.python = folder / "env/bin/python"
        run(sys.executable, "-m", "uv", "venv", "-q", "--python", sys.executable, folder / "env")

    def install(self, what):
        pip = (sys.executable, "-m", "uv", "pip", "install", "-q", "--python", self.python)
        run(*pip, "--reinstall-package", "schemalift", what)

    def shell(self, script, folder):
        env = {**os.environ, "PATH": f"{self.python.parent}{os.pathsep}{os.environ['PATH']}"}
        env.pop("PYTHONDONTWRITEBYTECODE", None)
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return finish(subprocess.Popen(["bash", "-ec", script], cwd=folder, env=env, **pipes))

    def study(self, example=""):
        """Made and run once."""
        if example not in self.studies:
            lab = Lab(self.folder / f"my study {example}".strip())
            option = f"--example {example}" if example else ""
            self.shell(f"schemalift init '{lab.folder}' {option}", self.folder)
            if not example:
                # Two papers and two levels show as much, in a sixth of the time.
                lab.configure(
                    only_papers=["cadmium", "caffeine"], levels=["baseline", "with_enums"]
                )
            self.printed = self.shell(GRID, lab.folder)
            self.studies[example] = lab
        return self.studies[example]


@pytest.fixture(scope="module")
def from_wheel(tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("an installation"))
    run(sys.executable, "-m", "uv", "build", "-q", "--wheel", CHECKOUT, "-o", installation.folder)
    installation.install(next(installation.folder.glob("*.whl")))
    return installation


@pytest.fixture(scope="module")
def from_git(from_wheel):
    if not (CHECKOUT / ".git").exists():
        pytest.skip("this is no git checkout")
    from_wheel.study()
    from_wheel.install(f"git+{CHECKOUT.as_uri()}")
    return from_wheel


def test_the_wheel_makes_and_runs_the_bundled_example(from_wheel):
    lab = from_wheel.study()
    assert " " in lab.folder.name
    assert "95% interval" in from_wheel.printed
    best = {row["model"]: float(row["f1"]) for row in lab.table() if row["level"] == "with_enums"}
    assert best["smollm2-360m"] > 0
    assert all(row["cost_usd"] == "0" for row in lab.table())
    assert "model-labelled" in lab.read("results/report.html")


@pytest.mark.parametrize("example", [name for name in example_names() if name != "cdr"])
def test_every_example_runs_from_a_git_install(from_git, example):
    rows = from_git.study(example).table()
    assert any(row["f1"] for row in rows)


def test_the_cdr_example_runs_from_its_bioc_file(from_git, real_data, tmp_path):
    bioc = real_data / "cdr/CDR_TrainSet.BioC.xml.gz"
    script = f"python make_study.py '{bioc}' --papers 1; {GRID} --config levels=baseline"
    from_git.shell(f"schemalift init . --example cdr; {script}", tmp_path)
    assert [bool(row["f1"]) for row in Lab(tmp_path).table()] == [True] * 3


def test_five_steps_run_on_the_embedded_models(from_git):
    steps = from_git.study("chain").table("steps")
    assert {row["step"]: row["calls"] for row in steps} == dict.fromkeys(
        ("results", "captions", "structure", "reconciler", "reviewer"), "2"
    )
    assert all(float(row["tokens_per_second"]) > 0 for row in steps)


def test_the_graph_example_gives_the_agreement_counted_from_its_files(from_git):
    lab = from_git.study("graph")
    kinds = ("correct", "extracted", "gold")
    counts = {
        (row["class"], row["slot"]): tuple(int(row[f"{n}_facts"]) for n in kinds)
        for row in lab.table("slots")
        if row["model"] == "other-model"
    }
    assert counts["Entity", "name"] == (6, 6, 7)
    assert counts["Relationship", "source"] == counts["Relationship", "target"] == (4, 4, 5)
    assert counts["Relationship", "type"] == (3, 4, 5)
    assert counts["Relationship", "tag"] == (2, 4, 5)
    assert {row["f1"] for row in lab.table() if row["model"] == "large-model"} == {""}
    assert {row["measure"] for row in lab.table("summary")} == {"agreement with large-model"}
    prompt = lab.read("results/cells/with_enums/smollm2-360m/reef/extract.prompt.json")
    assert "Tern Trust" in prompt
    assert "Icewatch" not in prompt
    assert "source: e1" not in prompt


def test_another_workflow_uses_ours_as_a_module(from_git, tmp_path):
    (snakefile,) = blocks(CHECKOUT / "docs/your-study.md", "python")
    (tmp_path / "Snakefile").write_text(snakefile)
    script = "schemalift init my-study --example labels; cp -r my-study/profiles .; snakemake -c 4"
    from_git.shell(script, tmp_path)
    assert Lab(tmp_path / "my-study").table() == from_git.study("labels").table()


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "bash")], ids=lambda p: p.name)
def test_the_commands_in_the_manual_run(from_git, tmp_path, page):
    example = re.match(r"<!-- example: (\S+) -->", page.read_text())
    study = shutil.copytree(from_git.study(example[1] if example else "").folder, tmp_path / "copy")
    assert from_git.shell("".join(blocks(page, "bash")), study)


def test_the_python_in_the_manual_runs(from_git, tmp_path, monkeypatch):
    from_git.shell("schemalift init .", tmp_path)
    monkeypatch.chdir(tmp_path)
    tried = doctest.testfile(str(CHECKOUT / "docs/python-api.md"), module_relative=False)
    assert (tried.failed, tried.attempted > 0) == (0, True)
