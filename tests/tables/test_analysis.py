import pytest
from pydantic import ValidationError
from pytest import approx
from runs import random_run, result, run_of, scored_run

from schemalift.errors import InputError
from schemalift.study.cell import Cell
from schemalift.tables.analysis import StatisticsSettings, analyse
from schemalift.tables.contrasts import NAMED_FAMILY, check_contrasts
from schemalift.tables.records import Call

HIGH = [0.80, 0.90, 0.85, 0.95, 0.80, 0.90]
ALSO_HIGH = [0.85, 0.80, 0.90, 0.85, 0.85, 0.90]
LOW = [0.20, 0.35, 0.25, 0.30, 0.15, 0.30]


def test_repeats_are_averaged_within_a_paper_and_only_errors_are_left_out():
    run = run_of(
        [
            result(Cell("a", "m", "baseline", 1), 1.0),
            result(Cell("a", "m", "baseline", 2), 0.0, status="refused"),
            result(Cell("b", "m", "baseline", 1), 0.9),
            result(Cell("b", "m", "baseline", 2), None, status="error"),
        ]
    )
    analysis = analyse(run)
    mean = analysis.summary[0].scores["f1"]
    assert (mean.mean, mean.papers) == (approx(0.7), 2)
    assert not analysis.complete and not analysis.best
    assert analysis.headline.startswith("The run is incomplete, with no outcome yet for 1 of 4")


def test_levels_meet_their_parent_and_baseline_within_one_family():
    contrasts = [c for c in analyse(random_run(models=1)).contrasts if c.metric == "f1"]
    assert [(c.a.level, c.b.level) for c in contrasts] == [
        ("class_names", "baseline"),
        ("full_classes", "class_names"),
        ("full_classes", "baseline"),
        ("with_enums", "full_classes"),
        ("with_enums", "baseline"),
    ]
    least = min(contrasts, key=lambda c: c.test.p)
    assert least.p_holm == approx(min(1, 5 * least.test.p))
    assert contrasts[1].gain_per_1k_tokens == approx(contrasts[1].test.difference * 2)


def test_named_contrasts_are_a_family_of_their_own():
    settings = StatisticsSettings(contrasts=[{"level": ["with_enums", "baseline"], "model": "m1"}])
    contrasts = [c for c in analyse(random_run(), settings).contrasts if c.metric == "f1"]
    [named] = [c for c in contrasts if c.family == NAMED_FAMILY]
    assert (named.a.label, named.p_holm) == ("m1 at with_enums", named.test.p)
    assert len({(c.a, c.b) for c in contrasts}) == len(contrasts)
    with pytest.raises(InputError, match="Did you mean 'm11'"):
        check_contrasts(settings, {"model": ["m11"]})
    with pytest.raises(ValidationError, match="exactly one axis"):
        StatisticsSettings(contrasts=[{"level": ["a", "b"], "model": ["c", "d"]}])


def test_a_prompt_variant_is_contrasted_and_a_gain_on_tuning_papers_only_is_noted():
    scores = {"default": (0.5, 0.5), "new": (0.9, 0.4)}
    results = [
        result(Cell(paper, "m", "baseline", prompt=prompt), score)
        for prompt in scores
        for paper, score in zip("ab", scores[prompt], strict=True)
    ]
    analysis = analyse(run_of(results, splits={"a": "tuning", "b": "held_out"}))
    contrast = analysis.contrasts[0]
    assert (contrast.axis, contrast.a.prompt) == ("prompt", "new")
    assert contrast.test.difference == approx(0.15)
    assert analysis.summary[1].by_split["held_out"].mean == 0.4
    assert "tuning papers only" in analysis.notes[0]


def test_a_shared_reply_is_spent_once_and_an_unknown_price_is_unknown():
    call = Call(step="extract", model="m", key="same", cost_usd=0.25)
    shared = [result(Cell("a", "m", level), 0.5, calls=(call,)) for level in ("x", "y")]
    analysis = analyse(run_of(shared))
    assert [row.cost_usd for row in analysis.summary] == [0.25, 0.25]
    assert (analysis.spent_usd, analysis.steps[0].calls, analysis.steps[0].replies) == (0.25, 2, 1)
    unpriced = result(Cell("b", "m", "x"), 0.5, cost=None)
    assert analyse(run_of([*shared, unpriced])).spent_usd is None


