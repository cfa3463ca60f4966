import csv

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from runs import random_run, result, run_of, scored_run

from schemalift.study.cell import Cell
from schemalift.tables.analysis import analyse
from schemalift.tables.text import format_table, results_table
from schemalift.tables.tsv import write_tsv
from schemalift.tables.write import write_run_metadata, write_tables

NAMES = ("cells", "summary", "contrasts", "slots", "steps")
CONTRACT = (
    "paper model level repeat status precision recall f1 fact_recall "
    "input_tokens output_tokens cost_usd duration_ms"
)


def read(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def tables(run, folder):
    write_tables(run, analyse(run), folder)
    return {name: read(folder / f"{name}.tsv") for name in NAMES}


def test_cells_start_with_the_fixed_columns_and_every_table_is_signed(tmp_path):
    written = tables(random_run(reference_model="m0"), tmp_path)
    assert list(written["cells"][0])[:13] == CONTRACT.split()
    for rows in written.values():
        assert {(row["measure"], row["signature"]) for row in rows} == {
            ("agreement with m0", "scorer:1")
        }


def test_the_order_of_cells_changes_no_table(tmp_path):
    run = random_run(repeats=2)
    backwards = run.model_copy(update={"cells": run.cells[::-1]})
    assert tables(run, tmp_path / "a") == tables(backwards, tmp_path / "b")


def test_unknown_numbers_are_empty_and_an_incomplete_run_is_marked(tmp_path):
    failed = result(Cell("b", "m", "x"), None, status="error", message="HTTP 500\n\tagain")
    written = tables(run_of([result(Cell("a", "m", "x"), 0.0, cost=None), failed]), tmp_path)
    zero, unknown = written["cells"]
    assert (zero["f1"], zero["cost_usd"], zero["input_tokens"]) == ("0", "", "1000")
    assert {unknown[column] for column in CONTRACT.split()[5:]} == {""}
    assert unknown["message"] == "HTTP 500 again"
    [row] = written["summary"]
    assert (row["complete"], row["error"], row["f1_low"]) == ("false", "1", "")


@pytest.mark.parametrize("name", ["=1+1", "+a", "-2", "@x"])
def test_a_formula_stays_text_and_a_negative_number_a_number(tmp_path, name):
    written = tables(scored_run({("m", "x"): [0.5, 0.5], (name, "x"): [0.25, 0.25]}), tmp_path)
    contrast = written["contrasts"][0]
    assert (contrast["a"], contrast["difference"]) == (f"'{name}", "-0.25")


@given(st.lists(st.text('=-@ \t\r\n"\u2028\x00a', max_size=5), min_size=2, max_size=2))
def test_no_text_breaks_a_row(tmp_path, texts):
    write_tsv(tmp_path / "t.tsv", ["a", "b"], [texts])
    lines = (tmp_path / "t.tsv").read_text(encoding="utf-8").splitlines()
    assert [line.count("\t") for line in lines] == [1, 1]
    [row] = read(tmp_path / "t.tsv")
    assert not any(value.lstrip().startswith(("=", "-", "@")) for value in row.values())


def test_run_metadata_lists_the_default_cells_of_one_level(tmp_path):
    run = random_run(papers=1, models=1, repeats=2)
    write_run_metadata(run, "baseline", tmp_path / "m.yaml")
    metadata = yaml.safe_load((tmp_path / "m.yaml").read_text())
    assert list(metadata) == ["level", "timestamp", "runs"]
    assert metadata["runs"] == [
        {
            "paper_slug": "p0",
            "pdf_path": "papers/p0.pdf",
            "model": "m0",
            "status": "success",
            "input_tokens": 1000,
            "output_tokens": 100,
            "duration_ms": 2000,
        }
    ]


def test_the_closing_table_stays_narrow():
    run = scored_run({("gateway/" + "long" * 30 + end, "x"): [0.5, 0.7] for end in "12"})
    lines = results_table(run, analyse(run)).splitlines()
    assert max(map(len, lines[:3])) < 100
    assert "long2  " in lines[2] and "0.60" in lines[2]


def test_numbers_align_to_the_right():
    assert format_table(["name", "n"], [["a", 10], ["b", 5], ["c", None]]) == (
        "name   n\na     10\nb      5\nc"
    )
