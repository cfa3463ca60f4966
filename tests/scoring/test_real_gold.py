"""What must hold on every real gold file."""

import os
import random

import pytest
import yaml
from mutations import (
    changes_of_meaning,
    edited,
    mapped,
    places,
    respelt,
    shuffled,
    with_new_ids,
    with_new_keys,
)

from schemalift.papers.read import read_paper
from schemalift.scoring.diff import diff
from schemalift.scoring.score import has_measurements, score

NAMES = ["haswell2017", "montgomery2020", "adp", "nke", "wdc", "csco", "mmm"]
# How many changes of each kind are tried on each file; a large number tries them all.
SAMPLE = int(os.environ.get("SCHEMALIFT_TEST_CHANGES", "2"))

OWN_LAYOUTS = {
    "rows": """
        study: {title: E-cigarette aerosol compared to cigarette smoke}
        findings:
          - {treatment: Air control, time: 24 h, MUC5AC positive: 0.7 ± 0.5%}
          - {treatment: Air control, time: 48 h, MUC5AC positive: 0.4 ± 0.3%}
          - {treatment: e-cigarette 1/3, time: 24 h, MUC5AC positive: 0.1%, note: lower than air}
          - {treatment: e-cigarette 1/3, time: 48 h, MUC5AC positive: 0.05 %}
    """,
    "keys": """
        muc5ac_percent:
          air: {24h: 0.7, 48h: 0.4}
          ecig: {24h: 0.1, 48h: 0.05}
    """,
    "flat": "{air_24h: 0.7%, air_48h: 0.4%, e_cig_24h: 0.1%, e_cig_48h: 0.05%}",
    "value and unit": """
        results:
          - {group: {exposure: air}, hours: 24, mean: 0.7, sd: 0.5, n: 3, unit: percent}
          - {group: {exposure: air}, hours: 48, mean: 0.4, sd: 0.3, n: 3, unit: percent}
          - {group: {exposure: Vype ePen}, hours: 24, mean: 0.1, sd: 0.1, n: 3, unit: percent}
          - {group: {exposure: Vype ePen}, hours: 48, mean: 0.05, sd: 0.1, n: 3, unit: percent}
    """,
    "wrapped": """
        experiment:
          design: {control: air, product: e-cigarette aerosol, early: 24 h, late: 48 h}
          groups:
            - {description: Air control, unit: "%", MUC5AC: {24_hours: 0.7, 48_hours: 0.4}}
            - test_product: Vype ePen
              readings: [{time: 24 h, mean: 0.1% (n=3)}, {time: 48 h, mean: 0.05% (n=3)}]
    """,
    "sentences": """
        - MUC5AC was 0.7% in air controls at 24 hours
        - MUC5AC was 0.4% in air controls at 48 hours
        - E-cigarette aerosol gave 0.1% at 24 hours, lower than air control
        - E-cigarette aerosol gave 0.05% at 48 hours
    """,
}


@pytest.fixture(params=NAMES)
def case(request, real_gold):
    return real_gold[request.param]


def test_order_made_up_ids_and_spelling_do_not_count(case):
    schema, gold = case
    for seed in range(2):
        rng = random.Random(seed)
        same = shuffled(with_new_ids(respelt(gold.data, rng), rng), rng)
        metrics = score(gold, same, schema).metrics()
        assert (metrics["f1"], metrics["fact_recall"]) == (1, 1)
        assert metrics["measurement_f1"] in (1, None)


def test_any_single_change_of_meaning_counts(case):
    schema, gold = case
    rng = random.Random(0)
    unnoticed = [
        (kind, edits)
        for kind, changes in changes_of_meaning(gold.data, rng).items()
        for edits in rng.sample(changes, min(SAMPLE, len(changes)))
        if score(gold, with_new_ids(edited(gold.data, *edits), rng), schema).total.f1 == 1
    ]
    assert unnoticed == []


def test_values_swapped_between_assays_that_differ_only_by_name(real_gold):
    schema, gold = real_gold["haswell2017"]
    for key in ("has_specified_output", "name"):
        first, second = (("goblet_cell_assays", i, key) for i in (0, 1))
        values = dict(places(gold.data))
        swapped = edited(gold.data, (first, values[second]), (second, values[first]))
        assert score(gold, swapped, schema).measurements.f1 == 0.5


def test_every_result_wrong_scores_no_measurement(case):
    schema, gold = case
    wrong = mapped(gold.data, lambda k, v: float(v) + 0.37 if k == "value" and v is not None else v)
    expected = 0 if has_measurements(gold, schema) else None
    assert score(gold, wrong, schema).metrics()["measurement_f1"] == expected


def test_renaming_every_key_keeps_fact_recall(case):
    schema, gold = case
    metrics = score(gold, with_new_keys(gold.data), schema).metrics()
    assert (metrics["fact_recall"], metrics["f1"]) == (1, 0)


@pytest.mark.parametrize("layout", OWN_LAYOUTS)
def test_a_layout_of_its_own_is_credited_unless_results_are_swapped(real_gold, layout):
    schema, gold = real_gold["haswell2017"]
    reply = OWN_LAYOUTS[layout]
    assert score(gold, yaml.safe_load(reply), schema).measurements.f1 == 1
    for other in ("0.4", "0.05"):
        swapped = reply.replace("0.7", "@").replace(other, "0.7").replace("@", other)
        assert score(gold, yaml.safe_load(swapped), schema).measurements.correct == 2


def test_dumps_get_no_measurement(real_gold, real_data):
    schema, gold = real_gold["haswell2017"]
    text = read_paper(real_data / "soma/papers/haswell2017.pdf", "1-4", "plain").text
    numbers = ["0.7", "0.4", "0.1", "0.05", "24", "48"]
    with_units = [f"{number}%" for number in numbers]
    outputs = [
        {"has_specified_output": {"goblet_cell_percentage": number}} for number in with_units
    ]
    for dump in (
        None,
        {},
        {"text": text},
        {"protocols": [{"description": text}]},
        numbers,
        {"muc5ac_values": with_units},
        {"goblet_cell_assays": outputs},
    ):
        assert score(gold, dump, schema).metrics()["measurement_f1"] == 0


@pytest.mark.parametrize("with_schema", [True, False])
def test_diff_lists_exactly_what_was_planted(case, with_schema):
    schema, gold = case
    schema = schema if with_schema else None
    rng = random.Random(1)
    assert diff(gold.data, shuffled(gold.data, rng), schema) == ()
    changes = changes_of_meaning(gold.data, rng)
    for kind, expected in (("digit", "changed"), ("duplicated", "added"), ("dropped", "removed")):
        for edits in rng.sample(changes[kind], min(SAMPLE // 2, len(changes[kind]))):
            found = diff(gold.data, shuffled(edited(gold.data, *edits), rng), schema)
            if edits[0][0][-1] != "unit":  # a dropped unit changes its quantity
                assert [change.kind for change in found] == [expected], edits
