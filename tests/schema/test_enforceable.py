import copy

import jsonschema
import pytest
from schemas import LAB, record, write

from schemalift.schema.export import json_schema, response_schema

TEXT = {"type": "string"}
AWKWARD = {
    **record(
        ["maybe"],
        maybe={"type": ["number", "null"]},
        kind={"const": "a"},
        grade={"enum": [1, 2]},
        either={"oneOf": [TEXT, record(n={"type": "integer", "minimum": 0})]},
        free={},
        empty={"type": "object"},
        counts={"type": "object", "additionalProperties": {"type": "integer"}},
        twigs={"type": "array", "items": {"$ref": "#"}},
        nested={"$ref": "#/$defs/Nested"},
    ),
    "additionalProperties": False,
    "$defs": {"Nested": {"type": "array", "items": {"anyOf": [TEXT, {"$ref": "#/$defs/Nested"}]}}},
}


def assert_portable(node):
    """The rules in the module's docstring, on a schema with every `$ref` written out."""
    if "anyOf" in node:
        assert list(node) == ["anyOf"]
    else:
        assert set(node) <= {"type", "properties", "required", "items", "enum"}
        assert isinstance(node["type"], str)
        assert (node["type"] == "object") == bool(node.get("properties"))
        assert (node["type"] == "array") == ("items" in node)
        assert "enum" not in node or node["type"] == "string"
        assert set(node.get("required", ())) <= set(node.get("properties", ()))
    inner = [*node.get("anyOf", ()), *node.get("properties", {}).values(), node.get("items")]
    for each in filter(None, inner):
        assert_portable(each)


def assert_plugins_take(sent):
    from anthropic import transform_schema
    from llm_gemini import cleanup_schema

    assert transform_schema(sent)["type"] == "object"
    assert_portable(cleanup_schema(copy.deepcopy(sent)))


@pytest.mark.parametrize(
    "content", [LAB, AWKWARD, {"type": "array", "items": TEXT}], ids=["linkml", "awkward", "list"]
)
def test_the_plugins_take_it(tmp_path, content):
    assert_plugins_take(response_schema(json_schema(write(tmp_path, content))))


@pytest.mark.parametrize("path", ["soma/schema/soma.yaml", "extractbench/10kq/schema.json"])
def test_the_plugins_take_real_schemas(real_data, path):
    assert_plugins_take(response_schema(json_schema(str(real_data / path))))


def test_it_still_holds_a_reply_to_the_schema(tmp_path):
    sent = response_schema(json_schema(write(tmp_path, LAB)))
    valid = jsonschema.Draft202012Validator(sent).is_valid
    deep = {"id": "a:1", "parts": [{"id": "a:2", "parts": [{"id": "a:3", "trend": "increased"}]}]}
    assert valid({"assays": [deep], "samples": [{"id": "s:1"}]})
    assert not valid({"assays": [{"id": "a:1", "parts": [{"id": "a:2", "trend": "up"}]}]})
    assert not valid({"assays": [{"id": "a:1", "dose": {}}]})
    assert not valid({"samples": [{"name": "no id"}]})


def test_a_required_value_may_stay_null(tmp_path):
    sent = response_schema(json_schema(write(tmp_path, AWKWARD)))
    assert sent["properties"]["maybe"] == {"anyOf": [{"type": "number"}, {"type": "null"}]}


def test_an_enum_of_numbers_is_sent_as_a_number(tmp_path):
    sent = response_schema(json_schema(write(tmp_path, AWKWARD)))
    assert sent["properties"]["grade"] == {"type": "integer"}
