"""Small schemas for tests, written to disk as a user would."""

import json
from pathlib import Path

from schemalift.schema.load import load_schema

LAB = """\
id: https://example.org/lab
name: lab
prefixes:
  linkml: https://w3id.org/linkml/
  lab: https://example.org/lab/
  UO: http://purl.obolibrary.org/obo/UO_
default_prefix: lab
default_range: string
imports: [linkml:types]
slots:
  id: {identifier: true, range: uriorcurie}
  name: {description: What people call it., slot_uri: "lab:label"}
classes:
  Notebook:
    tree_root: true
    attributes:
      assays: {range: Assay, multivalued: true, inlined_as_list: true}
      samples: {range: Sample, multivalued: true, inlined: true}
  Dated:
    mixin: true
    attributes:
      run on: {range: date}
  Assay:
    description: One experiment at the bench.
    class_uri: lab:Experiment
    exact_mappings: [OBI:0000070]
    examples: [{value: western blot}]
    mixins: [Dated]
    slots: [id, name]
    attributes:
      cell type: {}
      trend: {range: Trend}
      organ: {range: Organ}
      dose: {range: Quantity, inlined: true}
      sample: {range: Sample}
      wells: {range: integer, minimum_value: 1}
      reading: {any_of: [{range: float}, {range: Trend}]}
      parts: {range: Assay, multivalued: true, inlined_as_list: true}
  Imaging:
    is_a: Assay
    attributes:
      lens: {}
    slot_usage:
      name: {required: true}
  Sample:
    slots: [id, name]
    attributes:
      donor: {}
  Quantity:
    attributes:
      value: {range: float, required: true}
      unit: {range: Unit, inlined: true}
  Unit:
    slots: [id, name]
    id_prefixes: [UO]
    slot_usage:
      id: {pattern: '^UO:\\d{7}$'}
enums:
  Trend:
    description: Which way a reading went.
    permissible_values:
      increased: {description: It rose., meaning: "PATO:0002300"}
      decreased:
  Organ:
    reachable_from: {source_ontology: "obo:uberon", source_nodes: ["UBERON:0000062"]}
"""


def write(folder: Path, content, name=None) -> str:
    """LinkML from text, or JSON Schema from a dict."""
    is_text = isinstance(content, str)
    path = folder / (name or ("schema.yaml" if is_text else "schema.json"))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if is_text else json.dumps(content), encoding="utf-8")
    return str(path)


def model(folder: Path, content, root_class=None):
    return load_schema(write(folder, content), root_class).model


def record(required=(), **properties):
    """The JSON Schema of an object."""
    return {"type": "object", "properties": properties, "required": list(required)}
