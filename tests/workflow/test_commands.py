"""The commands around a run, on one study."""

import shutil
import zipfile

import pytest
import yaml
from loopback import Say, Server
from studies import Lab, answer, paper_text, truth

pytestmark = pytest.mark.workflow

MODELS = ["lab/a", "lab/b", "lab/c"]


def one_dissents(seen):
    if seen.model == "c":
        return Say("```yaml\ndrug: aspirin\npatients: 101\n```\nI hope that helps!")
    return answer(seen)


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    with Server(answer=one_dissents) as server:
        lab = Lab.make(tmp_path_factory.mktemp("commands") / "study", server, models=MODELS)
        lab.write("tools/guess.py", "def guess(text):\n    return {'outcome': 'improved'}\n")
        rows = [*MODELS, "no-model", {"name": "guess", "callable": "tools/guess.py:guess"}]
        lab.update("models.yaml", models=rows)
        lab.cli("run-all")
        yield lab, server


@pytest.fixture
def lab(finished, tmp_path):
    original, server = finished
    server.requests.clear()
    yield Lab(shutil.copytree(original.folder, tmp_path / "copy"), original.env)
    assert server.requests == [], "none of these commands may make a call"


def test_plan_says_what_is_stale_and_why(lab):
    assert "20 up to date and 0 stale" in lab.cli("plan")
    lab.edit("schema/parts/outcomes.yaml", "got better", "recovered")
    lab.add_paper(3)
    printed = lab.cli("plan", "-m", "lab/a")
    assert "2  the schema context of with_enums changed" in printed
    assert "2  no result yet" in printed
    row = next(line.split() for line in printed.splitlines() if line.startswith("lab/a"))
    assert row[1:3] == ["2", "4"]
    assert "2 stored replies" in printed
    assert "Gold: 3 of 3 papers" in printed
    assert "stale" in lab.cli("snapshot", "now", ok=False)


def test_doctor_warns_of_a_prompt_that_ignores_the_schema_or_does_not_fit(lab):
    lab.update("models.yaml", models=[{"name": "lab/a", "context_tokens": 600}])
    lab.write("papers/p2.txt", paper_text(2) * 100)
    printed = lab.cli("doctor")
    assert "never asks for the schema" in printed
    assert "2 cells do not fit lab/a" in printed
    lab.edit("extract.yaml", "the trial", "the trial, following the schema")
    lab.write("papers/p3.pdf", "not a PDF")
    printed = lab.cli("doctor", ok=False)
    assert "never asks" not in printed
    assert "p3.pdf" in printed


def test_show_context_gives_each_level_with_its_size(lab):
    printed = lab.cli("show-context")
    context = lab.read("results/context/with_enums.md")
    assert context.strip() in printed
    assert f"with_enums: {len(context):,} characters" in printed


@pytest.mark.parametrize("with_papers", [False, True])
def test_an_exported_study_gives_identical_tables_with_no_key(lab, tmp_path, with_papers):
    lab.cli("export", "out.zip", *["--papers"] * with_papers)
    elsewhere = Lab(tmp_path / "some where")
    with zipfile.ZipFile(lab.folder / "out.zip") as archive:
        archive.extractall(elsewhere.folder)
        everything = b"".join(map(archive.read, archive.namelist())).decode()
    assert (paper_text(1) in everything) == with_papers
    assert str(tmp_path) not in everything
    assert "paired t tests" in elsewhere.read("METHODS.md")
    elsewhere.snakemake()
    for name in ("cells", "summary", "contrasts", "slots", "steps"):
        assert elsewhere.read(f"results/{name}.tsv") == lab.read(f"results/{name}.tsv")
    if not with_papers:
        elsewhere.edit("extract.yaml", "Extract the", "Describe the")
        assert "the paper is withheld" in elsewhere.snakemake(ok=False)


def test_exported_answers_import_to_the_same_scores_with_no_speed(lab):
    lab.cli("export-answers", "lab/c")
    lab.configure(models=["lab/c", {"name": "web", "pasted": True}])
    lab.cli("import-answers", "web", "answers/lab--c.yaml")
    lab.cli("run")
    ours, theirs = (
        [row for row in lab.table() if row["model"] == name] for name in ("lab/c", "web")
    )
    assert len(ours) == 4
    for called, pasted in zip(ours, theirs, strict=True):
        assert all(
            called[key] == pasted[key] for key in ("status", "f1", "fact_recall", "grounded")
        )
        assert called["duration_ms"]
        assert not any(pasted[key] for key in ("duration_ms", "tokens_per_second", "cost_usd"))


def test_pasted_prompts_are_exact_and_their_answers_are_scored(lab):
    lab.configure(models=[{"name": "web", "pasted": True}], levels=["baseline"], only_papers="p1")
    lab.cli("export-prompts", "web")
    assert lab.read("prompts/web/baseline/p1.prompt.txt") == (
        f"You extract data.\n\nExtract the trial.\n\n## Source Text\n\n{paper_text(1)}"
    )
    lab.write("prompts/web/baseline/p1.answer.txt", yaml.safe_dump(truth(1)))
    lab.cli("import-answers", "web", "prompts/web")
    lab.write("prompts/web/baseline/p1.answer.txt", "drug: other")
    assert "--replace" in lab.cli("import-answers", "web", "prompts/web", ok=False)
    lab.cli("run")
    assert [row["f1"] for row in lab.table()] == ["1"]
    lab.edit("extract.yaml", "Extract the", "Describe the")
    assert "another prompt" in lab.cli("import-answers", "web", "prompts/web", ok=False)


def test_drafted_gold_is_model_labelled_until_it_is_reviewed(lab):
    (lab.folder / "gold/p2.yaml").unlink()
    lab.configure(models=MODELS)
    lab.cli("run")
    assert "p1: left alone" in lab.cli("draft-gold")
    draft = lab.read("gold/p2.yaml")
    about = {"format": 1, "labelled_by": "model", "reviewed": False}
    assert yaml.safe_load(draft) == {"_gold": about, **truth(2)}
    assert "or aspirin: 1/3 (lab/c)" in draft
    assert "We gave drug2" in draft
    lab.cli("run")
    assert "model-labelled" in lab.read("results/report.html")
    lab.edit("gold/p2.yaml", "reviewed: false", "reviewed: true")
    lab.cli("run")
    assert "model-labelled" not in lab.read("results/report.html")
