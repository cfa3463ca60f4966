"""What reruns after each kind of edit, counted at the server."""

import os
import shutil

import pytest
from loopback import Server
from studies import SLOW, TABLES, Lab, answer, paper_number, truth

pytestmark = pytest.mark.workflow


class Twins:
    """Copies of a study that get the same edits. One loses `.snakemake/` before each run.

    The other keeps it, as every other test's study does, so it runs only among the slow tests.
    """

    def __init__(self, folder, start, server):
        self.folder, self.server = folder, server
        names = ["wiped", "kept"] if SLOW else ["wiped"]
        self.labs = [Lab(shutil.copytree(start.folder, folder / name), start.env) for name in names]
        self.wiped = self.labs[0]
        self.fresh_tables = {"start": outputs(start)}

    def change(self, edit):
        for lab in self.labs:
            edit(lab)

    def run(self, *args, target=TABLES):
        """The requests that a run made, which must be the same for both."""
        shutil.rmtree(self.wiped.folder / ".snakemake", ignore_errors=True)
        made = []
        for lab in self.labs:
            before = len(self.server.requests)
            self.printed = lab.snakemake(*args, target=target)
            made.append(sorted((seen.model, seen.prompt) for seen in self.server.requests[before:]))
        assert made[0] == made[-1]
        return made[0]

    def assert_as_fresh(self, state):
        """Compare with a run that starts from nothing. Equal inputs have the same `state`."""
        if state not in self.fresh_tables:
            derived = shutil.ignore_patterns("results", "replies", ".snakemake")
            copy = shutil.copytree(self.wiped.folder, self.folder / state, ignore=derived)
            fresh = Lab(copy, self.wiped.env)
            fresh.snakemake(target=TABLES)
            self.fresh_tables[state] = outputs(fresh)
        for lab in self.labs:
            assert outputs(lab) == self.fresh_tables[state]


def outputs(lab):
    extractions = [
        lab.read(f"results/{row['level']}/{row['model'].replace('/', '--')}/{row['paper']}.yaml")
        for row in lab.table()
    ]
    return lab.numbers(), extractions


def written(lab, pattern):
    return {path: path.stat().st_mtime_ns for path in lab.folder.glob(pattern)}


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    with Server(answer=answer) as server:
        lab = Lab.make(tmp_path_factory.mktemp("first") / "study", server, gateway=["lab/b"])
        lab.snakemake(target=TABLES)
        assert len(server.requests) == 4
        yield lab, server


@pytest.fixture
def twins(first_run, tmp_path):
    return Twins(tmp_path, *first_run)


def test_edits_to_the_prompt_and_edits_that_change_nothing(twins):
    scores = {(row["paper"], row["level"]): float(row["f1"]) for row in twins.wiped.table()}
    assert scores["p1", "with_enums"] == 1
    assert scores["p1", "baseline"] == pytest.approx(2 / 3, abs=1e-3)
    assert twins.run(target="results/all") == []
    assert twins.run(target="results/all") == []
    assert "Nothing to be done" in twins.printed

    def comment_and_touch(lab):
        inputs = ("extract.yaml", "models.yaml", "config/config.yaml", "gold/p1.yaml")
        for name in (*inputs, "schema/trials.yaml", "schema/parts/outcomes.yaml"):
            lab.write(name, f"# A comment.\n{lab.read(name)}")
        os.utime(lab.folder / "papers/p1.txt")

    twins.change(comment_and_touch)
    assert twins.run("--dry-run", target="results/all") == []
    assert "Nothing to be done" in twins.printed

    twins.change(lambda lab: lab.edit("extract.yaml", "Extract the", "Describe the"))
    assert len(twins.run()) == 4
    twins.assert_as_fresh("reworded")

    twins.change(lambda lab: lab.edit("extract.yaml", "Describe the", "Extract the"))
    assert twins.run() == []
    twins.assert_as_fresh("start")
    assert "Extract the" in twins.wiped.read("results/cells/baseline/lab--a/p1/extract.prompt.json")

    assert twins.run("--forceall") == []
    twins.assert_as_fresh("start")

    twins.change(lambda lab: shutil.rmtree(lab.folder / "results"))
    assert twins.run() == []
    twins.assert_as_fresh("start")