def test_only_local_models_get_a_speed():
    run = run_of([result(Cell("a", model, "x"), 0.5, local=model == "l") for model in "lh"])
    assert [row.tokens_per_second for row in analyse(run).summary] == [50, None]


def test_every_row_has_a_margin_over_the_no_model_baseline():
    scores = {("no-model", "x"): [0.4, 0.6], ("up", "x"): [0.7, 0.7], ("down", "x"): [0.1, 0.5]}
    rows = analyse(scored_run(scores, baseline_model="no-model")).summary
    assert [row.margin.difference for row in rows] == approx([0, 0.2, -0.2])
    assert [row.beats_baseline for row in rows] == [False, True, False]


def test_a_reference_model_is_not_ranked():
    scores = {("ref", "x"): [1.0] * 6, ("a", "x"): HIGH, ("b", "x"): LOW}
    analysis = analyse(scored_run(scores, reference_model="ref"))
    assert analysis.headline.startswith("a at x is best on F1 agreement with ref")
    assert "f1" not in analysis.summary[0].scores
    assert all("ref" not in (c.a.model, c.b.model) for c in analysis.contrasts)


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        (
            {"X": HIGH, "Y": ALSO_HIGH, "Z": LOW},
            "X and Y at full_classes are tied for best on F1; Y costs a fifth as much.",
        ),
        ({"X": HIGH, "Z": LOW}, "X at full_classes is best on F1 (0.87 over 6 papers, 95%"),
        ({"X": HIGH, "Z": ALSO_HIGH}, "The data cannot tell which is best: X and Z at full_cl"),
        ({"X": [0.9], "Z": [0.1]}, "The data cannot tell which is best from one paper"),
        ({"X": HIGH}, "X at full_classes is the only one scored on F1"),
        ({"X": [0.0] * 3, "Z": [0.0] * 3}, "Every score is 0"),
        ({"X": [None] * 3}, "There is no gold, so nothing is ranked; on average 100% of extr"),
    ],
)
def test_the_headline(scores, expected):
    run = scored_run(
        {(model, "full_classes"): each for model, each in scores.items()}, costs={"Y": 0.002}
    )
    assert analyse(run).headline.startswith(expected)


def two_metrics(other, first, second, **fields):
    results = [
        result(Cell(f"p{place}", model, "x"), f1[place], metrics={other: values[place]})
        for model, f1, values in (("a", HIGH, first), ("b", LOW, second))
        for place in range(6)
    ]
    return analyse(run_of(results, **fields)).headline


def test_the_headline_says_when_metrics_disagree():
    assert two_metrics("fact_recall", LOW, HIGH) == (
        "The metrics disagree: F1 favours a at x, but fact recall favours b at x."
    )


def test_the_headline_falls_back_to_f1_when_the_primary_metric_is_0_everywhere():
    headline = two_metrics("measurement_f1", [0] * 6, [0] * 6, primary_metric="measurement_f1")
    assert headline.startswith("Every measurement F1 score is 0; a at x is best on F1")


def test_levels_with_one_prompt_are_said_to_be_so():
    scores = {("m", "baseline"): LOW, ("m", "x"): HIGH, ("m", "y"): HIGH}
    analysis = analyse(scored_run(scores, same_prompt=(("x", "y"),)))
    assert analysis.headline.endswith("tied for best on F1; x and y have identical prompts.")
    assert {c.test.p for c in analysis.contrasts if c.same_prompt} == {1}


def test_settings_that_match_nothing_are_named():
    settings = StatisticsSettings(contrasts=[{"model": ["m0", "m9"]}], metrics=["recal"])
    contrast, metric = analyse(random_run(), settings).notes
    assert "m0 and m9 matches no cells" in contrast
    assert "Did you mean 'recall'?" in metric
