import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st
from report.samples import LEVELS, make_detail, make_run

from schemalift.report import figures
from schemalift.report.charts import cost, heat, levels, statuses, theme
from schemalift.report.grid import Grids
from schemalift.report.tally import Tally
from schemalift.tables.analysis import analyse
from schemalift.tables.rows import System

MANY = tuple(f"lab/m{number}" for number in range(20))


def rows_of(drawing):
    spec = drawing.chart.to_dict(validate=False)
    return spec["data"].get("values") or spec["datasets"][spec["data"]["name"]]


def test_points_and_intervals_are_those_of_the_summary():
    run = make_run()
    analysis = analyse(run)
    drawn = rows_of(levels.score_by_level(run, analysis, "f1"))
    for point, row in zip(drawn, analysis.summary, strict=True):
        mean = row.scores["f1"]
        assert (point["series"], point["level"]) == row.system[:2]
        assert (point["low"], point["mean"]) == (max(0, mean.low), mean.mean)
        assert point["high"] == min(1, mean.high)


def test_gain_is_the_difference_per_thousand_tokens():
    run = make_run(models=("m",))
    analysis = analyse(run)
    test = next(contrast.test for contrast in analysis.contrasts if contrast.metric == "f1")
    (point,) = rows_of(levels.gain(run, analysis))
    halves = [test.low / 2, test.difference / 2, test.high / 2]
    assert [point["low"], point["mean"], point["high"]] == pytest.approx(halves)


@pytest.mark.parametrize("level_names", [LEVELS[:1], LEVELS[:2]])
def test_each_of_twenty_models_is_named(level_names):
    run = make_run(models=MANY, levels=level_names, papers=("p",), wrong_paper_floor={"f1": 0.1})
    figure = figures.draw("", partial(levels.score_by_level, run, analyse(run), "f1"))
    assert len(set(re.findall(r">(lab/m\d+)<", figure.svg))) == 20


def test_a_gateways_prefix_goes_unless_it_tells_models_apart():
    def names(*models):
        return set(theme.series_names(analyse(make_run(models=models)).summary).values())

    assert names("one-long-gateway/m", "b/m") == {"one-long-gateway/m", "b/m"}
    assert names("one-long-gateway/m", "b/n") == {"m", "n"}


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=1, unique=True))
def test_the_frontier_is_what_nothing_beats(pairs):
    points = {System(str(pair), ""): pair for pair in pairs}
    unbeaten = [
        a for a in pairs if not any(b != a and b[0] <= a[0] and b[1] >= a[1] for b in pairs)
    ]
    assert [points[system] for system in cost.frontier(points)] == sorted(unbeaten)


def test_a_free_model_is_drawn_beside_paid_ones_and_an_unknown_price_is_not():
    run = make_run(models=("free", "unknown", "paid"), levels=LEVELS[:2])
    analysis = analyse(run)
    prices = (0.0, 0.0, None, None, 0.001, 1.0)
    summary = [
        row.model_copy(update={"cost_per_cell": price})
        for row, price in zip(analysis.summary, prices, strict=True)
    ]
    analysis = analysis.model_copy(update={"summary": summary})
    figure = figures.draw("", partial(cost.cost_against_quality, run, analysis, "f1"))
    assert set(re.findall(r'aria-label="(\w+) at ', figure.svg)) == {"free", "paid"}
    assert "NaN" not in figure.svg
    assert "Left out for unknown cost: 2 points" in figure.caption


def test_recall_by_source_pools_the_cells():
    run, tally = make_run(models=("m",), levels=LEVELS[:1]), Tally()
    for result in run.cells:
        tally.add(result, make_detail(result.cell))
    lines = Grids(analyse(run), "f1").of_sources(tally).lines
    assert lines == (("In the paper (12)", (0.25,)), ("In none of these (6)", (0.0,)))


def test_too_many_columns_become_each_models_best_level():
    analysis = analyse(make_run(models=MANY, papers=("p",)))
    systems = Grids(analysis, "f1").of_facts("slot", analysis.slots).systems
    means = {row.system: row.scores["f1"].mean for row in analysis.summary}
    assert sorted(system.model for system in systems) == sorted(MANY)
    for system in systems:
        assert means[system] == max(means[system._replace(level=name)] for name in LEVELS[:2])


def test_charts_are_valid_vega_lite():
    """The report skips this validation, which is slow."""
    run = make_run(levels=LEVELS, statuses=("refused",), wrong_paper_floor={"f1": 0.1})
    analysis = analyse(run)
    drawings = (
        levels.score_by_level(run, analysis, "f1"),
        cost.cost_against_quality(run, analysis, "f1"),
        heat.heat_map(analysis, Grids(analysis, "f1").of_facts("slot", analysis.slots)),
        statuses.statuses(analysis),
    )
    for drawing in drawings:
        assert "vega-lite" in drawing.chart.to_dict(validate=True)["$schema"]


def test_warming_up_in_another_thread_does_not_disturb_a_figure():
    make = partial(statuses.statuses, analyse(make_run(statuses=("refused",))))
    with ThreadPoolExecutor() as threads:
        warming = threads.submit(figures.warm_up)
        figure = figures.draw("statuses", make)
        warming.result()
    assert figure == figures.draw("statuses", make)
