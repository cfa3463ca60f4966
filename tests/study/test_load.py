import codecs

import pytest
from loopback import Server
from studies import Lab

from schemalift.errors import InputError
from schemalift.steps.leftovers import remove_leftovers
from schemalift.study.cell import Cell
from schemalift.study.corpus import unread_files
from schemalift.study.load import load_study
from schemalift.study.stamps import stamps_of


@pytest.fixture
def lab(tmp_path, monkeypatch):
    with Server() as server:
        lab = Lab.make(tmp_path / "study", server, gateway=["lab/b"])
    monkeypatch.setenv("LLM_USER_PATH", lab.env["LLM_USER_PATH"])
    return lab


def refusal(lab, **overrides):
    with pytest.raises(InputError) as error:
        load_study(lab.folder, overrides)
    return str(error.value)


@pytest.mark.parametrize(
    ("overrides", "words"),
    [
        ({"repeat": 2}, "unknown key 'repeat'. Did you mean 'repeats'?"),
        ({"calls": {"atempts": 2}}, "unknown key 'calls.atempts'. Did you mean 'attempts'?"),
        ({"models": [{"name": "lab/a", "option": {}}]}, "Did you mean 'options'?"),
        ({"levels": ["with_enum"]}, "Did you mean 'with_enums'?"),
        ({"tier": "cheap"}, "there is no tier 'cheap'"),
        ({"models": ["lab/aa"]}, "lab/a"),
        ({"repeats": 0}, "'repeats' is 0"),
        ({"budget_usd": "nan"}, "budget_usd"),
        ({"max_in_flight": {"lab": 0}}, "max_in_flight"),
        ({"max_in_flight": {"lap": 2}}, "Did you mean 'lab'?"),
        ({"primary_metric": "fact_recal"}, "Did you mean 'fact_recall'?"),
        ({"statistics": {"contrasts": [{"level": ["baseline", "with_enum"]}]}}, "'with_enums'?"),
        ({"scoring": {"ignore": ["drugs"]}}, "Did you mean 'drug'?"),
        ({"text": "plane"}, "'faithful' or 'plain'"),
        ({"only_papers": "p9"}, "there is no paper 'p9'"),
        ({"papers": "paper"}, "no such folder or file"),
        ({"gold": "golds"}, "golds"),
        ({"skip_steps": "review"}, "there is no step 'review'"),
        ({"results_dir": "."}, "holds the study itself"),
        ({"results_dir": "papers"}, "holds the papers"),
        ({"results_dir": "gold"}, "holds the gold"),
        ({"results_dir": "replies"}, "holds the replies"),
        ({"papers": "results/text"}, "holds the papers"),
        ({"tier": "x", "models": ["lab/a"]}, "are both set"),
        ({"define_levels": {"cells": ["slots"]}, "levels": "cells"}, "'cells' is taken"),
        ({"reference_model": "lab/b", "reference_level": "placebo"}, "not among the levels"),
    ],
)
def test_a_bad_setting_is_named(lab, overrides, words):
    assert words in refusal(lab, **overrides)


def test_a_broken_import_is_named(lab):
    (lab.folder / "schema/parts/outcomes.yaml").unlink()
    assert "outcomes" in refusal(lab)


@pytest.mark.parametrize("twin", ["p1.md", "P1.txt", "older/p1.txt"])
def test_two_papers_with_one_name_are_refused(lab, twin):
    lab.write(f"papers/{twin}", "Another text.")
    assert "two papers are named" in refusal(lab)


@pytest.mark.parametrize("papers", [".", ".."])
def test_what_a_study_writes_among_its_papers_is_no_paper(lab, papers):
    (lab.folder / "papers").rename(lab.folder / papers / "library")
    lab.write("notes.md" if papers == ".." else "notes.pptx", "Not a paper.")
    (lab.folder / "trial/inputs/cache").mkdir(parents=True)
    lab.write("trial/text/p1.txt", "Derived.")
    lab.write("replies/00/00.json", "{}")
    assert list(load_study(lab.folder, {"papers": papers}).papers) == ["p1", "p2"]
    assert not any("00.json" in name for name in unread_files(lab.folder, papers))


