import json

import pytest
from click.testing import CliRunner

from schemalift import installation
from schemalift.cli import main

FERNS = installation.root() / "examples/claims/papers/ferns.md"


def coverage(folder, paper, *extractions, flags=("--json",)):
    paths = [folder / f"{number}.json" for number in range(len(extractions))]
    for path, data in zip(paths, extractions, strict=True):
        path.write_text(json.dumps(data))
    return CliRunner().invoke(main, ["coverage", str(paper), *map(str, paths), *flags])


def missing(result):
    assert result.exit_code == 0, result.output
    found = json.loads(result.stdout)
    return found["missing_figures"] + found["missing_tables"], found["missing_panels"]


@pytest.mark.parametrize(
    ("extraction", "expected"),
    [
        ({"claims": [{"panel": "fig1A, fig2"}]}, (["table1"], ["fig1b", "fig1c"])),
        ({"note": "See Figure 1 and Table 1."}, (["fig2"], [])),
        ({"figure": 1, "panel": "B", "table": 1}, (["fig2"], ["fig1a", "fig1c"])),
        ({"sourceFigure": "1a-c", "dose": "2"}, (["fig2", "table1"], [])),
        ({"panel": "fig10, figS2"}, (["fig1", "fig2", "table1"], ["fig1a", "fig1b", "fig1c"])),
    ],
)
def test_what_an_extraction_leaves_out(tmp_path, extraction, expected):
    assert missing(coverage(tmp_path, FERNS, extraction)) == expected


def test_extractions_add_up_and_the_text_names_what_is_left(tmp_path):
    result = coverage(tmp_path, FERNS, ["Fig. 1A"], ["Fig. 1B, Fig. 2, Fig. 9"], flags=())
    lines = result.output.splitlines()
    assert lines[0].startswith("3 of 5 ")
    assert [line.split()[0] for line in lines if line.startswith("  ")] == ["fig1c", "table1"]
    assert lines[-1].endswith(": fig9")


def test_a_paper_with_no_caption_is_refused(tmp_path):
    (tmp_path / "paper.txt").write_text("Only words.")
    result = coverage(tmp_path, tmp_path / "paper.txt", {})
    assert result.exit_code == 1
    assert "no caption" in result.output


@pytest.mark.parametrize("suffix", [".xml", ".pdf"])
def test_the_real_paper_lists_exactly_what_was_left_out(tmp_path, real_data, suffix):
    paper = real_data / f"jats/rsos150395{suffix}"
    planted = {"claims": [{"panel": "fig1"}, {"claim": "Milk changes (figure 3)."}]}
    assert missing(coverage(tmp_path, paper, planted))[0] == ["fig2", "fig4", "table1"]
