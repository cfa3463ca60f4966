import json

import pytest
import yaml
from small_schema import SCHEMA, klass, slot

from schemalift.parsing.conform import conform
from schemalift.parsing.reply import parse_reply
from schemalift.parsing.scalars import is_null_word
from schemalift.references.gold import load_gold
from schemalift.schema.load import load_schema


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ({"dose": "1e-3", "count": "1,000"}, {"dose": 0.001, "count": 1000}),
        ({"dose": "−5", "count": "3.0"}, {"dose": -5, "count": 3}),
        ({"dose": "1e999", "count": "5 mM"}, {"dose": "1e999", "count": "5 mM"}),
        ({"blinded": "Yes", "name": 12}, {"blinded": True, "name": "12"}),
        ({"Cell Type": "x", "Other Key": "0.5"}, {"cell_type": "x", "Other Key": 0.5}),
        ({"tags": "a", "name": ["b"]}, {"tags": ["a"], "name": "b"}),
        ({"name": ["a", "b"]}, {"name": ["a", "b"]}),
        ({"effect": "none", "note": "none"}, {"effect": "none"}),
        ({"name": "NA", "dose": "NA"}, {"name": "NA"}),
        ({"id": "a", "tags": [None, "", "N/A", "Not reported."], "duration": {}}, {"id": "a"}),
        ({"zoom": "010"}, {"zoom": 10}),
        ({"type": "Assay", "zoom": "010"}, {"type": "Assay", "zoom": "010"}),
    ],
)
def test_values_follow_their_slot(written, expected):
    conformed = conform({"assays": written}, SCHEMA)
    assert repr(conformed) == repr({"assays": [expected]})
    assert conform(conformed, SCHEMA) == conformed


def test_collections_keyed_by_identifier():
    written = {"donors": {"d1": {"age": "41"}, "d2": None}, "assays": {"a": {"dose": "1"}}}
    expected = {"donors": {"d1": {"age": 41}, "d2": {}}, "assays": [{"id": "a", "dose": 1}]}
    assert conform(written, SCHEMA) == expected


def test_a_required_key_of_a_json_schema_stays_when_empty():
    root = klass("Container", slot("a", required=True), slot("b", required=True), slot("c"))
    schema = SCHEMA.model_copy(update={"language": "jsonschema", "classes": {"Container": root}})
    assert conform({"a": None, "b": [], "c": None}, schema) == {"a": None, "b": []}


def count_values(data):
    if isinstance(data, dict | list):
        return sum(map(count_values, data.values() if isinstance(data, dict) else data))
    return data is not None and not is_null_word(str(data))


@pytest.mark.parametrize(
    "location",
    [
        "soma/schema/soma.yaml",
        "cdr/schema.yaml",
        "extractbench/10kq/schema.json",
        "extractbench/credit_agreement/schema.json",
    ],
)
def test_real_gold_sent_as_a_reply_reads_as_the_gold(real_data, location):
    schema = load_schema(str(real_data / location)).model
    paths = sorted((real_data / location.split("/schema")[0] / "gold").iterdir())
    assert paths
    for path in paths:
        text = path.read_text(encoding="utf-8")
        plain = json.loads(text) if path.suffix == ".json" else yaml.load(text, yaml.CSafeLoader)
        gold = load_gold(path, schema).data
        assert count_values(gold) == count_values(plain)
        for reply in (text, json.dumps(plain), yaml.dump(plain, Dumper=yaml.CSafeDumper)):
            parsed = parse_reply(reply, schema)
            assert (parsed.status, parsed.data) == ("success", gold), path.name
