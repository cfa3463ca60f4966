import re
import runpy
from pathlib import Path

from studies import Lab

import schemalift
from schemalift.study.create import create_study

CHECKOUT = Path(__file__).resolve().parent.parent


def test_the_generated_references_are_up_to_date():
    for path, text in runpy.run_path(str(CHECKOUT / "docs/generate.py"))["pages"]().items():
        assert path.read_text(encoding="utf-8") == text, "run `python docs/generate.py`"


def test_every_public_name_is_documented():
    page = (CHECKOUT / "docs/python-api.md").read_text()
    assert [name for name in schemalift.__all__ if f"| `{name}" not in page] == []


def test_the_linter_finds_only_what_the_snakefile_gives_a_reason_for(tmp_path):
    create_study(tmp_path)
    printed = Lab(tmp_path).cli("run", "--model", "no-model", "--", "--lint", ok=False)
    assert set(re.findall(r"^ +\* (.+?)\.?:$", printed, flags=re.MULTILINE)) == {
        "No log directive defined",
        "Specify a conda environment or container for each rule",
    }
