import json
import shutil

import pytest
from click.testing import CliRunner
from loopback import Server
from studies import Lab

from schemalift import installation
from schemalift.cli import main
from schemalift.references.claims import aggregate
from schemalift.references.kinds import ClaimThresholds
from schemalift.study.create import create_study

EXAMPLE = installation.root() / "examples" / "claims"
EVALUATE = ("evaluate", "--reference-dir", "claims", "--work-dir", "work", "--no-fetch")
METRICS = ("claim_recovery", "role_agreement", "panel_agreement", "panel_overlap")
# From the comments in examples/claims/drafts.
DRAFTS = {"ferns": (4 / 5, 3 / 4, 2 / 3, 1), "snails": (2 / 4, 1, 1 / 2, 1 / 2)}


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.workflow
def test_the_example_runs_with_plain_snakemake(tmp_path):
    create_study(tmp_path, "claims")
    lab = Lab(tmp_path)
    lab.snakemake()
    rows = {row["paper"]: row for row in lab.table() if row["model"] == "drafts"}
    for paper, expected in DRAFTS.items():
        assert [float(rows[paper][m]) for m in METRICS] == pytest.approx(expected, abs=1e-3)


@pytest.mark.workflow
def test_evaluate_extracts_reviews_and_judges_through_the_store(tmp_path):
    def answer(seen):
        if "## Reference claims" in seen.prompt:
            return "matches:\n" + "".join(
                f"- {{extracted: E{n}, grade: none}}\n" for n in (1, 2, 3)
            )
        if "## Output of extract" not in seen.prompt:
            return "claims:\n- claim: Root mass does not change under shade.\n"
        paper = "snails" if "copper" in seen.prompt else "ferns"
        return (EXAMPLE / f"drafts/{paper}.yaml").read_text()

    shutil.copytree(EXAMPLE, tmp_path / "my study")
    (tmp_path / "my study/papers/snails.md").unlink()
    with Server(answer=answer) as server:
        lab = Lab(tmp_path / "my study", server.gateway(tmp_path / "llm", ["lab/a", "lab/judge"]))
        before = contents(lab.folder / "claims")
        common = (*EVALUATE, "--papers-dir", "papers", "--model", "lab/a")

        def card(paper):
            return json.loads(lab.read(f"work/{paper}/scorecard.json"))

        lab.cli(*common, "--matcher", "lexical", "--papers", "ferns,snails")
        assert len(server.requests) == 4
        for paper, expected in DRAFTS.items():
            assert [card(paper)[metric] for metric in METRICS] == pytest.approx(expected)
            assert card(paper)["abstract_only"] == (paper == "snails")
            assert card(paper)["matcher"] == "lexical"
        ferns = card("ferns")
        assert list(ferns["checks"].values()) == [True, True, False]
        assert (ferns["counts"]["exact_matches"], ferns["counts"]["partial_matches"]) == (2, 2)
        assert ferns["counts"]["panels_no_figure"] == ferns["counts"]["extra_claims"] == 1
        assert ferns["role_confusion"]["control"] == {"empirical": 1}
        page = lab.read("work/aggregate-scorecard.md")
        assert "| Claim recovery | 65.0% | 65.0% | 66.7% | 80.0% | FAIL |" in page
        assert "**Abstract only** for 1 of 2" in page

        lab.cli(*common, "--all", "--skip-existing", "--matcher", "lexical", "--no-external-review")
        assert lab.read("work/aggregate-scorecard.md") == page

        (lab.folder / "work/snails/scorecard.json").write_text("{")
        judged = ("--judge", "lab/judge", "--no-second-opinion", "--no-external-review")
        lab.cli(*common, "--all", "--skip-existing", *judged)
        assert [seen.model for seen in server.requests[4:]] == ["judge"]
        assert len(list((lab.folder / "work/replies").rglob("*.json"))) == 5
        assert card("ferns") == ferns
        snails = card("snails")
        assert (snails["claim_recovery"], snails["external_review"]) == (0, False)
        assert snails["matcher"] == "judge (lab/judge)"
        assert contents(lab.folder / "claims") == before


@pytest.mark.workflow
def test_a_corpus_scores_fully_against_its_own_claim_files(tmp_path):
    shutil.copytree(EXAMPLE / "claims", tmp_path / "claims")
    lab = Lab(tmp_path)
    lab.cli(*EVALUATE, "--paper", "ferns", "--extractions", "claims", "--matcher", "lexical")
    card = json.loads(lab.read("work/ferns/scorecard.json"))
    assert [card[metric] for metric in (*METRICS, "passed")] == [1, 1, 1, 1, True]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--work-dir claims --all", "would write into the reference folder"),
        ("--work-dir claims/ferns/work --all", "would write into the reference folder"),
        ("--work-dir link/work --all", "would write into the reference folder"),
        ("--reference-dir claims/ferns --work-dir claims --all", "would write into the reference"),
        ("--work-dir . --all", "a study of your own"),
        ("--work-dir work", "Choose the papers"),
        ("--work-dir work --paper fern", "Did you mean 'ferns'"),
        ("--work-dir work --all --matcher judge", "needs `judge`"),
        ("--work-dir work --all --papers-dir nowhere", "no such folder"),
    ],
)
def test_bad_arguments_write_nothing(tmp_path, monkeypatch, arguments, message):
    shutil.copytree(EXAMPLE, tmp_path, dirs_exist_ok=True)
    (tmp_path / "link").symlink_to("claims")
    monkeypatch.chdir(tmp_path)
    before = contents(tmp_path)
    command = ["evaluate", "--no-fetch", "--reference-dir", "claims", *arguments.split()]
    result = CliRunner().invoke(main, command)
    assert result.exit_code in (1, 2)
    assert message in result.output
    assert contents(tmp_path) == before


def test_markup_in_the_aggregate_stays_text():
    page = aggregate.render([], {"a_b": "x | <script>\n![i](u)"}, ClaimThresholds())
    assert r"| a_b | x \| &lt;script&gt; !\[i\](u) |" in page
