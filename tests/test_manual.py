import runpy
from pathlib import Path

import schemalift

CHECKOUT = Path(__file__).resolve().parent.parent


def test_the_generated_references_are_up_to_date():
    for path, text in runpy.run_path(str(CHECKOUT / "docs/generate.py"))["pages"]().items():
        assert path.read_text(encoding="utf-8") == text, "run `python docs/generate.py`"


def test_every_public_name_is_documented():
    page = (CHECKOUT / "docs/python-api.md").read_text()
    assert [name for name in schemalift.__all__ if f"| `{name}" not in page] == []
