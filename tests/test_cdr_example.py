import subprocess
import sys
from pathlib import Path

from schemalift.parsing.datafile import read_data

SCRIPT = Path(__file__).parent.parent / "examples" / "cdr" / "make_study.py"


def make(corpus, study):
    command = [sys.executable, SCRIPT, corpus, "--study", study]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_script_reproduces_the_prepared_corpus(real_data, tmp_path):
    prepared = real_data / "cdr"
    assert make(prepared / "CDR_TrainSet.BioC.xml.gz", tmp_path).returncode == 0
    papers = sorted(path.stem for path in (tmp_path / "papers").iterdir())
    assert papers == sorted(path.stem for path in (prepared / "papers").iterdir())
    for paper in papers:
        text, gold = f"papers/{paper}.txt", f"gold/{paper}.yaml"
        assert (tmp_path / text).read_bytes() == (prepared / text).read_bytes()
        made = read_data(tmp_path / gold)
        assert made.pop("_gold")["labelled_by"] == "people"
        assert made == read_data(prepared / gold)
    assert read_data(tmp_path / "synonyms.yaml") == read_data(prepared / "synonyms.yaml")


def test_another_file_is_refused_with_a_message(tmp_path):
    (tmp_path / "notes.xml").write_text("not XML")
    result = make(tmp_path / "notes.xml", tmp_path)
    assert result.returncode == 1
    assert "Give the path of" in result.stderr
    assert "Traceback" not in result.stderr
