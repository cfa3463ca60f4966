import json

import pytest
from pydantic import TypeAdapter, ValidationError
from runs import random_run, result, run_of, scored_run

from schemalift.compare.checking import check_run
from schemalift.compare.comparison import compare_runs
from schemalift.compare.render import FORMATS, render
from schemalift.compare.snapshots import load_snapshot, save_snapshot
from schemalift.compare.thresholds import Thresholds
from schemalift.errors import InputError
from schemalift.study.cell import Cell

thresholds = TypeAdapter(Thresholds).validate_python
INCOMPLETE = run_of([result(Cell("p0", "m", "x"), None, status="error")])


def one(scores, model="m", **fields):
    return scored_run({(model, "x"): scores}, **fields)


@pytest.mark.parametrize("systems", [1, 8])
def test_one_large_gain_does_not_hide_nine_small_losses(systems):
    before, after = (
        scored_run({(f"m{n}", "x"): scores for n in range(systems)})
        for scores in ([0.0] + [0.9] * 9, [1.0] + [0.8] * 9)
    )
    found = compare_runs(before, after)
    assert found.differences[0].test.difference > 0
    assert not check_run(after, {}, found).passed
    assert [loss.paper for loss in found.papers] == [f"p{n}" for n in range(1, 10)]
    assert [(loss.slot, len(loss.papers)) for loss in found.slots] == [("Assay.dose", 9)]


def test_one_model_regresses_while_another_gains_as_much():
    start = [0.5, 0.6, 0.4, 0.5, 0.6, 0.4]
    steps = [0.2, 0.25, 0.3, 0.2, 0.25, 0.3]
    up, down = ([a + sign * b for a, b in zip(start, steps, strict=True)] for sign in (1, -1))
    before = scored_run({("a", "x"): start, ("b", "x"): start})
    found = compare_runs(before, scored_run({("a", "x"): up, ("b", "x"): down}))
    assert found.verdict.startswith("Regression: F1 of b at x")


@pytest.mark.parametrize(
    ("after", "verdict"),
    [
        ([0.5] * 6, "No paper's F1 changed"),
        ([0.6, 0.4, 0.5, 0.3, 0.6, 0.5], "No settled change"),
        ([0.8, 0.9, 0.7, 0.8, 0.9, 0.7], "Improvement"),
    ],
)
def test_no_change_noise_and_a_gain_pass(after, verdict):
    found = compare_runs(one([0.5] * 6), one(after))
    assert found.verdict.startswith(verdict)
    assert check_run(one(after), {}, found).passed


def test_what_cannot_be_judged_fails():
    no_gold = one([None] * 3)
    assert not check_run(no_gold, {}, compare_runs(no_gold, no_gold)).passed
    assert not check_run(no_gold, thresholds({"f1": 0})).passed
    assert "incomplete" in check_run(INCOMPLETE, {}).verdict


def test_a_swapped_model_is_compared_with_the_one_it_replaces():
    assert compare_runs(one([0.9] * 6, "old"), one([0.2] * 6, "new")).regression


def test_changed_inputs_are_diffed_and_two_changes_warn():
    def changed(**inputs):
        start = {"prompt": "a\nb", "schema": "0" * 24}
        return compare_runs(one([0.5], inputs=start), one([0.5], inputs=start | inputs))

    assert changed(prompt="a\nc").inputs[0].diff.endswith(" a\n-b\n+c")
    assert not changed(prompt="a\nc").warnings
    both = changed(prompt="a\nc", schema="1" * 24)
    assert "(prompt and schema)" in both.warnings[0]
    assert both.inputs[1].diff == ""


def test_a_gain_on_tuning_papers_only_warns():
    splits = {"p0": "tuning", "p1": "held_out"}
    before = one([0.5, 0.5], splits=splits)
    assert "Only the tuning" in compare_runs(before, one([0.9, 0.5], splits=splits)).warnings[0]
    assert not compare_runs(before, one([0.9, 0.6], splits=splits)).warnings


def test_users_text_stays_text_in_every_format():
    hostile = "<script>|[a](b)\x1b"
    before, after = (
        run_of(
            [result(Cell(hostile, "m", "x"), score, confusion=(("A.b", "up", value, 1),))],
            inputs={"prompt": prompt},
        )
        for score, value, prompt in ((0.9, "up", "a"), (0.1, hostile, "```\n</pre>"))
    )
    check = check_run(after, thresholds({"f1": 0.5}), compare_runs(before, after))
    shown = {name: render(check, name) for name in FORMATS}
    assert "<script>" not in shown["html"] and shown["html"].count("</pre>") == 1
    assert r"| &lt;script&gt;\|\[a\](b)" in shown["markdown"] and "````diff" in shown["markdown"]
    assert "\x1b" not in shown["text"] and "Confusion shifts" in shown["text"]
    assert json.loads(shown["json"])["comparison"]["papers"][0]["paper"] == hostile


@pytest.mark.parametrize(
    ("config", "passed"),
    [
        ({"f1": 0.6}, True),
        ({"f1": "61%"}, False),
        ({"f1": {"min": 0.9, "statistic": "median"}}, True),
        ({"cost_usd": {"max": 0.001}}, False),
    ],
)
def test_thresholds(config, passed):
    assert check_run(one([0.0, 0.9, 0.9]), thresholds(config)).passed == passed


def test_a_threshold_can_be_narrowed_and_spares_the_no_model_baseline():
    run = random_run(baseline_model="m0")
    marks = check_run(run, thresholds({"f1": {"min": 0.1, "levels": "with_enums"}})).scorecard
    assert [mark.system for mark in marks] == ["m1 at with_enums"]


@pytest.mark.parametrize("config", [{"recal": 0.5}, {"f1": {"min": 0.5, "levels": "basline"}}])
def test_a_misspelt_threshold_is_an_error(config):
    with pytest.raises(InputError, match="Did you mean"):
        check_run(random_run(), thresholds(config))


@pytest.mark.parametrize("threshold", [{}, "high", {"min": 0.9, "max": 0.1}, float("nan")])
def test_a_threshold_that_cannot_pass_or_fail_is_refused(threshold):
    with pytest.raises(ValidationError):
        thresholds({"f1": threshold})


def test_a_snapshot_gives_its_run_back_and_is_replaced_only_when_asked(tmp_path):
    run = random_run()
    save_snapshot(tmp_path, "v1.0 (draft)", one([0.5]))
    with pytest.raises(InputError, match="--force"):
        save_snapshot(tmp_path, "v1.0 (draft)", run)
    path = save_snapshot(tmp_path, "v1.0 (draft)", run, replace=True)
    path.write_text(path.read_text(), encoding="utf-16")
    assert load_snapshot(tmp_path, "v1.0 (draft)") == run
    with pytest.raises(InputError, match="Did you mean"):
        load_snapshot(tmp_path, "v1.1 (draft)")
    with pytest.raises(InputError, match="incomplete"):
        save_snapshot(tmp_path, "broken", INCOMPLETE)


@pytest.mark.parametrize("name", ["../up", "a/b", "", ".hidden", "x" * 300])
def test_an_unsafe_snapshot_name_is_refused(tmp_path, name):
    with pytest.raises(InputError, match="the name is"):
        save_snapshot(tmp_path / "study", name, one([0.5]))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("text", "cause"), [('{"format": 2}', "Upgrade"), ('{"for', "damaged"), ("[]", "damaged")]
)
def test_an_unreadable_snapshot_is_named(tmp_path, text, cause):
    save_snapshot(tmp_path, "a", one([0.5])).write_text(text)
    with pytest.raises(InputError, match=cause):
        load_snapshot(tmp_path, "a")
