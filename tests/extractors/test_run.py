import json
import os
import sys

import pytest
from schemas import model, record

from schemalift.errors import InputError
from schemalift.extractors.run import check_extractor, fingerprint, run_extractor
from schemalift.extractors.spec import BASELINE, Extractor
from schemalift.schema.levels import Level


@pytest.fixture
def run(tmp_path):
    schema = model(tmp_path, record(state={"enum": ["open"]}))

    def run(extractor, paper="p1", folder=tmp_path):
        check_extractor(extractor, folder)
        return run_extractor(
            extractor, folder, paper, "It is open.", schema, Level(name="baseline")
        )

    return run


def function(folder, source, spec="rules.py:extract"):
    folder.mkdir(exist_ok=True)
    (folder / "rules.py").write_text(source)
    return Extractor(name="mine", callable=spec)


def test_the_baseline(run):
    assert json.loads(run(Extractor(name=BASELINE))) == {"state": "open"}


@pytest.mark.parametrize("spec", ["rules.py:extract", "rules:extract"])
def test_a_function_gets_what_it_names(tmp_path, run, spec):
    source = "def extract(text, *, paper, schema): return [text, paper, schema.root]"
    assert json.loads(run(function(tmp_path, source, spec))) == ["It is open.", "p1", "Root"]


def test_an_installed_function(tmp_path, run):
    extractor = Extractor(name="mine", callable="string:capwords")
    assert run(extractor) == "It Is Open."
    other = Extractor(name="mine", callable="textwrap:dedent")
    assert fingerprint(extractor, tmp_path, "p1") != fingerprint(other, tmp_path, "p1")


def test_dataclasses_dates_and_generators_become_data(tmp_path, run):
    source = (
        "import dataclasses, datetime\n"
        "@dataclasses.dataclass\nclass Event:\n    day: datetime.date\n"
        "def extract(text):\n    yield Event(datetime.date(2020, 1, 2))\n"
    )
    assert json.loads(run(function(tmp_path, source))) == [{"day": "2020-01-02"}]


def test_edits_to_a_function_and_to_what_it_imports_are_followed(tmp_path, run, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    source = "from word_list import WORD\ndef extract(text): return WORD\n"
    (tmp_path / "word_list.py").write_text("WORD = 'one'")
    os.utime(tmp_path / "word_list.py", (0, 0))
    extractor = function(tmp_path, source)
    first = fingerprint(extractor, tmp_path, "p1")
    assert run(extractor) == "one"
    function(tmp_path, "# a comment\n" + source)
    assert fingerprint(extractor, tmp_path, "p1") == first
    (tmp_path / "word_list.py").write_text("WORD = 'two'")
    os.utime(tmp_path / "word_list.py", (0, 0))
    assert fingerprint(extractor, tmp_path, "p1") != first
    assert run(extractor) == "two"


def test_two_studies_may_use_the_same_file_names(tmp_path, run):
    for name in ("one", "two"):
        extractor = function(tmp_path / name, "import said\ndef extract(text): return said.WORD")
        (tmp_path / name / "said.py").write_text(f"WORD = '{name}'")
        assert run(extractor, folder=tmp_path / name) == name


@pytest.mark.parametrize(
    ("source", "spec", "said"),
    [
        ("", "rules.py", "does not name a function"),
        ("", "gone.py:extract", "no such file"),
        ("", "no_such_module:extract", "cannot be imported"),
        ("def extract(text): ...", "rules.py:extrct", "Did you mean 'extract'"),
        ("extract = 3", "rules.py:extract", "not a function"),
        ("def extract(:", "rules.py:extract", "line 1 is not valid Python"),
        ("def extract(text, more): ...", "rules.py:extract", "cannot be called with a text"),
        ("def extract(text):\n    1 / 0", "rules.py:extract", "'p1' at rules.py, line 2 .ZeroDiv"),
        ("raise SystemExit(3)", "rules.py:extract", "SystemExit"),
    ],
)
def test_a_broken_function_gives_one_message(tmp_path, run, source, spec, said):
    with pytest.raises(InputError, match=said):
        run(function(tmp_path, source, spec))


def test_a_folder_of_outputs(tmp_path, run):
    extractor = Extractor(name="tool", folder="out")
    with pytest.raises(InputError, match="no such folder"):
        run(extractor)
    (tmp_path / "out").mkdir()
    with pytest.raises(InputError, match="no output"):
        run(extractor)
    (tmp_path / "out/Li (2017) v1.2.JSON").write_text('{"state": "µ"}', encoding="utf-16")
    assert run(extractor, "Li (2017) v1.2") == '{"state": "µ"}'
    assert run(extractor, "p1") == ""

    before = {paper: fingerprint(extractor, tmp_path, paper) for paper in ("p1", "Li (2017) v1.2")}
    (tmp_path / "out/p1.yaml").write_text("state: open")
    assert [
        paper for paper in before if fingerprint(extractor, tmp_path, paper) != before[paper]
    ] == ["p1"]

    (tmp_path / "out/p1.json").write_text("{}")
    with pytest.raises(InputError, match="both outputs"):
        run(extractor)


@pytest.mark.parametrize("sources", [{}, {"callable": "a:b", "folder": "out"}])
def test_an_extractor_has_exactly_one_source(run, sources):
    with pytest.raises(InputError, match="`callable`"):
        run(Extractor(name="mine", **sources))
