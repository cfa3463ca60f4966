"""The loop of snapshot, edit, rerun and check, through Snakemake and a loopback model."""

import json

import pytest
import yaml
from loopback import Server
from studies import Lab, paper_number, truth

pytestmark = pytest.mark.workflow


def answer(seen):
    """Wrong on paper 1 until told to be harsh, which puts it right and breaks the rest."""
    number = paper_number(seen.prompt)
    data = truth(number)
    if "Be harsh" in seen.prompt and number != 1:
        data["outcome"] = "worsened"
    if "Be harsh" not in seen.prompt and number == 1:
        data = {"drug": "none given", "patients": 1, "outcome": "worsened"}
    return yaml.safe_dump(data)


def test_an_edit_that_helps_one_paper_and_harms_nine_fails_and_an_idle_one_passes(tmp_path):
    with Server(answer=answer) as server:
        lab = Lab.make(tmp_path / "study", server, papers=10, levels=["baseline"])
        lab.snakemake()
        lab.cli("snapshot", "before")

        lab.update("extract.yaml", prompt="Extract the trial, please.")
        lab.snakemake()
        assert "PASS" in lab.cli("check", "--against", "before")

        lab.update("extract.yaml", prompt="Extract the trial. Be harsh.")
        assert "stale" in lab.cli("check", "--against", "before", ok=False)
        lab.snakemake()
        assert "significant regression" in lab.cli("check", "--against", "before", ok=False)
        found = json.loads(lab.cli("compare", "before", "--format", "json"))

    assert {loss["paper"] for loss in found["papers"]} == {f"p{n}" for n in range(2, 11)}
    assert [loss["slot"] for loss in found["slots"]] == ["Trial.outcome"]
    assert [change["name"] for change in found["inputs"]] == ["prompt"]
    assert "Be harsh" in found["inputs"][0]["diff"]
    assert {"improved", "worsened"} == {shift["extracted"] for shift in found["confusion"]}
    assert found["warnings"] == []
