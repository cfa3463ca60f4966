import json
import runpy

import pytest
from studies import Lab

from schemalift import installation
from schemalift.errors import InputError
from schemalift.references.kinds import LabelFields, LabelSettings, open_reference
from schemalift.references.labels.evaluate import evaluate_labels
from schemalift.references.labels.event import Event, ranges_overlap
from schemalift.references.labels.file import load_labels
from schemalift.schema.load import load_schema
from schemalift.scoring.records import Counts
from schemalift.study.create import create_study

EXAMPLE = installation.root() / "examples" / "labels"
LABELS = json.loads((EXAMPLE / "labels.json").read_text())
DOCUMENTS = {path.stem: path.read_text() for path in (EXAMPLE / "papers").iterdir()}
SPURIOUS = {"eventType": "revert", "fromRevisionId": 999, "fact": "The map was put back"}
# Counted from the example's papers and labels: (correct, extracted, labels).
EXPECTED = {
    ("keywords", "Harbour Bridge"): (4, 4, 4),
    ("keywords", "Old Mill"): (2, 3, 2),
    ("other-tool", "Harbour Bridge"): (1, 2, 4),
    ("other-tool", "Old Mill"): (1, 1, 2),
    ("no-model", "Harbour Bridge"): (3, 3, 4),
    ("no-model", "Old Mill"): (2, 3, 2),
}


def counts(correct, extracted, gold):
    return Counts(correct=correct, extracted=extracted, gold=gold)


def own_labels(_text, paper):
    return [label for label in LABELS if label["pageTitle"] == paper]


def test_a_spurious_event_lowers_precision_and_a_missed_one_recall():
    extractors = {
        "perfect": own_labels,
        "spurious": lambda text, paper: [*own_labels(text, paper), SPURIOUS],
        "missed": lambda text, paper: own_labels(text, paper)[1:],
        "silent": lambda text: None,
    }
    scores = evaluate_labels(EXAMPLE / "labels.json", extractors, DOCUMENTS).extractors
    found = {name: (scores[name].total.precision, scores[name].total.recall) for name in extractors}
    assert found == {
        "perfect": (1, 1),
        "spurious": (6 / 8, 1),
        "missed": (1, 4 / 6),
        "silent": (0, 0),
    }
    assert [scores[name].beats_baseline for name in ("perfect", "silent")] == [True, False]
    assert scores["perfect"].margin == pytest.approx(1 - scores["no-model"].mean_f1)


def test_an_event_of_the_wrong_type_counts_against_both_types():
    def mistyped(text, paper):
        return [{**label, "eventType": "revert"} for label in own_labels(text, paper)]

    scores = evaluate_labels(EXAMPLE / "labels.json", {"m": mistyped}, DOCUMENTS).extractors["m"]
    assert scores.total == counts(2, 6, 6)
    assert scores.by_type["revert"] == counts(2, 6, 2)
    assert scores.by_type["citation_added"] == counts(0, 0, 3)


def test_figures_by_type_and_for_one_document():
    extractors = {
        "keywords": runpy.run_path(str(EXAMPLE / "keywords.py"))["extract"],
        "other-tool": EXAMPLE / "other-tool",
    }
    scores = evaluate_labels(EXAMPLE / "labels.json", extractors, DOCUMENTS).extractors
    assert scores["keywords"].by_type == {
        "citation_added": counts(3, 3, 3),
        "claim_removed": counts(1, 2, 1),
        "revert": counts(2, 2, 2),
    }
    one = evaluate_labels(EXAMPLE / "labels.json", extractors, DOCUMENTS, document="Old Mill")
    for name in extractors:
        assert one.extractors[name].total == counts(*EXPECTED[name, "Old Mill"])


@pytest.mark.workflow
def test_the_example_runs_with_plain_snakemake(tmp_path):
    create_study(tmp_path, "labels")
    lab = Lab(tmp_path)
    lab.snakemake()
    f1 = {(row["model"], row["paper"]): float(row["f1"]) for row in lab.table()}
    for cell, (correct, extracted, labels) in EXPECTED.items():
        assert f1[cell] == pytest.approx(2 * correct / (extracted + labels), abs=1e-3)
    summary = {row["model"]: row for row in lab.table("summary")}
    margin = (1 + 4 / 5) / 2 - (6 / 7 + 4 / 5) / 2
    assert float(summary["keywords"]["margin"]) == pytest.approx(margin, abs=1e-3)
    assert summary["keywords"]["beats_baseline"] == "true"
    assert summary["other-tool"]["beats_baseline"] == "false"
    assert "claim_removed" in lab.read("results/slots.tsv")


@pytest.mark.parametrize(
    ("label", "event", "expected"),
    [
        (("9", "10"), ("10", "100"), True),
        (("9", "10"), ("90", "100"), False),
        (("20", "10"), ("15", ""), True),
        (("r1,000", "r1,200"), ("1100", "1100"), True),
        (("2024-01-05", "2024-02-01"), ("2024-01-31T10:00:00Z", "2024-03-01"), True),
        (("2024-01-05", "2024-02-01"), ("2024-02-02", ""), False),
        (("a1b2c3d", "ffe0912"), ("ffe0912", ""), True),
        (("abc1000", "abc3000"), ("def2000", ""), False),
        (("", ""), ("1", "2"), True),
        (("1", "2"), ("", ""), False),
    ],
)
def test_ranges(label, event, expected):
    ours, theirs = (Event(start=start, end=end) for start, end in (label, event))
    assert ranges_overlap(ours, theirs) is expected


def test_other_field_names_reach_the_loader_the_schema_and_the_prompt(tmp_path):
    label = {"doc": "a/b", "kind": "fix", "first": 1, "last": 3, "what": "A typo was fixed"}
    (tmp_path / "labels.json").write_text(json.dumps([label]), encoding="utf-16")
    fields = LabelFields(document="doc", type="kind", start="first", end="last", fact="what")
    settings = LabelSettings(fields=fields, types=["fix", "other"])
    scores = evaluate_labels(
        tmp_path / "labels.json",
        {"mine": lambda _: [{"kind": "Fix", "first": 3, "what": "fixed a typo"}]},
        {"a/b": "Text.", "extra": "More."},
        settings=settings,
    )
    assert scores.extractors["mine"].by_type == {"fix": counts(1, 1, 1)}
    assert scores.unlabelled == ("extra",)
    reference = open_reference(tmp_path, None, "labels.json", settings)
    schema = load_schema(str(reference.schema_path)).model
    assert list(schema.classes["Event"].slots) == ["kind", "first", "last", "section", "what"]
    assert [value.text for value in schema.enums["EventType"].values] == ["fix", "other"]
    assert "what: <" in reference.template_path.read_text()


@pytest.mark.parametrize(
    ("labels", "fields", "message"),
    [
        ([], {}, "holds no label"),
        ([{"id": "x7", "page": "A", "fact": "f"}], {}, r"label 1 \(x7\).*'pageTitle'.*id, page"),
        ([{"pageTitle": "A", "note": "f"}], {}, "neither 'fact' nor 'eventType'"),
        ([{"pageTitle": "A", "fact": "f", "from": 1}], {"start": "form"}, "no label has 'form'"),
    ],
)
def test_a_faulty_file_is_named(tmp_path, labels, fields, message):
    (tmp_path / "labels.json").write_text(json.dumps(labels))
    with pytest.raises(InputError, match=message):
        load_labels(tmp_path / "labels.json", LabelFields(**fields))
