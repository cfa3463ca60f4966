import json

import pytest
from click.testing import CliRunner

from schemalift.cli import main
from schemalift.references.selfcheck.run import selfcheck

RULES = "schemalift.references"


def run(*arguments):
    return CliRunner().invoke(main, ["selfcheck", *arguments])


def test_it_passes_with_the_same_figures_twice():
    first, second = run("--json"), run("--json")
    assert selfcheck().failed == ()
    assert (first.exit_code, json.loads(first.output)["passed"]) == (0, True)
    assert first.output == second.output


@pytest.mark.parametrize(
    ("rule", "broken", "case"),
    [
        ("labels.event.ranges_overlap", lambda *_: True, "a range just after"),
        ("labels.event.ranges_overlap", lambda a, b: a.start == b.start, "a range inside"),
        ("labels.event.paper_key", lambda _: "", "another document"),
        ("labels.event.squash", lambda _: "", "another type"),
        ("labels.event.shared_wording", lambda *_: 1.0, "another fact"),
        ("labels.event.contradicts", lambda *_: False, "the opposite fact"),
        ("claims.similarity.contradicts", lambda *_: False, "a negation"),
        ("claims.similarity.accept", lambda _a, _b, margins, _t: 0 * margins + 1, "another claim"),
        ("claims.panels.Panel.overlaps", lambda *_: True, "a wrong figure"),
        ("claims.tally.compare_panels", lambda *_: 1 / 0, "identical"),
    ],
)
def test_it_fails_when_a_match_rule_is_broken(monkeypatch, rule, broken, case):
    monkeypatch.setattr(f"{RULES}.{rule}", broken)
    result = run()
    assert result.exit_code == 1
    assert any(case in line and "FAILED" in line for line in result.output.splitlines())
