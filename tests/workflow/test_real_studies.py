"""Real schemas, PDFs and gold, from the folder of real data."""

import json
import shutil

import pytest
import yaml
from loopback import Server
from studies import SLOW, TABLES, Lab

from schemalift.study.create import create_study

pytestmark = pytest.mark.workflow

LEVELS = ["baseline", "class_names", "full_classes", "with_enums"]


def study_of(folder, env=None, **config):
    create_study(folder, schema=config["schema"], papers=config["papers"])
    lab = Lab(folder, env)
    lab.write("config/config.yaml", json.loads(json.dumps(config, default=str)))
    return lab


def test_every_soma_pdf_runs_at_four_levels(tmp_path, real_data):
    soma = real_data / "soma"
    gold = (soma / "gold/haswell2017.yaml").read_text()
    with Server(answer=lambda seen: f"Here it is:\n```yaml\n{gold}\n```") as server:
        lab = study_of(
            tmp_path / "study",
            {"LLM_USER_PATH": str(tmp_path / "llm"), **server.providers()},
            schema=str(soma / "schema/soma.yaml"),
            papers=soma / "papers",
            gold=soma / "gold",
            models=["gpt-4o-mini"],
            ontology=real_data / "ontology/uo.obo",
        )
        printed = lab.snakemake()
    names = sorted(path.stem for path in (soma / "papers").iterdir())
    assert len(server.requests) == len({seen.prompt for seen in server.requests}) == 4 * len(names)
    rows = lab.table()
    assert sorted({row["paper"] for row in rows}) == names
    assert {row["status"] for row in rows} == {"success"}
    assert {(row["paper"] == "haswell2017", row["measurement_f1"]) for row in rows} == {
        (True, "1"),
        (False, ""),
    }
    assert printed.index("Gold of haswell2017 has faults") < printed.index("Calls to make")
    text = lab.read("results/text/liu2013.txt")
    prompts = sorted(
        (seen.prompt for seen in server.requests if seen.prompt.endswith(text)), key=len
    )
    assert [prompt.startswith("## Schema Context") for prompt in prompts] == [
        False,
        True,
        True,
        True,
    ]


def test_a_soma_evals_folder_runs_unchanged(tmp_path, real_data):
    soma = real_data / "soma"
    folder = tmp_path / "soma-evals"
    folder.mkdir()
    for path in (soma / "soma-evals").iterdir():
        shutil.copyfile(path, folder / path.name)
    with Server() as server:
        env = server.gateway(tmp_path / "llm", ["cborg/gemini-2.5-flash"]) | server.providers()
        lab = Lab(folder, {**env, "SOMA_SCHEMA_PATH": str(soma / "schema/soma.yaml")})
        pdf = soma / "papers/liu2013.pdf"
        lab.cli("run-all", "--pdf", pdf, "--paper-slug", "liu", "--tier", "cheap")
    assert len(server.requests) == 8
    for level in LEVELS:
        assert (folder / f"results/{level}/cborg--gemini-2.5-flash/liu.yaml").exists()
        runs = yaml.safe_load(lab.read(f"results/{level}/run_metadata.yaml"))["runs"]
        assert [(run["paper_slug"], run["pdf_path"]) for run in runs] == [("liu", str(pdf))] * 2
    assert all(float(row["cost_usd"]) > 0 for row in lab.table())


@pytest.mark.parametrize("task", ["10kq", "credit_agreement"])
def test_extractbench_gold_as_the_answer_scores_one(tmp_path, real_data, task):
    source = real_data / "extractbench" / task

    def gold_of_the_paper(seen):
        texts = lab.folder.glob("results/text/*.txt")
        paper = next(path.stem for path in texts if seen.prompt.endswith(path.read_text()))
        return (source / f"gold/{paper}.json").read_text()

    with Server(answer=gold_of_the_paper) as server:
        lab = study_of(
            tmp_path / "study",
            server.gateway(tmp_path / "llm", ["lab/a"]),
            schema=str(source / "schema.json"),
            papers=source / "papers",
            gold=source / "gold",
            models="lab/a",
        )
        assert len(lab.read("config/config.yaml").splitlines()) == 4
        lab.snakemake(target=TABLES)
    rows = lab.table()
    assert len(rows) == 4 * len(list((source / "gold").iterdir()))
    assert {(row["f1"], row["fact_recall"]) for row in rows} == {("1", "1")}
    assert {row["measurement_f1"] for row in rows} <= {"1", ""}


@pytest.mark.weights
@pytest.mark.skipif(
    not SLOW,
    reason="takes minutes of CPU; set SCHEMALIFT_TEST_SLOW=1",
)
def test_the_embedded_model_reads_a_first_page_and_a_whole_paper_in_parts(tmp_path, real_data):
    soma = real_data / "soma"
    lab = study_of(
        tmp_path / "study",
        schema=str(soma / "schema/soma.yaml"),
        papers=soma / "papers",
        models=[{"name": "smollm2-135m", "options": {"max_tokens": 16}}],
    )
    lab.write("page.csv", f"path,pages\n{soma / 'papers/liu2013.pdf'},1\n")
    lab.snakemake("--config", "papers=page.csv", target=TABLES)
    fitted = {row["level"] for row in lab.table() if row["status"] != "too_long"}
    assert fitted == {"baseline", "class_names"}

    lab.configure(only_papers="liu2013", levels="baseline", split_long_papers=True)
    lab.snakemake(target=TABLES)
    (row,) = lab.table()
    assert row["status"] not in ("too_long", "error")
    assert int(row["parts"]) > 1
    assert int(row["input_tokens"]) > 8192
