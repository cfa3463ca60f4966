import socket
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import jsonschema
import pytest
from schemas import LAB, model, write

from schemalift.errors import InputError
from schemalift.schema.export import json_schema
from schemalift.schema.load import load_schema

MAIN = """\
id: https://example.org/main
name: main
imports: [linkml:types, ./parts/a]
classes:
  Top:
    tree_root: true
    attributes:
      a: {range: A}
"""
A = "id: urn:a\nname: a\nimports: [./b]\nclasses:\n  A:\n    attributes:\n      b: {range: B}\n"
B = "id: urn:b\nname: b\nenums:\n  B:\n    permissible_values:\n      µm:\n"


def write_tree(folder):
    write(folder, A, "parts/a.yaml")
    write(folder, B, "parts/b.yaml")
    return write(folder, MAIN)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    return model(tmp_path_factory.mktemp("lab"), LAB)


@pytest.fixture
def served(tmp_path):
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_slots_are_induced_from_parents_mixins_and_slot_usage(lab):
    imaging = lab.classes["Imaging"]
    assert {"lens", "id", "cell_type", "run_on"} <= set(imaging.slots)
    assert imaging.slots["run_on"].ranges[0].kind == "date"
    assert imaging.slots["name"].required
    assert not lab.classes["Assay"].slots["name"].required
    assert lab.classes["Unit"].identifier.pattern == r"^UO:\d{7}$"
    assert lab.lineage("Imaging") == ["Imaging", "Assay", "Dated"]


def test_lists_maps_and_references_are_told_apart(lab):
    top, assay = lab.classes["Notebook"].slots, lab.classes["Assay"].slots
    slots = (top["assays"], top["samples"], assay["sample"])
    assert [(s.multivalued, s.inlined, s.as_dict) for s in slots] == [
        (True, True, False),
        (True, True, True),
        (False, False, False),
    ]
    assert lab.classes_of(assay["parts"]) == ["Assay", "Imaging"]


def test_any_of_and_dynamic_enums(lab):
    assert [each.kind for each in lab.classes["Assay"].slots["reading"].ranges] == [
        "number",
        "enum",
    ]
    assert lab.enums["Organ"].reachable_from == ("UBERON:0000062",)
    assert lab.enums["Organ"].values == ()


def test_keys_are_those_that_linkml_validates(tmp_path):
    text = (
        "classes:\n  Top:\n    attributes:\n      a b:\n      p-value:\n      c: {alias: see it}\n"
    )
    location = write(tmp_path, text)
    keys = set(load_schema(location).model.classes["Top"].slots)
    assert keys == set(json_schema(location)["properties"])
    assert "a_b" in keys


def test_enum_values_keep_their_spelling(tmp_path):
    values = "      NO:\n      on:\n      010:\n      1.10:\n"
    schema = model(
        tmp_path, f"classes:\n  Top: {{}}\nenums:\n  E:\n    permissible_values:\n{values}"
    )
    assert [value.text for value in schema.enums["E"].values] == ["NO", "on", "010", "1.10"]


def test_nested_imports_load_from_any_folder_with_no_network(tmp_path, monkeypatch):
    write_tree(tmp_path / "my schema")
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("it used the network"))
    loaded = load_schema("../my schema/schema.yaml")
    assert [Path(file).name for file in loaded.files] == ["schema.yaml", "a.yaml", "b.yaml"]
    assert json_schema("../my schema/schema.yaml")["$defs"]["B"]["enum"] == ["µm"]


def test_files_may_import_each_other(tmp_path):
    location = write_tree(tmp_path)
    write(tmp_path, B + "imports: [./a, ../schema]\n", "parts/b.yaml")
    assert set(load_schema(location).model.classes) == {"Top", "A"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them(tmp_path, encoding):
    clean = load_schema(write_tree(tmp_path))
    for path in map(Path, clean.files):
        path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert load_schema(clean.files[0]) == clean


def test_fingerprint_follows_content_only(tmp_path):
    first = load_schema(write_tree(tmp_path / "one")).fingerprint
    other = write_tree(tmp_path / "two")
    write(tmp_path / "two", "# a comment\n" + B, "parts/b.yaml")
    assert load_schema(other).fingerprint == first
    write(tmp_path / "two", B + "      mm:\n", "parts/b.yaml")
    assert load_schema(other).fingerprint != first


def test_a_url_loads_with_its_relative_imports(tmp_path, served):
    local = load_schema(write_tree(tmp_path))
    remote = load_schema(f"{served}/schema.yaml")
    assert (remote.model, remote.fingerprint, remote.files) == (local.model, local.fingerprint, ())


@pytest.mark.parametrize(("path", "said"), [("absent.yaml", "404"), ("", "web page")])
def test_a_wrong_url_is_named(served, path, said):
    with pytest.raises(InputError, match=said):
        load_schema(f"{served}/{path}")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("[linkml:types]", "[./gone]", r"import './gone' is broken.*gone\.yaml: no such file"),
        ("[linkml:types]", "[linkml:type]", "Did you mean 'types'"),
        ("{range: Organ}", "{range: Organs}", "unknown range 'Organs'. Did you mean 'Organ'"),
        ("{range: float}", "{range: flaot}", "unknown range 'flaot'"),
        ("is_a: Assay", "is_a: Asay", "inherits from 'Asay'"),
        ("slots: [id, name]", "slots: [id, nme]", "the slot 'nme'"),
        ("tree_root: true", "tree_root: false", "Set `root_class`"),
        ("mixin: true", "tree_root: true", "more than one class"),
        ("mixin: true", "mixxin: true", "not a valid LinkML schema.*mixxin"),
        ("donor: {}", "donor: {pattern: '('}", "pattern of 'donor'"),
        ("donor: {}", "donor: {", "not valid YAML"),
        ("  Sample:", "  Unit:", "'Unit' is given twice"),
        (LAB, "", "empty"),
        (LAB, "name: nothing", "no class"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_schema_gives_one_message(tmp_path, old, new, said):
    with pytest.raises(InputError, match=said):
        model(tmp_path, LAB.replace(old, new))


def test_root_class(tmp_path):
    assert model(tmp_path, LAB, "Assay").root == "Assay"
    with pytest.raises(InputError, match="Did you mean 'Assay'"):
        model(tmp_path, LAB, "Asay")


def test_soma(real_data):
    loaded = load_schema(str(real_data / "soma/schema/soma.yaml"))
    schema = loaded.model
    assert (schema.root, len(schema.classes), len(schema.enums)) == ("Container", 54, 12)
    assert len(loaded.files) == 4


def test_yes_and_no_are_booleans_only_where_linkml_wants_one(tmp_path):
    text = "classes:\n  Top:\n    attributes:\n      a: {required: yes, description: NO}\n"
    slot = model(tmp_path, text).classes["Top"].slots["a"]
    assert (slot.required, slot.description) == (True, "NO")


def test_a_type_designator_needs_no_range(tmp_path):
    classes = """\
  Top:
    tree_root: true
    attributes:
      pets: {range: Pet, multivalued: true}
  Pet:
    attributes: {kind: {designates_type: true}}
  Cat:
    is_a: Pet
"""
    text = f"id: urn:t\nname: t\nimports: [linkml:types]\nclasses:\n{classes}"
    validator = jsonschema.Draft201909Validator(json_schema(str(write(tmp_path, text, "t.yaml"))))
    assert validator.is_valid({"pets": [{"kind": "Cat"}]})
    assert not validator.is_valid({"pets": [{"kind": "Dog"}]})