def test_edits_to_the_schema_gold_and_prices(twins):
    baseline = written(twins.wiped, "results/cells/baseline/*/*/*.reply.json")
    twins.change(lambda lab: lab.edit("schema/parts/outcomes.yaml", "got better", "recovered"))
    made = twins.run()
    assert [("They recovered" in prompt) for _, prompt in made] == [True, True]
    assert written(twins.wiped, "results/cells/baseline/*/*/*.reply.json") == baseline
    twins.assert_as_fresh("enum")

    before = twins.wiped.table()
    other_paper = written(twins.wiped, "results/cells/*/*/p2/*")
    twins.change(lambda lab: lab.write("gold/p1.yaml", {**truth(1), "outcome": "worsened"}))
    twins.change(lambda lab: lab.update("models.yaml", pricing={"a": [10.0, 20.0]}))
    assert twins.run() == []
    assert written(twins.wiped, "results/cells/*/*/p2/*") == other_paper
    for old, new in zip(before, twins.wiped.table(), strict=True):
        assert float(new["cost_usd"]) == pytest.approx(10 * float(old["cost_usd"]), rel=0.02)
        assert (new["f1"] != old["f1"]) == (new["paper"] == "p1")
    twins.assert_as_fresh("gold and prices")


def test_models_and_papers_come_and_go(twins):
    first_cells = written(twins.wiped, "results/cells/*/lab--a/p[12]/*")
    twins.change(lambda lab: lab.update("models.yaml", models=["lab/a", "lab/b"]))
    made = twins.run()
    assert len(made) == 4
    assert all(model.endswith("b") for model, _ in made)
    twins.assert_as_fresh("two models")

    twins.change(lambda lab: lab.add_paper(3))
    assert [paper_number(prompt) for _, prompt in twins.run()] == [3] * 4
    assert written(twins.wiped, "results/cells/*/lab--a/p[12]/*") == first_cells
    twins.assert_as_fresh("three papers")

    def remove(lab):
        lab.update("models.yaml", models=["lab/a"])
        (lab.folder / "papers/p3.txt").unlink()
        (lab.folder / "gold/p3.yaml").unlink()

    twins.change(remove)
    assert twins.run(target="results/all") == []
    twins.assert_as_fresh("start")
    left = sorted(path.name for path in twins.wiped.folder.glob("results/[bt]*/**/*"))
    assert left == ["lab--a", "p1.txt", "p1.yaml", "p2.txt", "p2.yaml", "run_metadata.yaml"]
    assert "p3" not in twins.wiped.read("results/baseline/run_metadata.yaml")


def test_one_prompt_is_one_request_and_each_repeat_is_another(tmp_path):
    with Server(answer=answer, delay=0.3) as server:
        lab = Lab.make(tmp_path / "study", server, papers=1, levels=["baseline"], repeats=5)
        lab.write("papers/copy.txt", lab.read("papers/p1.txt"))
        lab.snakemake(target=TABLES)
        assert len(lab.table()) == 10
        assert len(server.requests) == 5
        lab.snakemake("--config", "repeats=6", target="results/by/repeat=6/baseline/lab--a/p1.yaml")
        assert len(server.requests) == 6


def test_file_times_hide_neither_an_edit_nor_a_damaged_result(tmp_path):
    with Server(answer=answer) as server:
        lab = Lab.make(tmp_path / "study", server, papers=1, levels=["baseline"])
        lab.snakemake()
        lab.edit("extract.yaml", "Extract the", "Describe the")
        lab.snakemake("--dry-run")
        for path in lab.folder.rglob("*"):
            os.utime(path, (1e9, 1e9))
        lab.snakemake(target=TABLES)
        assert len(server.requests) == 2
        lab.write("results/cells/baseline/lab--a/p1/result.json", "")
        lab.snakemake(target=TABLES)
        assert (len(server.requests), lab.table()[0]["status"]) == (2, "success")
