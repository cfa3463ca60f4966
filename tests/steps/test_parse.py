import pytest
from studies import OUTCOMES, SCHEMA

from schemalift.models.records import Reply
from schemalift.schema.load import load_schema
from schemalift.steps.parse import parse_chain
from schemalift.steps.records import StepReplies


@pytest.fixture(scope="module")
def schema(tmp_path_factory):
    folder = tmp_path_factory.mktemp("schema")
    (folder / "parts").mkdir()
    (folder / "parts/outcomes.yaml").write_text(OUTCOMES)
    (folder / "trials.yaml").write_text(SCHEMA)
    return load_schema(str(folder / "trials.yaml")).model


def step(*replies):
    made = tuple(Reply(key="k", model_id="m", text=text, finish=finish) for text, finish in replies)
    return StepReplies(step="s", model="m", replies=made)


DRUG, PATIENTS = ('{"drug": "x"}', "stop"), ('{"patients": 3}', "stop")
REFUSED, PROSE = ("I cannot.", "refused"), ("Nothing to see here.", "stop")


@pytest.mark.parametrize(
    ("steps", "status", "data"),
    [
        ([step(DRUG)], "success", {"drug": "x"}),
        ([step(PROSE)], "unparseable", {}),
        ([step()], "unparseable", {}),
        ([step(("", "length"))], "truncated", {}),
        ([step(REFUSED)], "refused", {}),
        ([step(("", "too_long")), step()], "too_long", {}),
        ([step(PROSE), step(DRUG)], "success", {"drug": "x"}),
        ([step(("half a no", "length")), step(DRUG)], "truncated", {"drug": "x"}),
        ([step(DRUG, PATIENTS, DRUG)], "success", {"drug": "x", "patients": 3}),
        ([step(DRUG, REFUSED)], "repaired", {"drug": "x"}),
        ([step(DRUG, PROSE)], "repaired", {"drug": "x"}),
    ],
)
def test_a_fault_in_any_step_or_part_shows_in_the_status(schema, steps, status, data):
    parsed = parse_chain(steps, schema)
    assert (parsed.status, parsed.data) == (status, data)
