import json

import jsonschema
from schemas import LAB, model, record, write

from schemalift.parsing.reply import parse_reply
from schemalift.schema.export import json_schema, response_schema
from schemalift.schema.maps import restore_maps


def round_trip(folder, content, reply):
    """From a reply that the sent schema allows to data that the real schema allows."""
    schema, real = model(folder, content), json_schema(write(folder, content))
    jsonschema.validate(reply, response_schema(real))
    data = restore_maps(parse_reply(json.dumps(reply), schema).data, schema)
    jsonschema.validate(data, real)
    return data


def test_a_linkml_map(tmp_path):
    data = round_trip(tmp_path, LAB, {"samples": [{"id": "lab:s", "donor": "D1"}]})
    assert data == {"samples": {"lab:s": {"donor": "D1"}}}


def test_a_json_schema_map(tmp_path):
    sizes = {"type": "object", "additionalProperties": record(n={"type": "integer"})}
    reply = {"sizes": [{"key": "a", "value": {"n": 2}}]}
    assert round_trip(tmp_path, record(sizes=sizes), reply) == {"sizes": {"a": {"n": 2}}}


def test_a_list_at_the_top(tmp_path):
    content = {"type": "array", "items": record(n={"type": "integer"})}
    assert round_trip(tmp_path, content, {"items": [{"n": 2}]}) == {"items": [{"n": 2}]}


def test_a_repeated_key_loses_nothing(tmp_path):
    data = {"samples": [{"id": "lab:s", "donor": "D1"}, {"id": "lab:s", "donor": "D2"}]}
    assert restore_maps(data, model(tmp_path, LAB)) == data