def test_only_our_own_leftovers_are_removed_from_the_results(lab):
    lab.write("results/cells/lung/day1/well2/counts.json", "{}")
    lab.write("results/cells/baseline/lab--a/gone/extract.prompt.json", "{}")
    remove_leftovers(load_study(lab.folder))
    assert [path.name for path in lab.folder.glob("results/cells/*/*/*/*")] == ["counts.json"]


def test_a_paper_whose_name_cannot_be_stored_is_named(lab):
    lab.write("papers/M\udcfcller.txt", "Unpacked from an old archive.")
    assert "M\ufffdller.txt: its name is not in UTF-8" in refusal(lab)


def test_the_command_line_replaces_the_files_choice_of_models(lab):
    lab.update("models.yaml", tiers={"two": ["lab/a", "lab/b"]})
    lab.configure(models=["lab/a"])
    assert load_study(lab.folder, {"tier": "two"}).rows == ("lab/a", "lab/b")
    assert load_study(lab.folder, {"models": "lab/b,lab/b"}).rows == ("lab/b",)


def test_options_follow_a_model_wherever_it_is_named(lab):
    lab.update("models.yaml", models=[{"name": "lab/b", "options": {"max_tokens": 77}}])
    assert load_study(lab.folder, {"models": ["lab/b"]}).models["lab/b"].max_output_tokens == 77


def test_a_sheet_gives_names_pages_gold_and_splits(lab):
    lab.write("sheets/papers.csv", "My papers\n\nPath;Paper;Pages;Gold;Split\n")
    rows = "papers\\p1.txt;a/b;;gold/p2.yaml;Held-out\n;;;;\n../papers/p2.txt;;1;;tuning\n"
    lab.write("sheets/papers.csv", lab.read("sheets/papers.csv") + rows)
    study = load_study(lab.folder, {"papers": "sheets/papers.csv"})
    assert [(p.name, p.pages, p.split) for p in study.papers.values()] == [
        ("a_b", "", "held_out"),
        ("p2", "1", "tuning"),
    ]
    assert study.gold["a_b"].data["drug"] == "drug2"


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ("path,page\npapers/p1.txt,1\n", "Did you mean 'pages'?"),
        ("path,pages\npapers/p1.txt,3-1\n", "line 2"),
        ("path,split\npapers/p1.txt,maybe\n", "unknown split 'maybe'"),
        ("paper,path\nx,papers/p9.txt\n", "no such file"),
    ],
)
def test_a_bad_sheet_is_named(lab, sheet, words):
    lab.write("papers.csv", sheet)
    assert words in refusal(lab, papers="papers.csv")


def test_files_saved_on_windows_are_the_same_study(lab):
    clean = dict(stamps_of(load_study(lab.folder)).of_study())
    for path in lab.folder.rglob("*.yaml"):
        windows = path.read_text().replace("\n", "\r\n").encode("utf-16-le")
        path.write_bytes(codecs.BOM_UTF16_LE + windows)
    assert stamps_of(load_study(lab.folder)).of_study() == clean


def test_other_axes_appear_in_a_path_only_off_their_default(lab):
    lab.update("extract.yaml", variants={"terse": {"prompt": "Go."}})
    study = load_study(lab.folder, {"repeats": 2, "text": ["plain", "faithful"]})

    def path(**axes):
        cell = Cell("p1", "lab/a", "baseline", **axes)
        assert cell in study.cells
        return study.paths.extraction(cell).relative_to(lab.folder).as_posix()

    assert path() == "results/baseline/lab--a/p1.yaml"
    assert (
        path(repeat=2, prompt="terse") == "results/by/prompt=terse/repeat=2/baseline/lab--a/p1.yaml"
    )
    assert path(text="plain") == "results/by/text=plain/baseline/lab--a/p1.yaml"
    only_plain = load_study(lab.folder, {"text": "plain"})
    assert only_plain.paths.text("p1") == lab.folder / "results/text/p1.txt"
