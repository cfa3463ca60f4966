"""The same study on a real Slurm and locally. Start one with tests/start_slurm.sh."""

import os
import shutil

import pymupdf
import pytest
from loopback import Server
from loopback.script import Status
from studies import Lab, answer, paper_number, paper_text

pytestmark = [
    pytest.mark.workflow,
    pytest.mark.skipif(
        not os.environ.get("SCHEMALIFT_TEST_SLURM"),
        reason="needs a running Slurm; set SCHEMALIFT_TEST_SLURM=1",
    ),
]

ON_SLURM = ("--profile", "profiles/slurm", "--seconds-between-status-checks", "2")


@pytest.mark.parametrize("calls_from", ["compute", "login"])
def test_slurm_gives_the_scores_of_a_local_run(tmp_path, calls_from):
    with Server(answer=answer) as server:
        lab = Lab.make(tmp_path / "study", server, calls_from=calls_from)
        (lab.folder / "papers/p1.txt").unlink()
        with pymupdf.open() as pdf:
            pdf.new_page().insert_textbox((50, 50, 550, 700), f"{paper_text(1)}\n" * 5)
            pdf.save(lab.folder / "papers/p1.pdf")
        local = Lab(shutil.copytree(lab.folder, tmp_path / "local"), lab.env)
        printed = lab.snakemake(*ON_SLURM)
        assert len(server.requests) == 4
        local.snakemake()
    assert printed.count("has been submitted") == 1 + 4, "one for the PDF and one for each cell"
    assert lab.numbers() == local.numbers()


def test_a_cell_that_fails_on_slurm_leaves_incomplete_tables(tmp_path):
    def fail_on_p2(seen):
        return Status(400, "no thanks") if paper_number(seen.prompt) == 2 else answer(seen)

    with Server(answer=fail_on_p2) as server:
        lab = Lab.make(tmp_path / "study", server, levels=["baseline"])
        assert "no thanks" in lab.snakemake(*ON_SLURM, ok=False)
    assert [row["status"] for row in lab.table()] == ["success", "error"]
