"""What users stored with each format version still opens. Never rewrite these files: add others."""

import shutil
from pathlib import Path

import pytest

from schemalift.compare.snapshots import load_snapshot
from schemalift.models.ledger import spent
from schemalift.sharing.answers import import_answers
from schemalift.steps.requests import foresee
from schemalift.steps.withheld import withheld_replies
from schemalift.study.load import load_study


@pytest.fixture(params=sorted(Path(__file__).parent.glob("format*")), ids=lambda path: path.name)
def folder(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "study")


def test_no_request_at_any_level_is_paid_for_again(folder):
    study = load_study(folder, {"offline": True})
    replies = [each.reply for each in foresee(study, study.cells)]
    assert len(replies) == 7
    assert all(reply and "drug1" in reply.text for reply in replies)
    usage = [reply.usage for reply in replies]
    paid = sum(each.input_tokens + 2 * each.output_tokens for each in usage) / 1e6
    assert spent(study.paths.replies, study.prices) == pytest.approx(paid)
    assert not (folder / "replies/damaged").exists()


def test_a_snapshot_opens(folder):
    scores = {each.cell.level: each.metrics["f1"] for each in load_snapshot(folder, "first").cells}
    assert (scores["baseline"], scores["with_enums"]) == (pytest.approx(2 / 3), 1)


def test_exported_answers_import(folder):
    pasted = {"models": [{"name": "web", "pasted": True}], "papers": "papers"}
    levels = ["baseline", "keys_only", "class_names", "full_classes", "with_enums", "placebo"]
    study = load_study(folder, {**pasted, "levels": levels})
    answers = folder / "answers/lab--a.yaml"
    answers.write_text(answers.read_text().partition("  enforced/p1:")[0])
    assert import_answers(study, "web", answers) == 6


def test_a_withheld_paper_finds_its_replies(folder):
    study = load_study(folder, {"offline": True, "papers": {"p1": "withheld/p1.withheld"}})
    assert all("drug1" in withheld_replies(study, cell, "extract").text for cell in study.cells)
