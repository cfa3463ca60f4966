import pytest

from schemalift.schema.load import load_schema

LAB = """
id: https://example.org/lab
name: lab
prefixes:
  linkml: https://w3id.org/linkml/
  lab: https://example.org/lab/
  CL: http://purl.obolibrary.org/obo/CL_
  PATO: http://purl.obolibrary.org/obo/PATO_
default_prefix: lab
default_range: string
imports: [linkml:types]
classes:
  Study:
    tree_root: true
    attributes:
      title: {}
      published: {range: date}
      blinded: {range: boolean}
      keywords: {multivalued: true}
      gene: {range: uriorcurie}
      samples: {range: Sample, multivalued: true, inlined_as_list: true}
      reagents: {range: Reagent, multivalued: true, inlined: true}
      assays: {range: Assay, multivalued: true, inlined_as_list: true}
      rows: {range: Row, multivalued: true, inlined_as_list: true}
      entities: {range: Entity, multivalued: true, inlined_as_list: true}
      relationships: {range: Relationship, multivalued: true, inlined_as_list: true}
  Sample:
    attributes:
      id: {identifier: true}
      kind: {designates_type: true}
      donor: {}
      cell_type: {range: Term, inlined: true}
  Culture:
    is_a: Sample
    attributes:
      passage: {range: integer}
  Reagent:
    attributes:
      symbol: {identifier: true}
      supplier: {}
  Term:
    attributes:
      id: {identifier: true}
      name: {}
  Assay:
    attributes:
      id: {identifier: true}
      name: {}
      analyte: {}
      group: {}
      sample: {range: Sample}
      subject: {range: Sample, inlined: true}
      dose: {range: Quantity}
      level: {range: Quantity}
      direction: {range: Direction}
      note: {}
  Quantity:
    attributes:
      value: {}
      unit: {}
  Row:
    attributes:
      a: {}
      b: {}
      c: {}
      tags: {multivalued: true}
      rows: {range: Row, multivalued: true, inlined_as_list: true}
  Entity:
    attributes:
      id: {identifier: true}
      name: {}
      type: {}
  Relationship:
    attributes:
      source: {range: Entity}
      target: {range: Entity}
      type: {}
      tag: {}
enums:
  Direction:
    permissible_values:
      increased: {meaning: "PATO:0002300"}
      decreased: {meaning: "PATO:0002301"}
      none: {}
"""


@pytest.fixture(scope="session")
def lab_path(tmp_path_factory):
    path = tmp_path_factory.mktemp("schema") / "lab.yaml"
    path.write_text(LAB)
    return path


@pytest.fixture(scope="session")
def lab(lab_path):
    return load_schema(str(lab_path)).model


@pytest.fixture(scope="session")
def real_gold(real_data):
    """By the gold file's name: its schema and its gold."""
    from schemalift.references.gold import load_gold

    tasks = {
        "soma": "schema/soma.yaml",
        "extractbench/10kq": "schema.json",
        "extractbench/credit_agreement": "schema.json",
    }
    found = {}
    for task, location in tasks.items():
        schema = load_schema(str(real_data / task / location)).model
        for path in sorted((real_data / task / "gold").iterdir()):
            found[path.stem.split("_")[0]] = (schema, load_gold(path, schema))
    return found
