"""Bad input stops a run before any call, with one message."""

import pymupdf
import pytest
from loopback import Server
from studies import Lab, answer, paper_number, paper_text

pytestmark = pytest.mark.workflow


@pytest.fixture
def server():
    with Server(answer=answer) as server:
        yield server


def errors(printed):
    return [line for line in printed.splitlines() if line.startswith("Error")]


def test_a_fault_in_the_study_is_all_that_snakemake_prints(tmp_path, server):
    lab = Lab.make(tmp_path / "study", server)
    printed = lab.snakemake("--config", "level=baseline", ok=False)
    assert errors(printed) == [
        "Error: config/config.yaml or --config: unknown key 'level'. Did you mean 'levels'?"
    ]
    assert len(printed.splitlines()) <= 2
    assert server.requests == []


def test_a_missing_key_stops_every_provider_until_it_is_set(tmp_path, server):
    lab = Lab.make(tmp_path / "study", server, models=["lab/a", "other/b"], levels=["baseline"])
    keys = tmp_path / "study-llm" / "keys.json"
    both = keys.read_text()
    keys.write_text('{"lab": "a-key"}')
    (message,) = errors(lab.snakemake(ok=False))
    assert "llm keys set other" in message
    assert server.requests == []
    assert {row["status"] for row in lab.table()} == {"error"}
    keys.write_text(both)
    lab.snakemake()
    assert len(server.requests) == 4


def test_papers_that_cannot_be_read_are_named_and_hold_up_no_other(tmp_path, server):
    lab = Lab.make(tmp_path / "study", server, papers=1, levels=["baseline"])
    papers = lab.folder / "papers"
    odd_name = "Lee et al. (2017), [v2.1] l'été $HOME"
    with pymupdf.open() as pdf:
        pdf.new_page().insert_textbox((50, 50, 550, 700), f"{paper_text(7)}\n" * 5)
        pdf.save(papers / f"{odd_name}.PDF")
        pdf.save(papers / "locked.pdf", encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="secret")
        picture = pdf[0].get_pixmap()
    with pymupdf.open() as pdf:
        page = pdf.new_page()
        page.insert_image(page.rect, pixmap=picture)
        pdf.save(papers / "photocopy.pdf")
    (papers / "nothing.pdf").write_bytes(b"")
    (papers / "broken.pdf").write_bytes(b"%PDF-1.7\n" + b"\x01\x02" * 200)

    said = errors(lab.snakemake(ok=False))

    causes = {"broken": "damaged", "locked": "encrypted", "nothing": "empty", "photocopy": "scan"}
    assert len(said) == len(causes)
    for (name, cause), message in zip(causes.items(), sorted(said), strict=True):
        assert f"{name}.pdf" in message
        assert cause in message
    assert sorted(paper_number(seen.prompt) for seen in server.requests) == [1, 7]
    rows = {row["paper"]: row for row in lab.table()}
    assert {name for name, row in rows.items() if row["status"] == "error"} == set(causes)
    assert (rows[odd_name]["status"], rows[odd_name]["f1"]) == ("success", "")
    assert "drug7" in lab.read(f"results/baseline/lab--a/{odd_name}.yaml")
    assert not (lab.folder / "results/all").exists()
