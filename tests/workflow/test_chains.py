"""Chains, prompt variants, text modes and split papers, counted at the server."""

import hashlib
import json
import shutil

import pytest
import yaml
from loopback import Server
from studies import TABLES, Lab, answer, paper_number, truth

from schemalift.papers.parts import part_text
from schemalift.papers.read import read_paper

pytestmark = pytest.mark.workflow

READERS = ("results", "captions", "structure")
STEPS = [
    *({"name": part, "part": part, "prompt": f"Step {part}."} for part in READERS),
    {"name": "reconciler", "model": "lab/b", "inputs": READERS, "prompt": "Step reconciler."},
    {"name": "reviewer", "inputs": ["reconciler"], "prompt": "Step reviewer."},
]


def step_of(seen):
    return seen.prompt.split()[1].rstrip(".")


def echo(seen):
    """A reply that changes whenever its prompt does."""
    return f"drug: {step_of(seen)} {hashlib.sha256(seen.prompt.encode()).hexdigest()[:8]}"


def test_readers_get_only_their_part_and_an_edit_reruns_only_what_follows(tmp_path, real_data):
    paper = real_data / "jats/rsos150395.xml"
    with Server(answer=echo) as server:
        lab = Lab.make(tmp_path / "study", server, gateway=["lab/b"], levels=["baseline"])
        lab.configure(papers=str(paper), gold=None)
        lab.write("extract.yaml", {"steps": json.loads(json.dumps(STEPS))})

        def run(*args):
            server.requests.clear()
            lab.snakemake(*args, target=TABLES)
            return {step_of(seen): seen for seen in server.requests}

        sent = run()
        assert len(server.requests) == len(sent) == 5
        document = read_paper(paper)
        methods = max(part_text(document, ["methods"]).split("\n"), key=len)
        for part in READERS:
            source = sent[part].prompt.partition("## Source Text\n\n")[2]
            assert source == part_text(document, [part])
            assert 0 < len(source) < len(document.text) / 2
            assert echo(sent[part]) in sent["reconciler"].prompt
        assert not any(methods in seen.prompt for seen in sent.values())
        assert [name for name, seen in sent.items() if seen.model == "b"] == ["reconciler"]
        assert all(float(row["cost_usd"]) > 0 for row in lab.table("steps"))
        assert {row["step"] for row in lab.table("steps")} == set(sent)

        lab.edit("extract.yaml", "Step reviewer.", "Step reviewer. Be strict.")
        assert list(run()) == ["reviewer"]
        lab.edit("extract.yaml", "Step captions.", "Step captions. Name the panels.")
        assert list(run()) == ["captions", "reconciler", "reviewer"]
        assert run("--config", "skip_steps=reviewer") == {}
        assert "reconciler" in lab.read("results/baseline/lab--a/rsos150395.yaml")


def test_variants_are_contrasted_and_disturb_nothing(tmp_path):
    def better_when_careful(seen):
        careful = "carefully" in seen.prompt
        return yaml.safe_dump(truth(paper_number(seen.prompt))) if careful else answer(seen)

    def files():
        paths = (*lab.folder.glob("replies/*.json"), *lab.folder.glob("results/baseline/*/*"))
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in paths}

    with Server(answer=better_when_careful) as server:
        lab = Lab.make(tmp_path / "study", server, papers=3, levels=["baseline"])
        lab.snakemake(target=TABLES)
        before = files()
        lab.update("extract.yaml", variants={"careful": {"prompt": "Extract carefully."}})
        lab.snakemake(target=TABLES)
        assert len(server.requests) == 6
    assert before.items() < files().items()
    assert "improved" in lab.read("results/by/prompt=careful/baseline/lab--a/p1.yaml")
    (contrast,) = [row for row in lab.table("contrasts") if row["metric"] == "f1"]
    assert (contrast["axis"], contrast["wins"], contrast["losses"]) == ("prompt", "3", "0")
    assert float(contrast["difference"]) == pytest.approx(1 / 3)


def test_the_text_mode_is_an_axis(tmp_path, real_data):
    with Server() as server:
        lab = Lab.make(tmp_path / "study", server, levels=["baseline"], gold=None)
        shutil.rmtree(lab.folder / "papers")
        lab.configure(papers=str(real_data / "soma/papers/liu2013.pdf"), text=["faithful", "plain"])
        lab.snakemake(target=TABLES)
        assert sorted("7.7660.87 mm" in seen.prompt for seen in server.requests) == [False, True]
        assert "7.76±0.87 µm" in lab.read("results/text/liu2013.txt")
        assert "7.7660.87 mm" in lab.read("results/by/text=plain/text/liu2013.txt")

        lab.snakemake("--config", "text=plain", target=TABLES)
        assert len(server.requests) == 2
    assert "7.7660.87 mm" in lab.read("results/text/liu2013.txt")
    assert len(yaml.safe_load(lab.read("results/baseline/run_metadata.yaml"))["runs"]) == 1


def test_a_long_paper_is_too_long_unless_it_may_be_split(tmp_path):
    with Server(
        answer=lambda seen: "patients: 101" if "Results" in seen.prompt else "drug: drug1"
    ) as server:
        lab = Lab.make(tmp_path / "study", server, papers=1, levels=["baseline"])
        lab.update("models.yaml", models=[{"name": "lab/a", "context_tokens": 3000}])
        sections = ("Introduction", "Methods", "Results")
        filler = "The cells were washed twice and then counted. " * 100
        lab.write("papers/p1.txt", "\n\n".join(f"{title}\n\n{filler}" for title in sections))
        lab.snakemake(target=TABLES)
        assert (server.requests, lab.table()[0]["status"], lab.table()[0]["f1"]) == (
            [],
            "too_long",
            "0",
        )

        shutil.rmtree(lab.folder / "replies")
        lab.snakemake("--config", "split_long_papers=true", target=TABLES)
    (row,) = lab.table()
    assert (
        1
        < int(row["parts"])
        == len(server.requests)
        == len(list(lab.folder.glob("replies/*.json")))
    )
    assert sum(seen.prompt.count("washed twice") for seen in server.requests) == 300
    assert yaml.safe_load(lab.read("results/baseline/lab--a/p1.yaml")) == {
        "drug": "drug1",
        "patients": 101,
    }
